"""Savings, and their theft: temptation, the deed, missing the money, suspecting someone, and owning up."""

from collections.abc import Iterable, Iterator

from aether.agency import Cooldown, GoalRow, MindView, Plan
from aether.agency.changes import EndGoal
from aether.agency.view.senses import dice
from aether.core.deferred import DeferredModel
from aether.core.facts import Source
from aether.domain.tables import tables_of
from aether.mind.knowledge import give
from aether.modules.base import (
    LOCATION,
    MINUTES_A_DAY,
    Action,
    Fact,
    MemoryCategory,
    ModuleRegistry,
    Refusal,
    Viewpoint,
    World,
    WorldEvent,
    event,
    person_present,
)
from aether.modules.livelihood.means import (
    BOXES,
    HARD_UP,
    PAID_BACK,
    ROBBED,
    ROBBED_OF,
    Taking,
    change_means,
    means_in,
    means_of,
)
from aether.modules.livelihood.suspicion import likeliest
from aether.modules.shared.dealings import AT_A_PERSON, Nothing, hour_of, never, once_met, rows_of, think
from aether.modules.trade.events import deal_slots
from aether.modules.trade.purses import hand_over, sum_of

ROB, OWN_UP = "rob_cash_box", "make_amends"
ROBBERY = "cash_box_robbed"
MOST_TAKEN = 15
SEEN_FROM_OUTSIDE = 0.2
"""The chance that one of those in the next room happens to look in."""
TEMPTED_BY_WANT, TEMPTED_BY_HABIT, REMORSE = 0.12, 0.12, 0.1
"""Chances, on each day of work."""
LIES_LOW_FOR, GUILT_LASTS = 5 * MINUTES_A_DAY, 14 * MINUTES_A_DAY
ROOMS_CASED = 30
PROWLING_HOURS = range(12, 22)
CASED = Cooldown("cased")


class RobParams(DeferredModel):
    owner: str | None = None
    """Whose box. By default, the first that is kept here."""


class Robbed(DeferredModel):
    owner_id: str
    amount: int
    glimpsed_by: list[str] = []  # noqa: RUF012  (Pydantic copies it)


class Amends(DeferredModel):
    amount: int


def declare(registry: ModuleRegistry, module: str) -> None:
    verb, happening, social = registry.actions.register, registry.events.register, MemoryCategory.SOCIAL
    verb(
        ROB,
        module,
        RobParams,
        rob,
        phrases=["rob|rifle the cash box"],
        roles={ROB: {}},
        confirm=True,
        worth_offering=lambda _: False,
    )
    verb(
        OWN_UP,
        module,
        Nothing,
        make_amends,
        phrases=["make amends to {target:person}"],
        roles={OWN_UP: AT_A_PERSON},
        worth_offering=lambda attempt: attempt.believes(Fact(attempt.actor, ROBBED, attempt.named("person"))),
    )
    happening(ROBBERY, module, Robbed, importance=0.58, category=social, viewpoints=seeing_a_robbery)
    happening("cash_box_tried", module, Robbed, importance=0.4, category=social)
    happening("amends_made", module, Amends, importance=0.58, category=social, viewpoints=hearing_amends)
    registry.goal_kinds.register("pilfer", plan=pilfering, met=never, needs_want=True)
    registry.goal_kinds.register("own_up", plan=owning_up, met=has_owned_up, needs_want=True)


def rob(world: World, action: Action) -> list[WorldEvent]:
    thief, boxes, wanted = (
        world.characters[action.actor_id],
        rows_of(world, BOXES),
        RobParams(**action.data.parameters).owner,
    )
    room, jobs = thief.state.location_id, tables_of(world).jobs.rows
    owners = (who for who in ([wanted] if wanted else sorted(jobs)) if who in jobs and jobs[who].at == room)
    if (owner := next((who for who in owners if who != thief.id), None)) is None:
        raise Refusal("rob.no_box")
    held = boxes.rows.get(owner, 0)
    if not (amount := min(held, MOST_TAKEN)):
        return [event(world, thief.id, "cash_box_tried", owner_id=owner, amount=0)]
    boxes.set(owner, held - amount or None)
    thief.money += amount
    taking = Taking(owner, amount, world.clock.minute)
    change_means(world, thief.id, takings=(*means_in(world, thief.id).takings, taking))
    thief.add_secret(Fact(thief.id, ROBBED, owner))
    return [event(world, thief.id, ROBBERY, owner_id=owner, amount=amount, glimpsed_by=_glimpsers(world, room or ""))]


def _glimpsers(world: World, room: str) -> list[str]:
    tables = tables_of(world)
    outside = (who for each in world.locations[room].connected_location_ids for who in world.witnesses_in(each))
    return [who for who in outside if dice(tables, who, "look in") < SEEN_FROM_OUTSIDE][:1]


