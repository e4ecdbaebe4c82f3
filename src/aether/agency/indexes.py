"""What thinking works out from the tables once, and keeps in step with them. None of it is state."""

from functools import cached_property
from math import inf
from typing import NamedTuple

from aether.agency.agendas import Day
from aether.agency.atlas import Atlas
from aether.agency.circles import Circles
from aether.agency.waking import Waking
from aether.core.facts import Fact
from aether.domain.tables import WorldTables
from aether.journal.tables import unpair
from aether.mind.records import Assumption, GoalRow, IntentRow


class Reckoning(NamedTuple):
    """A kept intent, arranged so that what was just learned leads to what that puts in doubt."""

    row: IntentRow
    by_subject: dict[object, list[Assumption]]
    """Also by value, since a look into a holder tells of what is not there."""
    achieved: dict[Fact | None, int]
    """How many of the kept steps must have been taken for a fact to be the plan's own doing."""


class Indexes:
    def __init__(self, tables: WorldTables) -> None:
        self._tables = tables
        self.waking = Waking(tables)
        self.atlas = Atlas(tables)
        self.circles = Circles(tables)
        self.tools = tables.items.index(
            lambda _, row: tuple({fact.attribute for effect in row.effects for fact in effect.sets})
        )
        """The items whose effects set each attribute."""
        self.roles = tables.characters.index(lambda _, row: (row.role.strip().casefold(),))
        """The characters who have each role, in lower case."""
        self.workers = tables.jobs.index(lambda _, work: (work.at,))
        """Those who work in each room."""
        self._days: dict[str, Day] = {}
        self._goals: dict[str, tuple[GoalRow, ...]] = {}
        self._reckonings: dict[str, Reckoning] = {}
        tables.agendas.watch(lambda who, *_: self._forget(who))
        tables.scheduled.watch(lambda *_: self._reschedule())
        tables.goals.watch(lambda key, *_: self._forget(unpair(key)[0]))

    @cached_property
    def next_scheduled(self) -> float:
        """The first world minute for which anything is scheduled."""
        return min(map(int, self._tables.scheduled.rows), default=inf)

    def day(self, who: str) -> Day:
        if who not in self._days:
            self._days[who] = Day(self._tables.agendas.rows.get(who, ()))
        return self._days[who]

    def active_goals(self, who: str) -> tuple[GoalRow, ...]:
        if who not in self._goals:
            self._goals[who] = tuple(row for row in self._tables.goals.parts(who).values() if row.status == "active")
        return self._goals[who]

    def reckoning(self, who: str, row: IntentRow) -> Reckoning:
        found = self._reckonings.get(who)
        if found is None or found.row is not row:
            found = self._reckonings[who] = Reckoning(row, {}, {})
            for assumption in row.assumptions:
                for term in (assumption.fact.subject, assumption.fact.value):
                    found.by_subject.setdefault(term, []).append(assumption)
            for taken, fact in enumerate((row.first_achieved, *(step.achieves for step in row.steps))):
                found.achieved.setdefault(fact, taken)
        return found

    def _reschedule(self) -> None:
        vars(self).pop("next_scheduled", None)

    def _forget(self, who: str) -> None:
        self._days.pop(who, None)
        self._goals.pop(who, None)


def indexes_of(tables: WorldTables) -> Indexes:
    found: Indexes | None = tables.derived.get(Indexes)
    if found is None:
        found = tables.derived[Indexes] = Indexes(tables)
    return found
