"""The planning strategy and the system called `model`. They defer to whoever is advising the world just now.

With nobody advising, the strategy plans by rule and the system does nothing.
"""

from collections.abc import Callable
from typing import NamedTuple

from aether.agency.intents import Plan
from aether.agency.planner.strategies import BY_MODEL, by_means_and_ends
from aether.agency.view.mind_view import MindView
from aether.core.facts import Fact
from aether.domain.tables import tables_of
from aether.domain.world import World
from aether.engine.registries import ModuleRegistry
from aether.engine.tick import THOUGHTS, Phase, Tick


class Adviser(NamedTuple):
    """It stands in a world's `derived`, under this class, for as long as it advises."""

    look_ahead: Callable[[Tick], None]
    """Called before anyone acts in a tick."""
    plan: Callable[[MindView, Fact], Plan | None]


def install(modules: ModuleRegistry) -> None:
    modules.strategies.register("planning", BY_MODEL, _plan)
    modules.systems.register("model", Phase.PLANNING, _look_ahead, priority=100, only_with=THOUGHTS)


def _look_ahead(world: World, tick: Tick) -> None:
    if adviser := tables_of(world).derived.get(Adviser):
        adviser.look_ahead(tick)


def _plan(view: MindView, want: Fact) -> Plan | None:
    adviser: Adviser | None = view._tables.derived.get(Adviser)
    if adviser is not None:
        return adviser.plan(view, want)
    return None if want.subject is None else by_means_and_ends(view, want)
