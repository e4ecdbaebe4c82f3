"""What is checked before any route is: the host's name, the page that is asking, and the size of the body."""

import ipaddress
import math
from collections.abc import Collection
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from aether.server.errors import STATUSES, Failure, Refused, problem_of
from aether.server.limits import UPLOADS, Limits


def is_loopback(name: str) -> bool:
    try:
        return ipaddress.ip_address(name).is_loopback
    except ValueError:
        return name.casefold() == "localhost"


def failure(error: Exception, *, for_author: bool = False) -> JSONResponse:
    problem = problem_of(error, for_author=for_author)
    status, headers = STATUSES[problem.code], {}
    if status == 401:
        headers["WWW-Authenticate"] = "Bearer"
    elif status in (429, 503):
        headers["Retry-After"] = str(math.ceil(error.retry_after) if isinstance(error, Refused) else 1)
    return JSONResponse(Failure(error=problem).model_dump(), status, headers)


class Guard:
    """Any web page can make a browser call a server on loopback, under its own name if it controls DNS."""

    def __init__(self, app: ASGIApp, *, any_host: bool, origins: Collection[str], limits: Limits) -> None:
        self._app, self._any_host, self._origins, self._limits = app, any_host, origins, limits

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        begun = False

        async def sending(message: Message) -> None:
            nonlocal begun
            if message["type"] == "http.response.start":
                begun = True
                message["headers"] = [*message.get("headers", ()), (b"x-content-type-options", b"nosniff")]
            await send(message)

        try:
            self._check_sender(Headers(scope=scope))
            is_upload = scope["path"].removeprefix(scope.get("root_path", "")) == UPLOADS
            unread = [await self._body(receive, self._limits.upload_bytes if is_upload else self._limits.body_bytes)]

            async def again() -> Message:
                return unread.pop() if unread else await receive()

            await self._app(scope, again, sending)
        except Exception as error:
            if begun:
                raise
            await failure(error, for_author=scope.get("state", {}).get("is_author", False))(scope, receive, sending)

    def _check_sender(self, headers: Headers) -> None:
        host, origin = headers.get("host", ""), headers.get("origin")
        try:
            name = urlsplit(f"//{host}").hostname or ""
        except ValueError:
            name = ""
        if not (self._any_host or is_loopback(name)):
            raise Refused("forbidden", "With no token, this server answers only to localhost, 127.0.0.1 and [::1].")
        if origin is not None and origin not in (f"http://{host}", f"https://{host}", *self._origins):
            raise Refused("forbidden", "A page from that origin may not call this server. See --allow-origin.")

    async def _body(self, receive: Receive, most: int) -> Message:
        body = bytearray()
        while (message := await receive())["type"] == "http.request":
            body += message.get("body", b"")
            if len(body) > most:
                raise Refused("too_large", f"The body is larger than the limit of {most:,} bytes.")
            if not message.get("more_body"):
                return {"type": "http.request", "body": bytes(body)}
        raise Refused("malformed", "The request broke off.")
