"""Keeping a mind's hot evidence bounded: what can no longer matter to a belief goes cold."""

from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import repeat
from operator import attrgetter, or_
from typing import Any, NamedTuple

from aether.core.clock import MINUTE
from aether.core.facts import STATUS
from aether.journal.tables import pair
from aether.mind.beliefs.echoes import drop_echoes
from aether.mind.beliefs.rulings import verdict
from aether.mind.indexes import topics_in
from aether.mind.records import Episode, Evidence, Sighting
from aether.mind.tables import EVIDENCE, MindTables

HALF_LIVES_KEPT = 4
"""By then a belief about something changeable has sunk through any usual floor, and been seen to."""

SPENT = 0.75
"""The share of the belief floor below which a gist is let go."""

THINNED_FROM = 2000
"""How many records a mind may hold before it is worth finding those that later ones have superseded."""
OWNERS_AT_ONCE = 100
"""Minds that share a numbering of bits. More would make each set long."""

Seat = tuple[str, int]


class Bearing(NamedTuple):
    """What a piece of evidence or a sighting speaks to. Sets are held as bits."""

    time: int
    keys: int
    """Its topics, and the holders that it saw into."""
    audience: int
    changes: bool
    settles: bool
    """Whether it makes earlier records on its keys needless."""


class _Bits(dict[Any, int]):
    """A bit for each thing that is asked about."""

    def __missing__(self, key: object) -> int:
        return self.setdefault(key, 1 << len(self))

    def of(self, keys: Iterable[object]) -> int:
        return reduce(or_, map(self.__getitem__, keys), 0)


class _Bearings(dict[int, Bearing]):
    """By the record's id, since most records are shared."""

    def __init__(self, tables: MindTables) -> None:
        super().__init__()
        self._tables, self._keys, self._people = tables, _Bits(), _Bits()
        self._items = {entity for entity in tables.names.rows if tables.is_item(entity)}

    def learn(self, record: Evidence | Sighting) -> Bearing:
        audience = self._people.of(record.audience)
        if isinstance(record, Sighting):
            statuses = zip(record.places.keys() - self._items, repeat(STATUS))
            keys = self._keys.of((*topics_in(record), *record.covers, *statuses))
            bearing = Bearing(record.time, keys, audience, changes=True, settles=True)
        else:
            _, name, _, at, denied = record.fact
            attribute, key = self._tables.attribute(name), self._keys[record.topic]
            changes = attribute.changes and at is None
            settles = at is None and not denied and not attribute.many and record.first_hand
            bearing = Bearing(record.learned, key, audience, changes, settles)
        self[id(record)] = bearing
        return bearing


def shed(tables: MindTables, owners: Iterable[str]) -> None:
    """Send cold the evidence and the sightings that these minds can do without."""
    evidence: list[Seat] = []
    sightings: list[Seat] = []
    crowded = []
    for owner in owners:
        _drop_spent_gists(tables, owner)
        drop_echoes(tables, owner)
        if len(tables.evidence.shelves[owner].rows) + len(tables.sightings.shelves[owner].rows) >= THINNED_FROM:
            crowded.append(owner)
            continue
        mind = _Mind(tables, owner)
        evidence += zip(repeat(owner), mind.faded_evidence())
        sightings += zip(repeat(owner), mind.faded_sightings())
    for start in range(0, len(crowded), OWNERS_AT_ONCE):
        bearings = _Bearings(tables)
        for owner in crowded[start : start + OWNERS_AT_ONCE]:
            for number, record in _Mind(tables, owner).faded_or_superseded(bearings):
                (evidence if isinstance(record, Evidence) else sightings).append((owner, number))
    tables.evidence.remove(evidence)
    tables.sightings.remove(sightings)


def _drop_spent_gists(tables: MindTables, owner: str) -> None:
    spent = tables.settings(owner).belief_floor * SPENT
    for seq, gist in tables.gists.parts(owner).items() if tables.gists.rows else ():
        if gist.strength(tables.now) < spent:
            tables.gists.set(pair(owner, seq), None)


