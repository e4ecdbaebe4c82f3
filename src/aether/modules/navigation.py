"""Walking from room to room."""

from collections.abc import Iterable
from typing import Any

from pydantic import BaseModel

from aether.modules.base import Action, AetherModule, Fact, ModuleRegistry, Refusal, Viewpoint, World, WorldEvent, event

WALKING = {
    "character_moved": "{actor} [enter] {new_location_id} from {previous_location_id}.",
    "character_moved.away": "{actor} [leave/leaves/left] for {new_location_id}.",
}


class MoveParams(BaseModel):
    destination_location_id: str


class Moved(BaseModel):
    character_id: str
    previous_location_id: str | None = None
    new_location_id: str


def walk(world: World, who: str, destination: str, event_type: str, **attributes: Any) -> WorldEvent:
    """Move someone one room, in the sight of both rooms."""
    state = world.characters[who].state
    start, left_behind = state.location_id, world.determine_witnesses(who)
    state.location_id = destination
    return event(
        world,
        who,
        event_type,
        witnesses=list(dict.fromkeys(left_behind + world.witnesses_in(destination))),
        character_id=who,
        previous_location_id=start,
        new_location_id=destination,
        **attributes,
    )


def seeing_a_walk(world: World, moved: WorldEvent) -> Iterable[Viewpoint]:
    """Neither room knows who is in the other, so they are two audiences."""
    who, start, end = map(
        moved.data.attributes.__getitem__, ("character_id", "previous_location_id", "new_location_id")
    )
    facts = (Fact(who, "location", end),)
    if left_behind := world.witnesses_in(start):
        yield Viewpoint(left_behind, "character_moved.away", facts=facts, room=start, also_knowing=(who,))
    yield Viewpoint(world.witnesses_in(end), "character_moved", facts=facts, room=end)


def move(world: World, action: Action) -> list[WorldEvent]:
    destination = MoveParams(**action.data.parameters).destination_location_id
    start = world.location_of(action.actor_id)
    if start is None:
        raise Refusal("refusal.nowhere")
    if destination == start:
        raise Refusal("move.already", place=start)
    if destination not in world.locations[start].connected_location_ids:
        raise Refusal("move.no_way")
    door = world.passage_between(start, destination)
    if door and door.locked:
        raise Refusal("move.locked", door=door.id, learned=[Fact(door.id, "locked", True)])
    if door and not door.is_open:
        raise Refusal("move.closed", door=door.id)
    return [walk(world, action.actor_id, destination, "character_moved")]


class NavigationModule(AetherModule):
    name = "navigation"

    def register(self, registry: ModuleRegistry) -> None:
        phrases = [
            "go|walk|run|head [to|into|through] {destination_location_id:place}",
            "enter {destination_location_id:place}",
        ]
        registry.actions.register("move", self.name, MoveParams, move, phrases=phrases)
        registry.events.register("character_moved", self.name, Moved, importance=0.15, viewpoints=seeing_a_walk)
        registry.templates.register(
            {
                **WALKING,
                "move.already": "{actor} [be] in {place} already.",
                "move.no_way": "{actor} [cannot/cannot/could not] get there from here.",
                "move.locked": "{door} [be] locked.",
                "move.closed": "{door} [be] closed.",
            }
        )
