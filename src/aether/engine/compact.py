"""Making a save smaller. History is dropped only when the caller says which."""

from collections.abc import Collection
from typing import Any, NamedTuple

from aether.core.clock import MINUTE
from aether.domain.session import TURN_NOTES
from aether.domain.tables import tables_of
from aether.domain.world import World
from aether.engine.transaction import save
from aether.errors import AetherValidationError, NotFoundError, RepositoryError
from aether.journal.commits import SUMMED, Batch, Checkpoint, Compactable, Pruning, Store
from aether.journal.history import HORIZON, SLOTS
from aether.journal.ids import new_id
from aether.journal.journal import EPOCH, Position
from aether.journal.pruning import Tree
from aether.language.en.times import moment
from aether.mind.atomic import atomic
from aether.mind.tables import COUNTERS


class Compaction(NamedTuple):
    """What `Aether.compact` did. The sizes are of the whole store, and None for one that is on no disk."""

    bytes_before: int | None
    bytes_after: int | None
    commits_dropped: int


class Drop(NamedTuple):
    undone: bool
    branches: Collection[str]
    before: int | None


def compact(store: Store, world: World | None, drop: Drop) -> Compaction:
    if not isinstance(store, Compactable):
        raise RepositoryError(f"A {type(store).__name__} cannot be compacted. Nothing was changed.")
    if isinstance(drop.branches, str):
        drop = drop._replace(branches=[drop.branches])
    size, dropped = store.size(), 0
    if drop.undone or drop.branches or drop.before is not None:
        if world is None:
            raise AetherValidationError("Give the world whose history is to be dropped. Nothing was changed.")
        dropped = _drop_history(world, store, drop)
    store.compact()
    return Compaction(size, store.size(), dropped)


@atomic
def _drop_history(world: World, store: Compactable, drop: Drop) -> int:
    _check(world, drop)
    save(world)
    journal, history = tables_of(world).journal, tables_of(world).history
    names = (key.removeprefix("branch/") for key in journal.notes("branch/"))
    positions = {name: history.position_of(name) for name in names if name not in drop.branches}
    tree = Tree(journal)
    slots = {key.removeprefix(SLOTS): note["head"] for key, note in journal.notes(SLOTS).items() if note}
    wanted = {*(position.head for position in positions.values()), *slots.values()}
    if not drop.undone:
        wanted |= tree.where(lambda commit: commit.branch_id not in drop.branches)
    kept, summed = tree.with_ancestors(wanted), _last_commit_before(world, drop.before)
    if summed is not None:
        kept &= tree.with_descendants(summed)
        _refuse_to_strand(positions, kept)
        if lost := sorted(name for name, head in slots.items() if head not in kept):
            raise AetherValidationError(
                f"The slot {lost[0]!r} is in the history that would be dropped. Nothing was changed. "
                "Delete that slot, or give an earlier time."
            )
    pruning = tree.pruning(kept, summed)
    if not (pruning.emptied or summed or drop.branches):
        return 0
    positions = {name: _within(position, kept) for name, position in positions.items()}
    positions[world.branch_id] = here = positions[world.branch_id]._replace(since_checkpoint=0)
    notes = {f"head/{name}": position for name, position in positions.items()} | _reparented(world, drop.branches)
    notes |= {EPOCH: new_id("epoch")} | ({HORIZON: summed} if summed else {})
    # The checkpoint that is stored may be that of a dropped commit.
    batch = Batch((), notes, Checkpoint(here.head, journal.state.snapshot()), tree.orphaned_texts(pruning))
    pruning = pruning._replace(dropped_notes=_notes_of(world, pruning, drop.branches))

    def follow() -> None:
        journal.position = here

    journal.write(batch, follow, lambda world_id, revision, batch: store.prune(world_id, revision, pruning, batch))
    return len(pruning.emptied)


def _check(world: World, drop: Drop) -> None:
    branches = [key.removeprefix("branch/") for key in tables_of(world).journal.notes("branch/")]
    in_use = {world.branch_id, *(session.current_branch_id for session in world.sessions.values())}
    for name in drop.branches:
        if name not in branches:
            raise NotFoundError(f"There is no branch {name!r} to drop. The branches are: {', '.join(branches)}.")
        if name in in_use:
            raise AetherValidationError(
                f"Cannot drop the branch {name!r} while the world or a session is on it. Nothing was changed. "
                "Check out another branch first."
            )
    now = world.clock.minute
    if drop.before is not None and not (type(drop.before) is int and 0 <= drop.before <= now):
        raise AetherValidationError(
            f"History can be dropped before a world minute from 0 to the present one, {now} ({moment(now)}). "
            "Nothing was changed."
        )


def _last_commit_before(world: World, minute: int | None) -> int | None:
    """The latest on this branch that had ended by then, unless it already stands for all before it."""
    if minute is None:
        return None
    ended = tables_of(world).now
    for commit in tables_of(world).history.backwards():
        if ended < minute * MINUTE:
            return commit.number if commit.parent and commit.cause.kind != SUMMED else None
        clock = (was for source, key, was, _ in commit.changes if (source.name, key) == (COUNTERS.name, "time"))
        ended = next(clock, ended) or 0
    return None


def _refuse_to_strand(positions: dict[str, Position], kept: set[int]) -> None:
    if stranded := [name for name, position in positions.items() if position.head not in kept]:
        raise AetherValidationError(
            f"The branch {stranded[0]!r} parts from this one in the history that would be dropped. Nothing was "
            "changed. Drop that branch too, or give an earlier time."
        )


def _within(position: Position, kept: set[int]) -> Position:
    return position._replace(redo=tuple(head for head in position.redo if head in kept))


def _reparented(world: World, dropped: Collection[str]) -> dict[str, Any]:
    """The notes of branches that were forked from dropped ones, now hanging from the nearest that is left."""
    notes, changed = tables_of(world).journal.notes("branch/"), {}
    for key, note in notes.items():
        parent = note["parent_branch_id"]
        while parent in dropped:
            parent = notes[f"branch/{parent}"]["parent_branch_id"]
        if parent != note["parent_branch_id"] and note["id"] not in dropped:
            changed[key] = note | {"parent_branch_id": parent}
    return changed


def _notes_of(world: World, pruning: Pruning, branches: Collection[str]) -> list[str]:
    numbers = [*pruning.emptied, *([pruning.summary.number] if pruning.summary else ())]
    pointers = [f"{kind}/{name}" for name in branches for kind in ("branch", "head")]
    gone = set(map(str, numbers))
    prose = [key for key in tables_of(world).journal.notes(TURN_NOTES) if key.split("/")[1] in gone]
    return [*prose, *pointers]
