"""The verbs of trade. To be turned down is a result, with words, and not a failure."""

from collections.abc import Generator, Iterator
from functools import partial

from aether.agency import Demand
from aether.core.deferred import DeferredModel
from aether.core.facts import BELONGS_TO, PRICE
from aether.domain.records import Amount
from aether.language.en.grammar import listed
from aether.modules.base import (
    LOCATION,
    TARGET,
    Action,
    Attempt,
    Fact,
    ModuleRegistry,
    Refusal,
    Role,
    World,
    WorldEvent,
    carried_item,
    event,
    person_present,
    reachable_item,
)
from aether.modules.trade import terms
from aether.modules.trade.bargaining import Counterparty, convey, mind_of, seller_present, verb_for, worth_of
from aether.modules.trade.purses import hand_over, require_money, sum_of

QUOTE = "quote"
"""The role of naming the price of an `item`, or with none of all one's wares, to a `person`."""
MOST_WARES_LISTED = 8


class PayParams(DeferredModel):
    amount: Amount


class HaggleParams(DeferredModel):
    item_id: str


class BargainParams(HaggleParams):
    amount: Amount | None = None
    """What is offered or asked. With none, the other party's price is accepted."""


class QuoteParams(DeferredModel):
    item_id: str | None = None


def pay(world: World, action: Action) -> list[WorldEvent]:
    payee = person_present(world, action.actor_id, action.target_id)
    return [payment(world, action.actor_id, payee.id, PayParams(**action.data.parameters).amount)]


def payment(world: World, payer: str, payee: str, amount: int) -> WorldEvent:
    if amount == 0:
        raise Refusal("pay.nothing")
    require_money(world, payer, amount)
    hand_over(world, payer, payee, amount)
    return event(world, payer, "money_paid", targets=[payee], amount=amount)


def buy(registry: ModuleRegistry, world: World, action: Action) -> Iterator[WorldEvent]:
    buyer, params = action.actor_id, BargainParams(**action.data.parameters)
    seller = Counterparty(registry, world, seller_present(world, buyer, params.item_id, action.target_id), buyer)
    item, money = world.items[params.item_id], world.characters[buyer].money
    if seller.is_player:  # a player answers for itself, by selling or not
        bid = terms.buying(
            mind_of(registry, world, buyer), world.perceived_as(buyer, seller.id), item.id, item.price or 0
        )
        yield _proposal(world, "purchase", buyer, seller.id, item.id, params.amount or bid.opening or None)
        return
    require_money(world, buyer, params.amount or 0)
    price = yield from agree_on_a_price(registry, world, seller, buyer, params)
    if price is not None and price > money:
        yield _proposal(world, "purchase", buyer, seller.id, item.id, None)
        yield seller.quotes("price.short", item.id, price)
    elif price is not None:
        hand_over(world, buyer, seller.id, price)
        convey(world, item, seller.id, buyer)
        yield event(world, buyer, "item_bought", targets=[seller.id], item_id=item.id, amount=price)


def haggle(registry: ModuleRegistry, world: World, action: Action) -> Iterator[WorldEvent]:
    """An offer of nothing draws out the least that the seller will take."""
    buyer, item = action.actor_id, HaggleParams(**action.data.parameters).item_id
    seller = Counterparty(registry, world, seller_present(world, buyer, item, action.target_id), buyer)
    if seller.is_player:
        yield _proposal(world, "purchase", buyer, seller.id, item, 0)
    elif (yield from agree_on_a_price(registry, world, seller, buyer, BargainParams(item_id=item, amount=0))) == 0:
        yield seller.quotes("price", item, 0)


