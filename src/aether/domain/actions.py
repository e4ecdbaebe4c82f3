"""An action is an attempt."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from pydantic import Field

from aether.core.deferred import DeferredModel, fresh
from aether.core.facts import Fact
from aether.core.unchecked import maker_of
from aether.errors import AetherValidationError
from aether.journal.ids import new_id
from aether.limits import quoted


class WorldAction(DeferredModel):
    type: str
    module: str | None = None
    version: int = 1
    parameters: dict[str, Any] = fresh(dict)


class Action(DeferredModel):
    id: str = Field(default_factory=partial(new_id, "act"))
    actor_id: str
    target_id: str | None = None
    target_ids: list[str] = fresh(list)
    data: WorldAction
    witnesses: list[str] = fresh(list)
    """With any, only they perceive it, besides the actor and whoever it is done to. With none, the rules decide."""
    unseen: list[str] = fresh(list)
    """They perceive it, and nobody knows."""
    distracted: list[str] = fresh(list)
    """They are taken to have perceived it, and did not."""

    @property
    def type(self) -> str:
        return self.data.type

    @property
    def module(self) -> str | None:
        return self.data.module


_action, _world_action = maker_of(Action), maker_of(WorldAction)


def action_of(actor_id: str, action_type: str, parameters: dict[str, Any], target_id: str | None = None) -> Action:
    if target_id is not None and not isinstance(target_id, str):
        raise AetherValidationError(f"An action's target is an id, not {quoted(target_id)}.")
    data = _world_action({"type": action_type, "module": None, "version": 1, "parameters": parameters})
    return _action(
        {
            "id": new_id("act"),
            "actor_id": actor_id,
            "target_id": target_id,
            "target_ids": [],
            "data": data,
            "witnesses": [],
            "unseen": [],
            "distracted": [],
        }
    )


class Refusal(AetherValidationError):
    """Raised by a handler to reject an action in the words of a template, which a scenario can override.

    Slots that hold an entity's id are filled with its name, so pass only what the actor can perceive. `learned` is
    what the attempt shows the actor, such as that a door is locked.
    """

    def __init__(self, template: str, *, learned: Sequence[Fact] = (), **slots: object) -> None:
        super().__init__(template)
        self.template = template
        self.learned = learned
        self.slots = slots


class Barred(Refusal):
    """Someone stands in the way. If the attempt is part of a turn or a tick, the room sees the `aftermath`."""

    def __init__(self, template: str, aftermath: Callable[[], list[Any]], **slots: object) -> None:
        super().__init__(template, learned=(), **slots)
        self.aftermath = aftermath