class _Mind:
    def __init__(self, tables: MindTables, owner: str) -> None:
        settings, self._tables = tables.settings(owner), tables
        self._recent = tables.now - settings.detail_kept * MINUTE
        self._faded = min(self._recent, tables.now - HALF_LIVES_KEPT * settings.belief_half_life * MINUTE)
        self._evidence, self._sightings = tables.evidence.shelves[owner].rows, tables.sightings.shelves[owner].rows
        self._rulings = tables.rulings.rows.get(owner)
        self._remembered = set(map(attrgetter("seq"), tables.episodes.shelves[owner].rows.values()))
        gists = set(map(int, tables.gists.parts(owner))) if tables.gists.rows else set()
        kept = (each for each in self._evidence.values() if each.seq in gists) if gists else ()
        self._in_outline = set(map(self._matter_of, kept))

    def faded_sightings(self) -> list[int]:
        return sorted([number for number, look in self._sightings.items() if look.time < self._faded])

    def faded_evidence(self) -> list[int]:
        old = [(number, each) for number, each in self._evidence.items() if each.learned < self._faded]
        return sorted([number for number, each in old if self._fades(each) and not self._is_held_on_to(each)])

    def faded_or_superseded(self, bearings: _Bearings) -> Iterator[tuple[int, Evidence | Sighting]]:
        held: list[tuple[int, Evidence | Sighting]] = [*self._sightings.items(), *self._evidence.items()]
        held.sort(key=lambda each: (each[1].seq, isinstance(each[1], Evidence), each[0]))
        later: dict[int, int] = {}  # what each audience later observed
        for number, record in reversed(held):
            time, keys, audience, changes, settles = bearings.get(id(record)) or bearings.learn(record)
            free = time < self._recent and (isinstance(record, Sighting) or not self._is_held_on_to(record))
            faded = free and time < self._faded and (isinstance(record, Sighting) or self._fades(record))
            if faded or (free and changes and _is_superseded(keys, audience, later)):
                yield number, record
            elif settles:
                later[audience] = later.pop(audience, 0) | keys

    def _matter_of(self, evidence: Evidence) -> tuple[object, ...]:
        fact = evidence.fact
        attribute = self._tables.attribute(fact.attribute)
        return evidence.topic, attribute.many and fact.value, attribute.changes and fact.at

    def _fades(self, evidence: Evidence) -> bool:
        return evidence.backed or (evidence.fact.at is None and self._tables.attribute(evidence.fact.attribute).changes)

    def _is_held_on_to(self, evidence: Evidence) -> bool:
        """Whether the memory that it came with is still held, or it waits for approval, or it bears on a gist."""
        if not evidence.backed:
            return False
        # Or a rumour would be believed again once its correction had gone.
        if self._in_outline and self._matter_of(evidence) in self._in_outline:
            return True
        return evidence.seq in self._remembered or bool(self._rulings and verdict(self._rulings, evidence) == "pending")


def _is_superseded(keys: int, audience: int, later: dict[int, int]) -> bool:
    """An old record matters only if someone shared it who shared none of what came after."""
    for others, seen in reversed(later.items()):
        if audience & others == audience:
            keys &= ~seen
            if not keys:
                return True
    return False


def bring_back(tables: MindTables, owner: str, episode: Episode) -> None:
    """Warm the evidence that came with an episode, if it has gone cold since the episode was forgotten."""
    journal, shelf = tables.journal, tables.evidence.shelves[owner]
    for event_id in episode.stamp.event_ids:
        commit = journal.store.find_event(journal.world_id, event_id)
        changes = journal.state.adopt(tables.history.commit(commit).changes) if commit else []
        for component, seats, _, record in changes:
            if component is EVIDENCE and record and record.seq == episode.seq and owner in seats[0]:
                number = int(seats[1][seats[0].index(owner)])
                if number not in shelf.rows:
                    tables.evidence.put(owner, number, record)
