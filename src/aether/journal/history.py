"""Reading and travelling through stored commits: loading, cold reads, and moving a branch's pointer."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from itertools import chain, islice
from typing import Any, TypeVar, cast

from aether.errors import DamagedSaveError
from aether.journal.commits import Change, Commit, Store
from aether.journal.feeds import Feed
from aether.journal.holding import HeldWrites
from aether.journal.journal import CHECKOUT, MAIN, Journal, Position

V = TypeVar("V")


class History:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._state = journal.state
        self._runs: dict[int, tuple[int, int]] = {}
        self._rewinds: list[tuple[int, list[Change]]] = []
        """For each rewind under way: how many changes were open when it began, and those that it took back."""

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
            self._move(branch_id, self.position_of(branch_id))
            journal.revision, journal.last_commit = info.revision, info.last_commit

    @contextmanager
    def one_write(self) -> Iterator[None]:
        """Store all that the block does in one write, or take it all back. No change may be open."""
        journal, store = self._journal, self._journal.store
        place, counts = (journal.branch_id, journal.position), (journal.revision, journal.last_commit)
        mark, unsaved = journal.mark(), dict(journal.unsaved_notes)
        held = HeldWrites(store, journal.world_id, journal.revision)
        journal.store = cast(Store, held)
        try:
            yield
            journal.revision = held.release()
        except BaseException:
            journal.rollback(mark)
            self._move(*place)
            (journal.revision, journal.last_commit), journal.unsaved_notes = counts, unsaved
            self._runs.clear()  # the numbers of the commits that were held will be given out again
            raise
        finally:
            journal.store = store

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
        journal.write_notes({**notes, CHECKOUT: branch_id, f"head/{branch_id}": position})
        self._state.revert(backward)
        self._state.apply(forward)
        journal.branch_id, journal.position = branch_id, position

    def visit(self, branch_id: str, head: int) -> None:
        """Stand at a commit and tell the store nothing. It is for a copy of a world that is only ever read."""
        self._move(branch_id, Position(head, self._run_of(head)[0]))

    def lineage(self, head: int, since: int = 1) -> list[int]:
        """The numbers of the commits that lead to one, oldest first, from `since` on. It reads two commits a run."""
        numbers: list[int] = []
        while head >= since:
            start, before = self._run_of(head)
            numbers += range(head, max(start, since) - 1, -1)
            head = before
        return numbers[::-1]

    def backwards(self, head: int | None = None) -> Iterator[Commit]:
        """The commits of a lineage, by default the present one, newest first."""
        number = self._journal.position.head if head is None else head
        while number:
            commit = self.commit(number)
            yield commit
            number = commit.parent

    def find(self, key: str, head: int | None = None) -> Iterator[int]:
        """The numbers of the commits of a lineage that carry a key, newest first."""
        top = self._journal.position.head if head is None else head
        for number in reversed(self._journal.store.find(self._journal.world_id, key)):
            while top and number < self._run_of(top)[0]:
                top = self._run_of(top)[1]
            if number <= top:
                yield number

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

    @contextmanager
    def rewound(self, far_enough: Callable[[], bool]) -> Iterator[None]:
        """Take back changes one by one until `far_enough`, for reading only, and put them back afterwards.

        `far_enough` is asked before each change. A rewind inside another goes on from where that one stopped.
        """
        undone: list[Change] = []
        changes, outer = self._changes_backwards(), self._rewinds
        try:
            self._rewinds = [*outer, (len(self._journal.changes), undone)]
            for change in changes:
                if far_enough():
                    break
                self._state.revert((change,))
                undone.append(change)
            yield
        finally:
            self._rewinds = outer
            self._state.apply(undone[::-1])

    def _move(self, branch_id: str, position: Position) -> None:
        backward, forward = self._route(self._journal.position.head, position.head)
        self._state.revert(backward)
        self._state.apply(forward)
        self._journal.branch_id, self._journal.position = branch_id, position

    def _changes_backwards(self) -> Iterator[Change]:
        """The changes that are in force, newest first."""
        changes: Iterator[Change] = (each for commit in self.backwards() for each in reversed(self._adopted(commit)))
        opened, start = self._journal.changes, 0
        for end, undone in self._rewinds:
            changes, start = islice(chain(reversed(opened[start:end]), changes), len(undone), None), end
        return chain(reversed(opened[start:]), changes)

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
