"""From a model's name to the world and the session that a chat plays in."""

from contextlib import suppress
from typing import NamedTuple

from aether import Aether, DuplicateError, NotFoundError, World
from aether.domain.tables import tables_of
from aether.limits import quoted
from aether.play.turn import who_plays
from aether.server.access import Caller
from aether.server.chat.scenes import SCENE, SentCard
from aether.server.chat.status import scene_named_in
from aether.server.chat.transcript import Transcript
from aether.server.errors import Refused
from aether.server.hosting import Host
from aether.server.seats import Seat, open_seat, seats_in

PLAYER = "chat"
"""The `player` of the session that an author's chat requests are played in."""


class Destination(NamedTuple):
    world_id: str
    scenario: str | SentCard | None = None
    """What to make the world from, if it is not there yet."""


def models_for(host: Host, caller: Caller) -> list[str]:
    if caller.world_id:
        return [caller.world_id]
    return list(dict.fromkeys([*host.scenarios, *(each.id for each in host.store.list_worlds()), SCENE]))


def destination_of(host: Host, caller: Caller, model: str, transcript: Transcript) -> Destination:
    """The model's name is a world's id, or else `SCENARIO`, `SCENARIO:ANYTHING` or the same with `scene`."""
    if caller.session_id is not None and model != caller.world_id:
        raise Refused("forbidden", f"This token plays only the model {caller.world_id!r}.")
    if _exists(host, model):
        return Destination(model)
    if (scenario := model.partition(":")[0]) in host.scenarios:
        return Destination(model, scenario)
    if scenario != SCENE:
        offered = ", ".join(dict.fromkeys([*host.scenarios, SCENE]))
        raise NotFoundError(f"There is no model {quoted(model)}. There are: {offered}.")
    if (named := scene_named_in("\n".join(post.text for post in transcript.posts))) and _exists(host, named):
        return Destination(named)
    if (card := SentCard.of(transcript)) is None:
        return Destination(model, SCENE)
    world_id = card.world_id(model)
    return Destination(world_id, None if _exists(host, world_id) else card)


def session_for(host: Host, caller: Caller, destination: Destination) -> str:
    """The world and the session are made when they are first asked for."""
    if caller.session_id is not None:
        return caller.session_id
    world_id, scenario = destination
    if scenario is not None:
        draft = _draft(host, scenario)
        _played_in(draft, world_id)  # a name that nobody could play leaves no world behind
        with suppress(DuplicateError):
            host._store_draft(draft, world_id)

    def seated(aether: Aether, world: World) -> str:
        return (chat_seat(world) or open_seat(aether, world, _played_in(world, world_id), PLAYER)).session.id

    return host.change(world_id, seated)


def chat_seat(world: World) -> Seat | None:
    """Where the author's chat requests are played, if they have a place yet."""
    seats = list(seats_in(world))
    own = next((seat for seat in seats if seat.session.external_player_id == PLAYER), None)
    # A second session for the one player would make the world a shared one.
    return own or next(
        (seat for seat in seats if len(seats) == 1 and seat.character_id == _played_in(world, world.id)), None
    )


def _draft(host: Host, scenario: str | SentCard) -> World:
    if isinstance(scenario, SentCard):
        return host._draft(scenario.scenario(has_model=host.has_model))
    if scenario not in host.scenarios:
        raise Refused(
            "invalid",
            f"The model {SCENE!r} needs a character, and this request names none. Nothing was played. "
            "Choose a card, or put a line such as 'Name: Ilse' in the system prompt.",
        )
    return host._draft(scenario)


def _exists(host: Host, world_id: str) -> bool:
    try:
        host.store.info(world_id)
    except NotFoundError:
        return False
    return True


def _played_in(world: World, model: str) -> str:
    """In a world with no player, the name says who is played: `town:nell`."""
    scenario, _, rest = model.partition(":")
    named = rest.partition(":")[0]
    if named in world.characters and not tables_of(world).protagonists():
        return named
    return who_plays(world, f"Name someone in the model, as in '{scenario}:{next(iter(world.characters), 'ID')}'.")
