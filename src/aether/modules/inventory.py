"""Taking, dropping, giving, using and wearing things."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal, Self

from pydantic import BaseModel, Field, model_validator

from aether.modules.base import (
    Action,
    AetherModule,
    Effect,
    Fact,
    Item,
    MemoryCategory,
    ModuleRegistry,
    Refusal,
    Viewpoint,
    World,
    WorldEvent,
    carried_item,
    event,
    is_a,
    near,
    person_present,
    reachable_item,
    showing,
)
from aether.modules.handling import IN_HAND, expose, placing, take


class ItemParams(BaseModel):
    item_id: str


class UseParams(ItemParams):
    target_ids: list[str] = Field(default_factory=list, max_length=20)


class EquipParams(ItemParams):
    slot: str = Field(default="default", pattern=r"\S", max_length=100)


class UnequipParams(BaseModel):
    item_id: str | None = None
    slot: str | None = None

    @model_validator(mode="after")
    def _names_something(self) -> Self:
        if self.item_id is None and self.slot is None:
            raise ValueError("give item_id or slot")
        return self


class PickedUp(ItemParams):
    previous_location_id: str | None = None
    new_owner_id: str


class Dropped(ItemParams):
    previous_owner_id: str
    new_location_id: str | None = None


class Given(ItemParams):
    from_character_id: str
    to_character_id: str


class Used(UseParams):
    used_by_id: str
    effect: Literal["keep", "consume", "transform"]
    consumed: bool
    item_name: str = ""
    """What it was called before it was used."""
    wording: str = ""
    """The template of the effect that it had, if any."""


class Unequipped(EquipParams):
    character_id: str


class Equipped(Unequipped):
    previous_item_id: str | None = None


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


def use_item(world: World, action: Action) -> list[WorldEvent]:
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
    if item.effects:
        effect = _effect_of(world, actor, item, targets)
        for fact in effect.sets:
            world.make_true(fact.for_actor(actor))
        mode, wording = "consume" if effect.consumes else mode, effect.text
    if mode == "consume":
        item.state.consumed = True
    elif mode == "transform":
        item.name = item.transform_name or item.name
        item.description = item.transform_description or item.description
        item.use_mode = "keep"
    outcome = {"effect": mode, "consumed": mode == "consume", "item_name": name, "wording": wording}
    attributes = {"item_id": item.id, "target_ids": targets, "used_by_id": actor, **outcome}
    return [event(world, actor, "item_used", targets=targets, witnesses=watching, **attributes)]


def _effect_of(world: World, actor: str, item: Item, targets: Sequence[str]) -> Effect:
    """The first row of the item's table that suits the targets and whose needs are met."""
    suited = [each for each in item.effects if (each.target in targets if targets else each.target is None)]
    for effect in suited:
        if all(world.holds(fact.for_actor(actor)) for fact in effect.needs):
            return effect
    why = next((effect.otherwise for effect in suited if effect.otherwise), "use_item.nothing")
    raise Refusal(why, item=item.id, target=targets[0] if targets else item.id)


def seeing_use(world: World, used: WorldEvent) -> Iterable[Viewpoint]:
    attributes = used.data.attributes
    changed = attributes["effect"] == "transform"
    key = "item_used.transform" if changed else "item_used.on" if used.target_ids else "item_used"
    slots = {"item": attributes["item_name"] if changed else attributes["item_id"]}
    yield Viewpoint(wording=key, template=attributes["wording"] or None, slots=slots)


def equip_item(world: World, action: Action) -> list[WorldEvent]:
    actor, params = action.actor_id, EquipParams(**action.data.parameters)
    item, inventory = carried_item(world, actor, params.item_id, free=False), world.characters[actor].inventory
    slot, previous = params.slot, inventory.equipped.get(params.slot)
    inventory.equip(item.id, slot)
    item.hidden = False
    on = _about(world, actor, "item_equipped", item.id, character_id=actor, slot=slot, previous_item_id=previous)
    if previous is None or previous == item.id:
        return [on]
    return [_about(world, actor, "item_unequipped", previous, character_id=actor, slot=slot), on]


