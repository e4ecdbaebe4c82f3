"""The tick: one world minute, in which systems run by phase, then priority, then name."""

from collections.abc import Callable, Iterable
from enum import IntEnum
from heapq import nsmallest
from operator import attrgetter
from time import perf_counter
from typing import Any, NamedTuple, Protocol

from aether.core.clock import MINUTE
from aether.core.deferred import DeferredModel, fresh
from aether.core.unchecked import maker_of
from aether.domain.actions import Action
from aether.domain.events import WorldEvent
from aether.domain.intentions import Intention
from aether.domain.interactions import ModelUsage, SimulationResult, TurnDecision
from aether.domain.tables import tables_of
from aether.domain.world import World
from aether.errors import AetherValidationError, TickError
from aether.journal.guard import ORDERLY
from aether.mind.views import RelationshipDelta
from aether.repositories.refusals import store_failed

THOUGHTS = "thoughts"
"""The key in `tick.shared` of those who are thinking. It is there only if anyone is."""


class Phase(IntEnum):
    INITIALIZATION = 1
    PERCEPTION = 2
    COGNITION = 3
    PLANNING = 4
    ACTION = 5
    CONSEQUENCES = 6
    PRESENTATION = 7
    SHUTDOWN = 8


class TickReport(DeferredModel):
    ticks: int = 0
    actions: int = 0
    """How many were accepted."""
    events: list[WorldEvent] = fresh(list)
    decisions: list[TurnDecision] = fresh(list)
    perception_count: int = 0
    memory_count: int = 0
    beliefs_formed: int = 0
    relationship_deltas: list[RelationshipDelta] = fresh(list)
    seconds_by_system: dict[str, float] = fresh(dict)
    model: ModelUsage | None = None
    """What was spent on characters who plan by a model. None if there is no model, or nobody does."""
    intentions: list[Intention] = fresh(list)
    """In a hosted world, those that were formed."""
    withdrawn: list[Intention] = fresh(list)
    """Those that were given up, which the host should stop playing out."""
    still_to_think: int = 0
    """How many characters wait for `think`."""


_decision = maker_of(TurnDecision)


class Rules(Protocol):
    def execute(self, world: World, action: Action, *, felt: bool = False) -> SimulationResult: ...

    def happen(self, world: World, events: Iterable[WorldEvent] | None, since: int) -> SimulationResult: ...

    def settle(self, world: World, since: int = 0) -> list[WorldEvent]: ...


class Tick:
    """What a system is handed: the way to act, and the way to make things happen."""

    _system = "clock"
    """The one that is running, so that an error can name it."""

    def __init__(self, rules: Rules, world: World, report: TickReport, player_id: str | None, reactions: int) -> None:
        self.player_id = player_id
        """Whose turn set this tick off, if anyone's."""
        self.reactions = reactions
        """How many characters in the player's room may act in it."""
        self.character_id: str | None = None
        """Whom the running system is working on, so that an error can name them."""
        self.shared: dict[str, Any] = {}
        """For one system to leave things for a later one. It lasts for this tick only."""
        self._rules, self._world, self._report = rules, world, report
        self._changes = tables_of(world).journal.changes
        self._seen = len(self._changes)

    def act(self, action: Action, *, source: str = "planner", why: str | None = None) -> SimulationResult:
        """Run an action through the ordinary rules. If it fails, the actor remembers that."""
        self._settle()
        result = self._rules.execute(self._world, action, felt=True)
        self._count(result)
        totals = self._report.__dict__
        totals["actions"] += result.accepted
        decision = {
            "kind": "action",
            "action_type": action.data.type,
            "actor_id": action.actor_id,
            "accepted": result.accepted,
            "rejection": result.reason,
            "source": source,
            "reason": why,
        }
        totals["decisions"].append(_decision(decision))
        totals["decisions"] += refusals(result, source)
        return result

    def emit(self, *events: WorldEvent) -> None:
        """Record events that are nobody's action, and have their witnesses perceive them."""
        self._count(self._rules.happen(self._world, list(events), self._seen))

    def _settle(self) -> None:
        """What a system wrote directly is seen by those present, like authoring."""
        if len(self._changes) > self._seen:
            self._report.events.extend(self._rules.settle(self._world, self._seen))
            self._seen = len(self._changes)

    def _count(self, result: SimulationResult) -> None:
        self._seen = len(self._changes)
        totals = self._report.__dict__  # Pydantic's __setattr__ is slow
        totals["events"] += result.events
        totals["relationship_deltas"] += result.relationship_deltas
        totals["perception_count"] += result.perception_count
        totals["memory_count"] += result.memory_count
        totals["beliefs_formed"] += result.beliefs_formed


