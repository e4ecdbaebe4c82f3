"""Making episodes, and letting them fade. Expiry times wait in a queue that the clock drains."""

import heapq
import math
from collections.abc import Sequence
from functools import partial
from itertools import compress, repeat
from operator import itemgetter
from typing import Any

from aether.core.settings import Settings
from aether.journal.tables import pair
from aether.journal.values import Stamp
from aether.mind.memory.outliving import half_life, keep_the_gist
from aether.mind.records import Episode, MemoryCategory, MemoryType, Tally
from aether.mind.tables import MindTables

CITATIONS_KEPT = 5
INSTRUCTIVE = 0.3
"""The importance below which a sight teaches nothing that lasts, so that no gist need be looked for."""
EVICTED = "evicted"
STALE_ENTRIES_ALLOWED = 1000

_OWNER_AND_NUMBER = itemgetter(0, 1)


def free_text_episode(
    tables: MindTables,
    settings: Settings,
    seq: int,
    stamp: Stamp,
    summary: str,
    perspective: str,
    *,
    place: str | None,
    importance: float,
    emotional_weight: float,
    emotion: str | None,
    participants: Sequence[str],
    places: Sequence[str],
    tags: Sequence[str],
    type: MemoryType,
    category: MemoryCategory | None = None,
    believed: bool = False,
) -> Episode:
    texts = [("summary", tables.journal.text(summary))]
    if perspective != summary:
        texts.append(("perspective", tables.journal.text(perspective)))
    if category is None:
        social = MemoryCategory.SOCIAL if participants else MemoryCategory.ENVIRONMENTAL
        category = MemoryCategory.EMOTIONAL if emotion or emotional_weight else social
    return Episode(
        seq=seq,
        time=tables.now,
        place=place,
        kind="",
        template="{summary}",
        cast=(),
        texts=tuple(texts),
        manner="",
        type=type,
        category=category,
        importance=importance,
        emotional_weight=emotional_weight,
        emotion=emotion,
        certainty=1.0,
        participants=tuple(participants),
        places=tuple(places),
        tags=tuple(tags),
        believed=believed,
        half_life=half_life(settings, importance, emotional_weight),
        rehearsed=tables.now,
        stamp=stamp,
    )


def theme_of(owner: str, episode: Episode) -> str:
    """What lore files an episode under: its category, and the other person in it or else its place."""
    other = next((who for who in episode.participants if who != owner), episode.place or "")
    return f"{episode.category}/{other}"


def _fades_at(episode: Episode, threshold: float) -> float:
    """When its strength meets the threshold. For one that began below it, that is before it happened."""
    return episode.rehearsed + episode.half_life * math.log2(max(episode.importance, 1e-9) / threshold)


class _EvictionOrder:
    """One mind's unpinned episodes, the first to fade on top. The order does not change as time passes."""

    def __init__(self, threshold: float) -> None:
        self._threshold = threshold
        self._heap: list[tuple[float, int]] = []
        self._held: dict[int, float] = {}

    def add(self, number: int, record: Episode) -> None:
        if record.half_life:
            self._held[number] = _fades_at(record, self._threshold)
            heapq.heappush(self._heap, (self._held[number], number))

    def remove(self, number: int, record: Episode) -> None:
        self._held.pop(number, None)

    def first(self) -> int | None:
        heap = self._heap
        while heap and self._held.get(heap[0][1]) != heap[0][0]:
            heapq.heappop(heap)
        return heap[0][1] if heap else None


def evict(tables: MindTables, owner: str, *, making_room: bool = False) -> None:
    """Bring a mind down to its capacity, if it has one, or to one below that."""
    shelf, settings = tables.episodes.shelves[owner], tables.settings(owner)
    order = partial(_EvictionOrder, settings.forget_below)
    while settings.memory_capacity and len(shelf.rows) + making_room > settings.memory_capacity:
        number = shelf.index(("eviction", settings.forget_below), order).first()
        if number is None:
            break
        episode = shelf.rows[number]
        tables.episodes.remove_shared(episode, (owner,), (number,))
        _fold_into_lore(tables, owner, number, episode)
        tables.next_number(owner, EVICTED)


def _fold_into_lore(tables: MindTables, owner: str, number: int, episode: Episode) -> None:
    if episode.importance >= tables.settings(owner).lore_above:
        key = pair(owner, theme_of(owner, episode))
        old = tables.tallies.rows.get(key, Tally(0, (), 0))
        latest = (*old.latest, number)[-CITATIONS_KEPT:]
        tables.tallies.set(key, Tally(old.episodes + 1, latest, max(old.seq, episode.seq)))


