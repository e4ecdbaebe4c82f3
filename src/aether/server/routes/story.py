"""Routes for a screen that shows a game: its transcript, all that stands beside that, and word of any change."""

from typing import Annotated

from fastapi import APIRouter, Query, Request

from aether import Aether, Transcript, World
from aether.server.access import LONGEST_PAGE, Anyone, Hosting, Seated, SessionId, WorldId, author
from aether.server.pulse import Pulse
from aether.server.scene import Scene, scene_of
from aether.server.seats import seat_in_play
from aether.server.shapes import Shape
from aether.server.views import SECOND_PERSON

router = APIRouter(prefix="/worlds/{world_id}", tags=["play"])

LONGEST_WAIT = 25
"""Seconds. Proxies give up on a request after about 30."""

Since = Annotated[str | None, Query(pattern=r"^[0-9]{1,15}$", description="A transcript's `cursor`.")]
Before = Annotated[str | None, Query(pattern=r"^[0-9]{1,15}$", description="A transcript's `earlier`.")]
Entries = Annotated[int, Query(ge=1, le=LONGEST_PAGE, description="About how many entries to return.")]


class Revision(Shape):
    revision: int


@router.get("/sessions/{session_id}/transcript")
def get_transcript(
    host: Hosting,
    world_id: WorldId,
    session_id: SessionId,
    _: Seated,
    since: Since = None,
    before: Before = None,
    limit: Entries = 100,
) -> Transcript:
    """The story as the character had it: the opening, every line, what was perceived between turns, and the end."""

    def read(aether: Aether, world: World) -> Transcript:
        session, who, *_ = seat_in_play(world, session_id)
        return aether.transcript(world, session, who, style=SECOND_PERSON, since=since, before=before, limit=limit)

    return host.read(world_id, read)


@router.get("/sessions/{session_id}/scene")
def get_scene(
    host: Hosting, world_id: WorldId, session_id: SessionId, caller: Seated, since: Since = None, limit: Entries = 100
) -> Scene:
    """The transcript's end with the view, quests, notebook, map and suggestions, all as of one moment."""

    def read(aether: Aether, world: World) -> Scene:
        seat = seat_in_play(world, session_id)
        return scene_of(aether, world, seat, is_author=caller.is_author, since=since, limit=limit)

    return host.read(world_id, read)


@router.get("/pulse")
async def await_change(
    request: Request,
    world_id: WorldId,
    caller: Anyone,
    after: Annotated[int | None, Query(ge=0, le=2**53, description="The revision that the caller has.")] = None,
    seconds: Annotated[float, Query(ge=0, le=LONGEST_WAIT, description="The longest to wait.")] = LONGEST_WAIT,
) -> Revision:
    """Wait until the world has changed, or the time is up, and give its revision. It may answer early."""
    if caller.world_id != world_id:
        await author(caller)
    pulse: Pulse = request.app.state.pulse
    return Revision(revision=await pulse.after(world_id, after, seconds))