def agree_on_a_price(
    registry: ModuleRegistry, world: World, seller: Counterparty, buyer: str, params: BargainParams
) -> Generator[WorldEvent, None, int | None]:
    """Yield what is said, and return the price, or None if there is no sale."""
    item, offered = world.items[params.item_id], params.amount
    proposal = partial(_proposal, world, "purchase", buyer, seller.id, item.id, offered)
    stance = seller.stance(verb_for(registry, Role.SELL), item.id)
    if not stance.agrees or item.price is None:
        yield proposal()
        is_personal = not stance.agrees and (stance.rule or item.price is not None)
        yield seller.objects(stance) if is_personal else seller.declines("not_for_sale")
        return None
    asked = terms.selling(seller.view, seller.asker, item.price)
    if offered is not None or stance.words:
        yield proposal()
    if offered is not None and offered < asked.limit:
        seller.note(asked, asked.limit, settled=False)
        yield seller.quotes("price.lowest" if asked.limit < asked.opening else "price.firm", item.id, asked.limit)
        return None
    price = asked.opening if offered is None else offered
    seller.note(asked, price, settled=price <= world.characters[buyer].money)
    yield from seller.agrees(stance)
    return price


def sell(registry: ModuleRegistry, world: World, action: Action) -> Iterator[WorldEvent]:
    seller, params = action.actor_id, BargainParams(**action.data.parameters)
    if action.target_id is not None and person_present(world, seller, action.target_id).is_player:
        yield from _quote(registry, world, seller, action.target_id, params.item_id, params.amount)
        return
    is_on_the_shelf = params.item_id in mind_of(registry, world, seller).wares()
    is_on_the_shelf = is_on_the_shelf and not world.characters[seller].has_item(params.item_id)
    item = (reachable_item if is_on_the_shelf else carried_item)(world, seller, params.item_id)
    buyer = Counterparty(registry, world, action.target_id or _only_customer(world, seller, item.id), seller)
    yield _proposal(world, "sale", seller, buyer.id, item.id, params.amount)
    stance = buyer.stance(verb_for(registry, Role.BUY), item.id)
    view, worth = buyer.view, worth_of(world, item)
    is_wanted = terms.wants(view, item.id)
    if not stance.agrees:
        yield buyer.objects(stance)
    elif not (is_wanted or stance.rule or terms.keeps_shop(view)):
        yield buyer.declines("not_buying")
    elif not worth or not (bid := terms.buying(view, buyer.asker, item.id, worth)).limit:
        yield buyer.declines("not_buying" if worth else "worthless")
    elif params.amount is not None and params.amount > bid.limit:
        buyer.note(bid, bid.limit, settled=False)
        yield buyer.declines("bid.highest", sum=sum_of(world, bid.limit))
    else:
        price = bid.opening if params.amount is None else params.amount
        buyer.note(bid, price, settled=True)
        yield from buyer.agrees(stance)
        hand_over(world, buyer.id, seller, price)
        convey(world, item, seller, buyer.id, as_stock=not is_wanted and terms.keeps_shop(view))
        yield event(world, seller, "item_sold", targets=[buyer.id], item_id=item.id, amount=price)


def quote_price(registry: ModuleRegistry, world: World, action: Action) -> Iterator[WorldEvent]:
    customer = person_present(world, action.actor_id, action.target_id)
    return _quote(registry, world, action.actor_id, customer.id, QuoteParams(**action.data.parameters).item_id, None)


def _quote(
    registry: ModuleRegistry, world: World, who: str, customer: str, item: str | None, amount: int | None
) -> Iterator[WorldEvent]:
    seller = Counterparty(registry, world, who, customer)
    view = seller.view
    wares = [each for each in view.wares() if item in (None, each)][:MOST_WARES_LISTED]
    if not wares:
        yield seller.declines("not_for_sale" if item else "wares.none")
        return
    if not seller.is_player:
        verb = verb_for(registry, Role.SELL)
        on_offer = [each for each in wares if view.stance(Demand(customer, 0, verb, [each])).agrees]
        if not on_offer:
            yield seller.objects(seller.stance(verb, wares[0]))
            return
        wares = on_offer
    marked = {each: view.price_of(each) or 0 for each in wares}
    asked = {each: amount or terms.selling(view, customer, price).opening for each, price in marked.items()}
    if item is None:
        each_one = (view.line("line.wares.one", thing=view.name(each), sum=view.sum_of(asked[each])) for each in wares)
        words = seller.line("wares", wares=listed(dict.fromkeys(each_one)))
        yield event(world, who, "price_quoted", targets=[customer], prices=asked, words=words)
    else:
        key = "price" if asked == marked else "price.friend" if asked[item] < marked[item] else "price.wary"
        yield seller.quotes(key, item, asked[item])


