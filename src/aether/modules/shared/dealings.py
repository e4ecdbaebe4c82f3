"""What the features of town life share: thoughts, verbs aimed at a person, and weighing what is asked."""

from collections.abc import Mapping
from typing import TypeVar

from aether.agency import Cooldown, GoalRow, MindView, Plan, Stance, Step
from aether.agency.changes import EndGoal
from aether.cognition.episodes import realise
from aether.core.deferred import DeferredModel
from aether.domain.tables import tables_of
from aether.journal.tables import Table
from aether.mind.demands import Weight
from aether.modules.base import LOCATION, TARGET, Component, Fact, MemoryCategory, World

V = TypeVar("V")

AT_A_PERSON = {"person": TARGET}
"""The parts of a role whose verb is aimed at someone."""
CALLED_ON = Cooldown("called on")
AT_A_GATHERING = Cooldown("at a gathering")
WORKING_HOURS = range(9, 17)


class Nothing(DeferredModel):
    """The parameters of a verb, or the attributes of an event, that has none."""


class Words(DeferredModel):
    words: str


class Declined(Words):
    reason: str


def rows_of(world: World, component: Component[V]) -> Table[V]:
    """Its records are immutable, so they need not be copied in and out."""
    return tables_of(world).journal.state.table(component)


def think(world: World, who: str, thought: str, **slots: object) -> None:
    """Rules wait for it as the event `noticed.<thought>`."""
    realise(world, who, f"noticed.{thought}", slots, importance=0.5, category=MemoryCategory.SOCIAL)


def hour_of(view: MindView) -> int:
    return view.minute // 60 % 24


def has_any(view: MindView, natures: frozenset[str]) -> int:
    """How many of these traits it has."""
    return sum(trait.casefold() in natures for trait in view.traits)


def once_met(view: MindView, goal: GoalRow, who: str, step: Step) -> Plan | None:
    """A goal's one step, if the person is here. If not, it waits to meet them, and calls at their work once a day."""
    if who in view.company:
        return [step._replace(changes=(*step.changes, EndGoal(goal.id, met=True)))]
    work = view.work_of(who)
    if work is None or work.at == view.here or hour_of(view) not in WORKING_HOURS or view.tried(CALLED_ON.of(who)):
        return None
    walk = view.plan(Fact(view.id, LOCATION, work.at))
    return walk and [*walk[:-1], walk[-1]._replace(marks=(CALLED_ON.of(who),), mark_minutes=20 * 60)]


def never(view: MindView, goal: GoalRow) -> bool:
    """For a kind of goal that its last step completes."""
    return False


def verdict(view: MindView, asker: str, matter: str, weights: Mapping[str, float]) -> Stance:
    """It agrees if the weights add up to nothing or more. If not, the heaviest against is the reason that it gives."""
    name = view.name(asker)
    weighed = [Weight(view.line(f"weight.{each}", name=name), round(points)) for each, points in weights.items()]
    agrees = sum(weights.values()) >= 0
    reason = min(weights, key=weights.__getitem__)
    lines = (f"line.{matter}.yes",) if agrees else (f"line.{matter}.{reason}", f"line.{matter}.no")
    words = view.line(next(filter(view.has_line, lines)), name=view.to_their_face(asker, familiar=True))
    return Stance(agrees, reason, words, weighed=[each for each in weighed if each.points])


WEIGHTS = {
    "weight.fondness": "fondness for {name}",
    "weight.coolness": "no fondness for {name}",
    "weight.rift": "the quarrel with {name}",
    "weight.mood": "the mood of the moment",
}


def regard(view: MindView, who: str, points: float, *, from_: float = 0.0) -> dict[str, float]:
    """Affinity beyond `from_`, as one weight."""
    warmth = points * (view.tie(who).affinity - from_)
    return {"fondness" if warmth >= 0 else "coolness": warmth}
