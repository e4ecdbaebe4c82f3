"""Lazy indexes over one mind's shelves. Lists hold record numbers, rising, which is also the order of `seq`."""

from bisect import bisect_left, insort
from collections.abc import Callable, Hashable, Iterable
from itertools import repeat
from typing import Generic, TypeVar

from aether.core.facts import LOCATION, Topic, topic_of
from aether.mind.records import Episode, Evidence, Sighting

K = TypeVar("K", bound=Hashable)
R = TypeVar("R")


def file(index: dict[K, list[int]], key: K, number: int) -> None:
    numbers = index.get(key)
    if numbers is None:
        index[key] = [number]
    elif numbers[-1] < number:
        numbers.append(number)
    else:
        insort(numbers, number)


def unfile(index: dict[K, list[int]], key: K, number: int) -> None:
    numbers = index[key]
    del numbers[bisect_left(numbers, number)]
    if not numbers:
        del index[key]


class KeyIndex(Generic[K, R]):
    """Records under whatever keys a function gives them."""

    def __init__(self, keys_of: Callable[[R], Iterable[K]]) -> None:
        self._keys_of = keys_of
        self.by_key: dict[K, list[int]] = {}

    def add(self, number: int, record: R) -> None:
        for key in self._keys_of(record):
            file(self.by_key, key, number)

    def remove(self, number: int, record: R) -> None:
        for key in self._keys_of(record):
            unfile(self.by_key, key, number)


class SightingIndex:
    def __init__(self) -> None:
        self.by_topic: dict[Topic, list[int]] = {}
        self.by_holder: dict[str, list[int]] = {}

    def add(self, number: int, record: Sighting) -> None:
        for topic in topics_in(record):
            file(self.by_topic, topic, number)
        for holder in record.covers:
            file(self.by_holder, holder, number)

    def remove(self, number: int, record: Sighting) -> None:
        for topic in topics_in(record):
            unfile(self.by_topic, topic, number)
        for holder in record.covers:
            unfile(self.by_holder, holder, number)


def topics_in(sighting: Sighting) -> list[Topic]:
    topics: list[Topic] = [*zip(sighting.places, repeat(LOCATION))]
    for subject, states in sighting.states.items():
        topics += zip(repeat(subject), states)
    return topics


class RoomIndex:
    """Sightings by room alone: cheap enough to consult at every arrival."""

    def __init__(self) -> None:
        self.by_room: dict[str, list[int]] = {}

    def add(self, number: int, record: Sighting) -> None:
        file(self.by_room, record.room, number)

    def remove(self, number: int, record: Sighting) -> None:
        unfile(self.by_room, record.room, number)


class SeqIndex:
    def __init__(self) -> None:
        self.by_seq: dict[int, list[int]] = {}

    def add(self, number: int, record: Episode | Evidence) -> None:
        file(self.by_seq, record.seq, number)

    def remove(self, number: int, record: Episode | Evidence) -> None:
        unfile(self.by_seq, record.seq, number)


class PropositionIndex:
    """The episodes that are held as beliefs, by their words."""

    def __init__(self) -> None:
        self.by_topic: dict[Topic, list[int]] = {}

    def add(self, number: int, record: Episode) -> None:
        if record.believed:
            file(self.by_topic, topic_of(None, record.summary()), number)

    def remove(self, number: int, record: Episode) -> None:
        if record.believed:
            unfile(self.by_topic, topic_of(None, record.summary()), number)
