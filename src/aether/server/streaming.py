"""Server-sent events."""

from collections.abc import AsyncIterable, AsyncIterator, Iterable, Iterator, Mapping
from functools import reduce
from operator import or_
from typing import Annotated, Any, Literal

from fastapi.responses import StreamingResponse
from pydantic import BaseModel, Field, RootModel, create_model

from aether.server.errors import Failure, problem_of
from aether.server.shapes import Shape

Event = tuple[str | None, BaseModel | str]
"""Its name if it has one, and its data: a model, or one line of text."""
STILL_THERE: Event = (None, "")
"""It is sent as a comment, which a client skips."""
EVENTS = "2XX"
"""The status under which a route hands FastAPI the model of its events. `openapi.py` moves that to the stream."""


class EventStream(StreamingResponse):
    """Events that are not awaited are drawn on a worker thread. A failure ends the stream with an `error` event."""

    media_type = "text/event-stream"

    def __init__(
        self, events: Iterable[Event] | AsyncIterable[Event], *, for_author: bool, headers: Mapping[str, str] = {}
    ) -> None:
        unbuffered = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
        frames = _awaited(events, for_author) if isinstance(events, AsyncIterable) else _frames(events, for_author)
        super().__init__(frames, headers={**headers, **unbuffered})


def streamed(stream: str, /, **events: type[BaseModel]) -> dict[int | str, dict[str, Any]]:
    """A route's `responses`, from the data of each of its named events, for the OpenAPI document."""
    fields: dict[str, Any] = {
        name: {"event": (Literal[name], ...), "data": (data, ...)}
        for name, data in (events | {"error": Failure}).items()
    }
    kinds = [create_model(f"{stream}Stream{name.title()}", __base__=Shape, **each) for name, each in fields.items()]
    any_kind: Any = Annotated[reduce(or_, kinds), Field(discriminator="event")]
    return {EVENTS: {"model": create_model(f"{stream}StreamItem", __base__=RootModel, root=(any_kind, ...))}}


def _frames(events: Iterable[Event], for_author: bool) -> Iterator[str]:
    try:
        for name, data in events:
            yield _frame(name, data)
    except Exception as error:
        yield _frame("error", Failure(error=problem_of(error, for_author=for_author)))


async def _awaited(events: AsyncIterable[Event], for_author: bool) -> AsyncIterator[str]:
    try:
        async for name, data in events:
            yield _frame(name, data)
    except Exception as error:
        yield _frame("error", Failure(error=problem_of(error, for_author=for_author)))


def _frame(name: str | None, data: BaseModel | str) -> str:
    if (name, data) == STILL_THERE:
        return ":\n\n"
    line = data if isinstance(data, str) else data.model_dump_json()
    # Some clients split lines at these too.
    line = line.replace("\x85", r"\u0085").replace("\u2028", r"\u2028").replace("\u2029", r"\u2029")
    return f"event: {name}\ndata: {line}\n\n" if name else f"data: {line}\n\n"
