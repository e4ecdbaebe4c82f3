"""Idempotency keys: a request that is sent again is answered again, and not done again."""

import hashlib
import json
from typing import Annotated, Any, TypeVar

from fastapi import Depends, Header, Request, Response
from pydantic import BaseModel

from aether import Aether, World
from aether.domain.session import TURN_NOTES
from aether.domain.tables import tables_of
from aether.engine.transaction import LONGEST_KEY
from aether.server.errors import Refused
from aether.server.hosting import Work

REPLAYED = "Idempotent-Replayed"

M = TypeVar("M", bound=BaseModel)


class NoReply(BaseModel):
    """What is kept of a request that is answered with no body."""


class Receipts:
    """One request's key. Keys belong to the session in the path, or else to the world."""

    def __init__(self, key: str | None, session_id: str, fingerprint: str, response: Response) -> None:
        self.key, self.headers = key, response.headers
        # Beside the turns, and with its words under `prose`, so that erasing a memory reaches a stored reply too.
        self.note_key = f"{TURN_NOTES}receipt/{session_id}/{key}"
        self._fingerprint = fingerprint

    def __call__(self, reply_type: type[M], work: Work[M]) -> Work[M]:
        """Wrap work for `Host.change`, which stores the reply in the same write."""

        def once(aether: Aether, world: World) -> M:
            journal = tables_of(world).journal
            if note := journal.note(self.note_key):
                self.replay(note)
                return reply_type.model_validate(note["prose"])
            reply = work(aether, world)
            journal.unsaved_notes |= self.receipt(reply.model_dump(mode="json"))
            return reply

        return work if self.key is None else once

    def receipt(self, reply: Any = None) -> dict[str, Any]:
        return {} if self.key is None else {self.note_key: {"request": self._fingerprint, "prose": reply}}

    def replay(self, note: dict[str, Any] | None) -> None:
        """Mark the reply as one that was given before, if it was to this very request."""
        if note and note["request"] != self._fingerprint:
            raise Refused("key_reused", "This Idempotency-Key was used for another request. Nothing was done.")
        self.headers[REPLAYED] = "true"


async def _receipts(
    request: Request,
    response: Response,
    key: Annotated[
        str | None,
        Header(
            alias="Idempotency-Key",
            pattern=rf"^[ -~]{{1,{LONGEST_KEY}}}$",
            description="Any text that is new for each thing you ask. Send it again with a retry.",
        ),
    ] = None,
) -> Receipts:
    body = await request.body() if key else b""
    try:
        asked = json.dumps(json.loads(body or "{}") or {}, sort_keys=True).encode()
    except ValueError:
        asked = body
    # A turn whose stream broke may be asked for again without one.
    route = ascii((request.method, request.scope["path"].removesuffix("/stream")))
    fingerprint = hashlib.sha256(route.encode() + asked).hexdigest()
    return Receipts(key, request.path_params.get("session_id", ""), fingerprint, response)


Once = Annotated[Receipts, Depends(_receipts)]
