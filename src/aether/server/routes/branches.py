"""Routes by which the author moves a whole world, with everyone who is playing in it, to another branch."""

from fastapi import APIRouter, Depends
from pydantic import Field

from aether import Aether, World
from aether.domain.tables import tables_of
from aether.engine import undo
from aether.insight.past import Limb, last_commit_by, limbs, play_begins
from aether.language.en.times import moment
from aether.server.access import Hosting, WorldId, author
from aether.server.errors import Refused
from aether.server.idempotency import Once
from aether.server.routes.timeline import Checkout
from aether.server.seats import follow_the_world
from aether.server.shapes import Body

router = APIRouter(prefix="/worlds/{world_id}", tags=["worlds"], dependencies=[Depends(author)])


class NewBranch(Body):
    name: str | None = Field(default=None, min_length=1, max_length=undo.LONGEST_BRANCH_NAME)
    from_branch_id: str | None = Field(default=None, max_length=undo.LONGEST_BRANCH_NAME)
    """By default, the one that the world is on."""
    minute: int | None = None
    """The world minute at whose end to fork. By default, the branch's last."""


@router.post("/branches", status_code=201)
def create_branch(host: Hosting, world_id: WorldId, once: Once, body: NewBranch = NewBranch()) -> Limb:
    """Fork at any minute of any branch, with or without a player. The world and every seat move to the new one."""

    def fork(aether: Aether, world: World) -> Limb:
        parent, present = body.from_branch_id or world.branch_id, tables_of(world).journal.position.head
        commit = last_commit_by(world, parent, body.minute)
        if body.minute is not None and body.minute < (begins := play_begins(world)):
            raise Refused(
                "invalid", f"That is in the prologue, which is played only once. Fork from {moment(begins)} on."
            )
        undo.fork_world(world, parent, commit, body.name or undo.free_branch_name(world))
        # One commit can span hours. The rest of the way is lived again, and comes out the same if nobody played in it.
        rest = 0 if body.minute is None else body.minute - world.clock.minute
        if rest > host.limits.ticks:
            raise Refused(
                "invalid", f"That minute is {rest:,} ticks into one turn, and the limit is {host.limits.ticks:,}."
            )
        aether.tick(world, max(rest, 0))
        follow_the_world(aether, world, "story.forked" if commit == present else "story.turned_back")
        return _checked_out(world)

    return host.change(world_id, once(Limb, fork))


@router.post("/checkout")
def checkout_world(host: Hosting, world_id: WorldId, once: Once, body: Checkout) -> Limb:
    """Move the world and every seat to a branch."""

    def move(aether: Aether, world: World) -> Limb:
        if body.branch_id is not None and body.branch_id != world.branch_id:
            undo.checkout_world(world, body.branch_id)
            follow_the_world(aether, world, "story.other_branch")
        return _checked_out(world)

    return host.change(world_id, once(Limb, move))


def _checked_out(world: World) -> Limb:
    return next(each for each in limbs(world) if each.checked_out)
