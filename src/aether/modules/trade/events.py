"""The events of trade, and how they are perceived."""

from collections.abc import Iterable

from aether.core.deferred import DeferredModel
from aether.core.facts import PRICE, Source
from aether.modules.base import LOCATION, Fact, MemoryCategory, ModuleRegistry, Viewpoint, World, WorldEvent
from aether.modules.trade.purses import due_in_words, sum_of
from aether.modules.trade.verbs import BargainParams, PayParams


class Answered(DeferredModel):
    words: str


class Quoted(Answered):
    prices: dict[str, int]


class TurnedDown(Answered):
    reason: str
    rule: str | None = None
    """The rule that decided it, if one did."""


class Deal(DeferredModel):
    amount: int | None = None
    due: int | None = None
    """The world minute by which it is to be honoured, if not on the spot."""


class Sold(Deal):
    item_id: str


def deal_slots(world: World, happened: WorldEvent) -> dict[str, object]:
    """The sum in words for the reader, and in figures for rules; and when it is due."""
    amount, due = (happened.data.attributes.get(name) for name in ("amount", "due"))
    slots: dict[str, object] = {} if amount is None else {"sum": sum_of(world, amount), "amount": amount}
    return slots if due is None else slots | {"due": due_in_words(world, due)}


def seeing_a_payment(world: World, paid: WorldEvent) -> Iterable[Viewpoint]:
    yield Viewpoint(slots=deal_slots(world, paid))


def seeing_a_sale(world: World, sold: WorldEvent) -> Iterable[Viewpoint]:
    item = world.items[sold.data.attributes["item_id"]]
    facts = [Fact(item.id, LOCATION, item.holder_id)] if item.portable else []
    slots = deal_slots(world, sold)
    yield Viewpoint(wording="item_bought.credit" if "due" in slots else None, slots=slots, facts=facts)


def seeing_a_proposal(world: World, proposed: WorldEvent) -> Iterable[Viewpoint]:
    """What is offered for sale is held out."""
    slots, kind = deal_slots(world, proposed), proposed.data.type
    item = proposed.data.attributes["item_id"]
    shown = [Fact(item, LOCATION, world.truth(item, LOCATION))] if kind == "sale_proposed" else []
    is_haggling = kind == "purchase_proposed" and slots.get("amount") == 0
    wording = f"{kind}.haggle" if is_haggling else f"{kind}.offer" if slots else kind
    yield Viewpoint(wording=wording, slots=slots, facts=shown)


def hearing_a_quote(world: World, quoted: WorldEvent) -> Iterable[Viewpoint]:
    """A seller who names a price brings out what it has about it."""
    seller, prices = world.characters[quoted.actor_id or ""], quoted.data.attributes["prices"]
    facts = [Fact(item, PRICE, price) for item, price in prices.items()]
    facts += [Fact(item, LOCATION, seller.id) for item in prices if seller.has_item(item)]
    yield Viewpoint(facts=facts, answers=quoted.target_ids[0])


def hearing_a_refusal(world: World, refused: WorldEvent) -> Iterable[Viewpoint]:
    yield Viewpoint(answers=refused.target_ids[0])


def read_the_price(world: World, examined: WorldEvent) -> None:
    item = world.get_item(examined.target_ids[0]) if examined.target_ids else None
    if item and item.price is not None and examined.actor_id:
        world.characters[examined.actor_id].learn(Fact(item.id, PRICE, item.price), source=Source.DIRECT_OBSERVATION)


def declare(registry: ModuleRegistry, module: str) -> None:
    social = MemoryCategory.SOCIAL
    for event_type, model, importance, viewpoints in (
        ("money_paid", PayParams, 0.55, seeing_a_payment),
        ("item_bought", Sold, 0.5, seeing_a_sale),
        ("item_sold", Sold, 0.5, seeing_a_sale),
        ("purchase_proposed", BargainParams, 0.3, seeing_a_proposal),
        ("sale_proposed", BargainParams, 0.3, seeing_a_proposal),
    ):
        registry.events.register(
            event_type, module, model, importance=importance, category=social, viewpoints=viewpoints
        )
    for event_type, said, hearing in (
        ("price_quoted", Quoted, hearing_a_quote),
        ("trade_agreed", Answered, None),
        ("trade_refused", TurnedDown, hearing_a_refusal),
    ):
        registry.events.register(
            event_type, module, said, importance=0.35, category=social, sense="sound", viewpoints=hearing
        )
    registry.reactions.register("examined", module, read_the_price)
