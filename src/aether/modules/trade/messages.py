"""The wording of trade."""

import re

from aether.language.en.money import SUMS

_SAYS = "{actor} [say/says/said] to {target}, “{words}”"

MESSAGES = {
    **SUMS,
    "money_paid": "{actor} [pay/pays/paid] {target} {sum}.",
    "item_bought": "{actor} [buy/buys/bought] {item_id} from {target} for {sum}.",
    "item_bought.credit": "{actor} [buy/buys/bought] {item_id} from {target} on credit: {sum}, to be paid by {due}.",
    "money.due": "{time} on day {day}",
    "item_sold": "{actor} [sell/sells/sold] {item_id} to {target} for {sum}.",
    "purchase_proposed": "{actor} [ask] to buy {item_id} from {target}.",
    "purchase_proposed.offer": "{actor} [offer] {target} {sum} for {item_id}.",
    "purchase_proposed.haggle": "{actor} [haggle] with {target} over {item_id}.",
    "sale_proposed": "{actor} [invite] {target} to make an offer for {item_id}.",
    "sale_proposed.offer": "{actor} [offer] to sell {item_id} to {target} for {sum}.",
    "price_quoted": _SAYS,
    "trade_agreed": _SAYS,
    "trade_refused": _SAYS,
    "pay.nothing": "That is no sum at all.",
    "pay.penniless": "{actor} [have] no money.",
    "pay.short": "{actor} [have] only {sum}.",
    "pay.overflowing": "{person} [cannot/cannot/could not] carry so much.",
    "buy.unsold": "Nobody here [be] selling that.",
    "buy.own": "{actor} [have] no need to buy that.",
    "sell.to_whom": "To whom? Try “sell {item} to” someone who is here.",
    "request_refused.for_sale": "Not for nothing. It is for sale.",
    "line.price": "{thing}? {sum}.|You may have {thing} for {sum}.|I am asking {sum} for {thing}.",
    "line.price.friend": "For you, {sum}.|{thing}? Call it {sum}, since it is you.",
    "line.price.wary": "To you, {sum}.|{sum}, to the likes of you.",
    "line.price.lowest": "I could not go below {sum}.|Make it {sum}, and we have a bargain.|{sum}, and I rob myself.",
    "line.price.firm": "The price is {sum}.|I do not haggle. {sum}.",
    "line.price.short": "That will be {sum}. Come back when you have it.|It is {sum}, which you have not got.",
    "line.wares": "I have {wares}.|I can offer you {wares}.",
    "line.wares.one": "{thing} at {sum}",
    "line.wares.none": "I have nothing left to sell.|You have come too late. It is all gone.",
    "line.not_for_sale": "That is not for sale.|I am not selling that.",
    "line.not_buying": "I am not buying.|What would I do with it?",
    "line.worthless": "I could not give you anything for that.|There is no call for those.",
    "line.bid.highest": "I could not go above {sum}.|{sum}, and no more.",
    "line.paid": "Much obliged.|That will not go amiss.",
    "motive.quote": "tell {name} the price",
    "motive.bargain": "strike a bargain with {name}",
    "trade.hold_out": "hold out for {sum}",
    "trade.settle": "settle for {sum}",
    "trade.unpaid": "it is for sale",
}

PRICE_WORDING = "{subject} [cost/costs/cost] {value}"
PRICE_DENIAL = "{subject} [be] not for sale at {value}"

FIRM_NATURES = frozenset({"greedy", "stingy", "miserly", "shrewd"})
"""Those with such a trait do not haggle."""

_OF_A_PRICE = re.compile(r"\b(how much|prices?|costs?|charge|(want|asking|take) for)\b", re.IGNORECASE)
_OF_WARES = re.compile(r"\b(sell|selling|sale|wares|goods|stock|prices|buy)\b", re.IGNORECASE)


def asks_a_price(question: str) -> bool:
    return _OF_A_PRICE.search(question) is not None


def asks_for_wares(question: str) -> bool:
    return _OF_WARES.search(question) is not None
