"""Routes for who plays whom: taking a seat, inviting a guest to one, and handing it back."""

from fastapi import APIRouter
from pydantic import Field

from aether import Aether, World
from aether.server.access import Author, Gate, Hosting, Paging, Seated, SessionId, Tokens, WorldId
from aether.server.hosting import Host
from aether.server.idempotency import Once
from aether.server.routes.worlds import SessionInfo
from aether.server.seats import Seat, close_seat, salt_of, seat_of, seats_in, take_seat
from aether.server.shapes import Body, Page

router = APIRouter(prefix="/worlds/{world_id}", tags=["seats"])


class NewSeat(Body):
    character_id: str = Field(max_length=200)
    player: str | None = Field(default=None, max_length=200)
    """Your own name for whoever plays. A guest's is shown to the other players."""
    invited: bool = False
    """Whether it is for a guest. The page never puts the author in such a seat."""


class SeatInfo(SessionInfo):
    invited: bool
    token: str | None = None
    """The player's token, if one has been issued."""

    @classmethod
    def of(cls, world: World, seat: Seat) -> "SeatInfo":
        return cls(**dict(SessionInfo.of(world, seat)), invited=seat.is_invited)

    def with_token(self, host: Host, tokens: Gate) -> "SeatInfo":
        salt = salt_of(host.store, self.world_id, self.id)
        return self.model_copy(update={"token": salt and tokens.token(self.world_id, self.id, salt)})


@router.get("/seats")
def list_seats(host: Hosting, tokens: Tokens, world_id: WorldId, _: Author, window: Paging) -> Page[SeatInfo]:
    """The sessions that are open, oldest first."""
    seats = host.read(world_id, lambda _, world: [SeatInfo.of(world, seat) for seat in seats_in(world)])
    return Page[SeatInfo].of(seats, window, lambda seat: seat.with_token(host, tokens))


@router.post("/seats", status_code=201)
def create_seat(host: Hosting, tokens: Tokens, world_id: WorldId, _: Author, once: Once, body: NewSeat) -> SeatInfo:
    """Open a session for a character that nobody is playing. The same `player` gets their closed session back."""

    def take(aether: Aether, world: World) -> SeatInfo:
        return SeatInfo.of(world, take_seat(aether, world, body.character_id, body.player, invited=body.invited))

    return host.change(world_id, once(SeatInfo, take)).with_token(host, tokens)


@router.delete("/sessions/{session_id}", status_code=204)
def close_session(host: Hosting, world_id: WorldId, session_id: SessionId, _: Seated) -> None:
    """Hand a seat back. Its token stops working, and the character acts by itself again. Its story is kept."""
    host.change(world_id, lambda aether, world: close_seat(aether, world, seat_of(world, session_id)))
