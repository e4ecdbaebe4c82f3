"""Routes for playing one session: its view, its options and its turns."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, Self

from fastapi import APIRouter, Query, Response
from pydantic import Field, model_validator

from aether import Action, Aether, InteractOptions, PresentationStyle, World, WorldEvent, ai
from aether.domain.interactions import DialogueLine, InteractionResult, InteractionStatus, TurnReport
from aether.domain.presentation import PresentationChunk
from aether.domain.tables import tables_of
from aether.play.narration.introduction import introduction
from aether.play.narration.wording import Wording
from aether.play.options import Option
from aether.play.turn import retry_key
from aether.play.turn_run import finished
from aether.server.access import Caller, Hosting, Paging, Seated, SessionId, WorldId
from aether.server.actions import Attempt, TypedAction
from aether.server.errors import Refused
from aether.server.hosting import Host
from aether.server.idempotency import Once, Receipts
from aether.server.routes.worlds import SessionInfo
from aether.server.seats import Seat, seat_in_play, seat_of
from aether.server.shapes import Body, Page, Shape
from aether.server.streaming import Event, EventStream, streamed
from aether.server.views import View, view_of

router = APIRouter(prefix="/worlds/{world_id}/sessions/{session_id}", tags=["play"])

About = Annotated[
    list[str] | None,
    Query(
        max_length=8, description="Only options that involve this person, thing or topic, by id. It may be repeated."
    ),
]


class Choice(Shape):
    id: str
    """The same for the same action, in any turn."""
    label: str
    action: TypedAction
    is_grave: bool
    """Whether a client should ask before it plays this: an accusation or a blow, say."""

    @classmethod
    def of(cls, option: Option, aether: Aether) -> "Choice":
        action = TypedAction(
            type=option.action.type, target_id=option.action.target_id, parameters=option.action.data.parameters
        )
        is_grave = aether.engine.modules.actions.get(action.type).confirm
        return cls(id=option.id, label=option.label, action=action, is_grave=is_grave)


class Style(Body, PresentationStyle):
    """Templates follow `pov`, `length` and `mode`. The rest is for a model's prose."""

    pov: Literal["third", "second"] = "second"
    tone: str = Field(default="literary", max_length=200)
    rails: str = Field(default="", max_length=2000)


class Retelling(Body):
    style: Style = Style()


class Move(Retelling):
    """Give one of `text`, `option_id` and `action`."""

    text: str | None = Field(default=None, max_length=ai.LONGEST_MESSAGE, examples=["look"])
    """A line as a player would type it."""
    option_id: str | None = Field(default=None, max_length=300)
    action: Attempt | None = None

    @model_validator(mode="after")
    def _is_one_thing(self) -> Self:
        if [self.text, self.option_id, self.action].count(None) != 2:
            raise ValueError("give one of `text`, `option_id` and `action`")
        return self


class Backstage(Shape):
    events: list[WorldEvent]
    report: TurnReport | None


class Told(Shape):
    """A turn as its character perceived it."""

    id: str
    took_turn: bool
    """False for a line that only looked, or was not understood."""
    understood: bool
    """False for a line that was not understood, or that needs an answer first."""
    text: str
    """Narrative and dialogue together, ready to show."""
    narrative: str
    dialogue: list[DialogueLine]
    refusals: list[str]
    """Why what was tried did not happen."""
    backstage: Backstage | None
    """All that happened, perceived or not. Null for a player's token."""

    @classmethod
    def of(cls, result: InteractionResult, caller: Caller, **more: Any) -> Self:
        return cls(
            id=result.interaction_id,
            took_turn=result.took_turn,
            understood=result.status is not InteractionStatus.FAILED,
            text=result.text,
            narrative=result.narrative or "",
            dialogue=result.dialogue,
            refusals=result.trace.reject_reasons,
            backstage=Backstage(events=result.events, report=result.report) if caller.is_author else None,
            **more,
        )


class Played(Told):
    view: View
    """What the character can see now."""


class PastTurn(Told):
    message: str
    """The line that was typed, or the type of the action."""


class Narration(Shape):
    text: str
    """The next piece of `narrative`."""
    shown: str
    """The next piece of the turn's `text`: the same, with speech quoted in its place."""


_EVENTS = streamed("Turn", event=WorldEvent, narration=Narration, dialogue=DialogueLine, result=Played)


@router.get("")
def get_session(host: Hosting, world_id: WorldId, session_id: SessionId, caller: Seated) -> SessionInfo:
    def about(_: Aether, world: World) -> SessionInfo:
        seat = seat_of(world, session_id)
        info = SessionInfo.of(world, seat)
        told = caller.is_author or tables_of(world).has_player_role(seat.character_id)
        return info if told else info.model_copy(update={"intro": introduction(Wording(world, seat.character_id))})

    return host.read(world_id, about)


@router.get("/view")
def get_view(host: Hosting, world_id: WorldId, session_id: SessionId, _: Seated) -> View:
    return host.read(world_id, lambda _, world: view_of(world, seat_in_play(world, session_id).character_id))


