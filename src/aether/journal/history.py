"""Reading and travelling through stored commits: loading, cold reads, and moving a branch's pointer."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, TypeVar, cast

from aether.errors import DamagedSaveError, NotFoundError
from aether.journal.commits import SUMMED, Change, Commit, Store
from aether.journal.feeds import Feed
from aether.journal.guard import ORDERLY
from aether.journal.holding import HeldWrites
from aether.journal.journal import CHECKOUT, MAIN, Journal, Position
from aether.journal.rewound import Rewound

V = TypeVar("V")

HORIZON = "horizon"
"""The note that gives the commit which stands for all before it, once the oldest history has been dropped."""
SLOTS = "slot/"
"""The start of the note that gives a save slot's commit."""


class DroppedHistoryError(NotFoundError):
    """The past that was asked about is no longer in the save."""


class History:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._state = journal.state
        self._runs: dict[int, tuple[int, int]] = {}
        self._rewinds: list[Rewound] = []

    def commit(self, number: int) -> Commit:
        return self._journal.store.commit(self._journal.world_id, number)

    def load(self) -> None:
        """Fill empty tables from the latest checkpoint and later changes. No rule runs."""
        journal = self._journal
        # The revision is read first: if a writer slips in after it, our first write is refused as stale.
        info = journal.store.info(journal.world_id)
        journal.revision, journal.last_commit = info.revision, info.last_commit
        journal.branch_id = journal.note(CHECKOUT) or MAIN
        position = self.position_of(journal.branch_id)
        start = 0
        if checkpoint := journal.store.checkpoint(journal.world_id):
            self._state.apply(self._state.adopt(checkpoint.changes))
            start, journal.checkpoint_size = checkpoint.commit, len(checkpoint.changes)
        backward, forward = self._route(start, position.head)
        self._state.revert(backward)
        self._state.apply(forward)
        journal.position = position

    def catch_up(self) -> None:
        """Follow what other writers have stored, at the cost of the distance moved. No change may be open.

        It does not see texts that they erased: when the note `EPOCH` has changed, load the world afresh.
        """
        journal = self._journal
        info = journal.store.info(journal.world_id)
        if info.revision != journal.revision:
            branch_id = journal.note(CHECKOUT) or MAIN
            self._move(branch_id, self.position_of(branch_id), (info.revision, info.last_commit))

    def one_write(self, work: Callable[[], V]) -> V:
        """Store all that some work does in one write, or take it all back. No change may be open."""
        return self._journal.guard.run(self._held, work)

    def position_of(self, branch_id: str) -> Position:
        note = self._journal.note(f"head/{branch_id}")
        if note is None:
            raise DamagedSaveError(f"The save has lost the pointer of branch {branch_id!r}. It was not changed.")
        return Position(*note)

    def travel(self, branch_id: str, head: int, redo: tuple[int, ...], notes: Mapping[str, Any]) -> None:
        """Point a branch at a commit and check it out. It costs the distance moved. Nothing may be open."""
        journal = self._journal
        backward, forward = self._route(journal.position.head, head)
        changed = journal.position.since_checkpoint + len(backward) + len(forward)
        position = Position(head, self._run_of(head)[0] if head else 0, redo, changed)
        pointers = {CHECKOUT: branch_id, f"head/{branch_id}": position}
        journal.write_notes({**notes, **pointers}, lambda: self._arrive(backward, forward, branch_id, position))

    def visit(self, branch_id: str, head: int) -> None:
        """Stand at a commit and tell the store nothing. It is for a copy of a world that is only ever read."""
        self._move(branch_id, Position(head, self._run_of(head)[0]))

    def lineage(self, head: int, since: int = 1) -> list[int]:
        """The numbers of the commits that lead to one, oldest first, from `since` on. It reads two commits a run."""
        numbers: list[int] = []
        since = max(since, self._journal.note(HORIZON) or 1)
        while head >= since:
            start, before = self._run_of(head)
            numbers += range(head, max(start, since) - 1, -1)
            head = before
        return numbers[::-1]

    def reaches(self, number: int) -> bool:
        """Whether the present lineage takes in a commit. It reads two commits a run."""
        top = self._journal.position.head
        while top and number < self._run_of(top)[0]:
            top = self._run_of(top)[1]
        return (self._journal.note(HORIZON) or 1) <= number <= top

    def backwards(self, head: int | None = None) -> Iterator[Commit]:
        """The commits of a lineage, by default the present one, newest first."""
        number = self._journal.position.head if head is None else head
        while number:
            commit = self.commit(number)
            yield commit
            number = 0 if commit.cause.kind == SUMMED else commit.parent

    def find(self, key: str, head: int | None = None) -> Iterator[int]:
        """The numbers of the commits of a lineage that carry a key, newest first."""
        top = self._journal.position.head if head is None else head
        for number in reversed(self._journal.store.find(self._journal.world_id, key)):
            while top and number < self._run_of(top)[0]:
                top = self._run_of(top)[1]
            if number <= top:
                yield number

    def find_on_any(self, key: str, heads: Iterable[int]) -> list[int]:
        """As `find`, for several lineages at once, and oldest first. A run that they share is walked once."""
        found = self._journal.store.find(self._journal.world_id, key)
        reached: dict[int, int] = {}  # for the start of each run, the last of its commits that a lineage takes in
        for top in sorted(heads, reverse=True) if found else ():
            while top >= found[0]:
                start, before = self._run_of(top)
                walked, reached[start] = start in reached, max(top, reached.get(start, 0))
                top = 0 if walked else before
        spans = (found[bisect_left(found, start) : bisect_right(found, end)] for start, end in sorted(reached.items()))
        return [number for span in spans for number in span]

    def cold(self, feed: Feed[V], owner: str, key: str) -> dict[int, V]:
        """An owner's records that went cold under a key on this branch, by number."""
        shelf, name = feed.shelves[owner], feed.component.name
        found: dict[int, V] = {}
        stored = (self.commit(number).changes for number in self.find(key))
        for changes in (self._journal.changes, *stored):
            for source, seats, before, _ in reversed(changes):
                if source.name != name or before is None or owner not in seats[0]:
                    continue
                record = before if source is feed.component else feed.component.adopt(before, source)
                for holder, number in zip(seats[0], seats[1], strict=True):
                    gone = holder == owner and number <= shelf.issued and number not in shelf.rows
                    if gone and feed.cold_key and feed.cold_key(owner, number, record) == key:
                        found.setdefault(number, record)
        return found

    def rewound(self, far_enough: Callable[[], bool]) -> Rewound:
        """Take back changes one by one until `far_enough`, for reading only, and put them back afterwards.

        `far_enough` is asked before each change. A rewind inside another goes on from where that one stopped.
        """
        return Rewound(self._journal, self._stored_backwards(), far_enough, self._rewinds)

    def _held(self, work: Callable[[], V]) -> V:
        journal, store = self._journal, self._journal.store
        place, counts = (journal.branch_id, journal.position), (journal.revision, journal.last_commit)
        mark, unsaved = journal.mark(), dict(journal.unsaved_notes)
        held, released = HeldWrites(store, journal.revision), False

        def keep() -> None:
            nonlocal released
            released = True

        def take_back() -> None:
            if not released:
                journal.store = cast(Store, held)  # the way back leads through the commits that it holds
                journal.rollback(mark)
                self._move(*place, counts)
                journal.unsaved_notes = dict(unsaved)
                self._runs.clear()  # the numbers of the commits that were held will be given out again
            journal.store = store

        with journal.guard.repairing(take_back):
            try:
                journal.store = cast(Store, held)
                result = work()
                journal.store = store
                if any(batch := held.batch()):
                    journal.write(batch, keep)
            except ORDERLY:
                take_back()
                raise
            keep()
        return result

    def _move(self, branch_id: str, position: Position, counts: tuple[int, int] | None = None) -> None:
        """`counts` are the revision and the last commit, if they change too."""
        journal = self._journal
        backward, forward = self._route(journal.position.head, position.head)

        def arrive() -> None:
            self._arrive(backward, forward, branch_id, position)
            if counts is not None:
                journal.revision, journal.last_commit = counts

        with journal.guard.repairing(arrive):
            arrive()

    def _arrive(self, backward: list[Change], forward: list[Change], branch_id: str, position: Position) -> None:
        self._state.revert(backward)
        self._state.apply(forward)
        self._journal.branch_id, self._journal.position = branch_id, position

    def _stored_backwards(self) -> Iterator[Change]:
        for commit in self.backwards():
            if commit.cause.kind == SUMMED:
                raise DroppedHistoryError("The history of that time was dropped when the save was compacted.")
            yield from reversed(self._adopted(commit))

    def _run_of(self, number: int) -> tuple[int, int]:
        """Where the unbroken run that ends at this commit starts, and the commit before that."""
        if number not in self._runs:
            start = self.commit(number).run_start
            self._runs[number] = start, self.commit(start).parent
        return self._runs[number]

    def _route(self, start: int, end: int) -> tuple[list[Change], list[Change]]:
        """The changes to take back, then those to apply, to get from one commit to another."""
        backward: list[Commit] = []
        forward: list[Commit] = []
        while start != end:
            commit = self.commit(max(start, end))
            if start > end:
                backward.append(commit)
                start = commit.parent
            else:
                forward.append(commit)
                end = commit.parent
        return (
            [change for commit in reversed(backward) for change in self._adopted(commit)],
            [change for commit in reversed(forward) for change in self._adopted(commit)],
        )

    def _adopted(self, commit: Commit) -> list[Change]:
        try:
            return self._state.adopt(commit.changes)
        except DamagedSaveError as error:
            raise DamagedSaveError(f"Commit {commit.number} of world {self._journal.world_id!r}: {error}") from None
