"""An author's moving of someone or something, and the sentence that tells of it."""

from aether import AetherValidationError, Fact, NotFoundError, World
from aether.core.facts import LOCATION
from aether.domain.tables import tables_of
from aether.language.catalogue import worded
from aether.language.templates import capitalised, sentence
from aether.limits import quoted
from aether.mind.atomic import atomic


@atomic
def move(world: World, entity_id: str, holder_id: str) -> str:
    """It is authoring, so those present look round when it is stored. A hidden thing comes into view."""
    tables = tables_of(world)
    for each in (entity_id, holder_id):
        if each not in tables.entities.rows:
            raise NotFoundError(f"There is no character, thing or room {quoted(each)}. Nothing was moved.")
    name, is_item = capitalised(world.label(entity_id)), entity_id in tables.items.rows
    if not is_item and entity_id not in tables.characters.rows:
        raise AetherValidationError(f"{name} is part of the map. Only a character or a thing can be moved.")
    if holder_id not in tables.exits.rows and (not is_item or holder_id in tables.passages.rows):
        fitting = "a room, a container or someone's hands" if is_item else "a room"
        raise AetherValidationError(f"{name} can be put only in {fitting}, and {world.label(holder_id)} is not that.")
    place = Fact(entity_id, LOCATION, holder_id)
    if tables.holder(entity_id) == holder_id:
        raise AetherValidationError(f"{sentence(world.phrase(place) + ' already')} Nothing was moved.")
    world.make_true(place)
    if is_item:
        world.items[entity_id].hidden = False
    return sentence(told(world, entity_id, holder_id))


def told(world: World, entity_id: str, holder_id: str) -> str:
    key = "authored.handed" if holder_id in tables_of(world).people else "authored.put"
    return worded(key, thing=world.label(entity_id), holder=world.label(holder_id))
