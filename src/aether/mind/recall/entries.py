"""The keys under which a memory is filed. They are worked out once for all the characters who share it."""

from functools import cache, lru_cache
from math import ceil
from typing import NamedTuple

from aether.mind.recall.contract import Recallable
from aether.mind.recall.scoring import STRENGTH_POINTS
from aether.mind.recall.text import CACHED_TEXTS, stored_terms

CACHED_RECORDS = 4096
WEEK_MS = 7 * 24 * 60 * 60 * 1000
ENDURANCE_LEVELS = 7

# No term holds punctuation, so these cannot be mistaken for one.
EVERYTHING = "*"
PERSON, PLACE, TAG = "person:", "place:", "tag:"
# Two small numbers are filed a bit at a time, so that they are read back as the planes of a tally.
PEAK_BITS = tuple(f"peak:{place}" for place in range(STRENGTH_POINTS.bit_length()))
ENDURANCE_BITS = tuple(f"endurance:{place}" for place in range(ENDURANCE_LEVELS.bit_length()))


class Entry(NamedTuple):
    record: Recallable
    text: str
    keys: tuple[str, ...]
    peak_points: int  # the most that its strength can earn, rounded up


class Entries:
    """Entries for the records seen lately. An entry holds its record, so the record's `id` cannot be reused."""

    __slots__ = ("recent",)

    def __init__(self) -> None:
        self.recent: dict[int, Entry] = {}

    def describe(self, record: Recallable) -> Entry:
        text = record.search_text()
        after_a_week = record.strength(record.time + WEEK_MS)
        peak = max(record.importance, after_a_week)
        peak_points = ceil(peak * STRENGTH_POINTS)
        keys = (
            _text_keys(text)
            + _facet_keys(record.participants, record.place, record.places, record.tags)
            + _strength_keys(peak_points, int(after_a_week / peak * ENDURANCE_LEVELS) if peak else 0)
        )
        if len(self.recent) >= CACHED_RECORDS:
            self.recent.clear()
        entry = self.recent[id(record)] = Entry(record, text, keys, peak_points)
        return entry

    def clear(self) -> None:
        self.recent.clear()
        _text_keys.cache_clear()
        _facet_keys.cache_clear()


def tag_key(tag: str) -> str:
    return TAG + tag.casefold()


@lru_cache(maxsize=CACHED_TEXTS)
def _text_keys(text: str) -> tuple[str, ...]:
    return tuple(stored_terms(text))


@lru_cache(maxsize=CACHED_RECORDS)
def _facet_keys(
    participants: tuple[str, ...], place: str | None, places: tuple[str, ...], tags: tuple[str, ...]
) -> tuple[str, ...]:
    people = {PERSON + person for person in participants}
    anywhere = {PLACE + each for each in (place, *places) if each is not None}
    return (EVERYTHING, *people, *anywhere, *set(map(tag_key, tags)))


@cache
def _strength_keys(peak: int, endurance: int) -> tuple[str, ...]:
    numbers = ((peak, PEAK_BITS), (endurance, ENDURANCE_BITS))
    return tuple(key for number, keys in numbers for place, key in enumerate(keys) if number >> place & 1)
