"""What a module needs for its verbs and events. For its characters' behaviour, see `aether.agency`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import Any, ClassVar

from aether.core.clock import MINUTES_A_DAY
from aether.core.facts import HIDDEN, LOCATION, LOCKED, OPEN, Fact, FactField
from aether.core.patterns import ACTOR
from aether.domain.actions import Action, Refusal, WorldAction
from aether.domain.character import Character
from aether.domain.events import WorldEvent, new_event
from aether.domain.records import Effect, Ending
from aether.domain.things import Item, Location, Passage
from aether.domain.world import World
from aether.engine.action_labels import label_action
from aether.engine.attempts import Attempt
from aether.engine.faculties import NEAR
from aether.engine.registries import ModuleRegistry
from aether.engine.roles import TARGET, Role
from aether.engine.tick import Phase, Tick
from aether.engine.viewpoints import Viewpoint
from aether.journal.component import Component
from aether.language.templates import render
from aether.mind.records import MemoryCategory

__all__ = [
    "HIDDEN",
    "LOCATION",
    "LOCKED",
    "MINUTES_A_DAY",
    "OPEN",
    "TARGET",
    "Action",
    "AetherModule",
    "Attempt",
    "Character",
    "Component",
    "Effect",
    "Ending",
    "Fact",
    "FactField",
    "Item",
    "Location",
    "MemoryCategory",
    "ModuleRegistry",
    "Passage",
    "Phase",
    "Refusal",
    "Role",
    "Tick",
    "Viewpoint",
    "World",
    "WorldAction",
    "WorldEvent",
    "carried_item",
    "event",
    "is_a",
    "label_action",
    "near",
    "person_present",
    "reachable_item",
    "showing",
    "worded",
]


class AetherModule(ABC):
    name: ClassVar[str] = ""
    version: ClassVar[str] = "0.1.0"

    @abstractmethod
    def register(self, registry: ModuleRegistry) -> None:
        """Declare this module's verbs, events, wording and components."""


def event(
    world: World,
    actor: str | None,
    event_type: str,
    /,
    *,
    targets: Sequence[str] = (),
    witnesses: Sequence[str] | None = None,
    **attributes: Any,
) -> WorldEvent:
    """An event that, unless `witnesses` says otherwise, everyone in the actor's room witnesses."""
    seen_by = world.determine_witnesses(actor or "") if witnesses is None else list(witnesses)
    return new_event(actor, event_type, attributes, list(targets), seen_by)


def worded(world: World, key: str, /, **slots: object) -> str:
    """The world's template for a key, filled with these texts. It gains no capital, since it may be part of another."""
    return render(world.template(key) or key, slots, sentence=False)


def showing(subject: str, attribute: str) -> Callable[[World, WorldEvent], Iterable[Viewpoint]]:
    """Viewpoints for an event whose witnesses see the present `attribute` of the entity in the slot `subject`."""

    def viewpoints(world: World, happened: WorldEvent) -> Iterable[Viewpoint]:
        entity = happened.data.attributes[subject]
        value = world.truth(entity, attribute)
        return (Viewpoint(facts=() if value is None else (Fact(entity, attribute, value),)),)

    return viewpoints


def reachable_item(world: World, actor_id: str, item_id: str) -> Item:
    """The item, if the actor can touch it. What is hidden is refused like what is missing."""
    if world.in_reach(actor_id, item_id):
        return world.items[item_id]
    for who in world.visible_characters(actor_id):
        if who.id != actor_id and item_id in who.inventory.equipped.values() and world.can_see(actor_id, item_id):
            raise Refusal("refusal.worn", person=who.id, item=item_id)
    raise Refusal("refusal.not_here")


def carried_item(world: World, actor_id: str, item_id: str, *, free: bool = True) -> Item:
    """The item, if the actor holds it and, when it must be `free`, is not wearing it."""
    actor = world.characters[actor_id]
    if not actor.has_item(item_id):
        raise Refusal("refusal.not_carried")
    if free and item_id in actor.inventory.equipped.values():
        raise Refusal("refusal.equipped", item=item_id)
    return world.items[item_id]


def person_present(world: World, actor_id: str, character_id: str | None) -> Character:
    """Someone else whom the actor can see, and who can respond."""
    if character_id == actor_id:
        raise Refusal("refusal.oneself")
    if character_id is None or character_id not in world.characters or not world.can_see(actor_id, character_id):
        raise Refusal("refusal.nobody")
    person = world.characters[character_id]
    if not person.state.aware:
        raise Refusal("refusal.unaware", person=character_id, status=person.state.status)
    return person


def near(thing: str) -> Fact:
    """For a verb's `needs`: the actor is in that room, or within reach of that thing or person."""
    return Fact(ACTOR, NEAR, thing)


def is_a(thing: str, kind: str) -> Fact:
    """For a verb's `needs`: it is a location, character, item or passage."""
    return Fact(thing, "kind", kind)
