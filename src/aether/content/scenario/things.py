"""Makes one room, person, item or door of a scenario, in a new world or in a game under way."""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

from aether.content.scenario import models
from aether.content.scenario.arguments import all_but, facts, only
from aether.domain.guises import Disguise
from aether.domain.records import Effect, Work
from aether.domain.tables import tables_of
from aether.domain.world import World
from aether.errors import AetherValidationError
from aether.limits import quoted

TALLEST_STACK = 20

_ITEM_FIELDS = {"hidden", "portable", "tags", "is_container", "container_open", "locked"}
_ITEM_FIELDS |= {"use_mode", "transform_name", "transform_description"}


def create_location(world: World, room: models.Location) -> None:
    world.create_location(**_described(room))
    _furnish(world, room)


def create_character(world: World, person: models.Character) -> None:
    own = only(person, {"role", "background", "pronouns", "factions", "capacity"})
    character = world.create_character(**_described(person), **own, location_id=person.location)
    _furnish(world, person)
    state, character.money = character.state, person.money
    state.status, state.emotion, state.hidden = person.status, person.emotion, person.hidden
    character.age = person.age
    character.work = Work(**all_but(person.work, "meta")) if person.work else None
    character.configure(**person.settings)
    for key, line in person.lines.items():
        character.set_line(key, line)
    if person.intro:  # kept with its lines, though it is plain text and no template
        tables_of(world).templates.set(f"line.intro@{character.id}", person.intro)
    if person.capabilities:
        character.capabilities.capabilities = person.capabilities
    if person.personality:
        for field, value in only(person.personality, person.personality.model_fields_set - {"meta"}).items():
            setattr(character.personality, field, value)


def create_item(world: World, item: models.Item) -> None:
    """It is nowhere as yet, since what holds it may be still to come."""
    world.create_item(**_described(item), **only(item, _ITEM_FIELDS), effects=[_effect(each) for each in item.effects])
    _furnish(world, item)


def create_passage(world: World, door: models.Passage) -> None:
    world.create_passage(
        door.from_location,
        door.to_location,
        locked=door.locked,
        is_open=door.open,
        key_item_id=door.key,
        bidirectional=not door.one_way,
        direction=door.direction,
        **_described(door),
    )
    _furnish(world, door)


def place_item(world: World, item: models.Item) -> None:
    """One that is `on` another is left nowhere."""
    world.items[item.id].move_to(item.inside or item.owner or item.location)
    if item.owner and item.equipped:
        inventory = world.characters[item.owner].inventory
        if inventory.equipped.get(item.equipped, item.id) != item.id:
            raise AetherValidationError(f"Another item is already in the slot {quoted(item.equipped)}.")
        inventory.equip(item.id, item.equipped)


def disguise(world: World, given: models.Disguise) -> Disguise:
    person, faction = (given.passes_as, None) if given.passes_as in world.characters else (None, given.passes_as)
    return Disguise(given.looks, person, faction, given.description, given.id)


def beneath(item: str, resting: Mapping[str, models.Item]) -> list[str]:
    """What it is on, what that is on, and so on, to one more than a stack may have."""

    def downwards(item: str) -> Iterator[str]:
        while item in resting:
            yield (item := resting[item].on or "")

    return list(islice(downwards(item), TALLEST_STACK + 1))


def _furnish(world: World, thing: models.Thing) -> None:
    entity = world.entity(thing.id)
    if thing.facts:
        entity.facts = facts(thing.facts)
    for name, value in thing.properties.items():
        entity.set_property(name, value)


def _described(thing: models.Thing) -> dict[str, Any]:
    return only(thing, {"id", "name", "description", "article", "aliases", "meta"})


def _effect(effect: models.Effect) -> Effect:
    sets, needs = tuple(facts(effect.sets)), tuple(facts(effect.needs))
    return Effect(effect.target, sets, needs, effect.text, effect.otherwise, effect.consumes)
