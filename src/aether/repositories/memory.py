"""The store that lives and dies with the process. It keeps the objects that it is given, and serialises nothing."""

import threading
from dataclasses import dataclass, field
from typing import Any

from aether.journal.commits import Batch, Checkpoint, Commit, WorldInfo
from aether.journal.values import Text
from aether.repositories import refusals


@dataclass(slots=True)
class _Saved:
    name: str
    revision: int = 0
    commits: list[Commit] = field(default_factory=list)
    keys: dict[str, list[int]] = field(default_factory=dict)
    events: dict[str, int] = field(default_factory=dict)
    notes: dict[str, Any] = field(default_factory=dict)
    checkpoint: Checkpoint | None = None


class InMemoryStore:
    def __init__(self) -> None:
        # Replaying references is cheap, so no step need ever pay for a copy of the world.
        self.checkpoint_interval: int | None = None
        self._worlds: dict[str, _Saved] = {}
        self._lock = threading.Lock()

    def create(self, world_id: str, name: str, batch: Batch) -> int:
        with self._lock:
            if world_id in self._worlds:
                raise refusals.world_exists(world_id)
            saved = _Saved(name)
            self._store(world_id, saved, batch)
            self._worlds[world_id] = saved
            return saved.revision

    def write(self, world_id: str, revision: int, batch: Batch) -> int:
        with self._lock:
            saved = self._saved(world_id)
            if saved.revision != revision:
                raise refusals.stale(world_id, revision, saved.revision)
            self._store(world_id, saved, batch)
            return saved.revision

    def info(self, world_id: str) -> WorldInfo:
        with self._lock:
            saved = self._saved(world_id)
            return WorldInfo(world_id, saved.name, saved.revision, len(saved.commits))

    def list_worlds(self) -> list[WorldInfo]:
        with self._lock:
            return [
                WorldInfo(key, saved.name, saved.revision, len(saved.commits)) for key, saved in self._worlds.items()
            ]

    def commit(self, world_id: str, number: int) -> Commit:
        commits = self._saved(world_id).commits
        if not 1 <= number <= len(commits):
            raise refusals.no_such_commit(world_id, number)
        return commits[number - 1]

    def find(self, world_id: str, key: str) -> list[int]:
        return list(self._saved(world_id).keys.get(key, ()))

    def find_event(self, world_id: str, event_id: str) -> int | None:
        return self._saved(world_id).events.get(event_id)

    def texts(self, world_id: str) -> list[Text]:
        return [text for commit in self._saved(world_id).commits for text in commit.texts if text.value is not None]

    def checkpoint(self, world_id: str) -> Checkpoint | None:
        return self._saved(world_id).checkpoint

    def note(self, world_id: str, key: str) -> Any:
        return self._saved(world_id).notes.get(key)

    def notes(self, world_id: str, prefix: str) -> dict[str, Any]:
        with self._lock:
            notes = self._saved(world_id).notes
            return {key: notes[key] for key in sorted(key for key in notes if key.startswith(prefix))}

    def delete(self, world_id: str) -> None:
        with self._lock:
            self._saved(world_id)
            del self._worlds[world_id]

    def close(self) -> None:
        """There is nothing to release."""

    def _saved(self, world_id: str) -> _Saved:
        try:
            return self._worlds[world_id]
        except KeyError:
            raise refusals.no_such_world(world_id) from None

    @staticmethod
    def _store(world_id: str, saved: _Saved, batch: Batch) -> None:
        events: dict[str, int] = {}
        for commit in batch.commits:
            for event in commit.events:
                if event.id in saved.events or event.id in events:
                    raise refusals.event_exists(event.id)
                events[event.id] = commit.number
        for number, position in batch.erased:
            stored = len(saved.commits)
            commits, index = (saved.commits, number - 1) if number <= stored else (batch.commits, number - 1 - stored)
            if not (0 <= index < len(commits) and 0 <= position < len(commits[index].texts)):
                raise refusals.no_such_text(world_id, (number, position))
        saved.events.update(events)
        for commit in batch.commits:
            saved.commits.append(commit)
            for key in commit.keys:
                saved.keys.setdefault(key, []).append(commit.number)
        for number, position in batch.erased:
            saved.commits[number - 1].texts[position].value = None
        saved.notes.update(batch.notes)
        saved.checkpoint = batch.checkpoint or saved.checkpoint
        saved.revision += 1
