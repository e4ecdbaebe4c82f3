"""The verbs of hiding and listening."""

from typing import Self

from pydantic import model_validator

from aether.core.deferred import DeferredModel
from aether.modules.base import (
    HIDDEN,
    Action,
    Attempt,
    Fact,
    ModuleRegistry,
    Refusal,
    Role,
    World,
    WorldEvent,
    carried_item,
    event,
    is_a,
)
from aether.modules.shared.handling import IN_HAND, stands_open, stow
from aether.modules.shared.walking import names_another_room


class HideParams(DeferredModel):
    item_id: str | None = None
    """What to hide. By default, oneself."""
    container_id: str | None = None

    @model_validator(mode="after")
    def _only_things_fit(self) -> Self:
        if self.container_id is not None and self.item_id is None:
            raise ValueError("give the item_id of what goes in the container")
        return self


class EavesdropParams(DeferredModel):
    location_id: str | None = None
    passage_id: str | None = None

    @model_validator(mode="after")
    def _names_one_way(self) -> Self:
        if self.location_id is not None and self.passage_id is not None:
            raise ValueError("give location_id or passage_id, not both")
        return self


def hide(world: World, action: Action) -> list[WorldEvent]:
    actor, params = world.characters[action.actor_id], HideParams(**action.data.parameters)
    room, watching = actor.state.location_id, world.determine_witnesses(actor.id)
    if room is None:
        raise Refusal("refusal.nowhere")
    if params.item_id is None:
        actor.state.hide(known_to=[who for who in watching if who != actor.id])
        return [event(world, actor.id, "character_hid", character_id=actor.id)]
    item = carried_item(world, actor.id, params.item_id)
    if params.container_id is None:
        item.move_to(room)
    else:
        stow(world, actor.id, item, params.container_id)
    item.hide(known_to=watching)
    return [event(world, actor.id, "item_hidden", actor_id=actor.id, item_id=item.id, holder_id=item.holder_id)]


def eavesdrop(world: World, action: Action) -> list[WorldEvent]:
    actor, params = world.characters[action.actor_id], EavesdropParams(**action.data.parameters)
    room = actor.state.location_id
    if room is None:
        raise Refusal("refusal.nowhere")
    doors = {door.id: door.other_side(room) for door in world.passages_at(room)}
    nearby = list(dict.fromkeys([*world.locations[room].connected_location_ids, *doors.values()]))
    beyond = params.location_id
    if params.passage_id is not None:
        beyond = doors.get(params.passage_id)
    elif beyond is None:
        if len(nearby) != 1:
            raise Refusal("eavesdrop.where")
        beyond = nearby[0]
    if beyond not in nearby:
        raise Refusal("eavesdrop.too_far")
    actor.state.listening_to = beyond
    seen_by = [actor.id] if actor.state.hidden else None
    return [event(world, actor.id, "eavesdropping", witnesses=seen_by, character_id=actor.id, location_id=beyond)]


def _names_no_shut_container(attempt: Attempt) -> bool:
    return attempt.named("container") is None or stands_open(attempt)


def _names_a_room(attempt: Attempt) -> bool:
    """Listening at a door is the same as listening to the room behind it."""
    return attempt.named("place") is not None


def declare(registry: ModuleRegistry, module: str) -> None:
    stowed = {"item": "item_id", "container": "container_id"}
    registry.actions.register(
        "hide",
        module,
        HideParams,
        hide,
        phrases=[
            "hide",
            "hide|conceal {item_id:held}",
            "hide|conceal {item_id:held} in|inside {container_id:container}",
        ],
        habits=["hide|duck|crouch behind|under|in|inside|among {_:anything}"],
        roles={Role.CONCEAL: stowed, Role.PART_WITH: stowed},
        worth_trying=_names_no_shut_container,
        needs=[is_a("?item_id", "item"), IN_HAND],
        achieves=[Fact("?item_id", HIDDEN, True)],
    )
    registry.actions.register(
        "eavesdrop",
        module,
        EavesdropParams,
        eavesdrop,
        phrases=[
            "eavesdrop|listen",
            "eavesdrop|listen at|on|to {passage_id:door}",
            "eavesdrop|listen at|on|to {location_id:place}",
        ],
        roles={Role.LISTEN_IN: {"place": "location_id", "door": "passage_id"}},
        worth_trying=names_another_room,
        worth_offering=_names_a_room,
        covert=True,
    )
