"""Routes that see inside a world: its map, its minds and its rumours. A player gets what its character holds."""

from collections.abc import Callable
from typing import Annotated, TypeVar

from fastapi import APIRouter, Depends, Path, Query

from aether import Aether, BeliefStatus, Character, Source, World
from aether.insight.maps import Figure, Picture, Room, Truth
from aether.insight.minds import BeliefLine, Claimed, Mind, MindReader, Why, WhyDone
from aether.insight.pending import Sieve, waiting
from aether.insight.rumours import Grapevine, Rumour, RumourPath
from aether.mind.decisions import Decision
from aether.mind.views import MemoryRecord
from aether.server.access import Anyone, Hosting, Paging, WorldId, author
from aether.server.errors import Refused
from aether.server.seats import seat_in_play
from aether.server.shapes import Page, Shape
from aether.server.views import Clock

router = APIRouter(prefix="/worlds/{world_id}", tags=["inside"])

T = TypeVar("T")
Id = Annotated[str, Path(max_length=200)]
Words = Annotated[str, Query(max_length=200, description="Only what has these words.")]
MOST_RECALLED = 200


class Map(Shape):
    clock: Clock
    rooms: list[Room]
    elsewhere: list[Figure]
    """What is believed to be with someone whose whereabouts are not known."""


class _Looker:
    """Who is looking, and at what time."""

    def __init__(
        self,
        host: Hosting,
        world_id: WorldId,
        caller: Anyone,
        branch: Annotated[str | None, Query(max_length=200, description="For the author: another branch.")] = None,
        minute: Annotated[int | None, Query(description="For the author: an earlier world minute.")] = None,
    ) -> None:
        self._host, self._world_id, self._caller, self._when = host, world_id, caller, (branch, minute)
        self.is_author = caller.is_author
        if not caller.is_author and (caller.world_id != world_id or self._when != (None, None)):
            raise Refused("forbidden", "A player's token sees its own world only, as it now stands.")

    def at_world(self, work: Callable[[World, str | None], T]) -> T:
        """The work is given a player's character, or None for the author."""

        def look(_: Aether, world: World) -> T:
            session_id = self._caller.session_id
            return work(world, session_id and seat_in_play(world, session_id).character_id)

        return self.read(look)

    def read(self, work: Callable[[Aether, World], T]) -> T:
        if self._when == (None, None):
            return self._host.read(self._world_id, work)
        return self._host.read_past(self._world_id, *self._when, work)

    def at_mind(self, character_id: str, work: Callable[[MindReader, Character], T]) -> T:
        def look(world: World, own: str | None) -> T:
            who = _permitted(world, own, character_id)
            return work(MindReader(world, who, author=self.is_author), who)

        return self.at_world(look)


Looker = Annotated[_Looker, Depends()]


def _permitted(world: World, own: str | None, character_id: str) -> Character:
    if own not in (None, character_id):  # before the look-up, which would tell who exists
        raise Refused("forbidden", "A player's token sees into its own character only.")
    return world.characters[character_id]


@router.get("/map")
def get_map(
    looker: Looker,
    viewer: Annotated[str | None, Query(max_length=200, description="The character whose picture it is.")] = None,
) -> Map:
    """Who and what is where: in truth, or as one character believes. The author is told where that is wrong."""

    def draw(world: World, own: str | None) -> Map:
        seer = viewer or own
        picture = Picture(world, _permitted(world, own, seer), author=looker.is_author) if seer else Truth(world)
        rooms, elsewhere = picture.drawn()
        return Map(clock=Clock.of(world.clock.minute), rooms=rooms, elsewhere=elsewhere)

    return looker.at_world(draw)


@router.get("/minds/{character_id}")
def get_mind(looker: Looker, character_id: Id) -> Mind:
    """Feelings, energy, goals, the plan, the last decision, ties and secrets."""
    return looker.at_mind(character_id, lambda reader, _: reader.overview())


