"""Who and what could ever be in each room.

Each person and thing has a mark, which is one bit of a number, and marks spread through every way that can be passed.
There are only so many, so a room changes a bounded number of times and the cost is linear in the map. In a large world
some share a mark, and are each supposed to go wherever the other can, which can only make for fewer notes.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import cycle

from aether.content.checking.worklist import Sign, Worklist

_OF_PLAYERS, _OF_OTHERS, _OF_THINGS = range(8), range(8, 64), range(64, 192)
PLAYERS, _OTHERS, THINGS = (sum(1 << bit for bit in bits) for bits in (_OF_PLAYERS, _OF_OTHERS, _OF_THINGS))
PEOPLE = PLAYERS | _OTHERS


class Whereabouts:
    def __init__(self, work: Worklist, players: Iterable[str], others: Iterable[str], things: Iterable[str]) -> None:
        self._work = work
        self.marks: dict[str, int] = {}
        self._shared = used = 0
        for group, bits in ((players, _OF_PLAYERS), (others, _OF_OTHERS), (things, _OF_THINGS)):
            for entity, bit in zip(group, cycle(bits)):
                self.marks[entity] = mark = 1 << bit
                self._shared |= used & mark
                used |= mark
        self._used = used
        self._here: dict[str, int] = {}
        self._ways: dict[str, list[str]] = {}
        self._changed: deque[str] = deque()
        self._is_changed: set[str] = set()
        self._company: dict[int, int] = {}
        self._gatherings: set[int] = set()

    def put(self, marks: int, room: str) -> None:
        before = self._here.get(room, 0)
        if marks & self._used & ~before:
            self._here[room] = before | (marks & self._used)
            if room not in self._is_changed:
                self._is_changed.add(room)
                self._changed.append(room)

    def open_way(self, start: str, end: str) -> None:
        self._ways.setdefault(start, []).append(end)
        if self.can_be_in(PEOPLE, start):
            self.put(self._here[start], end)

    def spread(self) -> bool:
        """Whether anything had moved."""
        has_moved, reached = bool(self._changed), dict[str, None]()
        while self._changed:
            self._is_changed.discard(room := self._changed.popleft())
            reached[room] = None
            if (marks := self._here[room]) & PEOPLE:  # things go nowhere by themselves
                for end in self._ways.get(room, ()):
                    self.put(marks, end)
        for room in reached:
            self._work.announce(self.arrival(room))
            self._gather(self._here[room])
        return has_moved

    def can_be_in(self, marks: int, room: str) -> bool:
        return bool(self._here.get(room, 0) & marks)

    def company(self, entity: str) -> int:
        """The marks of all that can be in one room with it."""
        return self._company.get(self.marks[entity], 0)

    def all_but(self, entity: str, marks: int = PEOPLE) -> int:
        return marks & ~(self.marks[entity] & ~self._shared)

    def arrival(self, room: str) -> Sign:
        return "arrival", room

    def meeting(self, entity: str) -> Sign:
        return "meeting", self.marks[entity]

    def _gather(self, marks: int) -> None:
        if marks not in self._gatherings:
            self._gatherings.add(marks)
            for mark in _each(marks):
                if marks & ~(before := self._company.get(mark, 0)):
                    self._company[mark] = before | marks
                    self._work.announce(("meeting", mark))


def _each(marks: int) -> Iterator[int]:
    while marks:
        yield (lowest := marks & -marks)
        marks ^= lowest
