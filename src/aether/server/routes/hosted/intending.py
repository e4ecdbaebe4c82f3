"""Minds think, the host reads what they mean to do, and says how that went."""

import math
import time
from collections.abc import AsyncIterator
from typing import Annotated

from anyio import to_thread
from fastapi import APIRouter, Query, Request, Response
from pydantic import Field

from aether import Aether, World
from aether.domain.hosted import MOST_FACTS
from aether.server.access import Hosting, Paging, WorldId
from aether.server.actions import People, SentFact
from aether.server.idempotency import Once
from aether.server.intentions import EndedIntention, Intention, IntentionWatch, PendingIntentions, Thought
from aether.server.pulse import Pulse
from aether.server.routes.hosted.observing import Applied
from aether.server.routes.inspection import Id
from aether.server.shapes import Body, Page
from aether.server.streaming import STILL_THERE, Event, EventStream, streamed

router = APIRouter(prefix="/worlds/{world_id}")

LONGEST_SILENCE = 15.0
"""Seconds. Proxies give up on a stream that says nothing."""
_EVENTS = streamed("Intention", pending=PendingIntentions, intention=Intention, ended=EndedIntention)


class Thinking(Body):
    minds: int | None = Field(default=None, ge=0, le=2**31 - 1)
    """How many characters think now. By default, all who are waiting."""


class Resolution(Body):
    succeeded: bool = True
    reason: str = ""
    """Why it failed, as the character will remember it."""
    learned: list[SentFact] = Field(default_factory=list, max_length=MOST_FACTS)
    """What the failure showed the character."""
    witnesses: People | None = None
    """Who sees it succeed. By default, those who are near."""
    unseen: People = Field(default_factory=list)
    """They perceive it, and nobody knows."""
    distracted: People = Field(default_factory=list)
    """They are taken to have perceived it, and did not."""


@router.post("/think")
def think(host: Hosting, world_id: WorldId, once: Once, body: Thinking = Thinking()) -> Thought:
    """Have some of the characters think whom a tick with `minds` left waiting. No time passes."""
    return host.change(world_id, once(Thought, lambda aether, world: Thought.of(aether.think(world, body.minds))))


@router.get("/intentions")
def list_intentions(
    host: Hosting,
    world_id: WorldId,
    window: Paging,
    withdrawn: Annotated[bool, Query(description="Instead, the last four that each character gave up.")] = False,
) -> Page[Intention]:
    """Those that are pending, oldest first: at most one for each character."""
    found = host.read(world_id, lambda aether, world: aether.intentions(world, withdrawn=withdrawn))
    return Page[Intention].of(found, window, Intention.of)


@router.get("/intentions/stream", response_class=Response, response_model=None, responses=_EVENTS)
async def stream_intentions(
    request: Request,
    host: Hosting,
    world_id: WorldId,
    seconds: Annotated[float | None, Query(ge=0, le=10**6, description="End after so long. By default, never.")] = None,
) -> EventStream:
    """Server-sent events: first `pending`, then `intention` for each new one and `ended` for each that is over.

    `pending` comes again when a slot has been loaded. A stream that fails ends with `error`.
    """
    pulse: Pulse = request.app.state.pulse
    watch, end = IntentionWatch(), time.monotonic() + (math.inf if seconds is None else seconds)

    async def look() -> list[Event]:
        return await to_thread.run_sync(host.read, world_id, watch.news)

    async def events(news: list[Event]) -> AsyncIterator[Event]:
        while True:
            for event in news:
                yield event
            if news:
                speak_by = time.monotonic() + LONGEST_SILENCE
            if time.monotonic() >= end or pulse.has_stopped or await request.is_disconnected():
                return
            revision = await pulse.after(world_id, watch.revision, min(end, speak_by) - time.monotonic())
            news = await look() if revision != watch.revision else []
            if not news and time.monotonic() >= speak_by:
                news = [STILL_THERE]

    return EventStream(events(await look()), for_author=True)


@router.post("/intentions/{intention_id}/resolve")
def resolve_intention(
    host: Hosting, world_id: WorldId, intention_id: Id, once: Once, body: Resolution = Resolution()
) -> Applied:
    """Say how it went. If it succeeded, it now happens. If it failed, the character remembers, and plans again."""

    def resolve(aether: Aether, world: World) -> Applied:
        return Applied.of(world, aether.resolve(world, intention_id, **dict(body)))

    return host.change(world_id, once(Applied, resolve))