@router.get("/minds/{character_id}/beliefs")
def list_beliefs(
    looker: Looker,
    character_id: Id,
    window: Paging,
    status: BeliefStatus | None = None,
    words: Words = "",
    wrong: Annotated[bool | None, Query(description="For the author: only the false ones, or only the rest.")] = None,
) -> Page[BeliefLine]:
    """What was told or worked out comes first, and then the newest."""
    return looker.at_mind(
        character_id, lambda reader, _: Page[BeliefLine].of(reader.beliefs(status, words, wrong), window, reader.line)
    )


@router.get("/minds/{character_id}/beliefs/{belief_id}")
def explain_belief(looker: Looker, character_id: Id, belief_id: Id, whole: bool = False) -> Why:
    """A belief's evidence: the first and the latest, or with `whole` all of it."""
    return looker.at_mind(character_id, lambda reader, _: reader.why(belief_id, whole=whole))


@router.get("/minds/{character_id}/memories")
def list_memories(looker: Looker, character_id: Id, window: Paging, words: Words = "") -> Page[MemoryRecord]:
    """The newest first; or with `words`, what the character would recall of them, the best first."""

    def remembered(_: MindReader, who: Character) -> Page[MemoryRecord]:
        found = who.recall(words, limit=MOST_RECALLED) if words.strip() else who.memory.episodic[::-1]
        return Page[MemoryRecord].of(found, window)

    return looker.at_mind(character_id, remembered)


@router.get("/minds/{character_id}/forgotten", dependencies=[Depends(author)])
def list_forgotten(looker: Looker, character_id: Id, window: Paging) -> Page[MemoryRecord]:
    """The newest first."""
    return looker.at_mind(character_id, lambda _, who: Page[MemoryRecord].of(who.memory.forgotten()[::-1], window))


@router.get("/minds/{character_id}/pending", dependencies=[Depends(author)])
def list_pending(
    looker: Looker,
    character_id: Id,
    window: Paging,
    words: Words = "",
    source: Source | None = None,
    teller: Annotated[str | None, Query(max_length=200, description="The id of whoever told it.")] = None,
    attribute: Annotated[str | None, Query(max_length=200)] = None,
    talk: Annotated[bool, Query(description="Also greetings and other speech that claims nothing.")] = False,
) -> Page[Claimed]:
    """What waits to be approved or rejected, the oldest first."""
    sieve = Sieve(words=words, source=source, teller=teller, attribute=attribute, talk=talk)
    return looker.at_mind(
        character_id, lambda reader, who: Page[Claimed].of(waiting(who, sieve), window, reader.pending)
    )


@router.get("/minds/{character_id}/decisions")
def list_decisions(looker: Looker, character_id: Id, window: Paging) -> Page[Decision]:
    """The newest first."""
    return looker.at_mind(character_id, lambda _, who: Page[Decision].of(who.decisions(None)[::-1], window))


@router.get("/minds/{character_id}/decisions/{decision_id}")
def explain_decision(looker: Looker, character_id: Id, decision_id: Id) -> WhyDone:
    """What a decision noticed, weighed, rested on and led to."""
    return looker.at_mind(character_id, lambda reader, _: reader.why_done(decision_id))


@router.get("/rumours")
def list_rumours(looker: Looker, window: Paging) -> Page[Rumour]:
    """Claims that have been passed on, the furthest-travelled first."""

    def gather(world: World, own: str | None) -> Page[Rumour]:
        grapevine = Grapevine(world, own)
        return Page[Rumour].of(grapevine.ids(), window, grapevine.rumour)

    return looker.at_world(gather)


@router.get("/rumours/{rumour_id}")
def trace_rumour(looker: Looker, rumour_id: Id) -> RumourPath:
    """Its way from teller to teller."""
    return looker.at_world(lambda world, own: Grapevine(world, own).path(rumour_id))
