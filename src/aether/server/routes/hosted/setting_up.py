"""Who is in a world, what they want, and what the host can play out for them."""

from typing import Literal

from fastapi import APIRouter
from pydantic import Field

from aether import Aether, AetherValidationError, World
from aether.domain.hosted import MOST_FACTS
from aether.mind.views import Goal
from aether.server.access import Hosting, WorldId
from aether.server.actions import Name, SentFact
from aether.server.idempotency import NoReply, Once
from aether.server.routes.inspection import Id
from aether.server.routes.worlds import CastMember
from aether.server.seats import seats_in
from aether.server.shapes import Body

router = APIRouter(prefix="/worlds/{world_id}")


class NewCharacter(Body):
    name: Name = Field(examples=["Ana"])
    id: Name | None = None
    """By default, one is made up."""
    role: Name = ""
    """Give "player" to anyone whom the game controls, or Aether will think for them."""
    description: str = ""
    """What anyone can see."""
    background: str = ""
    """The character's own."""
    pronouns: Name = ""
    factions: list[Name] = Field(default_factory=list, max_length=MOST_FACTS)
    aliases: list[Name] = Field(default_factory=list, max_length=MOST_FACTS)
    facts: list[SentFact] = Field(default_factory=list, max_length=MOST_FACTS)
    """What is learned by examining the character."""
    location_id: Name | None = None
    """In a world of rooms, where to start."""


class NewGoal(Body):
    description: str = Field(examples=["Get the coin"])
    want: SentFact | None = None
    """A fact to bring about, or with no value one to find out."""
    priority: int = Field(default=50, ge=0, le=100)
    kind: Name | None = None
    """By default `achieve`, or `find_out` for a fact with no value."""
    start: int | None = Field(default=None, ge=0, le=2**53)
    """The world minute before which it is not pursued."""
    deadline: int | None = Field(default=None, ge=0, le=2**53)
    """The world minute at which it fails."""
    rooms: list[Name] | None = Field(default=None, max_length=MOST_FACTS)
    """The places of a patrol, in order."""


class HostVerb(Body):
    """In its facts, `?actor` is whoever does it and `?target` its target. Any other variable is a parameter."""

    name: Name = Field(examples=["walk_to"])
    needs: list[SentFact] = Field(default_factory=list, max_length=MOST_FACTS)
    achieves: list[SentFact] = Field(default_factory=list, max_length=MOST_FACTS)
    wording: str = ""
    """How it is remembered: a template with `{actor}` and its variables."""
    importance: float = Field(default=0.4, ge=0, le=1)


@router.post("/characters", status_code=201)
def create_character(host: Hosting, world_id: WorldId, once: Once, body: NewCharacter) -> CastMember:
    """Add a character, at any time."""

    def create(_: Aether, world: World) -> CastMember:
        return CastMember.of(world, world.create_character(**dict(body)))

    return host.change(world_id, once(CastMember, create))


@router.delete("/characters/{character_id}", status_code=204)
def remove_character(host: Hosting, world_id: WorldId, character_id: Id, once: Once) -> None:
    """Take a character out of the world, with its mind. Its id cannot be used again."""

    def remove(_: Aether, world: World) -> NoReply:
        character = world.characters[character_id]
        if any(seat.character_id == character.id for seat in seats_in(world)):
            raise AetherValidationError(f"Someone is playing {character.name}. That seat must be handed back first.")
        world.remove(character.id)
        return NoReply()

    host.change(world_id, once(NoReply, remove))


@router.post("/minds/{character_id}/goals", status_code=201)
def add_goal(host: Hosting, world_id: WorldId, character_id: Id, once: Once, body: NewGoal) -> Goal:
    """Give a character something to pursue."""
    return host.change(world_id, once(Goal, lambda _, world: world.characters[character_id].add_goal(**dict(body))))


@router.post("/minds/{character_id}/goals/{goal_id}/{outcome}", status_code=204)
def end_goal(
    host: Hosting, world_id: WorldId, character_id: Id, goal_id: Id, outcome: Literal["complete", "fail"], once: Once
) -> None:
    """The next tick withdraws any intention that served it."""

    def end(_: Aether, world: World) -> NoReply:
        goals = world.characters[character_id].goals
        (goals.complete if outcome == "complete" else goals.fail)(goal_id)
        return NoReply()

    host.change(world_id, once(NoReply, end))


@router.post("/verbs", status_code=204)
def add_host_verb(host: Hosting, world_id: WorldId, once: Once, body: HostVerb) -> None:
    """Declare something that the host can play out, in place of any verb of that name."""

    def declare(_: Aether, world: World) -> NoReply:
        world.add_host_verb(**dict(body))
        return NoReply()

    host.change(world_id, once(NoReply, declare))
