"""A promise from its making to its end. Each party judges by its own beliefs whether it has been kept."""

from functools import partial

from aether.agency import MindView
from aether.cognition.episodes import realise
from aether.core.facts import STATUS, Source
from aether.domain.recognition import appearance
from aether.domain.tables import tables_of
from aether.journal.tables import pair
from aether.mind.knowledge import give
from aether.modules.base import (
    LOCATION,
    Fact,
    MemoryCategory,
    ModuleRegistry,
    Phase,
    Refusal,
    World,
    WorldEvent,
    worded,
)
from aether.modules.promises.ledger import LEDGERS, MOST_PROMISES, Promise, debts_known_to
from aether.modules.trade.bargaining import mind_of
from aether.modules.trade.purses import due_in_words, sum_of

REPAY = "repay"
"""The kind of goal that a debt is."""
PRIORITY = 60
"""Above an agenda's, so that a character leaves its work to keep its word."""

_HANDING_OVER = ("item_given", "money_paid")


def declare(registry: ModuleRegistry, module: str) -> None:
    registry.systems.register("promises", Phase.CONSEQUENCES, partial(review, registry))
    registry.reactions.register("money_paid", module, set_against_debts)
    # A handing over is answered in the same turn, and not a minute later.
    for event_type in ("item_given", "item_dropped"):
        registry.reactions.register(event_type, module, partial(review, registry))


def give_word(
    world: World,
    maker: str,
    to: str,
    within: int | None,
    *,
    thing: str | None = None,
    amount: int = 0,
    lent: bool = False,
) -> int:
    """Enter a promise in both accounts, and return the minute when it falls due."""
    ledgers, now = world.component(LEDGERS), world.clock.minute
    if sum(each.maker == maker for each in ledgers.get(maker, ())) >= MOST_PROMISES:
        raise Refusal("promise.too_many")
    due = now + (within or world.characters[to].settings.patience)
    tables = tables_of(world)
    promise = Promise(maker, appearance(tables, maker, to), thing, amount, due, world.location_of(maker))
    as_made = promise._replace(maker=appearance(tables, to, maker), to=to)
    aim, character = _as_a_goal(world, promise), world.characters[maker]
    if thing:
        goal = character.add_goal(aim, PRIORITY, want=Fact(thing, LOCATION, promise.to))
    else:  # a loan is wanted for something, so it is not handed straight back
        start = (now + due) // 2 if lent and not character.is_player else None
        goal = character.add_goal(aim, PRIORITY, kind=REPAY, start=start)
    ledgers[maker] = (*ledgers.get(maker, ()), promise._replace(goal_id=goal.id))
    ledgers[to] = (*ledgers.get(to, ()), as_made)
    if as_made == promise:
        give(tables, (maker, to), promise.as_fact, Source.INFERRED)
    else:  # a promise hangs on the guise in which it was given
        give(tables, (maker,), promise.as_fact, Source.INFERRED)
        give(tables, (to,), as_made.as_fact, Source.INFERRED)
    return due


def set_against_debts(world: World, paid: WorldEvent) -> None:
    payer, payee = paid.actor_id or "", paid.target_ids[0]
    for who in (payer, payee):
        left = paid.data.attributes["amount"]
        for debt in debts_known_to(world, who, payer, payee):
            if left >= debt.amount:
                _close(world, who, debt)
            elif left > 0:
                _pay_in_part(world, who, debt, left)
            left -= debt.amount


def review(registry: ModuleRegistry, world: World, _: object) -> None:
    """Have each party notice what has been brought, and what has fallen due."""
    tables = tables_of(world)
    ledgers = tables.journal.state.table(LEDGERS).rows
    if not ledgers:
        return
    now = world.clock.minute
    pressing = {
        who for who, ledger in ledgers.items() for each in ledger if each.thing or (each.due < now and not each.overdue)
    }
    for who in sorted(pressing):
        for promise in ledgers[who] if who in tables.characters.rows and not tables.senseless(who) else ():
            has_run_out = not promise.overdue and promise.due < now
            if promise.thing and _has_been_brought(mind_of(registry, world, who), promise):
                _close(world, who, promise)
            elif has_run_out and mind_of(registry, world, who).believed(promise.maker, STATUS) == "dead":
                _strike_out(world, who, promise)
            elif has_run_out:
                _fall_due(world, who, promise)


def _has_been_brought(view: MindView, promise: Promise) -> bool:
    holders = view.holders(promise.thing or "")
    carrier = next((each for each in holders if view.kind(each) == "character"), None)
    return carrier == view.who_is(promise.to) if carrier else promise.room in holders


def _close(world: World, who: str, promise: Promise) -> None:
    _strike_out(world, who, promise)
    goals = world.characters[who].goals
    if any(goal.id == promise.goal_id for goal in goals.active):
        goals.complete(promise.goal_id or "")
    if who == promise.to:
        _think(world, who, "promise_made_good" if promise.overdue else "promise_kept", promiser=promise.maker)


def _pay_in_part(world: World, who: str, debt: Promise, amount: int) -> None:
    rest, tables = debt._replace(amount=debt.amount - amount), tables_of(world)
    _amend(world, who, debt, rest)
    if who == debt.to:
        _think(world, who, "part_payment", promiser=debt.maker, sum=sum_of(world, rest.amount))
    elif goal := tables.goals.rows.get(key := pair(who, debt.goal_id or "")):
        tables.goals.set(key, goal._replace(description=tables.journal.text(_as_a_goal(world, rest))))


def _fall_due(world: World, who: str, promise: Promise) -> None:
    _amend(world, who, promise, promise._replace(overdue=True))
    if who == promise.maker:
        _think(world, who, "promise_overdue", person=promise.to)
    else:
        promised = promise.thing or sum_of(world, promise.amount)
        _think(world, who, "promise_broken", promiser=promise.maker, promised=promised)


def _strike_out(world: World, who: str, promise: Promise) -> None:
    _amend(world, who, promise, None)
    if all(each.as_fact != promise.as_fact for each in world.component(LEDGERS).get(who, ())):
        give(tables_of(world), (who,), promise.as_fact, retract=True)


def _amend(world: World, who: str, old: Promise, new: Promise | None) -> None:
    ledgers = world.component(LEDGERS)
    entries = list(ledgers[who])
    place = entries.index(old)
    entries[place : place + 1] = [new] if new else []
    if entries:
        ledgers[who] = tuple(entries)
    else:
        del ledgers[who]


def _think(world: World, who: str, thought: str, **slots: object) -> None:
    """A thought about what was just handed over is part of that moment, so its words replace the stock thanks."""
    tables = tables_of(world)
    shelf, slots = tables.episodes.shelves[who], {name: tables.identities(who).of(each) for name, each in slots.items()}
    last = shelf.rows.get(shelf.issued)
    seq = last.seq if last and last.time == tables.now and last.kind in _HANDING_OVER and last.addresses(who) else None
    realise(world, who, f"noticed.{thought}", slots, importance=0.55, seq=seq, category=MemoryCategory.SOCIAL)


def _as_a_goal(world: World, promise: Promise) -> str:
    person, due = (
        world.label(tables_of(world).identities(promise.maker).of(promise.to), promise.maker),
        due_in_words(world, promise.due),
    )
    if promise.thing:
        return worded(world, "promise.goal", person=person, item=world.label(promise.thing, promise.maker), due=due)
    return worded(world, "promise.goal.money", person=person, sum=sum_of(world, promise.amount), due=due)
