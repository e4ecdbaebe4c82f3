"""OpenAI's chat protocol, so that its clients can play a world as if it were a model."""

import time
from collections.abc import Iterator
from typing import Annotated, Any, Literal

from fastapi import APIRouter
from pydantic import BaseModel, Field

from aether import ai
from aether.ai.semantic_state import estimate_tokens
from aether.journal.ids import new_id
from aether.server.access import Anyone, Hosting
from aether.server.chat.background import answer_to, task_of
from aether.server.chat.history import Chat
from aether.server.chat.own_words import Setting
from aether.server.chat.transcript import Post, Transcript
from aether.server.chat.turns import reply_to
from aether.server.chat.worlds import destination_of, models_for, session_for
from aether.server.errors import Refused
from aether.server.shapes import Shape
from aether.server.streaming import Event, EventStream, streamed

router = APIRouter(prefix="/v1", tags=["chat"])


class Part(BaseModel):
    text: str = ""


class Message(BaseModel):
    role: str
    content: str | list[Part] | None = None


class SentMessage(Message):
    name: str | None = None

    def as_post(self) -> Post:
        parts = [part.text for part in self.content] if isinstance(self.content, list) else [self.content or ""]
        return Post(self.role, "\n\n".join(filter(None, parts)), self.name or "")


class ChatRequest(BaseModel):
    """Sampler settings and other fields are taken, and change nothing."""

    model: Annotated[str, Field(pattern=r"^[^\x00-\x1f\x7f/]{1,100}$", examples=["manor", "manor:second-try"])]
    messages: list[SentMessage]
    stream: bool | None = None
    stream_options: dict[str, Any] | None = None


class Model(Shape):
    id: str
    object: Literal["model"] = "model"
    created: int = 0
    owned_by: str = "aether"


class Models(Shape):
    object: Literal["list"] = "list"
    data: list[Model]


class Answer(Shape):
    index: int = 0
    message: Message
    finish_reason: Literal["stop"] = "stop"


class Usage(Shape):
    """Estimates, for the line and the reply."""

    prompt_tokens: int
    completion_tokens: int
    total_tokens: int


class _Reply(Shape):
    id: str
    created: int
    model: str


class Completion(_Reply):
    object: Literal["chat.completion"] = "chat.completion"
    choices: list[Answer]
    usage: Usage


class ChunkChoice(Shape):
    index: int = 0
    delta: dict[str, str]
    finish_reason: Literal["stop"] | None = None


class CompletionChunk(_Reply):
    object: Literal["chat.completion.chunk"] = "chat.completion.chunk"
    choices: list[ChunkChoice]
    usage: Usage | None = None


@router.get("/models")
def list_models(host: Hosting, caller: Anyone) -> Models:
    """The scenarios, the worlds in the store, and `scene`. For a player's token, its own world."""
    return Models(data=[Model(id=name) for name in models_for(host, caller)])


@router.post("/chat/completions", response_model=Completion, responses=streamed("Chat", message=CompletionChunk))
def complete_chat(host: Hosting, caller: Anyone, body: ChatRequest) -> Completion | EventStream:
    """Play the player's new line. The same request again is a reroll, and a changed line replaces its turn.

    What a client asks for its own ends, such as a title or a summary, is answered and changes nothing.

    A stream's chunks are events with no name, which is to say `message`. Its last data is `[DONE]`, and not JSON.
    """
    transcript = Transcript.of(message.as_post() for message in body.messages)
    chat = Chat.of(transcript, Setting(is_open=True))  # all that might be a line, in whatever world it is for
    destination = destination_of(host, caller, body.model, transcript)
    if task := task_of(transcript, chat, streamed=bool(body.stream)):
        pieces = iter([answer_to(task, host, caller, destination)])
    elif len(chat.line or "") > ai.LONGEST_MESSAGE:
        raise Refused("invalid", f"A message may have {ai.LONGEST_MESSAGE:,} characters. Nothing was played.")
    else:
        pieces = reply_to(host, caller, destination.world_id, session_for(host, caller, destination), transcript)
    about = _Reply(id=new_id("chatcmpl"), created=int(time.time()), model=body.model).model_dump()

    def usage(text: str) -> Usage:
        asked, told = estimate_tokens(chat.line or ""), estimate_tokens(text)
        return Usage(prompt_tokens=asked, completion_tokens=told, total_tokens=asked + told)

    def events() -> Iterator[Event]:
        text = ""
        yield None, CompletionChunk(**about, choices=[ChunkChoice(delta={"role": "assistant", "content": ""})])
        for piece in pieces:
            text += piece
            yield None, CompletionChunk(**about, choices=[ChunkChoice(delta={"content": piece})])
        yield None, CompletionChunk(**about, choices=[ChunkChoice(delta={}, finish_reason="stop")])
        if (body.stream_options or {}).get("include_usage"):
            yield None, CompletionChunk(**about, choices=[], usage=usage(text))
        yield None, "[DONE]"

    if body.stream:
        return EventStream(events(), for_author=caller.is_author)
    text = "".join(pieces)
    return Completion(**about, choices=[Answer(message=Message(role="assistant", content=text))], usage=usage(text))
