"""Feeds: numbered records that many owners share. A write to a whole audience is one journal entry."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from math import inf
from typing import Any, Generic, Protocol, TypeVar

from aether.journal.commits import Change, Seats
from aether.journal.component import Component

V = TypeVar("V")
V_contra = TypeVar("V_contra", contravariant=True)


class ShelfIndex(Protocol[V_contra]):
    """Something derived from one owner's records. Numbers mostly rise, but an undo can bring back an old one."""

    def add(self, number: int, record: V_contra, /) -> None: ...

    def remove(self, number: int, record: V_contra, /) -> None: ...


Index = TypeVar("Index", bound=ShelfIndex[Any])


REBUILD_SHARE = 3
"""An index that goes unread while one in this many of its records leave is dropped, to be rebuilt if it is wanted."""


class _Kept:
    """An index, and how far it has followed its shelf."""

    __slots__ = ("index", "removals_left", "seen")

    def __init__(self, index: Any) -> None:
        self.index = index
        self.seen = 0
        self.removals_left: float = 0


class Shelf(Generic[V]):
    """One owner's hot records. Numbers count up per owner and are never used twice on a branch."""

    __slots__ = ("_indexes", "issued", "rows")

    def __init__(self) -> None:
        self.rows: dict[int, V] = {}
        self.issued = 0
        self._indexes: dict[Hashable, _Kept] = {}

    def index(self, name: Hashable, build: Callable[[], Index], *, costly: bool = False) -> Index:
        """The named index, brought up to date. Appends cost it nothing until it is next asked for.

        One that is `costly` to build is never dropped for going unread.
        """
        kept = self._indexes.get(name)
        if kept is None:
            kept = self._indexes[name] = _Kept(build())
        index: Index = kept.index
        if kept.seen < self.issued:
            rows, add = self.rows, index.add
            del self._indexes[name]  # so that one which fails half way is not kept
            for number in range(kept.seen + 1, self.issued + 1) if kept.seen else sorted(rows):
                if number in rows:
                    add(number, rows[number])
            kept.seen = self.issued
            self._indexes[name] = kept
        kept.removals_left = inf if costly else 8 + len(self.rows) // REBUILD_SHARE
        return index

    def newest_first(self) -> Iterator[V]:
        rows, left = self.rows, len(self.rows)
        for number in range(self.issued, 0, -1):
            if not left:
                return
            if number in rows:
                left -= 1
                yield rows[number]

    def drop_index(self, name: Hashable) -> None:
        self._indexes.pop(name, None)

    def drop_indexes(self) -> None:
        self._indexes.clear()

    def put(self, number: int, record: V | None, issued: int) -> None:
        before = self.rows.pop(number, None)
        if record is not None:
            self.rows[number] = record
        self.issued = issued
        if self._indexes:
            self._reindex(number, before, record)

    def _reindex(self, number: int, before: V | None, after: V | None) -> None:
        for name, kept in [*self._indexes.items()]:
            if number > kept.seen:
                continue
            if kept.removals_left <= 0:
                del self._indexes[name]
                continue
            kept.removals_left -= 1
            if before is not None:
                kept.index.remove(number, before)
            if after is not None:
                kept.index.add(number, after)
            if kept.seen > self.issued:
                kept.seen = self.issued


class Shelves(dict[str, Shelf[V]]):
    def __missing__(self, owner: str) -> Shelf[V]:
        shelf = self[owner] = Shelf()
        return shelf


