"""The parts of a bargain: who sells, what each party answers, and the handing over."""

from aether.agency import MindView, Stance
from aether.agency.cycle import view_of
from aether.agency.trace import note_decision
from aether.core.facts import BELONGS_TO, PRICE, Source
from aether.domain.possessions import seller_of
from aether.domain.recognition import appearance
from aether.domain.tables import tables_of
from aether.language.templates import sentence
from aether.mind.knowledge import give
from aether.modules.base import Fact, Item, ModuleRegistry, Refusal, World, WorldEvent, event, person_present
from aether.modules.shared.handling import take
from aether.modules.trade.purses import sum_of
from aether.modules.trade.records import DEALERS, LAST_PRICES
from aether.modules.trade.terms import Terms


def mind_of(registry: ModuleRegistry, world: World, who: str) -> MindView:
    return view_of(tables_of(world), registry, who)


class Counterparty:
    """The one to whom a bargain is put, and who answers from its own mind."""

    def __init__(self, registry: ModuleRegistry, world: World, who: str, asker: str) -> None:
        self._registry, self._world, self.id, self._asker = registry, world, who, asker

    @property
    def view(self) -> MindView:
        return mind_of(self._registry, self._world, self.id)

    @property
    def asker(self) -> str:
        """As it takes them to be."""
        return self._world.perceived_as(self.id, self._asker)

    @property
    def is_player(self) -> bool:
        return self._world.characters[self.id].is_player

    def stance(self, verb: str, *concerning: str) -> Stance:
        return self._world.characters[self.id].take_stance(self._asker, 0, verb, concerning)

    def line(self, key: str, **slots: str) -> str:
        return sentence(self.view.line(f"line.{key}", **slots))

    def objects(self, stance: Stance) -> WorldEvent:
        stock = self._world.template(f"request_refused.{stance.reason}") or self._world.template(
            "request_refused.words"
        )
        return self._refusal(stance.words or stock or self.line("not_for_sale"), stance.reason, stance.rule)

    def declines(self, reason: str, **slots: str) -> WorldEvent:
        """With the stock line of that name."""
        return self._refusal(self.line(reason, **slots), reason, None)

    def quotes(self, key: str, item: str, amount: int) -> WorldEvent:
        words = self.line(key, thing=self.view.name(item), sum=sum_of(self._world, amount))
        return event(self._world, self.id, "price_quoted", targets=[self._asker], prices={item: amount}, words=words)

    def agrees(self, stance: Stance) -> list[WorldEvent]:
        """Only a rule gives it anything to say."""
        if not stance.words:
            return []
        return [event(self._world, self.id, "trade_agreed", targets=[self._asker], words=stance.words)]

    def note(self, terms: Terms, amount: int, *, settled: bool) -> None:
        """Among its decisions, so that `why` finds the beliefs behind a price."""
        view = self.view
        choice = view.line("trade.settle" if settled else "trade.hold_out", sum=sum_of(self._world, amount))
        note_decision(view, view.line("motive.bargain", name=view.name(self.asker)), choice, terms.beliefs)

    def _refusal(self, words: str, reason: str, rule: str | None) -> WorldEvent:
        return event(
            self._world, self.id, "trade_refused", targets=[self._asker], words=words, reason=reason, rule=rule
        )


def verb_for(registry: ModuleRegistry, role: str) -> str:
    """What the other party is asked to do, by the name that its values and rules know."""
    return next((spec.action_type for spec in registry.actions.with_role(role)), str(role))


def seller_present(world: World, buyer: str, item_id: str, named: str | None) -> str:
    """Who is here to sell it. What is gone, or another's, or its owner is out, is all refused in the same words."""
    if named is not None:
        person_present(world, buyer, named)
    seller = seller_of(tables_of(world), item_id) if item_id in world.items else None
    if seller == buyer and world.characters[buyer].has_item(item_id):
        raise Refusal("buy.own")
    if seller is None or seller == buyer or named not in (None, seller) or not _can_sell(world, buyer, seller, item_id):
        raise Refusal("buy.unsold")
    at_hand = any(world.in_reach(who, item_id) or world.characters[who].has_item(item_id) for who in (buyer, seller))
    for_sale = world.items[item_id].price is not None or world.can_see(buyer, item_id)
    if not (at_hand and for_sale and world.characters[seller].state.aware):
        raise Refusal("buy.unsold")
    return seller


def _can_sell(world: World, buyer: str, seller: str, item_id: str) -> bool:
    """Someone in disguise sells only what they carry, or the sale would show whose shop it is."""
    is_in_disguise = tables_of(world).worn_guise(seller) and not world.characters[seller].has_item(item_id)
    return world.can_see(buyer, seller) and not is_in_disguise


def worth_of(world: World, item: Item) -> int | None:
    return world.component(LAST_PRICES).get(item.id) if item.price is None else item.price


def convey(world: World, item: Item, seller: str, buyer: str, *, as_stock: bool = False) -> None:
    """Make a thing the buyer's. It comes off sale, unless it is bought to be sold on."""
    worth = worth_of(world, item)
    if item.portable and item.holder_id != buyer:
        take(world, buyer, item)
    if item.price is not None and not world.characters[seller].is_player:
        world.component(DEALERS)[seller] = True
    if worth is not None:
        world.component(LAST_PRICES)[item.id] = worth
    item.belongs_to, item.price = buyer, worth if as_stock else None
    _make_known(world, item, seller, buyer)


def _make_known(world: World, item: Item, seller: str, buyer: str) -> None:
    """Title is inferred from the sale. As a thing seen, it would make a liar of whoever had named the old owner."""
    tables = tables_of(world)
    for who in world.determine_witnesses(buyer):
        witness = world.characters[who]
        owner, price = witness.belief(item.id, BELONGS_TO), witness.belief(item.id, PRICE)
        if who in (seller, buyer) or owner is None or owner.value != who:  # nobody else can sell what is one's own
            give(tables, (who,), Fact(item.id, BELONGS_TO, appearance(tables, who, buyer)), Source.INFERRED, 1.0)
        if price is not None:
            give(tables, (who,), Fact(item.id, PRICE, price.value), retract=True)