def _proposal(world: World, kind: str, actor: str, other: str, item: str, amount: int | None) -> WorldEvent:
    return event(world, actor, f"{kind}_proposed", targets=[other], item_id=item, amount=amount)


def _only_customer(world: World, seller: str, item: str) -> str:
    present = [each.id for each in world.visible_characters(seller) if each.state.aware and not each.is_player]
    if len(present) != 1:
        raise Refusal("sell.to_whom", item=item)
    return present[0]


def is_on_sale(attempt: Attempt) -> bool:
    """It bears a price, or one was named for it; and it is not the actor's own."""
    item, person = attempt.named("known"), attempt.named("person")
    if item is None or attempt.believes(Fact(item, BELONGS_TO, attempt.actor)):
        return False
    priced = attempt.sees(item, PRICE) is not None or attempt.has_heard(item, PRICE)
    sells_it = any(attempt.believes(Fact(item, attribute, person)) for attribute in (BELONGS_TO, LOCATION))
    return priced and (person is None or sells_it)


def _is_worth_selling(attempt: Attempt) -> bool:
    item = attempt.named("held")
    has_a_worth = attempt.sees(item, PRICE) is not None or attempt.believes(Fact(item, BELONGS_TO, attempt.actor))
    return has_a_worth and not attempt.wears(item)


def declare(registry: ModuleRegistry, module: str) -> None:
    item, held, person, amount = "{item_id:known}", "{item_id:held}", "{target:person}", "{amount:money}"
    bargain = {"item": "item_id", "person": TARGET}
    registry.actions.register(
        "pay",
        module,
        PayParams,
        pay,
        phrases=[f"pay {person} {amount}"],
        habits=[f"give|hand|offer|tip {person} {amount}", f"pay|give|hand|offer {amount} to {person}"],
        roles={Role.PAY: {"person": TARGET}},
    )
    registry.actions.register(
        "buy",
        module,
        BargainParams,
        partial(buy, registry),
        phrases=[f"buy|purchase {item} from|off {person}", f"offer|pay|give {person} {amount} for {item}"],
        habits=[
            f"buy|purchase {item}",
            f"buy|purchase {item} for {amount}",
            f"buy|purchase {item} from|off {person} for {amount}",
            f"buy|purchase {item} for {amount} from|off {person}",
            f"offer|bid|pay {amount} for {item}",
            f"offer|pay|give {amount} to {person} for {item}",
            f"pay [{person}] for {item}",
        ],
        roles={Role.BUY: bargain},
        worth_trying=is_on_sale,
    )
    registry.actions.register(
        "haggle",
        module,
        HaggleParams,
        partial(haggle, registry),
        habits=[f"haggle|bargain with {person} over|for|about {item}", f"haggle|bargain over|for|about {item}"],
        worth_trying=is_on_sale,
    )
    registry.actions.register(
        "sell",
        module,
        BargainParams,
        partial(sell, registry),
        phrases=[f"sell {held} to {person}", f"sell|offer {held} to {person} for {amount}"],
        habits=[
            f"sell|pawn {held}",
            f"pawn {held} to|with {person}",
            f"sell {held} for {amount}",
            f"sell {person} {held}",
            f"sell|offer {person} {held} for {amount}",
        ],
        roles={Role.SELL: bargain},
        worth_offering=_is_worth_selling,
    )
    registry.actions.register(
        "quote_price", module, QuoteParams, partial(quote_price, registry), roles={QUOTE: bargain}
    )
