"""Undo, redo, fork and checkout. Each moves a pointer; none deletes anything."""

from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from aether.domain.replies import end_of_turn
from aether.domain.session import Branch, Session, Turn
from aether.domain.tables import tables_of
from aether.domain.world import World
from aether.engine.transaction import check_session, save
from aether.errors import AetherValidationError, NotFoundError
from aether.journal.commits import SUMMED, Commit
from aether.mind.atomic import atomic

LONGEST_BRANCH_NAME = 100


def branch_note(branch_id: str, parent: str | None = None, turn_id: str | None = None) -> dict[str, Any]:
    branch = Branch(id=branch_id, parent_branch_id=parent, fork_turn_id=turn_id, created_at=datetime.now(UTC))
    return {f"branch/{branch_id}": branch.model_dump(mode="json")}


@atomic
def undo(world: World, session: Session) -> Turn:
    tables = tables_of(world)
    check_session(world, session)
    turn = _last_turn(world, session)
    save(world, session)  # so that redo can bring back what was authored since
    position = tables.journal.position
    tables.history.travel(world.branch_id, turn.parent, (*position.redo, position.head), {})
    return Turn.of(turn)


@atomic
def redo(world: World, session: Session) -> Turn:
    tables = tables_of(world)
    check_session(world, session)
    turn = _undone_turn(world, session)
    *rest, head = tables.journal.position.redo
    tables.history.travel(world.branch_id, head, tuple(rest), {})
    return Turn.of(turn)


def can_undo(world: World, session: Session) -> bool:
    return _finds_a_turn(_last_turn, world, session)


def can_redo(world: World, session: Session) -> bool:
    return _finds_a_turn(_undone_turn, world, session)


def _finds_a_turn(find: Callable[[World, Session], Commit], world: World, session: Session) -> bool:
    with suppress(AetherValidationError):
        return bool(find(world, session))
    return False


@atomic
def fork(world: World, session: Session, from_turn_id: str | None, name: str | None) -> Branch:
    tables, journal = tables_of(world), tables_of(world).journal
    check_session(world, session)
    branch_id = _new_branch_id(world, name)
    found = journal.store.find(world.id, from_turn_id) if isinstance(from_turn_id, str) else []
    turn = tables.history.commit(found[0]) if found else None
    if from_turn_id is not None and (turn is None or turn.cause.turn_id != from_turn_id):
        raise NotFoundError(f"There is no turn {from_turn_id!r} to fork from. Nothing was changed.")
    save(world, session)
    head = end_of_turn(tables, turn.number, str(from_turn_id)) if turn else journal.position.head
    turn_id = (turn or tables.history.commit(head)).cause.turn_id
    notes = branch_note(branch_id, turn.branch_id if turn else world.branch_id, turn_id)
    tables.history.travel(branch_id, head, (), notes | _moved(world, session, branch_id))
    return Branch.model_validate(notes[f"branch/{branch_id}"])


@atomic
def fork_world(world: World, parent: str, commit: int, name: str) -> None:
    """Start a branch just after any commit, and move the world to it. Sessions stay where they are."""
    branch_id, history = _new_branch_id(world, name), tables_of(world).history
    save(world)
    history.travel(branch_id, commit, (), branch_note(branch_id, parent, history.commit(commit).cause.turn_id))


@atomic
def checkout(world: World, session: Session, branch_id: str) -> Branch:
    check_session(world, session, on_this_branch=False)
    branch = _branch(world, branch_id)
    save(world, session if session.current_branch_id == world.branch_id else None)
    _go_to(world, branch_id, _moved(world, session, branch_id))
    return branch


@atomic
def checkout_world(world: World, branch_id: str) -> None:
    """Sessions stay where they are."""
    _branch(world, branch_id)
    save(world)
    _go_to(world, branch_id, {})


def free_branch_name(world: World) -> str:
    taken = _branch_ids(world)
    return next(name for number in range(2, len(taken) + 3) if (name := f"branch-{number}") not in taken)


def _branch(world: World, branch_id: str) -> Branch:
    note = tables_of(world).journal.note(f"branch/{branch_id}")
    if note is None:
        raise NotFoundError(f"There is no branch {branch_id!r}. The branches are: {', '.join(_branch_ids(world))}.")
    return Branch.model_validate(note)


def _branch_ids(world: World) -> list[str]:
    """Oldest first."""
    branches = map(Branch.model_validate, tables_of(world).journal.notes("branch/").values())
    return [each.id for each in sorted(branches, key=lambda each: each.created_at)]


def _go_to(world: World, branch_id: str, notes: dict[str, Any]) -> None:
    history = tables_of(world).history
    position = history.position_of(branch_id)
    history.travel(branch_id, position.head, tuple(position.redo), notes)


def _last_turn(world: World, session: Session) -> Commit:
    if tables_of(world).turns.rows.get(session.id):
        for commit in tables_of(world).history.backwards():
            if commit.cause.kind == SUMMED:
                raise AetherValidationError("Cannot undo: earlier turns were dropped when the save was compacted.")
            if commit.cause.session_id != session.id:
                raise AetherValidationError(
                    f"Cannot undo: the world has changed since this session's last turn ({commit.cause.kind} that the "
                    "session does not own). Nothing was changed. To go back, fork from an earlier turn."
                )
            if commit.cause.turn_id:
                return commit
    raise AetherValidationError("There is nothing to undo: this session has no turn on this branch.")


def _undone_turn(world: World, session: Session) -> Commit:
    journal = tables_of(world).journal
    if not journal.position.redo or journal.unsealed or journal.cause is not None:
        raise AetherValidationError("There is nothing to redo: no turn has been undone since the last change.")
    turn = next(each for each in tables_of(world).history.backwards(journal.position.redo[-1]) if each.cause.turn_id)
    if turn.cause.session_id != session.id:
        raise AetherValidationError("The turn that was last undone is another session's, so this one cannot redo it.")
    return turn


def _new_branch_id(world: World, name: str | None) -> str:
    journal = tables_of(world).journal
    if name is None:
        return f"branch_{journal.revision}"
    if not (isinstance(name, str) and name.strip() and len(name) <= LONGEST_BRANCH_NAME and name.isprintable()):
        raise AetherValidationError(f"A branch's name has 1 to {LONGEST_BRANCH_NAME} printable characters.")
    if journal.note(f"branch/{name}") is not None or name.removeprefix("branch_").isdecimal() != name.isdecimal():
        raise AetherValidationError(f"The branch name {name!r} is taken. Nothing was changed.")
    return name


def _moved(world: World, session: Session, branch_id: str) -> dict[str, Any]:
    key = f"session/{session.id}"
    return {key: {**tables_of(world).journal.note(key), "branch_id": branch_id}}
