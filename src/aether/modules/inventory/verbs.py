"""The verbs of carrying things."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any, Self

from pydantic import Field, model_validator

from aether.core.deferred import DeferredModel
from aether.modules.base import (
    TARGET,
    Action,
    Attempt,
    Effect,
    Fact,
    Item,
    ModuleRegistry,
    Refusal,
    Role,
    World,
    WorldEvent,
    carried_item,
    event,
    is_a,
    near,
    person_present,
    reachable_item,
)
from aether.modules.shared import blows
from aether.modules.shared.handling import IN_HAND, could_be_taken, expose, placing, take


class ItemParams(DeferredModel):
    item_id: str


class UseParams(ItemParams):
    target_ids: list[str] = Field(default_factory=list, max_length=20)


class EquipParams(ItemParams):
    slot: str = Field(default="default", pattern=r"\S", max_length=100)


class UnequipParams(DeferredModel):
    item_id: str | None = None
    slot: str | None = None

    @model_validator(mode="after")
    def _names_something(self) -> Self:
        if self.item_id is None and self.slot is None:
            raise ValueError("give item_id or slot")
        return self


def _about(world: World, actor: str, event_type: str, item_id: str, **attributes: Any) -> WorldEvent:
    return event(world, actor, event_type, targets=[item_id], item_id=item_id, **attributes)


def pick_up_item(world: World, action: Action) -> list[WorldEvent]:
    actor = action.actor_id
    item = reachable_item(world, actor, ItemParams(**action.data.parameters).item_id)
    room = world.location_of(item.id)
    take(world, actor, item)
    return [_about(world, actor, "item_picked_up", item.id, previous_location_id=room, new_owner_id=actor)]


def drop_item(world: World, action: Action) -> list[WorldEvent]:
    actor, room = action.actor_id, world.location_of(action.actor_id)
    item = carried_item(world, actor, ItemParams(**action.data.parameters).item_id)
    if room is None:
        raise Refusal("refusal.nowhere")
    item.move_to(room)
    item.hidden = False
    return [_about(world, actor, "item_dropped", item.id, previous_owner_id=actor, new_location_id=room)]


def give_item(world: World, action: Action) -> list[WorldEvent]:
    actor = action.actor_id
    item = carried_item(world, actor, ItemParams(**action.data.parameters).item_id)
    if action.target_id is None:
        raise Refusal("give_item.to_nobody", item=item.id)
    recipient = person_present(world, actor, action.target_id)
    take(world, recipient.id, item)
    attributes = {"item_id": item.id, "from_character_id": actor, "to_character_id": recipient.id}
    return [event(world, actor, "item_given", targets=[recipient.id], witnesses=None, **attributes)]


def use_item(world: World, action: Action) -> Iterable[WorldEvent]:
    actor, params = action.actor_id, UseParams(**action.data.parameters)
    fixed = world.in_reach(actor, params.item_id) and not world.items[params.item_id].portable
    item = world.items[params.item_id] if fixed else carried_item(world, actor, params.item_id)
    named = params.target_ids or (action.target_id, *action.target_ids)
    targets = [each for each in dict.fromkeys(named) if each is not None and each != item.id]
    if not all(world.can_see(actor, target) for target in targets):
        raise Refusal("refusal.not_here")
    for target in targets:
        expose(world, actor, target)
    expose(world, actor, item.id)
    # Taken first, because the effect may carry the actor off or send someone to sleep.
    name, mode, wording, watching = item.label, item.use_mode, "", world.determine_witnesses(actor)
    turns: list[Fact] = []
    if item.effects:
        effect = _effect_of(world, actor, item, targets)
        outcomes = [fact.for_actor(actor) for fact in effect.sets]
        turns = blows.turns_of_fortune(world, actor, outcomes)
        for fact in outcomes:
            if fact not in turns:
                world.make_true(fact)
        mode, wording = "consume" if effect.consumes else mode, effect.text
    if mode == "consume":
        item.state.consumed = True
    elif mode == "transform":
        item.name = item.transform_name or item.name
        item.description = item.transform_description or item.description
        item.use_mode = "keep"
    outcome = {"effect": mode, "consumed": mode == "consume", "item_name": name, "wording": wording}
    attributes = {"item_id": item.id, "target_ids": targets, "used_by_id": actor, **outcome}
    used = event(world, actor, "item_used", targets=targets, witnesses=watching, **attributes)
    return chain([used], blows.bring_about(world, actor, turns, item.id)) if turns else [used]


def _effect_of(world: World, actor: str, item: Item, targets: Sequence[str]) -> Effect:
    """The first row of the item's table that suits the targets and whose needs are met."""
    suited = [each for each in item.effects if (each.target in targets if targets else each.target is None)]
    for effect in suited:
        if all(world.holds(fact.for_actor(actor)) for fact in effect.needs):
            return effect
    plain = "use_item.nothing" if targets or suited else "use_item.on_what"
    why = next((effect.otherwise for effect in suited if effect.otherwise), plain)
    raise Refusal(why, item=item.id, target=targets[0] if targets else item.id)


