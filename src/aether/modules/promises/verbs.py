"""The verbs of promising, borrowing and paying back."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated, Self

from pydantic import Field, model_validator

from aether.core.deferred import DeferredModel
from aether.core.facts import BELONGS_TO, PRICE
from aether.domain.records import Amount
from aether.modules.base import (
    LOCATION,
    MINUTES_A_DAY,
    TARGET,
    Action,
    Attempt,
    Fact,
    ModuleRegistry,
    Refusal,
    Role,
    World,
    WorldEvent,
    event,
    person_present,
)
from aether.modules.promises.keeping import give_word
from aether.modules.promises.ledger import IN_DEBT_TO, LEDGERS, PROMISED_TO_BRING, debts_known_to
from aether.modules.trade.bargaining import Counterparty, convey, seller_present, verb_for
from aether.modules.trade.purses import hand_over, require_money
from aether.modules.trade.verbs import BargainParams, agree_on_a_price, is_on_sale, payment

LEND_MONEY = "make_a_loan"
"""The role of lending an `amount` to a `person`."""
SETTLE_UP = "settle_up"
"""The role of paying a `person` all that one owes."""

SHARE_LENT = 0.5
"""The most of its money that a character will lend."""


class Timed(DeferredModel):
    within: Annotated[int, Field(ge=1, le=365 * MINUTES_A_DAY)] | None = None
    """Minutes until it falls due. By default, the `patience` of whoever it is owed to."""


class PromiseParams(Timed):
    thing: str | None = None
    """An item's id. It is not called `item_id`, or a character would fetch it before promising to."""
    amount: Amount | None = None

    @model_validator(mode="after")
    def _promises_one_thing(self) -> Self:
        if self.thing is not None and self.amount is not None:
            raise ValueError("give thing or amount, and not both")
        return self


class LoanParams(Timed):
    amount: Amount


class CreditParams(Timed):
    item_id: str


class RepayParams(DeferredModel):
    amount: Amount | None = None
    """By default, all that is owed."""


def promise(world: World, action: Action) -> list[WorldEvent]:
    maker, params = action.actor_id, PromiseParams(**action.data.parameters)
    owner = world.characters[maker].belief(params.thing, BELONGS_TO) if params.thing else None
    to = _other_party(world, action, likely=owner and owner.value)
    if params.thing is not None:
        _require_worth_bringing(world, maker, to, params.thing)
    elif not params.amount:
        raise Refusal("promise.vague")
    due = give_word(world, maker, to, params.within, thing=params.thing, amount=params.amount or 0)
    return [event(world, maker, "promise_made", targets=[to], item_id=params.thing, amount=params.amount, due=due)]


def _require_worth_bringing(world: World, maker: str, to: str, thing: str) -> None:
    character = world.characters[maker]
    is_wanted = any(goal.want and goal.want.subject == thing for goal in character.goals.active)
    has_heard = any(thing in (each.subject, each.value) for each in character.knowledge.beliefs.values())
    if thing not in world.items or not (is_wanted or has_heard or world.can_see(maker, thing)):
        raise Refusal("promise.vague")
    believed = character.belief(thing, LOCATION)
    if believed and believed.value in (world.perceived_as(maker, to), world.location_of(maker)):
        raise Refusal("promise.needless", item=thing, person=to)
    if any((each.maker, each.to, each.thing) == (maker, to, thing) for each in world.component(LEDGERS).get(maker, ())):
        raise Refusal("promise.again")


def borrow_money(registry: ModuleRegistry, world: World, action: Action) -> Iterator[WorldEvent]:
    borrower, params = action.actor_id, _loan_asked_for(action)
    lender = Counterparty(registry, world, _other_party(world, action), borrower)
    yield event(world, borrower, "loan_requested", targets=[lender.id], amount=params.amount)
    if lender.is_player:  # a player answers for itself, by lending or not
        return
    stance = lender.stance(verb_for(registry, LEND_MONEY))
    if not stance.agrees:
        yield lender.objects(stance)
    elif params.amount > lender.view.money * (1 if stance.rule else SHARE_LENT):
        yield lender.declines("cannot_lend")
    else:
        yield from lender.agrees(stance)
        yield _loan(world, lender.id, borrower, params)


def lend_money(registry: ModuleRegistry, world: World, action: Action) -> Iterator[WorldEvent]:
    lender, params = action.actor_id, _loan_asked_for(action)
    borrower = Counterparty(registry, world, _other_party(world, action), lender)
    require_money(world, lender, params.amount)
    if not borrower.is_player:
        stance = borrower.stance(verb_for(registry, Role.BORROW_MONEY))
        if not stance.agrees:
            yield event(world, lender, "loan_offered", targets=[borrower.id], amount=params.amount)
            yield borrower.objects(stance)
            return
        yield from borrower.agrees(stance)
    yield _loan(world, lender, borrower.id, params)


def _loan_asked_for(action: Action) -> LoanParams:
    params = LoanParams(**action.data.parameters)
    if not params.amount:
        raise Refusal("pay.nothing")
    return params


def _loan(world: World, lender: str, borrower: str, params: LoanParams) -> WorldEvent:
    hand_over(world, lender, borrower, params.amount)
    due = give_word(world, borrower, lender, params.within, amount=params.amount, lent=True)
    return event(world, lender, "money_lent", targets=[borrower], amount=params.amount, due=due)


