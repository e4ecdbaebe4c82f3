"""Making episodes, and letting them fade. Expiry times wait in a queue that the clock drains."""

import heapq
import math
from collections.abc import Sequence
from itertools import count

from aether.journal.tables import pair
from aether.journal.values import Stamp
from aether.mind.clock import MINUTE
from aether.mind.records import Episode, MemoryCategory, MemoryType, Tally
from aether.mind.settings import Settings
from aether.mind.tables import MindTables

CITATIONS_KEPT = 5


def half_life(settings: Settings, importance: float, emotional_weight: float) -> int:
    vivid, above = emotional_weight**2, settings.vivid_above
    if importance > above:
        vivid += ((importance - above) / (1 - above)) ** 2
    elif not vivid:
        return settings.memory_half_life * MINUTE
    return round(settings.memory_half_life * MINUTE * (1 + settings.vivid_factor * vivid))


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


class Fading:
    def __init__(self, tables: MindTables) -> None:
        self._tables = tables
        self._queue: list[tuple[float, int, Sequence[str], Sequence[int], Episode]] = []
        self._order = count()
        self._thresholds: dict[str, float] = {}
        tables.episodes.watch(self._enqueue)
        tables.chosen_settings.watch(lambda *_: self._thresholds.clear())

    def drain(self) -> None:
        """Forget what is due. An entry whose memory was since undone, rehearsed or pinned is simply stale."""
        tables, queue = self._tables, self._queue
        if not self._thresholds:
            self._requeue()
        now, shelves = tables.now, tables.episodes.shelves
        if not queue or queue[0][0] > now:
            return
        due: dict[tuple[str, int], Episode] = {}
        while queue and queue[0][0] <= now:
            _, _, owners, numbers, episode = heapq.heappop(queue)
            for owner, number in zip(owners, numbers, strict=True):
                if shelves[owner].rows.get(number) is episode:
                    due[owner, number] = episode
        places = sorted(due)
        tables.episodes.remove(places)
        for owner, number in places:
            episode = due[owner, number]
            if episode.importance >= tables.settings(owner).lore_above:
                key = pair(owner, theme_of(owner, episode))
                old = tables.tallies.rows.get(key, Tally(0, (), 0))
                latest = (*old.latest, number)[-CITATIONS_KEPT:]
                tables.tallies.set(key, Tally(old.episodes + 1, latest, max(old.seq, episode.seq)))

    def _requeue(self) -> None:
        """Settings have changed, or are being read for the first time, so every expiry time is worked out anew."""
        tables = self._tables
        self._thresholds.update({owner: tables.settings(owner).forget_below for owner in tables.chosen_settings.rows})
        self._thresholds[""] = tables.settings().forget_below
        self._queue.clear()
        for _, (owners, numbers, _), _, episode in tables.episodes.snapshot():
            if episode is not None:
                self._enqueue(owners, numbers, episode)

    def _enqueue(self, owners: Sequence[str], numbers: Sequence[int], episode: Episode) -> None:
        thresholds = self._thresholds
        if not thresholds or not episode.half_life:
            return
        if len(thresholds) > 1 and len(owners) > 1 and not thresholds.keys().isdisjoint(owners):
            for owner, number in zip(owners, numbers, strict=True):
                self._enqueue((owner,), (number,), episode)
            return
        threshold = thresholds.get(owners[0], thresholds[""])
        lasts = episode.half_life * math.log2(episode.importance / threshold) if episode.importance > threshold else 0
        heapq.heappush(self._queue, (episode.rehearsed + lasts + 1, next(self._order), owners, numbers, episode))