def report_of(tick: Tick) -> TickReport:
    """For the engine's own systems. It is no attribute, so that modules are not offered it."""
    return tick._report


def refusals(result: SimulationResult, source: str) -> list[TurnDecision]:
    """A refusal is any event whose type ends in `_refused`. Its `reason` goes into the report as data."""
    return [
        TurnDecision(
            kind="refusal", actor_id=each.actor_id, source=source, reason=each.data.attributes.get("reason") or None
        )
        for each in result.events
        if each.data.type.endswith("_refused")
    ]


class System(NamedTuple):
    phase: Phase
    priority: int
    name: str
    run: Callable[[World, Tick], None]
    only_with: str | None


_ORDER = attrgetter("phase", "priority", "name")


class SystemRegistry:
    def __init__(self) -> None:
        self.ordered: list[System] = []
        self.begin_thought: Callable[[World, Tick, str], None] = lambda *_: None
        """In a hosted world: leaves one character under `THOUGHTS`, if it still has anything to think about."""

    def register(
        self,
        name: str,
        phase: Phase | str,
        run: Callable[[World, Tick], None],
        *,
        priority: int = 0,
        only_with: str | None = None,
    ) -> None:
        """Run a function in every tick, in place of any other of that name. In a phase, low priorities go first.

        With `only_with`, it runs only if an earlier system has left something under that key of `tick.shared`.
        """
        if isinstance(phase, str):
            if phase.upper() not in Phase.__members__:
                phases = ", ".join(each.name.lower() for each in Phase)
                raise AetherValidationError(f"There is no phase {phase!r}. The phases are: {phases}.")
            phase = Phase[phase.upper()]
        others = [system for system in self.ordered if system.name != name]
        self.ordered = sorted([*others, System(phase, priority, name, run, only_with)], key=_ORDER)

    def run_tick(self, world: World, tick: Tick, minds: int | None = None) -> None:
        """One whole tick in the open transaction, or none of it. In a hosted world, only so many `minds` think."""
        self._whole_or_nothing(self._run_tick, world, tick, minds)
        tick._report.__dict__["ticks"] += 1

    def think(self, world: World, tick: Tick, minds: int | None) -> None:
        """Have some of those think whom the last tick left waiting."""
        self._whole_or_nothing(self._run_minds, world, tick, minds)

    def _whole_or_nothing(
        self, work: Callable[[World, Tick, int | None], None], world: World, tick: Tick, minds: int | None
    ) -> None:
        journal = tables_of(world).journal
        mark = journal.mark()
        try:
            work(world, tick, minds)
        except ORDERLY as error:
            journal.rollback(mark)
            if not isinstance(error, Exception) or isinstance(error, TickError) or store_failed(error):
                raise
            who = f" for {tick.character_id}" if tick.character_id else ""
            problem = f"The system {tick._system!r} failed{who}: {error!r}. That tick was rolled back."
            raise TickError(problem) from error

    def _run_tick(self, world: World, tick: Tick, minds: int | None) -> None:
        tables, seconds = tables_of(world), tick._report.seconds_by_system
        if len(seconds) < len(self.ordered):
            seconds.update({each.name: seconds.get(each.name, 0.0) for each in self.ordered})
        if tables.thinkers.rows:
            self._run_minds(world, tick, None)
        tables.set_time(tables.now + MINUTE)
        if tables.counters.increment("ticks") % tables.settings().checkpoint_every == 0:
            tables.journal.checkpoint_due = True
        tick._settle()
        _run(self.ordered, world, tick)
        if tables.is_hosted:
            self._run_minds(world, tick, minds)

    def _run_minds(self, world: World, tick: Tick, minds: int | None) -> None:
        """Each mind goes through all its systems before the next begins, so it is the same wherever a slice ends."""
        queue = tables_of(world).thinkers
        thinking = [each for each in self.ordered if each.only_with == THOUGHTS]
        for who in nsmallest(len(queue.rows) if minds is None else minds, queue.rows, key=queue.rows.__getitem__):
            queue.set(who, None)
            tick._system, tick.character_id = "perception", who
            self.begin_thought(world, tick, who)
            _run(thinking, world, tick)
            tick.shared.pop(THOUGHTS, None)
        tick._report.__dict__["still_to_think"] = len(queue.rows)


def _run(systems: Iterable[System], world: World, tick: Tick) -> None:
    seconds, shared, started = tick._report.seconds_by_system, tick.shared, perf_counter()
    for _, _, name, run, only_with in systems:
        if only_with is None or only_with in shared:
            tick._system, tick.character_id = name, None
            run(world, tick)
            finished = perf_counter()
            seconds[name], started = seconds.get(name, 0.0) + finished - started, finished
    tick._settle()
