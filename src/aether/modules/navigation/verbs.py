"""The verbs of walking."""

from aether.core.deferred import DeferredModel
from aether.modules.base import (
    LOCKED,
    OPEN,
    Action,
    Attempt,
    Fact,
    ModuleRegistry,
    Refusal,
    Role,
    World,
    WorldEvent,
)
from aether.modules.shared.walking import names_another_room, walk

_DIRECTIONS = "up|down|back|over|out|north|south|east|west"


class MoveParams(DeferredModel):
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
        raise Refusal("move.locked", door=door.id, learned=[Fact(door.id, LOCKED, True)])
    if door and not door.is_open:
        raise Refusal("move.closed", door=door.id)
    return [walk(world, action.actor_id, destination, "character_moved")]


def _way_is_clear(attempt: Attempt) -> bool:
    door = attempt.door_to(attempt.named("place"))
    return door is None or bool(attempt.sees(door, OPEN))


def declare(registry: ModuleRegistry, module: str) -> None:
    registry.actions.register(
        "move",
        module,
        MoveParams,
        move,
        phrases=[
            "go|walk|run|head [to|into|through] {destination_location_id:place}",
            "enter {destination_location_id:place}",
        ],
        habits=[
            "{destination_location_id:place}",
            "climb|return [to] {destination_location_id:place}",
            f"go|walk|run|head|climb {_DIRECTIONS} to|into {{destination_location_id:place}}",
            "go|walk|run|head|come back|on {destination_location_id:place}",
            "go|walk|run|head|come back|on up|down|out|in to|into {destination_location_id:place}",
            "go|walk|run|head|climb upstairs|downstairs|inside|outside|in to|into {destination_location_id:place}",
            "move|travel|proceed|hurry|step|sneak|exit|leave|back [to|into|for] {destination_location_id:place}",
            "find|follow|visit|see|seek {destination_location_id:whereabouts}",
            "visit|see|explore|descend|ascend|board [to|into] {destination_location_id:place}",
            "go|walk|head|return [back] to {destination_location_id:whereabouts}",
        ],
        roles={Role.TRAVEL: {"place": "destination_location_id"}},
        worth_trying=names_another_room,
        worth_offering=_way_is_clear,
    )
