"""Who has anything to think about. A character with nothing new sleeps, and costs nothing.

Whether someone is due depends on the tables alone. What is kept here only narrows down whom to ask, so a world
that is reloaded wakes the same characters.
"""

import heapq
from collections.abc import Sequence
from operator import attrgetter

from aether.core.clock import MINUTE
from aether.domain.tables import WorldTables
from aether.journal.tables import pair, unpair
from aether.mind.records import Agent, Episode, MemoryType
from aether.mind.tables import WORLD

_ISSUED = attrgetter("issued")

BACKLOG = 30
"""How many of the latest episodes can be waiting. Older ones were missed, though they are still remembered."""


def commitments(tables: WorldTables, who: str) -> int:
    return tables.numbers.rows.get(pair(who, "goal"), 0) + len(tables.agendas.rows.get(who, ()))


class Waking:
    def __init__(self, tables: WorldTables) -> None:
        self._tables = tables
        self._stirred: set[str] = set()
        self._alarms: list[tuple[int, str]] = []
        self._idle: set[str] = set()  # those with no alarm, whom any episode wakes
        self._startling = self._notable = 1.0  # the least importance that interrupts anyone, and that anyone notices
        self._latest_of_note: dict[str, int] = {}
        self._lower_thresholds(WORLD)
        tables.chosen_settings.watch(self._settings_changed)
        tables.episodes.watch(self._perceived)
        tables.agents.watch(self._alarm_set)
        for table in (
            tables.characters,
            tables.statuses,
            tables.agendas,
            tables.goals,
            tables.duties,
            tables.questions,
        ):
            table.watch(lambda key, *_: self._stirred.add(unpair(key)[0]))
        tables.actors.watch(lambda _, before, __: self._stirred.add(before or ""))

    def due(self) -> list[str]:
        minute, alarms = self._tables.now // MINUTE, self._alarms
        while alarms and alarms[0][0] <= minute:
            self._stirred.add(heapq.heappop(alarms)[1])
        if not self._stirred:
            return []
        self._stirred = {who for who in self._stirred if self.is_due(who, minute)}
        return sorted(self._stirred)

    def may_have_noticed(self, who: str, after: int) -> bool:
        """False if none of the episodes after this number can matter, as with most comings and goings."""
        return self._latest_of_note.get(who, 0) > after

    def _perceived(self, owners: Sequence[str], numbers: Sequence[int], episode: Episode) -> None:
        if self._idle:
            self._stirred.update(self._idle.intersection(owners))
        of_note = episode.importance >= self._notable or len(episode.participants) > 1
        if of_note or episode.type is MemoryType.EXPERIENCED:
            self._stirred.update(owners if episode.importance >= self._startling else episode.participants[1:])
            shelves = map(self._tables.episodes.shelves.__getitem__, owners)
            self._latest_of_note.update(zip(owners, map(_ISSUED, shelves), strict=True))

    def _settings_changed(self, owner: str, *_: object) -> None:
        tables = self._tables
        for who in tables.characters.rows if owner == WORLD else (owner,):
            self._stirred.add(who)
            self._latest_of_note[who] = max(tables.episodes.shelves[who].issued, self._latest_of_note.get(who, 0))
            self._lower_thresholds(who)
        self._lower_thresholds(WORLD)

    def _lower_thresholds(self, who: str) -> None:
        """They are never raised again, which only means asking a few more."""
        settings = self._tables.settings(who)
        self._startling = min(self._startling, settings.startle_above)
        self._notable = min(self._notable, self._startling, settings.notice_above)

    def _alarm_set(self, who: str, before: Agent | None, after: Agent | None) -> None:
        self._stirred.add(who)
        if after is None or after.alarm is None:
            self._idle.add(who)
        else:
            self._idle.discard(who)
            heapq.heappush(self._alarms, (after.alarm, who))
            agents = self._tables.agents.rows
            if len(self._alarms) > 4 * len(agents):  # each rewind sets its alarms again
                self._alarms[:] = sorted((each.alarm, key) for key, each in agents.items() if each.alarm is not None)

    def is_due(self, who: str, minute: int) -> bool:
        tables = self._tables
        if who not in tables.characters.rows:
            return False
        agent = tables.agents.rows.get(who)
        due = agent is None or (agent.alarm is not None and agent.alarm <= minute)
        if who in tables.unaware:
            return due and agent is not None and tables.statuses.rows[who] == "asleep" and not tables.is_player(who)
        due = (
            due
            or who in tables.questions.rows
            or who in tables.duties.rows
            or (agent is not None and self._news(who, agent))
        )
        return due and not tables.is_player(who)

    def _news(self, who: str, agent: Agent) -> bool:
        tables = self._tables
        shelf, startling = tables.episodes.shelves[who], tables.settings(who).startle_above
        if agent.alarm is None and shelf.issued > agent.considered:
            return True
        unread = range(shelf.issued, max(agent.considered, shelf.issued - BACKLOG), -1)
        for number in unread if self.may_have_noticed(who, agent.considered) else ():
            episode = shelf.rows.get(number)
            if episode and (episode.importance >= startling or episode.addresses(who)) and not episode.is_deed_of(who):
                return True
        return commitments(tables, who) != agent.commitments
