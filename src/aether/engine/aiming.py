"""An action names people as its actor knows them, and the rules act on bodies."""

from collections.abc import Callable
from functools import partial
from typing import Any

from aether.core.mere_words import as_a_word
from aether.domain.actions import Action
from aether.domain.recognition import body_taken_for, people_in_view
from aether.domain.tables import WorldTables
from aether.engine.roles import Role
from aether.engine.verbs import ActionSpec

FREE_WORDS = ("topic", "text", "activity", "slot", "reason")
"""Parameters that name nothing, even if they spell an id."""


def aimed(tables: WorldTables, spec: ActionSpec, action: Action) -> Action:
    """The action, with whoever the actor sees and takes for each person in it.

    An author may also name a masked character by its own id.
    """
    return _with_people(tables, spec, action, lambda who: body_taken_for(tables, action.actor_id, who) or who)


def as_far_as_known(tables: WorldTables, spec: ActionSpec | None, action: Action) -> Action:
    """For what a character chooses to do: someone whom it sees and does not recognise is not there."""
    if spec is None or not tables.guises.rows:
        return action
    in_view = people_in_view(tables, action.actor_id)

    def sought(who: str) -> str:
        return as_a_word(who) if who in in_view and body_taken_for(tables, action.actor_id, who) is None else who

    return _with_people(tables, spec, action, sought)


def _with_people(tables: WorldTables, spec: ActionSpec, action: Action, change: Callable[[str], str]) -> Action:
    if Role.WRITE_TO in spec.roles:  # a letter goes to a name
        return action
    aim = partial(_each_person, tables, change)
    parameters = {name: each if name in FREE_WORDS else aim(each) for name, each in action.data.parameters.items()}
    data = action.data.model_copy(update={"parameters": parameters})
    return action.model_copy(
        update={"data": data, "target_id": aim(action.target_id), "target_ids": aim(action.target_ids)}
    )


def _each_person(tables: WorldTables, change: Callable[[str], str], value: Any) -> Any:
    """What is only spoken of, in a claim or an errand, stays as it was said."""
    if type(value) is list:
        return [_each_person(tables, change, each) for each in value]
    return change(value) if isinstance(value, str) and value in tables.people else value
