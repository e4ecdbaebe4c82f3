"""The branches of a world, and how it stood at any minute of any of them."""

from bisect import bisect_right
from collections.abc import Iterator
from contextlib import contextmanager

from aether import Aether, AetherValidationError, NotFoundError, World
from aether.core.clock import MINUTE
from aether.domain.session import PLAY_BEGINS, Branch
from aether.domain.tables import tables_of
from aether.engine.host import detached_copy
from aether.journal.history import History
from aether.journal.journal import CHECKOUT, MAIN
from aether.language.en.times import moment
from aether.mind.tables import COUNTERS
from aether.mind.views import View


class Limb(View):
    """A branch, and the world minutes that it spans."""

    id: str
    parent_id: str | None
    first_minute: int
    """When the world began. Every branch can be read from here on."""
    play_minute: int
    """When play began. Before that is the prologue, which can be read and not forked."""
    fork_minute: int
    last_minute: int
    checked_out: bool


def limbs(world: World) -> list[Limb]:
    """Every branch, oldest first."""
    notes = tables_of(world).journal.notes("branch/").values()
    return [_limb(world, each) for each in sorted(map(Branch.model_validate, notes), key=lambda each: each.created_at)]


def play_begins(world: World) -> int:
    return tables_of(world).journal.note(PLAY_BEGINS) or 0


def _limb(world: World, branch: Branch) -> Limb:
    history, parent = tables_of(world).history, branch.parent_branch_id
    own = lineage(world, branch.id)
    shared = set(own).intersection(lineage(world, parent)) if parent else _beginning(own)
    first = minute_after(history, _beginning(own)[-1])
    return Limb(
        id=branch.id,
        parent_id=parent,
        first_minute=first,
        play_minute=max(first, play_begins(world)),
        fork_minute=minute_after(history, max(shared)),
        last_minute=minute_after(history, own[-1]),
        checked_out=branch.id == world.branch_id,
    )


class Past:
    """A private copy of a stored world, to be moved through time. Each move costs its distance, and stores nothing."""

    def __init__(self, aether: Aether, world_id: str) -> None:
        self._world = detached_copy(aether, world_id)

    @contextmanager
    def at(self, branch_id: str | None, minute: int | None) -> Iterator[World]:
        """The world at the end of a minute, for reading. The defaults are the checked-out branch, and its tip."""
        world, tables = self._world, tables_of(self._world)
        history, branch_id = tables.history, branch_id or tables.journal.note(CHECKOUT) or MAIN
        with tables_of(world).journal.guard.lock:
            commits = lineage(world, branch_id)
            later = _count_by(world, branch_id, commits, minute)
            if minute is None or later == len(commits):
                history.visit(branch_id, commits[-1])
                yield world
                return
            # One commit can span hours, so stand just past the minute and take changes back one by one.
            history.visit(branch_id, commits[later])
            with history.rewound(lambda: world.clock.minute <= minute):
                world.clock.advance(minute - world.clock.minute)
                yield world


def last_commit_by(world: World, branch_id: str, minute: int | None) -> int:
    commits = lineage(world, branch_id)
    return commits[_count_by(world, branch_id, commits, minute) - 1]


def _count_by(world: World, branch_id: str, commits: list[int], minute: int | None) -> int:
    """How many of a branch's commits had ended by the end of a minute."""
    history, authored = tables_of(world).history, len(_beginning(commits))
    if minute is None:
        return len(commits)
    first, last = minute_after(history, commits[authored - 1]), minute_after(history, commits[-1])
    if not first <= minute <= last:
        raise AetherValidationError(
            f"The branch {branch_id!r} runs from minute {first} ({moment(first)}) to {last} ({moment(last)}), "
            f"so it has no minute {minute}."
        )
    return bisect_right(commits, minute, lo=authored, key=lambda number: minute_after(history, number))


def _beginning(commits: list[int]) -> list[int]:
    """The commits that make and fill a world, or the one that stands for its dropped history.

    The first of all only makes it, at an hour that the author may then change.
    """
    return commits[: 2 if commits[0] == 1 else 1]


def lineage(world: World, branch_id: str) -> list[int]:
    history = tables_of(world).history
    if tables_of(world).journal.note(f"branch/{branch_id}") is None:
        raise NotFoundError(f"There is no branch {branch_id!r}.")
    return history.lineage(history.position_of(branch_id).head)


def minute_after(history: History, number: int) -> int:
    for commit in history.backwards(number):
        for component, key, _, after in reversed(commit.changes):
            if key == "time" and component.name == COUNTERS.name:
                return int(after) // MINUTE
        if commit.events:
            return commit.events[-1].time // MINUTE
    return 0