class Fading:
    """Whoever calls `drain` need only do so once `due` has come."""

    def __init__(self, tables: MindTables) -> None:
        self._tables = tables
        self.due: float = 0
        """The world time from which there is something to do."""
        self._expiries: list[float] = []  # a heap of the keys of `_waiting`
        self._waiting: dict[float, list[Any]] = {}  # owners, numbers and episode, over and over: one list, not many
        self._queued = self._stale_from = 0
        self._thresholds: dict[str, float] = {}  # 0 for a mind with a capacity, which nothing fades out of
        self._lore_from = 0.0
        self._grown: set[str] = set()
        self._instructive: list[tuple[str, int, Episode]] = []
        tables.episodes.watch(self._enqueue)
        tables.chosen_settings.watch(lambda *_: self._start_afresh())

    def drain(self) -> None:
        """Forget what is due. An entry whose memory was since undone, rehearsed or pinned is simply stale."""
        tables, expiries = self._tables, self._expiries
        if not self._thresholds:
            self._requeue()
        for owner in sorted(self._grown):
            evict(tables, owner)
        self._grown.clear()
        faded: list[tuple[str, int, Episode]] = []
        self._instructive = []
        while expiries and expiries[0] <= tables.now:
            entries = self._waiting.pop(heapq.heappop(expiries))
            self._queued -= len(entries) // 3
            for start in range(0, len(entries), 3):
                faded += self._forget(*entries[start : start + 3])
        for owner, number, episode in sorted(faded, key=_OWNER_AND_NUMBER) if faded else ():
            _fold_into_lore(tables, owner, number, episode)
        for owner, _, episode in sorted(self._instructive, key=_OWNER_AND_NUMBER):
            faded_at = min(tables.now, _fades_at(episode, tables.settings(owner).forget_below))
            keep_the_gist(tables, owner, episode.seq, episode.importance, max(round(faded_at), episode.rehearsed))
        self.due = expiries[0] if expiries else math.inf

    def _forget(
        self, owners: Sequence[str], numbers: Sequence[int], episode: Episode
    ) -> list[tuple[str, int, Episode]]:
        """Return the places from which it may pass into lore."""
        feed = self._tables.episodes
        shelves = feed.shelves
        held = [shelves[owner].rows.get(number) is episode for owner, number in zip(owners, numbers, strict=True)]
        if not all(held):
            owners, numbers = [*compress(owners, held)], [*compress(numbers, held)]
        if owners:
            feed.remove_shared(episode, tuple(owners), tuple(numbers))
        if episode.importance >= INSTRUCTIVE or episode.type is MemoryType.LEARNED:
            self._instructive += zip(owners, numbers, repeat(episode))
        return [*zip(owners, numbers, repeat(episode))] if episode.importance >= self._lore_from else []

    def _start_afresh(self) -> None:
        self._thresholds.clear()
        self._expiries.clear()
        self._waiting.clear()
        self.due = self._queued = 0

    def _requeue(self) -> None:
        """Settings have changed, or are being read for the first time, so every expiry time is worked out anew."""
        tables, self._lore_from = self._tables, 1.0
        for owner in ("", *tables.chosen_settings.rows):
            settings = tables.settings(owner)
            self._lore_from = min(self._lore_from, settings.lore_above)
            threshold = 0 if settings.memory_capacity else settings.forget_below
            if threshold != self._thresholds.get(""):  # those who are like the rest share one entry in the queue
                self._thresholds[owner] = threshold
        self._stale_from = tables.episodes.size() + STALE_ENTRIES_ALLOWED
        for _, (owners, numbers, _), _, episode in tables.episodes.snapshot():
            if episode is not None:
                self._enqueue(owners, numbers, episode)

    def _enqueue(self, owners: Sequence[str], numbers: Sequence[int], episode: Episode) -> None:
        thresholds = self._thresholds
        if self._queued > self._stale_from:
            self._reckon_with_staleness()
        if not thresholds:
            return
        threshold = thresholds[""]
        if len(thresholds) > 1 and not thresholds.keys().isdisjoint(owners):
            if len(owners) > 1:
                for owner, number in zip(owners, numbers, strict=True):
                    self._enqueue((owner,), (number,), episode)
                return
            threshold = thresholds[owners[0]]
        if not threshold:
            self._grown.update(owners)
            self.due = 0
        elif episode.half_life:
            expiry = 1 + (_fades_at(episode, threshold) if episode.importance > threshold else episode.rehearsed)
            self._queued += 1
            if expiry in self._waiting:
                self._waiting[expiry] += owners, numbers, episode
            else:
                self._waiting[expiry] = [owners, numbers, episode]
                heapq.heappush(self._expiries, expiry)
                if expiry < self.due:
                    self.due = expiry

    def _reckon_with_staleness(self) -> None:
        """Each rewind queues its episodes again. With more entries than memories, the next drain starts afresh."""
        held = self._tables.episodes.size()
        if self._queued > 2 * held + STALE_ENTRIES_ALLOWED:
            self._start_afresh()
        else:
            self._stale_from = self._queued + max(held // 2, len(self._tables.episodes.shelves), STALE_ENTRIES_ALLOWED)