def buy_on_credit(registry: ModuleRegistry, world: World, action: Action) -> Iterator[WorldEvent]:
    buyer, params = action.actor_id, CreditParams(**action.data.parameters)
    seller = Counterparty(registry, world, seller_present(world, buyer, params.item_id, action.target_id), buyer)
    stance = None if seller.is_player else seller.stance(verb_for(registry, LEND_MONEY))
    if stance is None or not stance.agrees:
        yield event(world, buyer, "credit_requested", targets=[seller.id], item_id=params.item_id)
        yield from [seller.objects(stance)] if stance else []
        return
    price = yield from agree_on_a_price(registry, world, seller, buyer, BargainParams(item_id=params.item_id))
    if price is not None:
        convey(world, world.items[params.item_id], seller.id, buyer)
        due = give_word(world, buyer, seller.id, params.within, amount=price, lent=True) if price else None
        yield event(world, buyer, "item_bought", targets=[seller.id], item_id=params.item_id, amount=price, due=due)


def repay(world: World, action: Action) -> list[WorldEvent]:
    debtor, creditor = action.actor_id, _other_party(world, action)
    owed = sum(each.amount for each in debts_known_to(world, debtor, debtor, creditor))
    if not owed:
        raise Refusal("repay.nothing", person=creditor)
    amount = RepayParams(**action.data.parameters).amount
    return [payment(world, debtor, creditor, owed if amount is None else min(amount, owed))]


def _other_party(world: World, action: Action, likely: object = None) -> str:
    """Whoever is named; or else, of those who are there, the likely one or the only one."""
    present = [each.id for each in world.visible_characters(action.actor_id) if each.state.aware]
    present = [who for who in present if world.perceived_as(action.actor_id, who) == likely] or present
    if action.target_id is None and len(present) != 1:
        raise Refusal("promise.to_whom")
    return person_present(world, action.actor_id, action.target_id or present[0]).id


def _is_worth_promising(attempt: Attempt) -> bool:
    """To bring someone what is theirs, and is believed to be elsewhere."""
    thing, person = attempt.named("known"), attempt.named("person")
    if thing is None or not attempt.believes(Fact(thing, BELONGS_TO, person)) or attempt.has_heard(thing, PRICE):
        return False
    is_here = attempt.sees(thing, LOCATION) is not None or attempt.believes(Fact(thing, LOCATION, person))
    is_elsewhere = attempt.has_heard(thing, LOCATION) and not is_here
    return is_elsewhere and not attempt.believes(Fact(attempt.actor, PROMISED_TO_BRING, thing))


def _is_owed(attempt: Attempt) -> bool:
    return attempt.believes(Fact(attempt.actor, IN_DEBT_TO, attempt.named("person")))


def declare(registry: ModuleRegistry, module: str) -> None:
    person, thing, amount, by = "{target:person}", "{thing:known}", "{amount:money}", "[{within:deadline}]"
    bring, will = "bring|fetch|get|find|return|give", "[that] [i|i'll] [will|shall] [to]"
    registry.actions.register(
        "promise",
        module,
        PromiseParams,
        promise,
        phrases=[f"promise to bring {person} {thing} {by}", f"promise to pay {person} {amount} {by}"],
        habits=[
            f"promise [{person}] {will} {bring} [her|him|them|back] {thing} [back] {by}",
            f"promise {will} {bring} [back] {thing} [back] to|for {person} {by}",
            f"promise {will} {bring} {person} {thing} [back] {by}",
            f"promise [{person}] {will} pay|give [her|him|them] {amount} {by}",
            f"promise {will} pay|give {person} {amount} {by}",
            f"promise {will} pay|give {amount} to {person} {by}",
            *(f"promise {person} {what} {by}" for what in (thing, amount)),
            *(f"promise {what} to {person} {by}" for what in (thing, amount)),
            f"promise [{person}] {{_:text}}",
        ],
        worth_offering=_is_worth_promising,
    )
    registry.actions.register(
        "borrow_money",
        module,
        LoanParams,
        partial(borrow_money, registry),
        phrases=[f"borrow {amount} from|off {person} {by}"],
        habits=[
            f"borrow {amount} {by}",
            *(f"{asking} lend|loan me {amount} {by}" for asking in (f"{person},", f"ask {person} to")),
        ],
        roles={Role.BORROW_MONEY: {"person": TARGET}},
    )
    registry.actions.register(
        "lend_money",
        module,
        LoanParams,
        partial(lend_money, registry),
        phrases=[f"lend|loan {person} {amount} {by}"],
        habits=[f"lend|loan {amount} to {person} {by}"],
        roles={LEND_MONEY: {"person": TARGET}},
    )
    registry.actions.register(
        "buy_on_credit",
        module,
        CreditParams,
        partial(buy_on_credit, registry),
        phrases=[f"buy {{item_id:known}} on credit|account|tick {by}"],
        habits=[
            f"buy {{item_id:known}} from {person} on credit|account|tick {by}",
            f"buy {{item_id:known}} on credit|account|tick from {person} {by}",
            "put {item_id:known} on my tab|slate|account",
        ],
        worth_trying=is_on_sale,
    )
    registry.actions.register(
        "repay",
        module,
        RepayParams,
        repay,
        phrases=[f"repay {person} [{amount}]"],
        habits=[
            f"pay {person} [back]",
            f"pay back {person} [{amount}]",
            f"pay {person} back {amount}",
            f"settle [up] with {person}",
            f"pay|repay|settle [off] [my|the] debt|debts|loan [to] [{person}]",
        ],
        roles={SETTLE_UP: {"person": TARGET}},
        worth_offering=_is_owed,
    )
