"""Honouring an action's `witnesses`, `unseen` and `distracted`."""

from aether.domain.actions import Action
from aether.domain.presence import Presence, check_onlookers
from aether.domain.tables import WorldTables
from aether.engine.aiming import FREE_WORDS
from aether.errors import AetherValidationError


def presence_at(tables: WorldTables, action: Action) -> Presence:
    """Whoever it is done to, and is there, need not be named as a witness."""
    actor, apart = action.actor_id, (*action.unseen, *action.distracted)
    check_onlookers(tables.characters.rows, actor, action.witnesses, action.unseen, action.distracted)
    witnesses = None
    if action.witnesses:
        present = (who for who in named_in(tables, action) if who in tables.around(actor) and who not in apart)
        witnesses = tuple(dict.fromkeys((actor, *present, *action.witnesses)))
    return Presence(witnesses, tuple(action.unseen), tuple(action.distracted))


def named_in(tables: WorldTables, action: Action) -> list[str]:
    """The other characters in its target and its parameters."""
    given = [each for name, each in action.data.parameters.items() if name not in FREE_WORDS]
    named = [action.target_id, *action.target_ids]
    named += [each for value in given for each in (value if type(value) is list else [value])]
    return [who for who in named if isinstance(who, str) and who in tables.characters.rows and who != action.actor_id]


def memories_of_the_absent(tables: WorldTables, action: Action) -> dict[str, int]:
    """How many each witness has had, of those whom the rules would not have chosen."""
    present = tables.around(action.actor_id)
    absent = (who for who in action.witnesses if who not in present and who != action.actor_id)
    return {who: tables.episodes.shelves[who].issued for who in absent}


def check_all_perceived(tables: WorldTables, action: Action, memories_before: dict[str, int]) -> None:
    for who, count in memories_before.items():
        if tables.episodes.shelves[who].issued == count and not tables.senseless(who):
            raise AetherValidationError(
                f"{who} cannot witness {action.data.type}: its rules say who perceives it. "
                "Leave them out of `witnesses`, or put them in `unseen`."
            )