def seeing_it_put_on(world: World, worn: WorldEvent) -> Iterable[Viewpoint]:
    attributes = worn.data.attributes
    again = attributes["previous_item_id"] == attributes["item_id"]
    facts = [Fact(attributes["item_id"], "location", worn.actor_id)]
    yield Viewpoint(wording="item_equipped.again" if again else None, facts=facts)


def unequip_item(world: World, action: Action) -> list[WorldEvent]:
    actor, params = action.actor_id, UnequipParams(**action.data.parameters)
    inventory = world.characters[actor].inventory
    for slot, item_id in inventory.equipped.items():
        if params.slot in (None, slot) and params.item_id in (None, item_id):
            inventory.unequip(slot)
            return [_about(world, actor, "item_unequipped", item_id, character_id=actor, slot=slot)]
    raise Refusal("unequip_item.not_worn")


class InventoryModule(AetherModule):
    name = "inventory"

    def register(self, registry: ModuleRegistry) -> None:
        verb, name = registry.actions.register, self.name
        taking = ["take|get|grab {item_id:item}", "pick up {item_id:item}", "pick {item_id:item} up"]
        needs = [is_a("?item_id", "item"), near("?item_id")]
        verb("pick_up_item", name, ItemParams, pick_up_item, phrases=taking, needs=needs, achieves=[IN_HAND])
        dropping = ["drop|discard {item_id:held}", "put down {item_id:held}", "put {item_id:held} down"]
        verb("drop_item", name, ItemParams, drop_item, phrases=dropping, **placing("?room", "location"))
        giving = ["give|hand|offer {item_id:held} to {target:person}", "give|hand|offer {target:person} {item_id:held}"]
        verb("give_item", name, ItemParams, give_item, phrases=giving, **placing("?target", "character"))
        using = ["use {item_id:item} on|with {target_ids:thing}", "use|eat|drink|light {item_id:item}"]
        verb("use_item", name, UseParams, use_item, phrases=using)
        wearing = ["wear|equip|wield {item_id:held}", "put on {item_id:held}", "put {item_id:held} on"]
        verb("equip_item", name, EquipParams, equip_item, phrases=wearing)
        removing = ["remove|unequip {item_id:held}", "take off {item_id:held}", "take {item_id:held} off"]
        verb("unequip_item", name, UnequipParams, unequip_item, phrases=removing)

        where = showing("item_id", "location")
        for event_type, model, wording, importance in (
            ("item_picked_up", PickedUp, "{actor} [pick] up {item_id}.", 0.5),
            ("item_dropped", Dropped, "{actor} [put/puts/put] down {item_id}.", 0.4),
            ("item_unequipped", Unequipped, "{actor} [take/takes/took] off {item_id}.", 0.3),
        ):
            registry.events.register(event_type, name, model, wording=wording, importance=importance, viewpoints=where)
        wording = "{actor} [put/puts/put] on {item_id}."
        registry.events.register(
            "item_equipped", name, Equipped, wording=wording, importance=0.3, viewpoints=seeing_it_put_on
        )
        registry.events.register(
            "item_given",
            name,
            Given,
            wording="{actor} [give/gives/gave] {item_id} to {target}.",
            importance=0.6,
            category=MemoryCategory.SOCIAL,
            viewpoints=where,
        )
        registry.events.register(
            "item_used", name, Used, wording="{actor} [use] {item}.", importance=0.5, viewpoints=seeing_use
        )
        registry.templates.register(
            {
                "item_used.on": "{actor} [use] {item} on {target}.",
                "item_used.transform": "{actor} [use] {item}, leaving {item_id}.",
                "give_item.to_nobody": "{actor} [need] someone to give {item} to.",
                "use_item.nothing": "Nothing [come/comes/came] of using {item} that way.",
                "item_equipped.again": "{actor} [adjust] {item_id}.",
                "unequip_item.not_worn": "{actor} [be] not wearing that.",
            }
        )
