"""What hunger and an empty purse have a character do."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice

from aether.agency import Change, Cooldown, GoalRow, Mark, MindView, Motive, Plan, Step
from aether.domain.records import Work
from aether.modules.base import LOCATION, MINUTES_A_DAY, Fact, ModuleRegistry, Role
from aether.modules.livelihood.means import Means, means_of
from aether.modules.livelihood.provisions import BEG, BUY, EAT, FORAGE
from aether.modules.livelihood.work import WORK, has_worked_today
from aether.modules.promises.ledger import LEDGERS
from aether.modules.shared.dealings import hour_of, never, once_met

HUNGRY_AFTER, DESPERATE_AFTER = 8 * 60 + 30, 22 * 60
"""Minutes since the last meal."""
AT_HAND, WORTH_A_WALK = 35, 52
"""Priorities: above gossip, and above an agenda."""
SHOP_HOURS = range(7, 19)
ROOMS_SHOPPED, SHOPS_TRIED = 60, 4
TRY_AGAIN_AFTER = 4 * 60
DAYS_IN_STORE = 3
ERRAND_CHANCE = 0.4
LOAN, LOAN_DAYS, GIFT = 5, 5, 4

TRIED_SHOP, BEGGED, SOUGHT_A_LOAN = Cooldown("tried shop"), Cooldown("begged"), Cooldown("sought a loan")


def declare(registry: ModuleRegistry) -> None:
    registry.motives.register("making a living", making_a_living)
    registry.goal_kinds.register("relieve", plan=relieving, met=never, lost=cannot_relieve, needs_want=True)


def making_a_living(view: MindView) -> Iterator[Motive | Change]:
    means, work = means_of(view), view.work_of(view.id)
    fasted = HUNGRY_AFTER if means.ate is None else view.minute - means.ate
    if fasted >= HUNGRY_AFTER and means.meals:
        yield _to("eat", AT_HAND if fasted < DESPERATE_AFTER else 2 * WORTH_A_WALK, view, view.step(EAT))
    elif fasted >= DESPERATE_AFTER:
        yield _to("eat", WORTH_A_WALK - 1, view, view.step(FORAGE))
    if work and work.at == view.here and not has_worked_today(view):
        yield _to("earn", AT_HAND + 1, view, view.step(WORK))
    is_urgent = not means.meals and fasted >= HUNGRY_AFTER
    if means.meals <= means.mouths and view.money:
        count = 2 * DAYS_IN_STORE + 2 * (means.mouths - 1)
        yield from _shopping(view, "buy_food", lambda theirs: theirs.food, count, will_walk=not means.meals)
    if not means.meals and (is_urgent or work is None) and not view.alone:
        yield Motive(view.line("motive.beg"), AT_HAND - 1, partial(_begging, view, means))
    if work and work.uses and not means.supplies and view.money:
        # Or two who need each other's wares would always set out together, and always find the other out.
        is_the_hour = view.lot("errand", view.id, view.minute // 60) < ERRAND_CHANCE
        yield from _shopping(
            view, "buy_supplies", lambda theirs: theirs.makes == work.uses, DAYS_IN_STORE, will_walk=is_the_hour
        )
    if means.is_hard_up and not view.tried(SOUGHT_A_LOAN) and not view.alone:
        yield Motive(view.line("motive.borrow"), AT_HAND - 2, partial(_borrowing, view))


def _to(motive: str, priority: float, view: MindView, step: Step) -> Motive:
    return Motive(view.line(f"motive.{motive}"), priority, lambda: [step])


def _shopping(
    view: MindView, motive: str, is_wanted: Callable[[Work], bool], count: int, *, will_walk: bool
) -> Iterator[Motive | Change]:
    """From a seller who is here, or else from the nearest that it has not just tried."""

    def will_do(who: str, work: Work | None) -> bool:
        is_a_seller = work is not None and work.makes is not None and is_wanted(work) and work.price <= view.money
        return is_a_seller and who != view.id and not view.tried(TRIED_SHOP.of(who))

    if seller := next((who for who in view.company if will_do(who, view.work_of(who))), None):
        step = view.step(BUY, person=seller, count=count)
        yield _to(
            motive, WORTH_A_WALK, view, step._replace(marks=(TRIED_SHOP.of(seller),), mark_minutes=TRY_AGAIN_AFTER)
        )
        return
    if not will_walk or hour_of(view) not in SHOP_HOURS:
        return
    shops = (each for each in view.workers(ROOMS_SHOPPED) if each[1].makes and is_wanted(each[1]))
    for seller, work in islice(shops, SHOPS_TRIED):
        if will_do(seller, work) and work.at == view.here:
            yield Mark(TRIED_SHOP.of(seller), TRY_AGAIN_AFTER)  # the seller is out
        elif will_do(seller, work):
            yield Motive(
                view.line(f"motive.{motive}"), WORTH_A_WALK, partial(view.plan, Fact(view.id, LOCATION, work.at))
            )
            return


def _begging(view: MindView, means: Means) -> Plan:
    """Someone with no work is fed at home. Anyone else asks only when they cannot buy."""
    home = view.home_of(view.id)
    friends = [who for who in view.friends_here() if not view.tried(BEGGED.of(who)) and not view.is_player(who)]
    providers = [who for who in friends if view.work_of(who) and (means.is_hard_up or view.home_of(who) == home)]
    if not providers:
        return ()
    giver = max(providers, key=lambda who: view.tie(who).affinity)
    return [view.step(BEG, person=giver)._replace(marks=(BEGGED.of(giver),), mark_minutes=TRY_AGAIN_AFTER)]


def _borrowing(view: MindView) -> Plan:
    """One debt at a time, and not from its own household, whose purse is no fuller."""
    if view.money >= LOAN or any(each.maker == view.id for each in view.record(LEDGERS) or ()):
        return ()
    home = view.home_of(view.id)
    lenders = [who for who in view.friends_here() if view.work_of(who) and view.home_of(who) != home]
    if not lenders:
        return ()
    lender = max(lenders, key=lambda who: view.tie(who).affinity + view.roll(f"borrow from {who}"))
    step = view.step(Role.BORROW_MONEY, person=lender, amount=LOAN, within=LOAN_DAYS * MINUTES_A_DAY)
    return [step._replace(marks=(SOUGHT_A_LOAN,), mark_minutes=MINUTES_A_DAY)]


def relieving(view: MindView, goal: GoalRow) -> Plan | None:
    """Its `want` is the belief that someone is hard up."""
    if goal.want is None:
        return None
    view.cite(goal.want)
    friend = str(goal.want.subject)
    return once_met(view, goal, friend, view.step(Role.PAY, person=friend, amount=GIFT))


def cannot_relieve(view: MindView, goal: GoalRow) -> bool:
    return goal.want is None or view.money < 2 * GIFT or not view.believes(goal.want)
