"""How commits, events and checkpoints are laid out as rows."""

import json
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from aether.errors import RepositoryError
from aether.journal.commits import Cause, Change, Commit, EventRow
from aether.journal.component import Component, Stored
from aether.journal.values import Text, TextKey, decode, encode
from aether.repositories.rows import Layout, Row

TextFor = Callable[[TextKey], Text]


class WorldRow(NamedTuple):
    id: str
    name: str
    revision: int
    last_commit: int
    position: int
    note_count: int
    checkpoint_commit: int | None


_IN_COMMIT = ("world_id", "commit_number", "position")

WORLDS = Layout("worlds", WorldRow._fields[:1], WorldRow._fields[1:])
COMMITS = Layout(
    "commits",
    ("world_id", "number"),
    (
        *("parent", "run_start", "branch_id", "created_at", "event_count", "text_count", "key_count"),
        *("kind", "detail", "actor_id", "session_id", "turn_id", "turn_number", "changes"),
    ),
)
EVENTS = Layout(
    "events",
    _IN_COMMIT,
    (
        *("id", "type", "module", "version", "actor_id", "target_ids", "witnessed_by"),
        *("world_time", "occurred_at", "attributes", "texts"),
    ),
)
KEYS = Layout("commit_keys", _IN_COMMIT, ("key",))
TEXTS = Layout("texts", _IN_COMMIT, ("value",))
NOTES = Layout("notes", ("world_id", "key"), ("value",))
CHECKPOINTS = Layout("checkpoints", ("world_id",), ("commit_number", "changes"))


def to_json(value: object) -> str:
    try:
        data = encode(value)
    except (TypeError, ValueError, RecursionError) as error:
        raise RepositoryError(f"Cannot store a value that is not JSON: {error}. Nothing was written.") from None
    if '{"$text":[0,' in data:
        raise RepositoryError("Cannot store a text that no commit holds; use `Journal.text`. Nothing was written.")
    return data


def pack_changes(changes: Sequence[Change]) -> str:
    """`[components, changes]`, where each change names its component by position."""
    components: dict[tuple[str, int, bool], int] = {}
    packed = [
        (components.setdefault((source.name, source.version, source.digested), len(components)), key, before, after)
        for source, key, before, after in changes
    ]
    return to_json((list(components), packed))


def unpack_changes(body: str, text_for: TextFor) -> list[Change]:
    named, packed = decode(body, text_for)
    components: list[Component[Any]] = [
        Component(name, Stored, version, digested=digested) for name, version, digested in named
    ]
    return [
        (components[index], key if type(key) is str else (tuple(key[0]), tuple(key[1]), key[2]), before, after)
        for index, key, before, after in packed
    ]


def commit_row(world_id: str, commit: Commit) -> Row:
    place = commit.number, commit.parent, commit.run_start, commit.branch_id, float(commit.created_at)
    counts = len(commit.events), len(commit.texts), len(commit.keys)
    return world_id, *place, *counts, *commit.cause, pack_changes(commit.changes)


def read_commit(row: Row, parts: Callable[[Layout, int], list[Row]], text_for: TextFor) -> Commit:
    """`parts` fetches the rows that this commit has in another table, given how many there must be."""
    _, number, parent, run_start, branch_id, created_at, event_count, text_count, key_count, *cause, body = row
    changes = unpack_changes(body, text_for)
    events = [_read_event(event, text_for) for event in parts(EVENTS, event_count)]
    texts = [text_for((number, position)) for position in range(text_count)]
    keys = tuple(key for *_, key in parts(KEYS, key_count))
    return Commit(number, parent, run_start, branch_id, Cause(*cause), created_at, changes, events, texts, keys)


def event_rows(world_id: str, commit: Commit) -> Iterator[Row]:
    for position, event in enumerate(commit.events):
        yield (
            *(world_id, commit.number, position, event.id, event.type, event.module, event.version, event.actor_id),
            *(to_json(event.target_ids), to_json(event.witnessed_by), event.time, float(event.occurred_at)),
            *(event.attributes, to_json(event.texts)),
        )


def _read_event(row: Row, text_for: TextFor) -> EventRow:
    event_id, kind, module, version, actor_id, targets, witnesses, time, occurred_at, attributes, texts = row[3:]
    targets, witnesses = tuple(json.loads(targets)), tuple(json.loads(witnesses))
    texts = tuple((name, text) for name, text in decode(texts, text_for))
    return EventRow(event_id, kind, module, version, actor_id, targets, witnesses, time, occurred_at, attributes, texts)