class Feed(Generic[V]):
    """A shelf for each owner. What is removed goes cold, under the key that `cold_key` gives it."""

    def __init__(
        self, component: Component[V], changes: list[Change], cold_key: Callable[[str, int, V], str] | None = None
    ) -> None:
        self.component = component
        self.cold_key = cold_key
        self.shelves: Shelves[V] = Shelves()
        self._changes = changes
        self._watchers: list[Callable[[Sequence[str], Sequence[int], V], None]] = []

    def append(self, owners: tuple[str, ...], record: V) -> tuple[int, ...]:
        """Give one record to every owner, and return its number on each shelf."""
        shelves = [*map(self.shelves.__getitem__, owners)]
        numbers = tuple([shelf.issued + 1 for shelf in shelves])
        # As with every write, the change is noted before it is made, so that half of one can be taken back.
        self._changes.append((self.component, (owners, numbers, True), None, record))
        for shelf, number in zip(shelves, numbers):  # noqa: B905 (the keyword doubles the cost of the call)
            shelf.issued = number
            shelf.rows[number] = record
        for watcher in self._watchers:
            watcher(owners, numbers, record)
        return numbers

    def put(self, owner: str, number: int, record: V) -> None:
        """Replace one owner's record, or bring back a cold one. Others who share it keep theirs."""
        seats = ((owner,), (number,), False)
        before = self.shelves[owner].rows.get(number)
        self._changes.append((self.component, seats, before, record))
        self.apply(seats, before, record)

    def remove(self, places: Iterable[tuple[str, int]]) -> None:
        """Send records cold, with one entry for all who share each."""
        for record, owners, numbers in self._shared(places):
            self.remove_shared(record, tuple(owners), tuple(numbers))

    def remove_shared(self, record: V, owners: tuple[str, ...], numbers: tuple[int, ...]) -> None:
        """Send one record cold, from each of these places."""
        self._changes.append((self.component, (owners, numbers, False), record, None))
        for shelf, number in zip(map(self.shelves.__getitem__, owners), numbers, strict=True):
            shelf.put(number, None, shelf.issued)

    def apply(self, seats: Seats, before: V | None, after: V | None) -> None:
        owners, numbers, _ = seats
        for owner, number in zip(owners, numbers, strict=True):
            shelf = self.shelves[owner]
            shelf.put(number, after, max(number, shelf.issued))
        if after is not None:
            for watcher in self._watchers:
                watcher(owners, numbers, after)

    def revert(self, seats: Seats, before: V | None, after: V | None) -> None:
        owners, numbers, fresh = seats
        if not fresh:
            self.apply(seats, after, before)
            return
        for owner, number in zip(owners, numbers, strict=True):
            self.shelves[owner].put(number, None, number - 1)

    def watch(self, watcher: Callable[[Sequence[str], Sequence[int], V], None]) -> None:
        """Hear of each record that reaches a shelf, whether by a write, a rollback or travel."""
        self._watchers.append(watcher)
        for record, owners, numbers in self._shared(self._places()):
            watcher(owners, numbers, record)

    def drop_derived(self) -> None:
        self._watchers.clear()
        for shelf in self.shelves.values():
            shelf.drop_indexes()

    def drop_owner(self, owner: str) -> None:
        self.remove([(owner, number) for number in sorted(self.shelves[owner].rows)])

    def size(self) -> int:
        return sum(len(shelf.rows) for shelf in self.shelves.values())

    def snapshot(self) -> Iterator[Change]:
        """The changes that would build this feed from nothing, each shared record once."""
        issued = {owner: shelf.issued for owner, shelf in self.shelves.items() if shelf.issued}
        if issued:
            yield self.component, (tuple(issued), tuple(issued.values()), False), None, None
        for record, owners, numbers in self._shared(self._places()):
            yield self.component, (tuple(owners), tuple(numbers), False), None, record

    def contents(self) -> Iterator[tuple[str, Any]]:
        """Every record, in an order that depends on the state alone."""
        for owner, shelf in sorted(self.shelves.items()):
            if shelf.issued:
                yield owner, shelf.issued
                for number in sorted(shelf.rows):
                    yield str(number), shelf.rows[number]

    def _places(self) -> Iterator[tuple[str, int]]:
        return ((owner, number) for owner, shelf in self.shelves.items() for number in shelf.rows)

    def _shared(self, places: Iterable[tuple[str, int]]) -> list[tuple[V, list[str], list[int]]]:
        groups: dict[int, tuple[V, list[str], list[int]]] = {}
        for owner, number in places:
            record = self.shelves[owner].rows[number]
            if group := groups.get(id(record)):
                group[1].append(owner)
                group[2].append(number)
            else:
                groups[id(record)] = record, [owner], [number]
        return list(groups.values())
