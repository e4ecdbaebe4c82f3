"""The store on SQL tables, whichever database holds them."""

import threading
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import wraps
from typing import Any, ParamSpec, Self, TypeVar
from weakref import WeakValueDictionary

from aether.journal.commits import Batch, Checkpoint, Commit, WorldInfo
from aether.journal.values import Text, TextKey, decode
from aether.repositories import records, refusals
from aether.repositories.records import CHECKPOINTS, COMMITS, EVENTS, KEYS, NOTES, TEXTS, WORLDS, TextFor, WorldRow
from aether.repositories.rows import ATTEMPTS, ConnectionLostError, Database, Layout, Row, Rows

P = ParamSpec("P")
R = TypeVar("R")


def _retried(operation: Callable[P, R]) -> Callable[P, R]:
    @wraps(operation)
    def run(*arguments: P.args, **keywords: P.kwargs) -> R:
        for _ in range(ATTEMPTS - 1):
            with suppress(ConnectionLostError):
                return operation(*arguments, **keywords)
        return operation(*arguments, **keywords)

    return run


class SQLStore:
    def __init__(self, database: Database, checkpoint_interval: int | None) -> None:
        self.checkpoint_interval = checkpoint_interval
        self.name = database.name
        self._database = database
        self._rows = Rows(database)
        self._lock = threading.RLock()
        # One live object for each stored text, so that erasing reaches every record that holds it.
        self._live: defaultdict[str, WeakValueDictionary[TextKey, Text]] = defaultdict(WeakValueDictionary)
        self._notes_counted: set[str] = set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self.close()

    @_retried
    def create(self, world_id: str, name: str, batch: Batch) -> int:
        with self._writing(world_id, batch, "positions"):
            if self._rows.select(WORLDS, "id = ?", world_id):
                raise refusals.world_exists(world_id)
            ((position,),) = self._database.query("SELECT coalesce(max(position), 0) + 1 FROM worlds", ())
            world = self._store(WorldRow(world_id, name, 0, 0, position, 0, None), batch)
            self._rows.insert(WORLDS, [world])
        return world.revision

    @_retried
    def write(self, world_id: str, revision: int, batch: Batch) -> int:
        with self._writing(world_id, batch):
            world = self._world(world_id)
            if world.revision != revision:
                raise refusals.stale(world_id, revision, world.revision)
            world = self._store(world, batch)
            self._rows.update(WORLDS, [world])
        return world.revision

    @_retried
    def info(self, world_id: str) -> WorldInfo:
        with self._reading(world_id) as (world, _):
            return WorldInfo(*world[:4])

    @_retried
    def list_worlds(self) -> list[WorldInfo]:
        with self._guard(None), self._database.transaction(writing=False):
            return [WorldInfo(*row[:4]) for row in self._rows.select(WORLDS, "1 = 1 ORDER BY position")]

    @_retried
    def commit(self, world_id: str, number: int) -> Commit:
        def parts(layout: Layout, count: int) -> list[Row]:
            where = "world_id = ? AND commit_number = ? ORDER BY position"
            rows = self._rows.select(layout, where, world_id, number) if count else []
            if missing := set(range(count)).difference(row[2] for row in rows):
                raise self._rows.damaged(layout, (world_id, number, min(missing)))
            return rows

        with self._reading(world_id) as (world, text_for):
            if not 1 <= number <= world.last_commit:
                raise refusals.no_such_commit(world_id, number)
            return records.read_commit(self._required(COMMITS, world_id, number), parts, text_for)

    @_retried
    def find(self, world_id: str, key: str) -> list[int]:
        with self._reading(world_id):
            # PostgreSQL indexes only the start of a key.
            where = "world_id = ? AND key = ? AND substr(key, 1, 200) = substr(?, 1, 200)"
            return sorted(row[1] for row in self._rows.select(KEYS, where, world_id, key, key))

    @_retried
    def find_event(self, world_id: str, event_id: str) -> int | None:
        with self._reading(world_id):
            rows = self._rows.select(EVENTS, "world_id = ? AND id = ?", world_id, event_id)
            return int(rows[0][1]) if rows else None

    @_retried
    def texts(self, world_id: str) -> list[Text]:
        with self._reading(world_id) as (_, text_for):
            where = "world_id = ? AND value IS NOT NULL ORDER BY commit_number, position"
            return [text_for((row[1], row[2])) for row in self._rows.select(TEXTS, where, world_id)]

    @_retried
    def checkpoint(self, world_id: str) -> Checkpoint | None:
        with self._reading(world_id) as (world, text_for):
            if world.checkpoint_commit is None:
                return None
            _, number, body = self._required(CHECKPOINTS, world_id)
            return Checkpoint(number, records.unpack_changes(body, text_for))

    @_retried
    def note(self, world_id: str, key: str) -> Any:
        with self._reading(world_id) as (world, text_for):
            if rows := self._rows.select(NOTES, "world_id = ? AND key = ?", world_id, key):
                return decode(rows[0][2], text_for)
            self._require_every_note(world)
            return None

    @_retried
    def notes(self, world_id: str, prefix: str) -> dict[str, Any]:
        with self._reading(world_id) as (world, text_for):
            self._require_every_note(world)
            rows = self._rows.select_prefixed(NOTES, world_id, "key", prefix)
            return {key: decode(value, text_for) for _, key, value in sorted(rows, key=lambda row: row[1])}

    @_retried
    def delete(self, world_id: str) -> None:
        with self._guard(world_id):
            with self._database.transaction(writing=True, locks=[f"world/{world_id}"]):
                self._world(world_id)
                for layout in (WORLDS, COMMITS, EVENTS, KEYS, TEXTS, NOTES, CHECKPOINTS):
                    self._rows.delete(layout, world_id)
            self._live.pop(world_id, None)

    def close(self) -> None:
        with self._lock:
            self._database.close()

    def _guard(self, world_id: str | None) -> AbstractContextManager[object]:
        """Keeps other threads from the connection, and from the world's live texts."""
        return self._lock

    @contextmanager
    def _reading(self, world_id: str) -> Iterator[tuple[WorldRow, TextFor]]:
        """One snapshot of a world. Texts asked for within it get their values at its end, all at once."""
        wanted: dict[TextKey, Text] = {}

        def text_for(key: TextKey) -> Text:
            if key not in wanted:
                wanted[key] = self._live[world_id].setdefault(key, Text(None, key))
            return wanted[key]

        with self._guard(world_id), self._database.transaction(writing=False):
            yield self._world(world_id), text_for
            numbers = sorted({number for number, _ in wanted})
            for _, number, position, value in self._rows.select_among(TEXTS, world_id, "commit_number", numbers):
                if text := wanted.pop((number, position), None):
                    text.value = value
            if wanted:
                raise self._rows.damaged(TEXTS, (world_id, *min(wanted)))

    @contextmanager
    def _writing(self, world_id: str, batch: Batch, *locks: str) -> Iterator[None]:
        """One write. Live texts follow only once it has landed."""
        shred = (TEXTS.table, NOTES.table) if batch.erased else ()
        with self._guard(world_id):
            with self._database.transaction(writing=True, shred=shred, locks=[f"world/{world_id}", *locks]):
                yield
            live = self._live[world_id]
            for commit in batch.commits:
                for position, text in enumerate(commit.texts):
                    live[commit.number, position] = text
            for key in batch.erased:
                if erased := live.get(key):
                    erased.value = None

    def _store(self, world: WorldRow, batch: Batch) -> WorldRow:
        """Write a batch's rows, and return the world's row as it must now be."""
        rows, commits, world_id = self._rows, batch.commits, world.id
        self._refuse_taken(world_id, [event.id for commit in commits for event in commit.events])
        rows.insert(COMMITS, (records.commit_row(world_id, commit) for commit in commits))
        rows.insert(EVENTS, (row for commit in commits for row in records.event_rows(world_id, commit)))
        rows.insert(KEYS, ((world_id, c.number, at, key) for c in commits for at, key in enumerate(c.keys)))
        rows.insert(TEXTS, ((world_id, c.number, at, text.value) for c in commits for at, text in enumerate(c.texts)))
        for key in batch.erased:
            if not rows.update(TEXTS, [(world_id, *key, None)]):
                raise refusals.no_such_text(world_id, key)
        notes = [(world_id, key, records.to_json(note)) for key, note in batch.notes.items()]
        new_notes = [note for note in notes if not rows.update(NOTES, [note])]
        rows.insert(NOTES, new_notes)
        if checkpoint := batch.checkpoint:
            rows.delete(CHECKPOINTS, world_id)
            rows.insert(CHECKPOINTS, [(world_id, checkpoint.commit, records.pack_changes(checkpoint.changes))])
        return world._replace(
            revision=world.revision + 1,
            last_commit=world.last_commit + len(commits),
            note_count=world.note_count + len(new_notes),
            checkpoint_commit=checkpoint.commit if checkpoint else world.checkpoint_commit,
        )

    def _refuse_taken(self, world_id: str, event_ids: Sequence[str]) -> None:
        taken = {row[3] for row in self._rows.select_among(EVENTS, world_id, "id", event_ids)}
        for event_id in event_ids:
            if event_id in taken:
                raise refusals.event_exists(event_id)
            taken.add(event_id)

    def _world(self, world_id: str) -> WorldRow:
        if rows := self._rows.select(WORLDS, "id = ?", world_id):
            return WorldRow(*rows[0])
        if self._rows.count(COMMITS, world_id) or self._rows.count(NOTES, world_id):
            raise self._rows.damaged(WORLDS, (world_id,))
        raise refusals.no_such_world(world_id)

    def _required(self, layout: Layout, *key: object) -> Row:
        if rows := self._rows.select(layout, " AND ".join(f"{column} = ?" for column in layout.key), *key):
            return rows[0]
        raise self._rows.damaged(layout, key)

    def _require_every_note(self, world: WorldRow) -> None:
        """Only a count tells a lost note from one never written. It walks an index, so it is taken once."""
        if world.id not in self._notes_counted:
            if (lost := world.note_count - self._rows.count(NOTES, world.id)) > 0:
                raise self._rows.damaged(NOTES, (world.id,), f"is missing for {lost} of {world.note_count} keys")
            self._notes_counted.add(world.id)
