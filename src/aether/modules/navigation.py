"""Walking from room to room."""

from pydantic import BaseModel

from aether.modules.base import Action, AetherModule, Fact, ModuleRegistry, Refusal, World, WorldEvent
from aether.modules.walking import WALKING, Moved, seeing_a_walk, walk


class MoveParams(BaseModel):
    destination_location_id: str


def move(world: World, action: Action) -> list[WorldEvent]:
    destination = MoveParams(**action.data.parameters).destination_location_id
    start = world.location_of(action.actor_id)
    if start is None:
        raise Refusal("refusal.nowhere")
    if destination == start:
        raise Refusal("move.already", place=start)
    if not world.leads_to(start, destination):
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
