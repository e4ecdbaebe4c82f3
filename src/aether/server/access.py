"""Who is asking, and what they may have: the dependencies that every route is built on."""

import base64
import hashlib
import hmac
from typing import Annotated, NamedTuple

from fastapi import Depends, Path, Query, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from aether import NotFoundError, World
from aether.server.errors import Refused
from aether.server.hosting import Host
from aether.server.limits import Rates
from aether.server.seats import is_shared, salt_of
from aether.server.shapes import Window

LONGEST_PAGE = 1000
_PLAYER = "player."

_bearer = HTTPBearer(
    auto_error=False,
    scheme_name="token",
    description="The author's token or a player's. A server that was given no token takes none to mean the author.",
)


class Caller(NamedTuple):
    """The author, or the player of one session."""

    world_id: str | None = None
    session_id: str | None = None

    @property
    def is_author(self) -> bool:
        return self.session_id is None


class Gate:
    """A player's token is signed with the author's and with a salt in the store, so it is good on every worker."""

    def __init__(self, host: Host, author_token: str | None) -> None:
        self._host, self._secret, self._rates = host, (author_token or "").encode(), Rates()

    def token(self, world_id: str, session_id: str, salt: str) -> str:
        seat = f"{session_id}:{world_id}".encode()
        signature = hmac.new(self._secret, salt.encode() + seat, hashlib.sha256).hexdigest()
        return f"{_PLAYER}{base64.urlsafe_b64encode(seat).decode().rstrip('=')}.{signature}"

    def admit(self, token: str | None) -> Caller:
        caller, limits = self._bearer_of(token or ""), self._host.limits
        rate = limits.author_rate if caller.is_author else limits.player_rate
        if wait := self._rates.wait(caller.session_id or "", rate):
            raise Refused("too_many_requests", f"This token may make {rate:g} requests a second.", retry_after=wait)
        return caller

    def _bearer_of(self, token: str) -> Caller:
        if self._secret and hmac.compare_digest(token.encode(), self._secret):
            return Caller()
        if not (self._secret or token.startswith(_PLAYER)):  # some clients insist on sending a key
            return Caller()
        if not token:
            raise Refused("unauthorized", "This server needs a token. Send the header: Authorization: Bearer TOKEN")
        try:
            seat = base64.urlsafe_b64decode(token.removeprefix(_PLAYER).partition(".")[0] + "==").decode()
            session_id, _, world_id = seat.partition(":")
            salt = salt_of(self._host.store, world_id, session_id)
        except (ValueError, NotFoundError):
            salt = None
        if salt is None or not hmac.compare_digest(token.encode(), self.token(world_id, session_id, salt).encode()):
            raise Refused("unauthorized", "The token is wrong, or has been replaced.")
        return Caller(world_id, session_id)


async def _host(request: Request) -> Host:
    host: Host = request.app.state.host
    return host


async def _gate(request: Request) -> Gate:
    gate: Gate = request.app.state.gate
    return gate


Hosting = Annotated[Host, Depends(_host)]
Tokens = Annotated[Gate, Depends(_gate)]
WorldId = Annotated[str, Path(max_length=200)]
SessionId = Annotated[str, Path(max_length=200)]


def _caller(request: Request, sent: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]) -> Caller:
    if sent is None and "authorization" in request.headers and request.headers["authorization"].strip() != "Bearer":
        raise Refused("unauthorized", "Send the token as: Authorization: Bearer TOKEN")
    caller: Caller = request.app.state.gate.admit(sent and sent.credentials)
    request.state.is_author = caller.is_author
    return caller


Anyone = Annotated[Caller, Depends(_caller)]


async def author(caller: Anyone) -> Caller:
    if not caller.is_author:
        raise Refused("forbidden", "This takes the author's token. A player's is good for its own session only.")
    return caller


async def _seated(world_id: WorldId, session_id: SessionId, caller: Anyone) -> Caller:
    return caller if caller == Caller(world_id, session_id) else await author(caller)


async def _window(
    offset: Annotated[int, Query(ge=0, le=10**9, description="How many to skip.")] = 0,
    limit: Annotated[int, Query(ge=1, le=LONGEST_PAGE, description="The most to return.")] = 100,
) -> Window:
    return Window(offset=offset, limit=limit)


Author = Annotated[Caller, Depends(author)]
Seated = Annotated[Caller, Depends(_seated)]
"""The author, or the player of the session that the path names."""
Paging = Annotated[Window, Depends(_window)]


def refuse_if_shared(caller: Caller, world: World) -> None:
    if not caller.is_author and is_shared(world):
        raise Refused("shared_world", "Others share this world, so only its author can rewind it.")
