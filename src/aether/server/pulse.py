"""Waiting for a world to change, with no thread held and one look at the store for all who wait."""

import asyncio
from contextlib import suppress

from anyio import to_thread
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from aether.errors import AetherError
from aether.journal.commits import Store

LOOK_EVERY = 1.0
"""Seconds between looks for what other workers and programs have written. This worker's writes are told at once."""


class Pulse:
    """It is used on the event loop alone."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._waiting: dict[asyncio.Event, tuple[str, int]] = {}
        self._watching: asyncio.Task[None] | None = None
        self.has_stopped = False

    async def after(self, world_id: str, known: int | None, seconds: float) -> int:
        """The world's revision, once it is not `known` or the time is up."""
        woken = asyncio.Event()
        self._waiting[woken] = world_id, known or 0  # before the first look, so that no write slips between
        try:
            revision = await self._revision(world_id)
            if revision != known or self.has_stopped:
                return revision
            if self._watching is None or self._watching.done():
                self._watching = asyncio.create_task(self._watch())
            with suppress(TimeoutError):
                await asyncio.wait_for(woken.wait(), seconds)
            return await self._revision(world_id) if woken.is_set() else revision
        finally:
            del self._waiting[woken]

    def wake(self, world_id: str) -> None:
        for woken, (watched, _) in self._waiting.items():
            if watched == world_id:
                woken.set()

    def stop(self) -> None:
        """Answer all who wait, so that the server can end."""
        self.has_stopped = True
        for woken in self._waiting:
            woken.set()

    async def _revision(self, world_id: str) -> int:
        return (await to_thread.run_sync(self._store.info, world_id)).revision

    async def _watch(self) -> None:
        while self._waiting:
            await asyncio.sleep(LOOK_EVERY)
            revisions = await to_thread.run_sync(self._revisions, {world for world, _ in self._waiting.values()})
            for woken, (world_id, known) in self._waiting.items():
                if revisions.get(world_id, known) != known:
                    woken.set()

    def _revisions(self, world_ids: set[str]) -> dict[str, int | None]:
        """None for a world that cannot be read. Its waiters are woken, to find out why."""
        found: dict[str, int | None] = dict.fromkeys(world_ids)
        for world_id in world_ids:
            with suppress(AetherError):
                found[world_id] = self._store.info(world_id).revision
        return found


class Waking:
    """Wakes those who wait on a world when a request that may have changed it is answered."""

    def __init__(self, app: ASGIApp, *, pulse: Pulse) -> None:
        self._app, self._pulse = app, pulse

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def sending(message: Message) -> None:
            # A streamed turn is stored before its first word, and its replies before its last.
            if not message.get("more_body"):
                self._pulse.wake(scope.get("path_params", {}).get("world_id", ""))
            await send(message)

        await self._app(scope, receive, send if scope.get("method", "GET") == "GET" else sending)
