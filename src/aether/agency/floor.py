"""Leaving a reply to a free voice. The mind decides as ever, and then waits for the words instead of speaking."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from aether.agency.intents import Intent, Step
from aether.agency.view.mind_view import MindView
from aether.domain.recognition import perceived_as
from aether.domain.tables import WorldTables
from aether.engine.roles import Role

FREE = "free"

_SPEAKING = (Role.REPLY, Role.TELL, Role.CONFIDE, Role.DECLINE, Role.ANNOUNCE)


class Floor(NamedTuple):
    """It stands in a world's `derived`, under this class, while a model is ready to answer a player."""

    player: str

    def is_waited_for(self, view: MindView, intent: Intent) -> bool:
        if not intent.plan or not intent.plan[0].stance or view.settings.voice != FREE:
            return False
        player = perceived_as(view._tables, view.id, self.player)
        # In an authored world, what is said to anyone else is part of the plot, and does not wait.
        return player in view.company and (view.settings.open_scene or addressee(view, intent.plan[0]) == player)


@contextmanager
def floor_given(tables: WorldTables, floor: Floor | None) -> Iterator[None]:
    """For a while. With None, everyone speaks by rule meanwhile."""
    before = tables.derived.pop(Floor, None)
    try:
        tables.derived.update({Floor: floor} if floor else {})
        yield
    finally:
        tables.derived.pop(Floor, None)
        tables.derived.update({Floor: before} if before else {})


def anyone_is_free(tables: WorldTables) -> bool:
    return any(chosen.get("voice") == FREE for chosen in tables.chosen_settings.rows.values())


def speaking_role(view: MindView, step: Step) -> Role | None:
    return next((role for role in _SPEAKING if view.has_role(step.action_type, role)), None)


def addressee(view: MindView, step: Step) -> str | None:
    role = speaking_role(view, step)
    return None if role in (None, Role.ANNOUNCE) else view.part(step, str(role), "person")
