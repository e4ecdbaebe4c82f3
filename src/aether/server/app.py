"""The application: its routes, its guards and its OpenAPI document."""

from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from importlib.metadata import version
from typing import Any

from anyio import to_thread
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.middleware.cors import CORSMiddleware

from aether.server.access import Gate
from aether.server.errors import Code, Failure, Refused
from aether.server.guard import Guard, failure
from aether.server.hosting import Host
from aether.server.idempotency import REPLAYED
from aether.server.openapi import fit_for_generators
from aether.server.pulse import Pulse, Waking
from aether.server.routes import (
    backstage,
    branches,
    chat_completions,
    curation,
    feeds,
    hosted,
    inspection,
    page,
    seats,
    story,
    timeline,
    turns,
    worlds,
)

THREADS = 1024
"""A request that waits on a model holds one, so there must be far more than one world may take."""
FAULTS_LISTED = 20


class _App(FastAPI):
    def openapi(self) -> dict[str, Any]:
        return fit_for_generators(super().openapi())


def create_app(host: Host, *, token: str | None = None, origins: Collection[str] = ()) -> FastAPI:
    """With no `token` it answers on loopback only, to anyone there. `origins` are other sites that may call it."""
    app = _App(
        title="Aether",
        summary="Worlds whose characters know only what they saw, were told or worked out.",
        version=version("aether-minds"),
        docs_url=None,  # these pages load their scripts from elsewhere
        redoc_url=None,
        lifespan=_lifespan,
        # With a range such as 4XX, the C# that NSwag writes does not compile.
        responses={"default": {"model": Failure, "description": "A failure"}},
        generate_unique_id_function=lambda route: route.name,
        separate_input_output_schemas=True,
        exception_handlers={RequestValidationError: _invalid, HTTPException: _unrouted},
    )
    app.state.host, app.state.gate = host, Gate(host, token)
    app.state.pulse = Pulse(host.store)
    app.include_router(worlds.public)
    for routes in (
        worlds,
        seats,
        branches,
        turns,
        story,
        timeline,
        inspection,
        curation,
        backstage,
        feeds,
        hosted,
        chat_completions,
        page,
    ):
        app.include_router(routes.router)
    app.add_middleware(Waking, pulse=app.state.pulse)
    app.add_middleware(Guard, any_host=bool(token), origins=origins, limits=host.limits)
    if origins:
        anything, exposed = ["*"], [REPLAYED, "Retry-After"]
        app.add_middleware(
            CORSMiddleware,
            allow_origins=list(origins),
            allow_methods=anything,
            allow_headers=anything,
            expose_headers=exposed,
        )
    return app


@asynccontextmanager
async def _lifespan(_: FastAPI) -> AsyncIterator[None]:
    to_thread.current_default_thread_limiter().total_tokens = THREADS
    yield


async def _invalid(request: Request, error: RequestValidationError) -> Response:
    faults = error.errors()[:FAULTS_LISTED]
    if faults[0]["type"] == "json_invalid":
        return failure(Refused("malformed", f"The body is not JSON: {faults[0]['ctx']['error']}."))
    if isinstance(error.body, bytes):
        return failure(Refused("malformed", "Send the body as JSON, with the header: Content-Type: application/json"))
    lines = [f"{'.'.join(map(str, each['loc']))[:200]}: {each['msg'].removeprefix('Value error, ')}" for each in faults]
    return failure(Refused("invalid", f"The request is not valid: {lines[0]}.", lines))


async def _unrouted(request: Request, error: HTTPException) -> Response:
    known: dict[int, tuple[Code, str]] = {
        404: ("not_found", "There is no such route. They are listed in /openapi.json."),
        405: ("method_not_allowed", f"This route does not take {request.method}."),
    }
    response = failure(Refused(*known.get(error.status_code, ("malformed", f"{error.detail}."))))
    response.headers.update(error.headers or {})
    return response
