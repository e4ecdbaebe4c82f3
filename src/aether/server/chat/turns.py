"""A chat request as a turn, a reroll, a changed turn or nothing at all."""

from collections.abc import Iterator
from itertools import chain, islice, takewhile

from aether import Aether, InteractOptions, PresentationChunk, World
from aether.domain.session import TURN_NOTES, turns_key
from aether.domain.tables import tables_of
from aether.engine.undo import free_branch_name
from aether.language.words import words_of
from aether.play.turn import latest_commit, retry_key, thread_key
from aether.server.access import Caller, refuse_if_shared
from aether.server.chat.history import Chat, Exchange, standing
from aether.server.chat.own_words import Setting
from aether.server.chat.status import SCENE_ID, status_of
from aether.server.chat.transcript import Transcript
from aether.server.hosting import Host
from aether.server.seats import seat_in_play
from aether.server.text_seat import TextSeat, paragraphs
from aether.server.views import SECOND_PERSON


def reply_to(host: Host, caller: Caller, world_id: str, session_id: str, transcript: Transcript) -> Iterator[str]:
    """The reply, piece by piece. Whatever the request changes is stored before this returns."""

    def seat_in(aether: Aether, world: World) -> TextSeat:
        seat = seat_in_play(world, session_id)
        return TextSeat(aether, world, seat.session, seat.character_id)

    def answer(aether: Aether, world: World) -> Iterator[str]:
        with tables_of(world).journal.guard.lock:
            seat = seat_in(aether, world)
            chat = Chat.of(transcript, _setting(seat))
            if chat.line is None:
                if chat.turns_seen not in (None, seat.session.turn_count):  # messages were deleted
                    _make_way(seat, caller, chat, undoing=False)
                return iter([paragraphs(seat.unseen(), _situation(seat, chat, seat.session.turn_count))])
            undoing = words_of(chat.line) == ("undo",)
            exchange, key, played = _make_way(seat, caller, chat, undoing=undoing)
            if undoing:
                return iter([seat.scene()])
            is_under_way = chat.turns_seen is not None or _shows_greeting(seat, chat)
            opening = "" if is_under_way else _situation(seat, chat, exchange.turns_before)
            is_latest = seat.session.turn_count == exchange.turns_before + 1
            meanwhile = "" if opening else seat.unseen(lines_back=int(played))
        if played and is_latest and host.has_model:
            return iter([paragraphs(meanwhile, aether.reroll(world, seat.session, style=SECOND_PERSON).text)])
        options = InteractOptions(style=SECOND_PERSON, max_minutes=host.limits.ticks)
        chunks = aether.interact_stream(
            world, seat.session, chat.line, seat.actor_id, options=options, idempotency_key=key
        )
        only_looked = words_of(chat.line) in (("look",), ("l",))
        if opening and only_looked:
            return iter([opening])
        return chain((f"{each}\n\n" for each in (opening, meanwhile) if each), _shown(chunks))

    def closing(aether: Aether, world: World) -> str:
        seat = seat_in(aether, world)
        return paragraphs(seat.verdict(), f"*{status_of(seat)}*")

    def whole(pieces: Iterator[str]) -> Iterator[str]:
        yield from filter(None, pieces)
        yield f"\n\n{host.read(world_id, closing)}"

    return whole(host.play(world_id, answer))


def _make_way(seat: TextSeat, caller: Caller, chat: Chat, *, undoing: bool) -> tuple[Exchange, str, bool]:
    """Take back the turns that the chat no longer has. Gives the line's idempotency key, and if it has been played."""
    _, world, session, _ = seat
    journal, history, note_key = tables_of(world).journal, tables_of(world).history, f"{TURN_NOTES}chat/{session.id}"
    last = Exchange.model_validate(note) if (note := journal.note(note_key)) else None
    if last and not chat.is_in_place_of(last, session.turn_count) and _resume_version(seat, caller, chat, last):
        last = None
    thread = last.prose if last and chat.is_in_place_of(last, session.turn_count) else journal.note(thread_key(session))
    exchange = chat.exchange(chat.turns_before(last, session.turn_count), thread)
    if undoing and last and chat.is_in_place_of(last, session.turn_count):
        exchange.turns_before = last.turns_before
    key = f"chat/{exchange.turns_before}/{exchange.line}"
    if any(history.find(retry_key(session.id, key))):
        return exchange, key, True

    def make_way() -> None:
        if (surplus := session.turn_count - max(exchange.turns_before - undoing, 0)) > 0:
            refuse_if_shared(caller, world)
            _note_leaving(seat, last)
            _take_back(seat, surplus)
        journal.write_notes({note_key: exchange.model_dump(), thread_key(session): thread or {"prose": {}}})

    history.one_write(make_way)
    return exchange, key, False


def _take_back(seat: TextSeat, turns: int) -> None:
    aether, world, session, _ = seat
    history = tables_of(world).history
    *_, first = islice(history.find(turns_key(session.id)), turns)
    owners = {commit.cause.session_id for commit in takewhile(lambda each: each.number > first, history.backwards())}
    # Several turns, or an author's changes, are worth keeping on a branch. Another session's turns must stand.
    if (turns > 1 or None in owners) and owners <= {None, session.id}:
        aether.fork(world, session, history.commit(first).cause.turn_id, name=free_branch_name(world))
        turns = 1
    for _ in range(turns):
        aether.undo(world, session)


def _note_leaving(seat: TextSeat, last: Exchange | None) -> None:
    """Keep where this version of the story ended, since the client still has it and may come back."""
    tables, number = tables_of(seat.world), latest_commit(seat.world, seat.session)
    if last and number:
        note = {"turn_id": tables.history.commit(number).cause.turn_id, "prose": None}
        tables.journal.write_notes({_left_key(seat, standing(last.line, status_of(seat))): note})


def _resume_version(seat: TextSeat, caller: Caller, chat: Chat, last: Exchange) -> bool:
    """Go back to a version of the story that was left, if that is where the chat stands."""
    aether, world, session, _ = seat
    history = tables_of(world).history
    left = chat.standing and tables_of(world).journal.note(_left_key(seat, chat.standing))
    if not left or chat.standing == standing(last.line, status_of(seat)) or any(history.find(left["turn_id"])):
        return False
    if not tables_of(world).journal.store.find(world.id, left["turn_id"]):  # compacting has dropped it
        return False
    refuse_if_shared(caller, world)

    def go_back() -> None:
        _note_leaving(seat, last)
        aether.fork(world, session, left["turn_id"], name=free_branch_name(world))

    history.one_write(go_back)
    return True


def _left_key(seat: TextSeat, where: str) -> str:
    return f"{TURN_NOTES}chat/{seat.session.id}/left/{where}"


def _situation(seat: TextSeat, chat: Chat, turns: int) -> str:
    has_opened = turns or chat.turns_seen is not None or _shows_greeting(seat, chat)
    return paragraphs("" if has_opened else seat.opening(), seat.scene())


def _shows_greeting(seat: TextSeat, chat: Chat) -> bool:
    """A scene opens with its card's greeting, which the client that sent the card has shown already."""
    return chat.reply is not None and SCENE_ID.fullmatch(seat.world.id) is not None


def _setting(seat: TextSeat) -> Setting:
    return Setting(seat.character.name, seat.vocabulary(), tables_of(seat.world).settings().open_scene)


def _shown(chunks: Iterator[PresentationChunk]) -> Iterator[str]:
    return (chunk.shown for chunk in chunks)
