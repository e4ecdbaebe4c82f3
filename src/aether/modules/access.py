"""Opening, closing, locking and unlocking doors, and the locks of containers."""

from collections.abc import Iterable
from functools import partial
from typing import Self

from pydantic import BaseModel, model_validator

from aether.modules.base import (
    Action,
    AetherModule,
    Fact,
    Item,
    ModuleRegistry,
    Passage,
    Refusal,
    Viewpoint,
    World,
    WorldEvent,
    event,
    is_a,
    near,
    reachable_item,
    showing,
)
from aether.modules.handling import SHUTTING, expose, swinging


class DoorParams(BaseModel):
    passage_id: str


class LockParams(BaseModel):
    passage_id: str | None = None
    container_id: str | None = None
    key_item_id: str | None = None
    """The key to try. By default, whichever carried key fits."""

    @model_validator(mode="after")
    def _names_one_lock(self) -> Self:
        if (self.passage_id is None) == (self.container_id is None):
            raise ValueError("give exactly one of passage_id and container_id")
        return self


class DoorChanged(DoorParams):
    actor_id: str
    from_location_id: str
    to_location_id: str
    locked: bool
    is_open: bool


class LockChanged(BaseModel):
    container_id: str
    actor_id: str
    locked: bool


def _door(world: World, actor: str, passage_id: str | None) -> Passage:
    if passage_id is None or passage_id not in world.passages or not world.can_see(actor, passage_id):
        raise Refusal("refusal.not_here")
    return world.passages[passage_id]


def _to_hand(world: World, actor: str, key: str) -> bool:
    """Held, or in an open bag that is."""
    return world.in_reach(actor, key) and actor in world.holders_of(key)


def _door_event(world: World, actor: str, event_type: str, door: Passage) -> list[WorldEvent]:
    state = door.model_dump(include={"from_location_id", "to_location_id", "locked", "is_open"})
    return [event(world, actor, event_type, passage_id=door.id, actor_id=actor, **state)]


def swing(world: World, action: Action, *, opening: bool) -> list[WorldEvent]:
    door = _door(world, action.actor_id, DoorParams(**action.data.parameters).passage_id)
    if opening and door.locked:
        raise Refusal("open.locked", thing=door.id, learned=[Fact(door.id, "locked", True)])
    if door.is_open == opening:
        raise Refusal("open.already" if opening else "close.already", thing=door.id)
    door.is_open = opening
    return _door_event(world, action.actor_id, "passage_opened" if opening else "passage_closed", door)


def turn_key(world: World, action: Action, *, locking: bool) -> list[WorldEvent]:
    actor, params = action.actor_id, LockParams(**action.data.parameters)
    thing: Item | Passage
    if params.container_id is None:
        thing = _door(world, actor, params.passage_id)
    else:
        thing = reachable_item(world, actor, params.container_id)
        if not thing.is_container or (thing.key_item_id is None and not thing.locked):
            raise Refusal("lock.none", thing=thing.id)
        if locking and thing.container_open:
            raise Refusal("lock.open", thing=thing.id)
    learned = [Fact(thing.id, "locked", thing.locked)]
    if thing.locked == locking:
        raise Refusal("lock.already" if locking else "unlock.already", thing=thing.id, learned=learned)
    key = thing.key_item_id
    if params.key_item_id is not None and not _to_hand(world, actor, params.key_item_id):
        raise Refusal("refusal.not_carried")
    if params.key_item_id not in (None, key):
        raise Refusal("lock.wrong_key", thing=thing.id, key=params.key_item_id, learned=learned)
    if key is not None and not _to_hand(world, actor, key):
        raise Refusal("lock.no_key", thing=thing.id, learned=learned)
    thing.locked = locking
    done = "locked" if locking else "unlocked"
    if isinstance(thing, Passage):
        return _door_event(world, actor, f"passage_{done}", thing)
    expose(world, actor, thing.id)
    return [event(world, actor, f"container_{done}", container_id=thing.id, actor_id=actor, locked=locking)]


def seeing_a_door(world: World, changed: WorldEvent) -> Iterable[Viewpoint]:
    attributes = changed.data.attributes
    door = attributes["passage_id"]
    # Shutting a door shows nothing of its lock.
    yield Viewpoint(
        facts=[Fact(door, "open", False)]
        if changed.type == "passage_closed"
        else [Fact(door, "locked", attributes["locked"])]
    )


class AccessModule(AetherModule):
    name = "access"

    def register(self, registry: ModuleRegistry) -> None:
        verb, name = registry.actions.register, self.name
        for word, locking in (("lock", True), ("unlock", False)):
            things = ("{passage_id:door}", "{container_id:container}")
            phrases = [f"{word} {thing}{key}" for thing in things for key in (" with {key_item_id:held}", "")]
            verb(word, name, LockParams, partial(turn_key, locking=locking), phrases=phrases)
            for lock, kind in (("?passage_id", "passage"), ("?container_id", "item")):
                with_key = [is_a(lock, kind), Fact(lock, "key", "?key"), Fact("?key", "location", "?actor")]
                needs = [*with_key, *([Fact(lock, "open", False)] if locking else []), near(lock)]
                registry.abilities.register(word, needs=needs, achieves=[Fact(lock, "locked", locking)])
            registry.events.register(
                f"container_{word}ed",
                name,
                LockChanged,
                wording=f"{{actor}} [{word}] {{container_id}}.",
                importance=0.45,
                viewpoints=showing("container_id", "locked"),
            )
        for word, words, opening in (("open", "open", True), ("close", "close|shut", False)):
            use = swinging("?passage_id", "passage", opening=opening)
            verb(
                word, name, DoorParams, partial(swing, opening=opening), phrases=[f"{words} {{passage_id:door}}"], **use
            )
        for word, done, importance in (
            ("lock", "locked", 0.45),
            ("unlock", "unlocked", 0.45),
            ("open", "opened", 0.2),
            ("close", "closed", 0.2),
        ):
            wording = f"{{actor}} [{word}] {{passage_id}}."
            registry.events.register(
                f"passage_{done}", name, DoorChanged, wording=wording, importance=importance, viewpoints=seeing_a_door
            )
        registry.templates.register(
            {
                **SHUTTING,
                "lock.none": "{thing} [have] no lock.",
                "lock.open": "{thing} [must/must/had to] be closed first.",
                "lock.already": "{thing} [be] already locked.",
                "unlock.already": "{thing} [be] not locked.",
                "lock.wrong_key": "{key} [do/does/did] not fit {thing}.",
                "lock.no_key": "{actor} [have] no key that fits {thing}.",
            }
        )
