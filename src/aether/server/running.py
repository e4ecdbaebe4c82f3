"""Listening on a port until told to stop."""

import os
import socket
import threading
from collections.abc import Callable
from contextlib import suppress

import uvicorn
from fastapi import FastAPI

from aether import AetherValidationError

SECONDS_TO_FINISH = 5


def listen(address: str, port: int) -> socket.socket:
    """From here on connections wait their turn, so the port can be announced."""
    try:
        listener = socket.create_server((address, port), family=socket.AF_INET6 if ":" in address else socket.AF_INET)
    except (OSError, ValueError, TypeError) as error:
        reason = os.strerror(number) if (number := getattr(error, "errno", 0) or 0) > 0 else error
        raise AetherValidationError(f"Cannot listen on {address}, port {port}: {reason}.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def url_of(listener: socket.socket) -> str:
    address, port = listener.getsockname()[:2]
    return f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        app = self.config.app
        if isinstance(app, FastAPI) and (pulse := getattr(app.state, "pulse", None)):
            pulse.stop()  # or every open page would keep it waiting
        await super().shutdown(sockets)


def run(app: FastAPI, listener: socket.socket, until: Callable[[], object] | None = None) -> None:
    """Serve until a signal comes, or `until` returns. Requests under way get a few seconds to finish."""
    config = uvicorn.Config(app, log_level="warning", server_header=False, timeout_graceful_shutdown=SECONDS_TO_FINISH)
    server = _Server(config)

    def watch(ended: Callable[[], object]) -> None:
        ended()
        server.should_exit = True

    if until is not None:
        threading.Thread(target=watch, args=(until,), name="aether-watch", daemon=True).start()
    with listener, suppress(KeyboardInterrupt):
        server.run([listener])
