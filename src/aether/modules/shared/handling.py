"""Laying hands on things: what the rules of inventories, containers, locks and stealth have in common."""

from typing import Any

from aether.modules.base import (
    LOCATION,
    LOCKED,
    OPEN,
    Attempt,
    Fact,
    Item,
    Refusal,
    World,
    is_a,
    near,
    reachable_item,
)


def expose(world: World, actor_id: str, item_id: str) -> None:
    """Whoever watches the actor handle something learns of it, and of what it is in, however well hidden."""
    for item in filter(None, map(world.get_item, (item_id, *world.holders_of(item_id)))):
        if item.hidden:
            item.reveal_to(world.determine_witnesses(actor_id))


def take(world: World, actor_id: str, item: Item) -> None:
    actor = world.characters[actor_id]
    if actor.has_item(item.id):
        raise Refusal("refusal.held", item=item.id)
    if not item.portable:
        raise Refusal("refusal.fixed", item=item.id)
    if actor.inventory.full:
        raise Refusal("refusal.hands_full", person=actor_id)
    item.move_to(actor_id)
    item.hidden = False


def container_in_reach(world: World, actor_id: str, container_id: str, *, open_one: bool) -> Item:
    container = reachable_item(world, actor_id, container_id)
    if not container.is_container:
        raise Refusal("container.none", thing=container.id)
    if open_one and not container.container_open:
        raise Refusal("container.closed", thing=container.id)
    return container


def stow(world: World, actor_id: str, item: Item, container_id: str) -> None:
    container = container_in_reach(world, actor_id, container_id, open_one=True)
    if item.id in (container.id, *world.holders_of(container.id)):
        raise Refusal("put_in.itself", item=item.id)
    expose(world, actor_id, container.id)
    item.move_to(container.id)
    item.hidden = False


def stands_open(attempt: Attempt) -> bool:
    return bool(attempt.sees(attempt.named("container", "door"), OPEN))


def stands_shut(attempt: Attempt) -> bool:
    return not stands_open(attempt)


def could_be_taken(attempt: Attempt) -> bool:
    item, container = attempt.named("item", "held"), attempt.named("container", "person")
    if item is None:
        return True
    is_loose = attempt.in_reach(item) and not attempt.holds(item) and bool(attempt.sees(item, "portable"))
    return is_loose and container in (None, attempt.sees(item, LOCATION))


IN_HAND = Fact("?item_id", LOCATION, "?actor")


def placing(holder: str, kind: str, *ready: Fact) -> dict[str, Any]:
    """The `needs` and `achieves` of a verb that moves a carried item to a holder of this kind."""
    needs = [is_a("?item_id", "item"), is_a(holder, kind), IN_HAND, *ready, near(holder)]
    return {"needs": needs, "achieves": [Fact("?item_id", LOCATION, holder)]}


def swinging(thing: str, kind: str, *, opening: bool) -> dict[str, Any]:
    """The `needs` and `achieves` of a verb that opens or closes a door or a container."""
    unlocked = [Fact(thing, LOCKED, False)] if opening else []
    return {"needs": [is_a(thing, kind), *unlocked, near(thing)], "achieves": [Fact(thing, OPEN, opening)]}