@router.get("/options")
def list_options(
    host: Hosting, world_id: WorldId, session_id: SessionId, _: Seated, window: Paging, about: About = None
) -> Page[Choice]:
    """What the character could try, as far as it knows. One may still fail: a door may be locked.

    In a crowd the list stops short, and `about` gives the rest.
    """

    def options(aether: Aether, world: World) -> Page[Choice]:
        who = seat_in_play(world, session_id).character_id
        page = aether.options_page(world, who, about=about, offset=window.offset, limit=window.limit)
        items = [Choice.of(each, aether) for each in page.items]
        return Page[Choice](items=items, total=page.total, next_offset=page.next_offset)

    return host.read(world_id, options)


@router.get("/turns")
def list_turns(
    host: Hosting, world_id: WorldId, session_id: SessionId, caller: Seated, window: Paging
) -> Page[PastTurn]:
    """The story so far on the session's branch, newest first."""
    played = host.read(world_id, lambda _, world: seat_of(world, session_id).session.history.interactions)
    return Page[PastTurn].of([PastTurn.of(each.result, caller, message=each.message) for each in played[::-1]], window)


@router.post("/turns")
def play_turn(
    host: Hosting, world_id: WorldId, session_id: SessionId, caller: Seated, once: Once, move: Move
) -> Played:
    """Play a line, an option or an action. An attempt that the rules refuse is a turn too, and not an error."""
    result = finished(_play(host, world_id, session_id, caller, once, move))
    return _with_view(host, world_id, session_id, caller, result, move.style)


@router.post("/turns/stream", response_class=Response, response_model=None, responses=_EVENTS)
def stream_turn(
    host: Hosting, world_id: WorldId, session_id: SessionId, caller: Seated, once: Once, move: Move
) -> EventStream:
    """The same, as server-sent events. The turn is stored before the first is sent.

    `event` (a WorldEvent, for the author only), then `narration` (a Narration) and `dialogue` (a DialogueLine) as they
    are worded, and last `result` (a Played) or `error` (a Failure).
    """

    def events(chunks: Iterator[PresentationChunk]) -> Iterator[Event]:
        for chunk in chunks:
            if chunk.result:
                yield "result", _with_view(host, world_id, session_id, caller, chunk.result, move.style)
            elif chunk.dialogue:
                yield "dialogue", chunk.dialogue
            elif chunk.shown:
                yield "narration", Narration(text=chunk.text or "", shown=chunk.shown)
            elif chunk.event and caller.is_author:
                yield "event", chunk.event

    chunks = _play(host, world_id, session_id, caller, once, move)
    return EventStream(events(chunks), for_author=caller.is_author, headers=once.headers)


@router.post("/reroll")
def reroll(
    host: Hosting, world_id: WorldId, session_id: SessionId, caller: Seated, body: Retelling = Retelling()
) -> Played:
    """Have the model tell the last turn again. Nothing happens a second time."""

    def retell(aether: Aether, world: World) -> InteractionResult:
        with tables_of(world).journal.guard.lock:
            session = seat_in_play(world, session_id).session
        return aether.reroll(world, session, style=body.style)

    return _with_view(host, world_id, session_id, caller, host.play(world_id, retell), body.style)


def _play(
    host: Host, world_id: str, session_id: str, caller: Caller, once: Receipts, move: Move
) -> Iterator[PresentationChunk]:
    # Before any look-up, which would tell who exists.
    if move.action is not None and move.action.names_onlookers and not caller.is_author:
        raise Refused("forbidden", "Only the author may say who perceives an action. Nothing was played.")

    def play(aether: Aether, world: World) -> Iterator[PresentationChunk]:
        with tables_of(world).journal.guard.lock:
            seat = seat_in_play(world, session_id)
            message = "" if _is_a_retry(world, seat, once) else _message(aether, world, seat, move)
        options = InteractOptions(style=move.style, max_minutes=host.limits.ticks, known_ids_only=not caller.is_author)
        return aether.interact_stream(
            world, seat.session, message, seat.character_id, options=options, idempotency_key=once.key
        )

    return host.play(world_id, play)


def _is_a_retry(world: World, seat: Seat, once: Receipts) -> bool:
    """If it is not, the receipt is left to be stored with the turn."""
    if once.key is None:
        return False
    journal, key = tables_of(world).journal, retry_key(seat.session.id, once.key)
    if not journal.store.find(world.id, key):
        journal.unsaved_notes |= once.receipt()
        return False
    once.replay(journal.note(once.note_key))
    if not any(tables_of(world).history.find(key)):
        raise Refused("undone", "The turn with this Idempotency-Key was played, and has since been taken back.")
    return True


def _message(aether: Aether, world: World, seat: Seat, move: Move) -> str | Action:
    if move.text is not None:
        return move.text
    if move.action is not None:
        if move.action.type not in aether.list_actions():
            raise Refused("invalid", f"This world has no action {move.action.type!r}. Nothing was played.")
        return move.action.by(seat.character_id)
    if option := aether.find_option(world, seat.character_id, move.option_id or ""):
        return option.action
    raise Refused("invalid", "That option is not on offer now. Nothing was played. Ask for the options again.")


def _with_view(
    host: Host, world_id: str, session_id: str, caller: Caller, result: InteractionResult, style: Style
) -> Played:
    view = host.read(world_id, lambda _, world: view_of(world, seat_of(world, session_id).character_id, style))
    return Played.of(result, caller, view=view)
