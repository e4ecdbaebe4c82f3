"""The verbs of bribing, threatening and keeping quiet."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Self

from pydantic import StrictFloat, StrictInt, model_validator

from aether.core.deferred import DeferredModel
from aether.core.facts import PRICE
from aether.limits import MOST_MONEY
from aether.mind.demands import Terms
from aether.modules.base import (
    LOCATION,
    Action,
    Character,
    Fact,
    ModuleRegistry,
    Refusal,
    Role,
    World,
    WorldAction,
    WorldEvent,
    carried_item,
    event,
    person_present,
)
from aether.modules.requests.favours import KEEP_SILENT, PRESS, NoParams
from aether.modules.requests.verbs import Asking, Errand, put_to, read_errand, response, undertake
from aether.modules.social.misdeeds import BRIBED, MISDEEDS, SHIELDS, STOLE
from aether.modules.trade.purses import sum_of

THREATENED = "threatened"
PRIORITY = 3
"""How much it takes out of the listener: as much as a plain request."""
GOODWILL = 0.6
"""The affinity that `bribe_price` buys, if nothing is asked in return."""
UNPRICED, COVETED = 0.6, 3
"""What a thing is worth as a bribe, in multiples of `bribe_price`: with no known price, and if a goal is to have it."""


class ThreatParams(DeferredModel):
    target_character_id: str
    action: Errand | None = None


class BribeParams(ThreatParams):
    amount: StrictInt | StrictFloat | None = None
    """With neither this nor an item, the briber's own `bribe_price`, or all that it has if that is less."""
    item_id: str | None = None

    @model_validator(mode="after")
    def _offers_one_thing(self) -> Self:
        if self.amount is not None and self.item_id is not None:
            raise ValueError("give amount or item_id, not both")
        return self


def bribe(registry: ModuleRegistry, world: World, action: Action) -> Iterator[WorldEvent]:
    """Nothing changes hands unless it is accepted."""
    briber, params = world.characters[action.actor_id], BribeParams(**action.data.parameters)
    asking = _asking(registry, world, action, params)
    listener = asking.listener
    item = carried_item(world, briber.id, params.item_id) if params.item_id is not None else None
    amount = 0 if item else _sum_offered(world, briber, params.amount)
    offer = {"deed": asking.deed, "amount": amount or None, "item_id": params.item_id}
    yield event(world, briber.id, "bribe_offered", targets=[listener.id], witnesses=None, **offer)
    if listener.is_player:  # a player answers for itself
        return
    worth = _worth_to(listener, item.id) if item else amount
    stance = put_to(asking, PRIORITY, Terms(offer=worth))
    yield response(world, asking, PRIORITY, stance)
    if not stance.agrees:
        return
    listener.keep_confidence(Fact(briber.id, BRIBED, listener.id), [briber.id])
    if item:
        yield from _hand_over(registry, world, briber.id, item.id, listener.id)
    else:
        briber.money -= amount
        listener.money = min(MOST_MONEY, listener.money + amount)
        yield event(world, listener.id, "bribe_taken", targets=[briber.id], witnesses=None, **offer)
    if params.action:
        yield from undertake(registry, world, asking)
    else:  # it asks for nothing yet, and so buys goodwill
        goodwill = min(1.0, GOODWILL * worth / listener.settings.bribe_price)
        listener.update_relationship(world.perceived_as(listener.id, briber.id), affinity_delta=goodwill, reason=BRIBED)


def threaten(registry: ModuleRegistry, world: World, action: Action) -> Iterator[WorldEvent]:
    params = ThreatParams(**action.data.parameters)
    asking = _asking(registry, world, action, params)
    yield event(world, action.actor_id, "threat_made", targets=[asking.listener.id], deed=asking.deed)
    if asking.listener.is_player:
        return
    stance = put_to(asking, PRIORITY, Terms(threat=True))
    yield response(world, asking, PRIORITY, stance)
    if stance.agrees and params.action:
        yield from undertake(registry, world, asking)