def equip_item(world: World, action: Action) -> list[WorldEvent]:
    actor, params = action.actor_id, EquipParams(**action.data.parameters)
    item, inventory = carried_item(world, actor, params.item_id, free=False), world.characters[actor].inventory
    slot = (
        _slot_for_a_disguise(world, actor) if item.disguise and "slot" not in params.model_fields_set else params.slot
    )
    previous = inventory.equipped.get(slot)
    inventory.equip(item.id, slot)
    item.hidden = False
    on = _about(world, actor, "item_equipped", item.id, character_id=actor, slot=slot, previous_item_id=previous)
    if previous is None or previous == item.id:
        return [on]
    return [_about(world, actor, "item_unequipped", previous, character_id=actor, slot=slot), on]


def _slot_for_a_disguise(world: World, actor: str) -> str:
    """One takes the place of another, and not of a coat."""
    worn = world.characters[actor].inventory.equipped
    return next((slot for slot, item in worn.items() if world.items[item].disguise), "disguise")


def unequip_item(world: World, action: Action) -> list[WorldEvent]:
    actor, params = action.actor_id, UnequipParams(**action.data.parameters)
    inventory = world.characters[actor].inventory
    for slot, item_id in inventory.equipped.items():
        if params.slot in (None, slot) and params.item_id in (None, item_id):
            inventory.unequip(slot)
            return [_about(world, actor, "item_unequipped", item_id, character_id=actor, slot=slot)]
    raise Refusal("unequip_item.not_worn")


def _is_worn(attempt: Attempt) -> bool:
    return attempt.wears(attempt.named("item", "held"))


def _is_not_worn(attempt: Attempt) -> bool:
    return not _is_worn(attempt)


def _is_ready_for_use(attempt: Attempt) -> bool:
    """It is in hand, or else it is a fixture that is used by itself."""
    item = attempt.named("item")
    if item is None or attempt.holds(item):
        return True
    return not (attempt.sees(item, "portable") or attempt.sees(item, "container") or attempt.named("thing"))


def declare(registry: ModuleRegistry, module: str) -> None:
    registry.actions.register(
        "pick_up_item",
        module,
        ItemParams,
        pick_up_item,
        phrases=["take|get|grab {item_id:item}", "pick up {item_id:item}", "pick {item_id:item} up"],
        habits=[
            "take|get|grab {item_id:item} from|off {_:person}",
            "take|get|grab|remove {item_id:item} from|off|on [of] {_:anything}",
            "take|get|grab {item_id:item} from|off {_:text}",
            "pick up {item_id:item} from|off|on {_:anything}",
            "put|slip {item_id:item} in|into [my] pocket",
            "steal|pocket|snatch|carry|hold|fetch|collect {item_id:item}",
        ],
        roles={Role.TAKE: {"item": "item_id"}},
        worth_trying=could_be_taken,
        needs=[is_a("?item_id", "item"), near("?item_id")],
        achieves=[IN_HAND],
    )
    registry.actions.register(
        "drop_item",
        module,
        ItemParams,
        drop_item,
        phrases=["drop|discard {item_id:held}", "put down {item_id:held}", "put {item_id:held} down"],
        habits=["leave|release {item_id:held} [here|behind]", "set|lay down {item_id:held}", "put {item_id:held} back"],
        roles={Role.PUT_DOWN: {"item": "item_id"}, Role.PART_WITH: {"item": "item_id"}},
        worth_trying=_is_not_worn,
        **placing("?room", "location"),
    )
    registry.actions.register(
        "give_item",
        module,
        ItemParams,
        give_item,
        phrases=["give|hand|offer {item_id:held} to {target:person}", "give|hand|offer {target:person} {item_id:held}"],
        roles={Role.HAND_OVER: {"item": "item_id", "person": TARGET}, Role.PART_WITH: {"item": "item_id"}},
        worth_trying=_is_not_worn,
        **placing("?target", "character"),
    )
    registry.actions.register(
        "use_item",
        module,
        UseParams,
        use_item,
        phrases=["use {item_id:item} on|with {target_ids:thing}", "use|eat|drink|light {item_id:item}"],
        habits=[
            "examine|x|inspect|study|look|l [at] {target_ids:thing} with|through|using|under {item_id:item}",
            "use {item_id:item} to examine|inspect|study|check|look [at] {target_ids:thing}",
            "turn|switch on {item_id:item}",
            "turn|switch {item_id:item} on",
            "activate|operate {item_id:item}",
        ],
        roles={Role.USE: {"item": "item_id", "targets": "target_ids"}},
        worth_offering=_is_ready_for_use,
    )
    registry.actions.register(
        "equip_item",
        module,
        EquipParams,
        equip_item,
        phrases=["wear|equip|wield {item_id:held}", "put on {item_id:held}", "put {item_id:held} on"],
        habits=[
            "don {item_id:held}",
            "try on {item_id:held}",
            "try {item_id:held} on",
            "change|slip into {item_id:held}",
            "dress [up] in|as {item_id:held}",
            "disguise myself with|in {item_id:held}",
        ],
        roles={Role.PUT_ON: {"item": "item_id"}},
        worth_trying=_is_not_worn,
    )
    registry.actions.register(
        "unequip_item",
        module,
        UnequipParams,
        unequip_item,
        phrases=["remove|unequip {item_id:held}", "take off {item_id:held}", "take {item_id:held} off"],
        roles={Role.TAKE_OFF: {"item": "item_id"}},
        worth_trying=_is_worn,
    )
