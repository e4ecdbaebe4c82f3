"""The open transaction, and how it becomes commits.

Writes apply at once and pile up. `rollback` takes them back to a mark, `seal` cuts what has piled up into a
commit-to-be, and `flush` stores the sealed ones in one write.
"""

import time
from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import repeat
from typing import Any, NamedTuple

from aether.errors import RepositoryError
from aether.journal.commits import Batch, Cause, Change, Checkpoint, Commit, EventRow, Store
from aether.journal.feeds import Feed
from aether.journal.guard import Guard
from aether.journal.ids import new_id
from aether.journal.state import State
from aether.journal.values import Text, encode

MAIN = "main"
CHECKOUT = "checkout"
EPOCH = "epoch"
"""The note that changes when a copy of the world in memory can no longer be brought up to date."""

Mark = tuple[int, int, int, int]
"""How many changes, events, texts and seals were open."""

Write = Callable[[str, int, Batch], int]


class Position(NamedTuple):
    """Where a branch stands. It is stored as the note `head/<branch>`."""

    head: int = 0
    run_start: int = 0
    redo: Sequence[int] = ()
    """The heads that undo left, the latest last."""
    since_checkpoint: int = 0


class Journal:
    def __init__(self, store: Store, world_id: str) -> None:
        self.store = store
        self.world_id = world_id
        self.state = State()
        self.guard = Guard(self)
        self.cause: Cause | None = None
        """Set while a step, turn or tick is under way."""
        self.changes = self.state.changes
        self.events: list[EventRow] = []
        self.unsaved_notes: dict[str, Any] = {}
        self.branch_id = MAIN
        self.position = Position()
        self.revision = 0
        self.last_commit = 0
        self.checkpoint_size = 0
        self.erasures = 0
        """Whatever keeps copies of words must drop them when this rises."""
        self.checkpoint_due = False
        self._texts: list[Text] = []
        self._seals: list[tuple[Mark, Cause, Sequence[str]]] = []

    def text(self, value: str) -> Text:
        """Free text, to be stored once and held by key."""
        text = Text(value)
        self._texts.append(text)
        return text

    @property
    def unstored_texts(self) -> Sequence[Text]:
        return self._texts

    def mark(self) -> Mark:
        return len(self.changes), len(self.events), len(self._texts), len(self._seals)

    def rollback(self, mark: Mark) -> None:
        changes, events, texts, seals = mark
        if len(self.changes) > changes:
            self.state.revert(self.state.adopt(self.changes[changes:]))
        del self.changes[changes:], self.events[events:], self._texts[texts:], self._seals[seals:]

    @property
    def is_open(self) -> bool:
        return bool(self.changes or self.events or self._texts or self._seals)

    @property
    def unsealed(self) -> bool:
        changes, events, _, _ = self._seals[-1][0] if self._seals else (0, 0, 0, 0)
        return len(self.changes) > changes or len(self.events) > events

    def seal(self, cause: Cause, keys: Sequence[str] = ()) -> int:
        """End the commit under way, and return the number that it will have."""
        self._seals.append((self.mark(), cause, keys))
        return self.last_commit + len(self._seals)

    def flush(
        self, notes: Mapping[str, Any] | None = None, *, create_as: str | None = None, erased: Collection[Text] = ()
    ) -> None:
        """Store what was sealed, which must be everything, and blank `erased`. If the store fails, all stays open."""
        commits = self._build_commits()
        position, checkpoint = self.position, None
        if commits:
            last = commits[-1]
            changed = position.since_checkpoint + len(self.changes)
            interval = self.store.checkpoint_interval
            # Waiting for as many changes as the last checkpoint had keeps its cost per change constant.
            if interval is not None and (self.checkpoint_due or changed >= max(interval, self.checkpoint_size)):
                checkpoint, changed = Checkpoint(last.number, self.state.snapshot()), 0
            position = Position(last.number, last.run_start, (), changed)
        batch = Batch(commits, {**self.unsaved_notes, **(notes or {}), f"head/{self.branch_id}": position}, checkpoint)
        if erased:
            keys = sorted({text.key for text in erased})
            batch = batch._replace(notes={**batch.notes, EPOCH: new_id("epoch")}, erased=keys)
        last_commit = self.last_commit + len(commits)

        def follow() -> None:
            self.position, self.last_commit = position, last_commit
            if checkpoint is not None:
                self.checkpoint_size, self.checkpoint_due = len(checkpoint.changes), False
            for pile in (self.changes, self.events, self._texts, self._seals, self.unsaved_notes):
                pile.clear()
            if erased:
                self._blank(erased)

        if create_as is None:
            self.write(batch, follow)
        else:
            self.revision = self.store.create(self.world_id, create_as, batch)
            follow()

    def note(self, key: str) -> Any:
        return self.unsaved_notes[key] if key in self.unsaved_notes else self.store.note(self.world_id, key)

    def notes(self, prefix: str) -> dict[str, Any]:
        unsaved = {key: note for key, note in self.unsaved_notes.items() if key.startswith(prefix)}
        return self.store.notes(self.world_id, prefix) | unsaved

    def write_notes(self, notes: Mapping[str, Any], then: Callable[[], None] = lambda: None) -> None:
        """Store notes now, leaving open changes open. `then` is as `follow` is to `write`."""

        def follow() -> None:
            self.unsaved_notes.clear()
            then()

        self.write(Batch(notes={**self.unsaved_notes, **notes}), follow)

    def write(self, batch: Batch, follow: Callable[[], None], by: Write | None = None) -> None:
        """Store a batch, and have `follow` bring memory into line with it. An interrupt may make `follow` run again.

        `by` stands in for the store's `write`.
        """
        before, after = self.revision, None

        def finish_if_landed() -> None:
            if after is not None or self._has_landed(batch, before):
                self.revision = before + 1 if after is None else after
                follow()

        with self.guard.repairing(finish_if_landed):
            after = (by or self.store.write)(self.world_id, before, batch)
            self.revision = after
            follow()

    def _has_landed(self, batch: Batch, before: int) -> bool:
        """Whether the store's latest write is this one. In doubt it is not, and the world is at worst stale."""
        store, world_id = self.store, self.world_id
        try:
            info = store.info(world_id)
            if info.revision != before + 1:
                return False
            if batch.commits:
                last = batch.commits[-1]
                return info.last_commit == last.number and store.commit(world_id, last.number)[:6] == last[:6]
            return all(encode(store.note(world_id, key)) == encode(note) for key, note in batch.notes.items())
        except RepositoryError:
            return False

    def _blank(self, texts: Collection[Text]) -> None:
        self.erasures += 1
        for text in texts:
            text.value = None
        for table in self.state.tables.values():
            if isinstance(table, Feed):
                for shelf in table.shelves.values():
                    shelf.drop_indexes()

    def _build_commits(self) -> list[Commit]:
        commits = []
        parent, run_start, number = self.position.head, self.position.run_start, self.last_commit
        now = time.time()
        start: Mark = (0, 0, 0, 0)
        for end, cause, given_keys in self._seals:
            number += 1
            if parent != number - 1 or not parent:
                run_start = number
            changes, texts = tuple(self.changes[start[0] : end[0]]), tuple(self._texts[start[2] : end[2]])
            if texts:
                for position, text in enumerate(texts):
                    text.key = number, position
            went_cold = [each for each in changes if type(each[1]) is not str and each[2] is not None]
            keys = tuple(dict.fromkeys([*given_keys, *self._cold_keys(went_cold)]) if went_cold else given_keys)
            events = tuple(self.events[start[1] : end[1]])
            commits.append(Commit(number, parent, run_start, self.branch_id, cause, now, changes, events, texts, keys))
            parent, start = number, end
        return commits

    def _cold_keys(self, changes: Sequence[Change]) -> list[str]:
        keys: list[str] = []
        for component, (owners, numbers, _), before, _ in changes:
            feed = self.state.tables[component.name]
            if isinstance(feed, Feed) and feed.cold_key:
                keys += map(feed.cold_key, owners, numbers, repeat(before))
        return keys
