"""Server-sent events."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from fastapi.responses import StreamingResponse
from pydantic import BaseModel

from aether.server.errors import Failure, problem_of

Event = tuple[str | None, BaseModel | str]
"""Its name if it has one, and its data: a model, or one line of text."""


class EventStream(StreamingResponse):
    """The events are drawn on a worker thread. A failure ends the stream with an `error` event."""

    media_type = "text/event-stream"

    def __init__(self, events: Iterable[Event], *, for_author: bool, headers: Mapping[str, str] = {}) -> None:
        unbuffered = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
        super().__init__(_frames(events, for_author), headers={**headers, **unbuffered})


STREAMED: dict[int | str, dict[str, Any]] = {200: {"content": {EventStream.media_type: {}}}}
"""For the OpenAPI document."""


def _frames(events: Iterable[Event], for_author: bool) -> Iterator[str]:
    try:
        for name, data in events:
            yield _frame(name, data)
    except Exception as error:
        yield _frame("error", Failure(error=problem_of(error, for_author=for_author)))


def _frame(name: str | None, data: BaseModel | str) -> str:
    line = data if isinstance(data, str) else data.model_dump_json()
    # Some clients split lines at these too.
    line = line.replace("\x85", r"\u0085").replace("\u2028", r"\u2028").replace("\u2029", r"\u2029")
    return f"event: {name}\ndata: {line}\n\n" if name else f"data: {line}\n\n"
