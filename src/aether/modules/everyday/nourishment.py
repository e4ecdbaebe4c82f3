"""Food, drink, and the vessels that hold it."""

from collections.abc import Iterator
from functools import partial

from aether.modules.base import Item, ModuleRegistry, Refusal, Role, WorldEvent, carried_item
from aether.modules.everyday.doing import Doing, declare_deed, is_tagged
from aether.modules.everyday.messages import FILLED_WITH, LIQUIDS

FOOD, DRINK, VESSEL = "food", "drink", "vessel"


def consume(registry: ModuleRegistry, tag: str, doing: Doing) -> Iterator[WorldEvent]:
    """A fixture, such as a well, is never used up. Anything else is first picked up, for all to see."""
    item = doing.item
    if item is not None and tag == DRINK and FILLED_WITH in item.properties:
        if item.portable:
            yield from _take(registry, doing, item)
            _empty(item)
        yield from doing.done("from")
    elif item is None or tag not in item.tags:
        yield from doing.done("empty" if tag == DRINK and doing.is_a(VESSEL, doing.thing) else "unfit")
    elif not item.portable:
        yield from doing.done("from")
    else:
        yield from _take(registry, doing, item)
        item.state.consumed = True
        yield from doing.done()


def _take(registry: ModuleRegistry, doing: Doing, item: Item) -> Iterator[WorldEvent]:
    if item.price is not None and doing.actor not in (item.holder_id, item.belongs_to):
        raise Refusal("refusal.for_sale", item=item.id)
    if item.holder_id != doing.actor and (taking := registry.actions.action_for(doing.actor, Role.TAKE, item=item.id)):
        yield from registry.actions.get(taking.type).handler(doing.world, taking)
    carried_item(doing.world, doing.actor, item.id, free=False)


def fill(registry: ModuleRegistry, doing: Doing) -> Iterator[WorldEvent]:
    if doing.other is None:
        in_reach = (each.id for each in doing.world.visible_items(doing.actor) if each.id != doing.thing)
        doing.other = next(
            (each for each in in_reach if _liquid_in(doing, each) and not _limited_source(doing, each)), None
        )
    vessel, liquid = doing.item, _liquid_in(doing, doing.other)
    if vessel is None or VESSEL not in vessel.tags or liquid is None or doing.other == vessel.id:
        yield from doing.done("unfit")
        return
    if source := _limited_source(doing, doing.other):
        yield from _take(registry, doing, source)
        _empty(source)
    vessel.set_property(FILLED_WITH, liquid)
    yield from doing.done()


def pour(registry: ModuleRegistry, doing: Doing) -> Iterator[WorldEvent]:
    liquid, source = _liquid_in(doing, doing.thing), _limited_source(doing, doing.thing)
    if liquid is None or source is None or doing.other == doing.thing:
        yield from doing.done("unfit")
        return
    yield from _take(registry, doing, source)
    _empty(source)
    if (into := doing.world.get_item(doing.other or "")) and VESSEL in into.tags:
        into.set_property(FILLED_WITH, liquid)
        yield from doing.done("into")
    else:
        yield from doing.done()


def _liquid_in(doing: Doing, thing: str | None) -> str | None:
    item = doing.world.get_item(thing or "")
    if item is not None and FILLED_WITH in item.properties:
        return str(item.properties[FILLED_WITH])
    if item is not None and item.portable:
        return item.name if DRINK in item.tags else None
    return LIQUIDS[0] if doing.is_a(DRINK, thing, LIQUIDS) else None


def _limited_source(doing: Doing, thing: str | None) -> Item | None:
    """A jug runs dry, and a well does not."""
    item = doing.world.get_item(thing or "")
    return item if item and item.portable else None


def _empty(source: Item) -> None:
    if FILLED_WITH in source.properties:
        source.set_property(FILLED_WITH, None)
    else:
        source.state.consumed = True


def declare(registry: ModuleRegistry, module: str) -> None:
    declare_one = partial(declare_deed, registry, module)
    for deed, tag, habits in (
        ("eat", FOOD, ["eat|devour|nibble|swallow|consume {thing}"]),
        ("drink", DRINK, ["drink|sip|quaff|swig [from] {thing}", "have|take a drink|sip|swig of|from {thing}"]),
    ):
        offered, outcome = [f"{deed} {{thing:item}}"], partial(consume, registry, tag)
        declare_one(deed, habits, outcome, offered=offered, worth_offering=is_tagged(tag), roles=[Role.PART_WITH])
    declare_one(
        "fill", ["fill|refill [up] {thing}", "fill|refill {thing} with|from|at|in {other}"], partial(fill, registry)
    )
    pouring = ["pour [out] {thing} [out|away]", "pour|empty|tip {thing} [out] in|into|on|onto|over {other}"]
    declare_one("pour", pouring, partial(pour, registry), roles=[Role.PART_WITH])
