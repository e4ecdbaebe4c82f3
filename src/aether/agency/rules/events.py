"""The events that triggers cause, and how they are perceived."""

from collections.abc import Iterable

from aether.core.deferred import DeferredModel
from aether.core.facts import LOCATION, Fact, FactField, Value
from aether.domain.events import WorldEvent
from aether.domain.world import World
from aether.engine.registries import ModuleRegistry
from aether.engine.viewpoints import Viewpoint
from aether.language.en.decisions import RULES

MODULE = "rules"


class Fired(DeferredModel):
    trigger: str


class Told(DeferredModel):
    wording: str
    slots: dict[str, Value]
    facts: list[FactField]


class Received(DeferredModel):
    item_id: str


class WayBarred(DeferredModel):
    place_id: str
    rule: str


def hearing_the_story(world: World, event: WorldEvent) -> Iterable[Viewpoint]:
    """Each hears it alone: those in different rooms cannot know that the others did."""
    told, rooms = Told(**event.data.attributes), dict[str | None, list[str]]()
    for who in event.witnessed_by:
        rooms.setdefault(world.location_of(who), []).append(who)
    for room, hearers in rooms.items() or [(None, list[str]())]:
        yield Viewpoint(hearers, template=told.wording, slots=told.slots, facts=told.facts, room=room)


def seeing_it_received(world: World, event: WorldEvent) -> Iterable[Viewpoint]:
    (receiver,) = event.target_ids
    yield Viewpoint(
        facts=[Fact(event.data.attributes["item_id"], LOCATION, receiver)], room=world.location_of(receiver)
    )


def declare(registry: ModuleRegistry) -> None:
    registry.templates.register(RULES)
    registry.events.register("trigger_fired", MODULE, Fired)
    registry.events.register("story_told", MODULE, Told, importance=0.6, viewpoints=hearing_the_story)
    registry.events.register("item_received", MODULE, Received, importance=0.5, viewpoints=seeing_it_received)
    registry.events.register("way_barred", MODULE, WayBarred, importance=0.35)