def keep_quiet(world: World, action: Action) -> list[WorldEvent]:
    """What it knows against the target becomes a confidence, so that it is not told even to those who ask."""
    if action.target_id is None:
        raise Refusal("request.only_asked")
    keeper = world.characters[action.actor_id]
    asker = person_present(world, keeper.id, action.target_id).id
    culprit = world.perceived_as(keeper.id, asker)
    for deed in sorted(MISDEEDS):
        for belief in keeper.belief_history(culprit, deed):
            keeper.keep_confidence(Fact(culprit, deed, belief.value), [asker])
            if deed == STOLE:
                keeper.keep_confidence(Fact(str(belief.value), LOCATION, culprit), [asker])
    keeper.keep_confidence(Fact(keeper.id, SHIELDS, culprit), [asker])
    return [event(world, keeper.id, "silence_promised", targets=[asker])]


def _asking(registry: ModuleRegistry, world: World, action: Action, params: ThreatParams) -> Asking:
    """With no errand, all that is asked is to put up with the bribe or the threat itself."""
    listener = person_present(world, action.actor_id, params.target_character_id)
    if params.action:
        return read_errand(registry, world, action.actor_id, listener, params.action)
    return Asking(action.actor_id, listener, Action(actor_id=listener.id, data=WorldAction(type=action.type)))


def _hand_over(registry: ModuleRegistry, world: World, giver: str, item: str, taker: str) -> Iterable[WorldEvent]:
    """As any gift is, so that whatever follows from a gift follows from this."""
    giving = registry.actions.action_for(giver, Role.HAND_OVER, item=item, person=taker)
    if giving is None:
        raise Refusal("bribe.no_way")
    return registry.actions.get(giving.type).handler(world, giving)


def _sum_offered(world: World, briber: Character, named: float | None) -> int:
    if named is not None and (named < 1 or named % 1 != 0):
        raise Refusal("bribe.nothing")
    if not briber.money:
        raise Refusal("bribe.penniless")
    if named is not None and named > briber.money:
        raise Refusal("bribe.short", money=sum_of(world, briber.money))
    return min(briber.money, briber.settings.bribe_price) if named is None else int(named)


def _worth_to(listener: Character, item: str) -> float:
    """Going by what the listener believes and wants, and not by the true price."""
    going_rate, known = listener.settings.bribe_price, listener.belief(item, PRICE)
    price = known.value if known and isinstance(known.value, int | float) else UNPRICED * going_rate
    is_coveted = any(goal.want == Fact(item, LOCATION, listener.id) for goal in listener.goals.active)
    return max(price, COVETED * going_rate if is_coveted else 0)


def declare(registry: ModuleRegistry, module: str) -> None:
    person, deed, item = "{target_character_id:person}", "{action:command}", "{item_id:held}"
    money = "{amount:money}"
    registry.actions.register(
        "bribe",
        module,
        BribeParams,
        partial(bribe, registry),
        phrases=[f"bribe {person} with {money} to {deed}"],
        habits=[
            f"bribe {person}",
            f"bribe {person} [with] {money}",
            f"bribe {person} with {item}",
            f"bribe|pay {person} to {deed}",
            f"bribe {person} with {money} to {deed}",
            f"bribe|pay {person} with {item} to {deed}",
            f"bribe|pay|offer|give {person} {money} to {deed}",
            f"pay|offer|give {money} to {person} to {deed}",
            f"offer {person} {item} to {deed}",
        ],
        roles={PRESS: {"person": "target_character_id"}},
    )
    registry.actions.register(
        "threaten",
        module,
        ThreatParams,
        partial(threaten, registry),
        phrases=[f"threaten|intimidate {person}", f"threaten|intimidate|force {person} to {deed}"],
        roles={PRESS: {"person": "target_character_id"}},
    )
    registry.actions.register(
        "keep_quiet",
        module,
        NoParams,
        keep_quiet,
        habits=[
            "keep|stay quiet|silent|mum",
            "keep|stay quiet|silent|mum about me|it|this|that",
            "keep|stay quiet|silent|mum about {_:text}",
            "keep your|his|her|their mouth shut",
            "hold your|his|her|their tongue",
        ],
        roles={KEEP_SILENT: {}},
    )
