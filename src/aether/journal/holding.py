"""Holding back one world's writes, so that several land as one."""

from typing import Any

from aether.journal.commits import Batch, Checkpoint, Commit, Store


class HeldWrites:
    """Stands in for a store. Reads see what is held as if it had been written."""

    def __init__(self, store: Store, revision: int) -> None:
        self._store, self._revision = store, revision
        self._commits: dict[int, Commit] = {}
        self._notes: dict[str, Any] = {}
        self._checkpoint: Checkpoint | None = None

    def __getattr__(self, name: str) -> Any:
        return getattr(self._store, name)

    def write(self, world_id: str, revision: int, batch: Batch) -> int:
        self._commits |= {commit.number: commit for commit in batch.commits}
        self._notes |= batch.notes
        self._checkpoint = batch.checkpoint or self._checkpoint
        if batch.erased:  # the writer blanks its own copy as soon as this returns, and that cannot be taken back
            self._revision = self._store.write(world_id, self._revision, self.batch()._replace(erased=batch.erased))
            self._commits, self._notes, self._checkpoint = {}, {}, None
        return self._revision

    def batch(self) -> Batch:
        """All that is held."""
        return Batch(list(self._commits.values()), self._notes, self._checkpoint)

    def commit(self, world_id: str, number: int) -> Commit:
        return self._commits.get(number) or self._store.commit(world_id, number)

    def find(self, world_id: str, key: str) -> list[int]:
        held = [number for number, commit in self._commits.items() if key in commit.keys]
        return sorted({*self._store.find(world_id, key), *held})

    def find_event(self, world_id: str, event_id: str) -> int | None:
        held = (number for number, commit in self._commits.items() for row in commit.events if row.id == event_id)
        return next(held, None) or self._store.find_event(world_id, event_id)

    def note(self, world_id: str, key: str) -> Any:
        return self._notes[key] if key in self._notes else self._store.note(world_id, key)

    def notes(self, world_id: str, prefix: str) -> dict[str, Any]:
        held = {key: note for key, note in self._notes.items() if key.startswith(prefix)}
        return dict(sorted((self._store.notes(world_id, prefix) | held).items()))
