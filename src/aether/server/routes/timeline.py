"""Routes that move a world through time: undo, redo, fork and checkout."""

from collections.abc import Callable

from fastapi import APIRouter
from pydantic import Field

from aether import Aether, Session, World
from aether.engine.undo import LONGEST_BRANCH_NAME, free_branch_name
from aether.server.access import Caller, Hosting, Seated, SessionId, WorldId, refuse_if_shared
from aether.server.hosting import Work
from aether.server.idempotency import Once
from aether.server.seats import open_seat_of, seat_in_play, seat_of, tell_of_a_move
from aether.server.shapes import Body, Shape
from aether.server.views import View, view_of

router = APIRouter(prefix="/worlds/{world_id}/sessions/{session_id}", tags=["play"])


class Fork(Body):
    name: str | None = Field(default=None, min_length=1, max_length=LONGEST_BRANCH_NAME)
    from_turn_id: str | None = Field(default=None, max_length=200)
    """Start just after this turn, and not at the present."""


class Checkout(Body):
    branch_id: str | None = Field(default=None, max_length=LONGEST_BRANCH_NAME, examples=["main"])
    """By default, the one that the world is on."""


class Standing(Shape):
    """Where the session now stands."""

    branch_id: str
    turn_count: int
    view: View


@router.post("/undo")
def undo(host: Hosting, world_id: WorldId, session_id: SessionId, caller: Seated, once: Once) -> Standing:
    """Take back the session's last turn. Nothing is deleted."""
    return host.change(world_id, once(Standing, _moving(caller, session_id, Aether.undo)))


@router.post("/redo")
def redo(host: Hosting, world_id: WorldId, session_id: SessionId, caller: Seated, once: Once) -> Standing:
    """Bring back the turn that was last undone."""
    return host.change(world_id, once(Standing, _moving(caller, session_id, Aether.redo)))


@router.post("/fork")
def fork(
    host: Hosting, world_id: WorldId, session_id: SessionId, caller: Seated, once: Once, body: Fork = Fork()
) -> Standing:
    """Start a branch, and move the world and this session to it. Other sessions follow by checking it out."""

    def branch_off(aether: Aether, world: World, session: Session) -> None:
        aether.fork(world, session, body.from_turn_id, name=body.name or free_branch_name(world))

    return host.change(world_id, once(Standing, _moving(caller, session_id, branch_off)))


@router.post("/checkout")
def checkout(
    host: Hosting, world_id: WorldId, session_id: SessionId, caller: Seated, once: Once, body: Checkout
) -> Standing:
    """Move the world and this session to a branch. In a shared world a player may only join the world's own."""

    def work(aether: Aether, world: World) -> Standing:
        branch_id = world.branch_id if body.branch_id is None else body.branch_id
        if branch_id != world.branch_id:
            refuse_if_shared(caller, world)
        seat = open_seat_of(world, session_id)
        was_left_behind = seat.session.current_branch_id != world.branch_id == branch_id
        aether.checkout(world, seat.session, branch_id)
        if was_left_behind:
            tell_of_a_move(world, seat, "story.other_branch")
        return _standing(world, session_id)

    return host.change(world_id, once(Standing, work))


def _moving(caller: Caller, session_id: str, move: Callable[[Aether, World, Session], object]) -> Work[Standing]:
    def work(aether: Aether, world: World) -> Standing:
        refuse_if_shared(caller, world)
        move(aether, world, seat_in_play(world, session_id).session)
        return _standing(world, session_id)

    return work


def _standing(world: World, session_id: str) -> Standing:
    session, character_id, *_ = seat_of(world, session_id)
    return Standing(branch_id=world.branch_id, turn_count=session.turn_count, view=view_of(world, character_id))
