"""What history is made of, and the port through which it is stored."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Protocol, runtime_checkable

from aether.journal.component import Component
from aether.journal.values import Text, TextKey

Seats = tuple[Sequence[str], Sequence[int], bool]
"""Where a feed's record sits: its owners, its number for each, and whether those numbers were newly issued."""

Change = tuple[Component[Any], Any, Any, Any]
"""A component, a table's key or a feed's seats, and the record before and after. None means no record."""


class EventRow(NamedTuple):
    id: str
    type: str
    module: str
    version: int
    actor_id: str | None
    target_ids: tuple[str, ...]
    witnessed_by: tuple[str, ...]
    time: int
    """World time in milliseconds."""
    occurred_at: float
    attributes: str
    """A JSON object, less the attributes that are free text."""
    texts: tuple[tuple[str, Text], ...]
    """Each free-text attribute's name and JSON."""


DROPPED = "dropped"
"""The kind of a commit that has been emptied. It keeps its number and its parent."""
SUMMED = "compaction"
"""The kind of a commit that stands for all those before it. Its changes build the world from nothing."""


class Cause(NamedTuple):
    """Why a commit was made. It holds no free text."""

    kind: str
    """One of authoring, step, turn, tick and curation; or, once history has been dropped, `DROPPED` or `SUMMED`."""
    detail: str = ""
    actor_id: str | None = None
    session_id: str | None = None
    turn_id: str | None = None
    turn_number: int = 0


class Commit(NamedTuple):
    number: int
    """Counts from 1 within a world, across all branches."""
    parent: int
    """0 for the first commit."""
    run_start: int
    """Every commit from this number up to `number` is an ancestor, so a lineage can be crossed in leaps."""
    branch_id: str
    cause: Cause
    created_at: float
    changes: Sequence[Change]
    events: Sequence[EventRow]
    texts: Sequence[Text]
    """The texts that this commit is the first to hold."""
    keys: Sequence[str]
    """What `Store.find` finds this commit by."""


class Checkpoint(NamedTuple):
    """The hot state just after one commit, as the changes that build it from nothing."""

    commit: int
    changes: Sequence[Change]


class Batch(NamedTuple):
    """One write. It lands whole or not at all."""

    commits: Sequence[Commit] = ()
    notes: Mapping[str, Any] = {}
    """JSON by key, replacing what was there. Branch pointers, sessions and prose live here, outside history."""
    checkpoint: Checkpoint | None = None
    """Replaces the world's previous checkpoint."""
    erased: Sequence[TextKey] = ()
    """Texts to blank for good, in the store and in every `Text` that it has taken in or handed out."""


class Pruning(NamedTuple):
    """History to let go of."""

    emptied: Sequence[int]
    """The commits that lose their changes, events, keys and cause."""
    summary: Commit | None
    """Takes the place of the commit that has its number. It has that commit's texts, and no events or keys."""
    dropped_notes: Sequence[str]


class WorldInfo(NamedTuple):
    id: str
    name: str
    revision: int
    """Rises with every write, and never falls."""
    last_commit: int


@runtime_checkable
class Store(Protocol):
    """Where commits are kept. `aether.repositories.contract` holds any implementation to these promises.

    A store may hand back the very objects that it was given. One that serialises hands back each change with
    `Component(name, Stored, version, digested=...)` and plain JSON. A missing world is always a `NotFoundError`.
    """

    checkpoint_interval: int | None
    """The fewest changes between two checkpoints, or None for a store that wants none."""

    def create(self, world_id: str, name: str, batch: Batch) -> int:
        """Add a world with its first batch, and return its revision. `DuplicateError` if the id is taken."""

    def write(self, world_id: str, revision: int, batch: Batch) -> int:
        """Store a batch durably and return the new revision.

        `StaleWorldError` unless the world is at `revision`; `DuplicateError` if an event's id is taken.
        """

    def info(self, world_id: str) -> WorldInfo: ...

    def list_worlds(self) -> list[WorldInfo]:
        """Every world, oldest first."""

    def commit(self, world_id: str, number: int) -> Commit: ...

    def find(self, world_id: str, key: str) -> list[int]:
        """The numbers of the commits, on any branch, that carry this key, rising."""

    def find_event(self, world_id: str, event_id: str) -> int | None:
        """The number of the commit, on any branch, that holds this event."""

    def texts(self, world_id: str) -> list[Text]:
        """Every text, on any branch, that has not been erased, in the order of their keys."""

    def checkpoint(self, world_id: str) -> Checkpoint | None: ...

    def note(self, world_id: str, key: str) -> Any:
        """The note, or None. Callers do not change it."""

    def notes(self, world_id: str, prefix: str) -> dict[str, Any]:
        """Every note whose key starts with `prefix`, sorted by key."""

    def delete(self, world_id: str) -> None: ...

    def close(self) -> None: ...


@runtime_checkable
class Compactable(Protocol):
    """What `Aether.compact` needs of a store."""

    def prune(self, world_id: str, revision: int, pruning: Pruning, batch: Batch) -> int:
        """As `write`, and drop some history in the same write."""

    def compact(self) -> None:
        """Take as little room as the present format allows. Every world reads as it did, at the same revision."""

    def size(self) -> int | None:
        """The bytes that the store takes on disk, if it is on one."""
