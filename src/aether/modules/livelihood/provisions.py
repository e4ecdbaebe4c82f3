"""The verbs of food and supplies: eating, buying, sharing, and making do."""

from collections.abc import Iterable, Iterator

from pydantic import Field

from aether.agency import Demand, MindView, Stance
from aether.core.deferred import DeferredModel
from aether.modules.base import (
    Action,
    Fact,
    ModuleRegistry,
    Refusal,
    Viewpoint,
    World,
    WorldEvent,
    event,
    person_present,
    worded,
)
from aether.modules.livelihood.means import HARD_UP, change_means, means_in, means_of
from aether.modules.shared.dealings import AT_A_PERSON, Declined, Nothing, regard, verdict
from aether.modules.trade.behaviour import AFTER_THE_RULES
from aether.modules.trade.events import deal_slots
from aether.modules.trade.purses import hand_over, require_money

EAT, BUY, BEG, FORAGE = "have_a_meal", "buy_wares", "ask_for_food", "forage"
SELL, SHARE = "sell_wares", "share_food"
"""What the other party is asked to do, as its rules know it."""
SHARED = 2


class Order(DeferredModel):
    count: int = Field(default=1, ge=1, le=1_000_000)
    """How many are wanted. The buyer gets fewer if that is all there is, or all that it can pay for."""


class Bought(DeferredModel):
    wares: str
    count: int
    amount: int


def declare(registry: ModuleRegistry, module: str) -> None:
    verb, happening = registry.actions.register, registry.events.register
    verb(EAT, module, Nothing, have_a_meal, phrases=["have a meal"], roles={EAT: {}})
    verb(
        BUY,
        module,
        Order,
        buy_wares,
        phrases=["buy food|provisions|supplies from {target:person}"],
        roles={BUY: AT_A_PERSON},
        worth_offering=lambda _: False,
    )
    verb(
        BEG,
        module,
        Nothing,
        ask_for_food,
        phrases=["beg food from {target:person}"],
        roles={BEG: AT_A_PERSON},
        worth_offering=lambda _: False,
    )
    verb(FORAGE, module, Nothing, forage, phrases=["forage"], roles={FORAGE: {}}, worth_offering=lambda _: False)
    happening("ate", module, Nothing, importance=0.1)
    happening("wares_bought", module, Bought, importance=0.15, viewpoints=seeing_a_purchase)
    happening("wares_refused", module, Declined, importance=0.25, sense="sound")
    happening("food_shared", module, Nothing, importance=0.25, viewpoints=seeing_need)
    happening("food_refused", module, Declined, importance=0.3, viewpoints=seeing_need)
    happening("foraged", module, Nothing, importance=0.35, viewpoints=seeing_need)
    registry.responses.to_request("serve a customer", weigh_a_customer, priority=AFTER_THE_RULES)
    registry.responses.to_request("feed the hungry", weigh_a_plea, priority=AFTER_THE_RULES)


def have_a_meal(world: World, action: Action) -> list[WorldEvent]:
    meals = means_in(world, action.actor_id).meals
    if not meals:
        raise Refusal("meal.none")
    change_means(world, action.actor_id, meals=meals - 1, ate=world.clock.minute)
    return [event(world, action.actor_id, "ate")]


def forage(world: World, action: Action) -> list[WorldEvent]:
    change_means(world, action.actor_id, ate=world.clock.minute)
    return [event(world, action.actor_id, "foraged")]


def buy_wares(world: World, action: Action) -> list[WorldEvent]:
    buyer, seller = world.characters[action.actor_id], person_present(world, action.actor_id, action.target_id)
    work, theirs, own = seller.work, means_in(world, seller.id), means_in(world, buyer.id)
    if work is None or work.makes is None or seller.is_player:
        raise Refusal("wares.none", person=seller.id)
    require_money(world, buyer.id, work.price)
    stance = seller.take_stance(buyer.id, 0, SELL)
    if not (stance.agrees and theirs.stock):
        return [_refusal(world, "wares_refused", seller.id, buyer.id, stance)]
    count = min(
        Order(**action.data.parameters).count, theirs.stock, buyer.money // work.price if work.price else theirs.stock
    )
    hand_over(world, buyer.id, seller.id, count * work.price)
    change_means(world, seller.id, stock=theirs.stock - count)
    is_for_work = buyer.work is not None and buyer.work.uses == work.makes
    bought = {"meals": own.meals + count} if work.food and not is_for_work else {"supplies": own.supplies + count}
    change_means(world, buyer.id, **bought)
    return [
        event(
            world,
            buyer.id,
            "wares_bought",
            targets=[seller.id],
            wares=work.makes,
            count=count,
            amount=count * work.price,
        )
    ]


def ask_for_food(world: World, action: Action) -> Iterator[WorldEvent]:
    asker, giver = action.actor_id, person_present(world, action.actor_id, action.target_id)
    stance, meals = giver.take_stance(asker, 0, SHARE), means_in(world, giver.id).meals
    if giver.is_player or not (stance.agrees and meals):
        yield _refusal(world, "food_refused", giver.id, asker, stance)
        return
    shared = min(SHARED, -(-meals // 2))
    change_means(world, giver.id, meals=meals - shared)
    change_means(world, asker, meals=means_in(world, asker).meals + shared)
    yield event(world, giver.id, "food_shared", targets=[asker])


def _refusal(world: World, kind: str, who: str, asker: str, stance: Stance) -> WorldEvent:
    """Whoever would have agreed has none left."""
    key = "wares.none_left" if stance.agrees else "request_refused.words"
    words, reason = ("", "none_left") if stance.agrees else (stance.words, stance.reason)
    return event(world, who, kind, targets=[asker], words=words or worded(world, key), reason=reason)


def seeing_a_purchase(world: World, bought: WorldEvent) -> Iterable[Viewpoint]:
    yield Viewpoint(slots=deal_slots(world, bought))


def seeing_need(world: World, happened: WorldEvent) -> Iterable[Viewpoint]:
    """A child who is fed is not hard up, and nor is someone who only came too late to the shop."""
    needy = next(iter(happened.target_ids), happened.actor_id or "")
    yield Viewpoint(facts=[Fact(needy, HARD_UP, True)] if means_in(world, needy).is_hard_up else [])


def weigh_a_customer(view: MindView, demand: Demand) -> Stance | None:
    if demand.action_type != SELL:
        return None
    if view.tie(demand.asker).affinity > -0.5:
        return Stance(agrees=True)
    return verdict(view, demand.asker, "customer", regard(view, demand.asker, 100, from_=-0.4))


def weigh_a_plea(view: MindView, demand: Demand) -> Stance | None:
    if demand.action_type != SHARE:
        return None
    weights = {**regard(view, demand.asker, 60), "pity": 10, "own_need": -40 * (means_of(view).meals <= 1)}
    return verdict(view, demand.asker, "plea", weights)
