"""Keeping shop, and being an honest customer."""

from collections.abc import Iterator
from functools import partial

from aether.agency import (
    Change,
    Demand,
    Discharge,
    MindView,
    Motive,
    Owe,
    Percept,
    Plan,
    Question,
    Stance,
    Step,
    Verdict,
    by_changing,
)
from aether.agency.planner.buying import seller_to_pay
from aether.core.facts import BELONGS_TO, PRICE
from aether.domain.tables import tables_of
from aether.mind import duties
from aether.mind.demands import AGREED
from aether.mind.recall import words
from aether.mind.records import ERRAND, Duty
from aether.modules.base import LOCATION, ModuleRegistry, Role, World, WorldEvent
from aether.modules.trade.messages import asks_a_price, asks_for_wares
from aether.modules.trade.terms import keeps_shop
from aether.modules.trade.verbs import QUOTE

AFTER_THE_RULES = 60
"""Among responses to a request. Business is no favour, so it is settled before a favour would be weighed."""


def declare(registry: ModuleRegistry, module: str) -> None:
    registry.responses.to_request("do business", do_business, priority=AFTER_THE_RULES)
    registry.responses.to_question("name a price", name_a_price, priority=AFTER_THE_RULES)
    registry.responses.to_event("money_paid", "thank for money", owe_thanks)
    registry.reactions.register("request_made", module, owe_a_price)
    registry.motives.register("prices", naming_prices, when="owing")
    registry.audits.register("pay for wares", pay_for_wares)


def do_business(view: MindView, demand: Demand) -> Stance | None:
    verb, named = demand.action_type, demand.concerning
    if view.has_role(verb, Role.BUY):
        is_held_out = any(demand.asker in view.holders(each) for each in named)
        is_own_stock = any(view.believed(each, BELONGS_TO) == demand.asker and view.sees(each) for each in named)
        return AGREED if is_held_out or is_own_stock else None
    selling, giving = view.has_role(verb, Role.SELL), view.has_role(verb, Role.HAND_OVER) and not demand.terms.threat
    if selling:  # even what has gone missing, since the customer may have it
        return AGREED if any(_is_its_ware(view, each) for each in named) else None
    return Stance(agrees=False, reason="for_sale") if giving and set(view.wares()).intersection(named) else None


def _is_its_ware(view: MindView, item: str) -> bool:
    return item in view.wares() or (view.price_of(item) is not None and view.believed(item, BELONGS_TO) == view.id)


def name_a_price(view: MindView, question: Question) -> Plan | None:
    """A question to the whole room about a price is left to the seller."""
    topic, about = str(question.topic), question.about
    of_a_price = asks_a_price(topic) or (about is not None and about.attribute == PRICE)
    if not (of_a_price or asks_for_wares(topic) or about is None) or not view.verb(QUOTE):
        return None
    meant = _named_in(view, topic, view.wares())
    if meant and (of_a_price or asks_for_wares(topic) or set(words(topic)) <= set(words(view.name(meant)))):
        is_a_secret = any(secret.fact.subject == meant for secret in view.secrets)
        return None if is_a_secret and not of_a_price else [view.step(QUOTE, person=question.asker, item=meant)]
    if not (of_a_price or asks_for_wares(topic)):
        return None
    other = _named_in(view, topic, [each for each in view.subjects(BELONGS_TO) if each])
    is_its_own = (
        view.believed(other, BELONGS_TO) == view.id if other else asks_for_wares(topic) or len(words(topic)) <= 2
    )
    if is_its_own and keeps_shop(view):
        return [view.step(QUOTE, person=question.asker, item=other)]
    if keeps_shop(view):
        return None
    shopkeepers = (view.believed(each, BELONGS_TO) for each in view.things_here() if view.price_of(each) is not None)
    return () if any(who != view.id and who in question.listeners for who in shopkeepers) else None


def _named_in(view: MindView, topic: str, items: list[str]) -> str | None:
    """The one whose name shares most words with what was asked."""
    spoken = set(words(topic))
    shared = {item: len(spoken.intersection(words(view.name(item)))) for item in items}
    return max(filter(shared.get, shared), key=shared.__getitem__, default=None)


def owe_thanks(view: MindView, percept: Percept) -> Iterator[Owe]:
    if percept.addressed and view.is_player(payer := percept.cast.get("actor", "")) and not view.has_words_for(percept):
        yield Owe("paid", payer)


def owe_a_price(world: World, requested: WorldEvent) -> None:
    """Whoever is asked for its wares as a gift says what they cost."""
    tables, listener = tables_of(world), requested.target_ids[0]
    item = requested.data.attributes["action"]["parameters"].get("item_id")
    if isinstance(item, str) and item in tables.prices.rows and not tables.is_player(listener):
        duties.owe(tables, listener, Duty(QUOTE, requested.actor_id or "", item, tables.now))


def naming_prices(view: MindView) -> Iterator[Motive | Change]:
    for duty in (each for each in view.duties if each.kind == QUOTE):
        has_agreed = any(each.kind == ERRAND and each.since == duty.since for each in view.duties)
        if has_agreed or duty.to not in view.company or duty.detail not in view.wares():
            yield Discharge(duty)
        else:
            label, plan = view.line("motive.quote", name=view.name(duty.to)), partial(_quoting, view, duty)
            yield Motive(label, float(view.settings.reply_priority), plan, settle=by_changing(Discharge(duty)))


def _quoting(view: MindView, duty: Duty) -> Plan:
    return [view.step(QUOTE, person=duty.to, item=duty.detail)]


def pay_for_wares(view: MindView, step: Step) -> Verdict | None:
    """A plan made from afar may be to pick up what turns out to bear a price."""
    wanted = step.achieves.subject if step.nature == "take" and step.achieves else None
    if wanted and view.believed(wanted, LOCATION) != view.id and seller_to_pay(view, wanted):
        return Verdict("replan", view.line("trade.unpaid"))
    return None
