"""The verbs of doors and locks."""

from functools import partial
from typing import Self

from pydantic import model_validator

from aether.core.deferred import DeferredModel
from aether.modules.base import (
    LOCATION,
    LOCKED,
    OPEN,
    Action,
    Attempt,
    Fact,
    Item,
    ModuleRegistry,
    Passage,
    Refusal,
    Role,
    World,
    WorldEvent,
    event,
    is_a,
    near,
    reachable_item,
)
from aether.modules.shared.handling import expose, stands_open, stands_shut, swinging

_LOCK_PARTS = {"door": "passage_id", "container": "container_id", "key": "key_item_id"}


class DoorParams(DeferredModel):
    passage_id: str


class LockParams(DeferredModel):
    passage_id: str | None = None
    container_id: str | None = None
    key_item_id: str | None = None
    """The key to try. By default, whichever carried key fits."""

    @model_validator(mode="after")
    def _names_one_lock(self) -> Self:
        if (self.passage_id is None) == (self.container_id is None):
            raise ValueError("give exactly one of passage_id and container_id")
        return self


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
        raise Refusal("open.locked", thing=door.id, learned=[Fact(door.id, LOCKED, True)])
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
    learned = [Fact(thing.id, LOCKED, thing.locked)]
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


def _locked(attempt: Attempt, locked: bool) -> Fact:
    return Fact(attempt.named("container", "door"), LOCKED, locked)


def _could_be_locked(attempt: Attempt) -> bool:
    return stands_shut(attempt) and not attempt.believes(_locked(attempt, True))


def _might_be_locked(attempt: Attempt) -> bool:
    if attempt.believes(_locked(attempt, True)):
        return True
    return stands_shut(attempt) and not attempt.believes(_locked(attempt, False))


def _names_no_key(attempt: Attempt) -> bool:
    """The plain form tries every key that is carried."""
    return attempt.named("held") is None


def declare(registry: ModuleRegistry, module: str) -> None:
    registry.actions.register(
        "lock",
        module,
        LockParams,
        partial(turn_key, locking=True),
        phrases=_key_phrases("lock"),
        roles={Role.FASTEN: _LOCK_PARTS},
        worth_trying=_could_be_locked,
        worth_offering=_names_no_key,
    )
    registry.actions.register(
        "unlock",
        module,
        LockParams,
        partial(turn_key, locking=False),
        phrases=_key_phrases("unlock"),
        habits=[
            "open {passage_id:door} with {key_item_id:held}",
            "open {container_id:container} with {key_item_id:held}",
        ],
        roles={Role.UNFASTEN: _LOCK_PARTS},
        worth_trying=_might_be_locked,
        worth_offering=_names_no_key,
    )
    for lock, kind in (("?passage_id", "passage"), ("?container_id", "item")):
        with_key = [is_a(lock, kind), Fact(lock, "key", "?key"), Fact("?key", LOCATION, "?actor")]
        shut = Fact(lock, OPEN, False)
        registry.abilities.register("lock", needs=[*with_key, shut, near(lock)], achieves=[Fact(lock, LOCKED, True)])
        registry.abilities.register("unlock", needs=[*with_key, near(lock)], achieves=[Fact(lock, LOCKED, False)])
    registry.actions.register(
        "open",
        module,
        DoorParams,
        partial(swing, opening=True),
        phrases=["open {passage_id:door}"],
        habits=["try {passage_id:door}"],
        roles={Role.OPEN_DOOR: {"door": "passage_id"}},
        worth_trying=stands_shut,
        **swinging("?passage_id", "passage", opening=True),
    )
    registry.actions.register(
        "close",
        module,
        DoorParams,
        partial(swing, opening=False),
        phrases=["close|shut {passage_id:door}"],
        roles={Role.SHUT_DOOR: {"door": "passage_id"}},
        worth_trying=stands_open,
        **swinging("?passage_id", "passage", opening=False),
    )


def _key_phrases(word: str) -> list[str]:
    things = ("{passage_id:door}", "{container_id:container}")
    return [f"{word} {thing}{key}" for thing in things for key in (" with {key_item_id:held}", "")]
