"""A session together with the character that it plays: taking a seat, handing it back, and following a fork."""

import secrets
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from aether import Aether, AetherValidationError, NotFoundError, Session, World
from aether.domain.tables import tables_of
from aether.journal.commits import Store
from aether.language.en.times import moment
from aether.play.narration.narrate import describe
from aether.play.narration.wording import Wording
from aether.play.transcript import asides
from aether.play.transcript.opening import opening_note
from aether.play.turn import who_plays
from aether.server.errors import Refused
from aether.server.views import SECOND_PERSON


class Seat(NamedTuple):
    session: Session
    character_id: str
    is_invited: bool = False
    """Whether it is for a guest, who comes by a link."""
    is_closed: bool = False


def open_seat(
    aether: Aether, world: World, character_id: str | None = None, player: str | None = None, *, invited: bool = False
) -> Seat:
    """Within `Host.change`. By default the character is the one whose role is "player"."""
    character = world.characters[character_id or who_plays(world, "Give a character_id.")]
    seat = Seat(world.create_session(player), character.id, invited)
    renew_salt(world, seat)
    _sit_down(aether, world, seat)
    return seat


def take_seat(aether: Aether, world: World, character_id: str, player: str | None, *, invited: bool) -> Seat:
    """As `open_seat`, if nobody has the character. Whoever comes back to one finds their story as they left it."""
    name = world.characters[character_id].name
    held = [seat for seat in _every_seat(world) if seat.character_id == character_id]
    if not all(seat.is_closed for seat in held):
        raise Refused("duplicate", f"Someone is already playing {name}. That seat must be handed back first.")
    former = [seat for seat in held if (seat.session.external_player_id, seat.is_invited) == (player, invited)]
    if not former:
        return open_seat(aether, world, character_id, player, invited=invited)
    seat = former[-1]._replace(is_closed=False)
    renew_salt(world, seat)
    aether.checkout(world, seat.session, world.branch_id)
    _sit_down(aether, world, seat)
    return seat


def close_seat(aether: Aether, world: World, seat: Seat) -> None:
    """Its token stops working, and the character acts by itself again unless its role is "player"."""
    tables = tables_of(world)
    note = {"character_id": seat.character_id, "invited": seat.is_invited, "closed": True}
    tables.journal.unsaved_notes[_key(seat.session.id)] = note
    seat.session.hand_back()
    aether.save(world)


def follow_the_world(aether: Aether, world: World, notice: str) -> None:
    """Bring every seat to the branch that the world has just moved to, and tell each by the template `notice`."""
    seats = list(_every_seat(world))
    for seat in seats:
        if seat.is_closed:
            seat.session.hand_back()  # it may have been open at the moment that the world has gone back to
        else:
            aether.checkout(world, seat.session, world.branch_id)
            _hold(world, seat)
    aether.save(world)
    for seat in (each for each in seats if not each.is_closed):
        tell_of_a_move(world, seat, notice)


def tell_of_a_move(world: World, seat: Seat, notice: str) -> None:
    tables, (session, character_id, *_) = tables_of(world), seat
    opening = opening_note(world, session, character_id, SECOND_PERSON)
    told = Wording(world, character_id)(notice, time=moment(world.clock.minute))
    scene = "" if opening or notice == "story.forked" else describe(world, character_id, SECOND_PERSON)
    words = asides.Words(text="\n\n".join(filter(None, [told, scene])))
    tables.journal.unsaved_notes |= opening | asides.notes_for(tables, session.id, "notice", words)


def _sit_down(aether: Aether, world: World, seat: Seat) -> None:
    _hold(world, seat)
    aether.save(world)
    tables_of(world).journal.unsaved_notes |= opening_note(world, seat.session, seat.character_id, SECOND_PERSON)
    aether.save(world)


def _hold(world: World, seat: Seat) -> None:
    """From now on the character waits for its player."""
    if not world.characters[seat.character_id].is_player:
        tables_of(world).actors.set(seat.session.id, seat.character_id)


def seat_of(world: World, session_id: str) -> Seat:
    """It may be a session that `aether play` or a program began."""
    journal, session = tables_of(world).journal, Session(tables_of(world), session_id)
    note = journal.note(_key(session_id)) or {}
    if not note and journal.note(f"session/{session_id}") is None:
        raise NotFoundError(f"This world has no session {session_id[:100]!r}.")
    character_id = note.get("character_id") or session.actor_id or who_plays(world)
    if character_id not in world.characters:
        raise NotFoundError("The session's character is no longer in the world.")
    return Seat(session, character_id, note.get("invited", False), note.get("closed", False))


def open_seat_of(world: World, session_id: str) -> Seat:
    seat = seat_of(world, session_id)
    if seat.is_closed:
        raise Refused("closed", "This seat has been handed back. Nothing was changed.")
    return seat


def seat_in_play(world: World, session_id: str) -> Seat:
    """As `seat_of`, for a session that must be open, and on the branch that the world is on."""
    seat = open_seat_of(world, session_id)
    if (branch_id := seat.session.current_branch_id) != world.branch_id:
        raise Refused(
            "other_branch",
            f"The session is on the branch {branch_id!r}, and the world is on {world.branch_id!r}. "
            "Nothing was changed. Check out one of them with this session first.",
        )
    return seat


def seats_in(world: World) -> Iterator[Seat]:
    """Those that are open, oldest first."""
    return (seat for seat in _every_seat(world) if not seat.is_closed)


def is_shared(world: World) -> bool:
    closed = sum(note.get("closed", False) for note in tables_of(world).journal.notes(_key("")).values())
    return len(world.sessions) - closed > 1


def _every_seat(world: World) -> Iterator[Seat]:
    """Without the sessions that have nobody to play."""
    for session_id in world.sessions:
        with suppress(NotFoundError, AetherValidationError):
            yield seat_of(world, session_id)


def renew_salt(world: World, seat: Seat) -> str:
    """The session's token is made from its salt, so the old one stops working."""
    salt = secrets.token_hex(16)
    note = {"character_id": seat.character_id, "salt": salt, "invited": seat.is_invited}
    tables_of(world).journal.unsaved_notes[_key(seat.session.id)] = note
    return salt


def salt_of(store: Store, world_id: str, session_id: str) -> str | None:
    note: dict[str, Any] = store.note(world_id, _key(session_id)) or {}
    return note.get("salt")


def _key(session_id: str) -> str:
    return f"seat/{session_id}"