def seeing_a_robbery(world: World, robbery: WorldEvent) -> Iterable[Viewpoint]:
    robbed, slots = Robbed(**robbery.data.attributes), deal_slots(world, robbery)
    facts = [Fact(robbery.actor_id, ROBBED, robbed.owner_id)]
    yield Viewpoint(slots=slots, facts=facts)
    for who in robbed.glimpsed_by:
        yield Viewpoint([who], f"{ROBBERY}.glimpsed", facts=facts, room=world.location_of(who))


def make_amends(world: World, action: Action) -> list[WorldEvent]:
    thief, victim = world.characters[action.actor_id], person_present(world, action.actor_id, action.target_id).id
    takings = means_in(world, thief.id).takings
    if not (taken := sum(each.amount for each in takings if each.victim == victim)):
        raise Refusal("amends.nothing", person=victim)
    amount = min(taken, thief.money)
    hand_over(world, thief.id, victim, amount)
    change_means(world, thief.id, takings=tuple(each for each in takings if each.victim != victim))
    return [event(world, thief.id, "amends_made", targets=[victim], amount=amount)]


def hearing_amends(world: World, made: WorldEvent) -> Iterable[Viewpoint]:
    thief, (victim,), has_paid = made.actor_id, made.target_ids, made.data.attributes["amount"] > 0
    slots = {**deal_slots(world, made), "words": world.template("amends_made.words")}
    wording, claim = None if has_paid else "amends_made.penniless", Fact(thief, ROBBED, victim)
    yield Viewpoint(None, wording, slots, [Fact(thief, PAID_BACK, victim)] * has_paid, claim=claim, confession=True)


def count_it(world: World, view: MindView) -> None:
    """An owner who finds the box short suspects whoever seems likeliest, if anyone does."""
    held, means = rows_of(world, BOXES).rows.get(view.id, 0), means_of(view)
    if (missing := means.savings - held) <= 0:
        return
    change_means(world, view.id, savings=held)
    give(tables_of(world), (view.id,), Fact(view.id, ROBBED_OF, missing), Source.DIRECT_OBSERVATION)
    think(world, view.id, "robbery", sum=sum_of(world, missing), amount=missing)
    if suspicion := likeliest(view, since=means.worked or 0):
        think(world, view.id, "suspicion", person=suspicion.suspect, reason=suspicion.reason)


def search_the_conscience(world: World, view: MindView) -> None:
    """Want, or the habit, tempts whoever has no scruple. Whoever is no longer in want may be sorry."""
    means = means_of(view)
    takings = tuple(each for each in means.takings if view.minute - each.minute < GUILT_LASTS)
    change_means(world, view.id, takings=takings)
    if takings and not means.is_hard_up and not view.settings.furtive and view.roll("remorse") < REMORSE:
        think(world, view.id, "remorse", person=takings[0].victim)
    chance = TEMPTED_BY_WANT * means.is_hard_up + TEMPTED_BY_HABIT * view.settings.furtive
    is_lying_low = any(view.minute - each.minute < LIES_LOW_FOR for each in takings)
    if view.roll("temptation") < chance and not is_lying_low and not view.forbids(ROB, "take", "lie"):
        victim = max(_marks(view), key=lambda who: view.roll(f"rob {who}") - view.tie(who).affinity, default=None)
        if victim:
            think(world, view.id, "temptation", person=victim)


def _marks(view: MindView) -> Iterator[str]:
    """Not those of its own household or those it is fond of, nor anyone who is known to have nothing, or twice."""
    home = view.home_of(view.id)
    for who, work in view.workers(ROOMS_CASED):
        is_poor = not work.makes and work.wage <= (own.wage if (own := view.work_of(view.id)) else 0)
        is_spared = is_poor or who == view.id or view.home_of(who) == home or view.tie(who).affinity >= 0.5
        if not (is_spared or view.believed(who, HARD_UP) or view.believes(Fact(view.id, ROBBED, who))):
            yield who


def pilfering(view: MindView, goal: GoalRow) -> Plan | None:
    """It looks in from time to time, until it finds the place empty."""
    victim = str(goal.want and goal.want.value)
    work = view.work_of(victim)
    if work is None:
        return None
    if work.at == view.here:
        step = view.step(ROB, owner=victim)._replace(nature="take", changes=(EndGoal(goal.id, met=True),))
        return [step] if view.alone else None
    if hour_of(view) not in PROWLING_HOURS or view.tried(CASED):
        return None
    walk = view.plan(Fact(view.id, LOCATION, work.at))
    return walk and [*walk[:-1], walk[-1]._replace(marks=(CASED,), mark_minutes=3 * 60)]


def owning_up(view: MindView, goal: GoalRow) -> Plan | None:
    victim = str(goal.want and goal.want.value)
    return once_met(view, goal, victim, view.step(OWN_UP, person=victim))


def has_owned_up(view: MindView, goal: GoalRow) -> bool:
    return goal.want is not None and all(each.victim != goal.want.value for each in means_of(view).takings)
