"""Paying what one owes, and what is left of lending once the rules have had their say."""

from aether.agency import Demand, GoalRow, MindView, Plan, Stance
from aether.agency.planner.errands import plan_for
from aether.mind.demands import AGREED
from aether.modules.base import ModuleRegistry, Role
from aether.modules.promises.keeping import REPAY
from aether.modules.promises.ledger import LEDGERS, Promise, debts
from aether.modules.promises.verbs import LEND_MONEY, SETTLE_UP
from aether.modules.trade.behaviour import AFTER_THE_RULES


def declare(registry: ModuleRegistry) -> None:
    registry.goal_kinds.register(REPAY, plan=repaying, met=lambda view, goal: _debt_behind(view, goal) is None)
    registry.responses.to_request("deal in credit", deal_in_credit, priority=AFTER_THE_RULES)


def repaying(view: MindView, goal: GoalRow) -> Plan | None:
    """It pays when it has the whole sum, or once it is late, whatever it has."""
    debt = _debt_behind(view, goal)
    if debt is None or view.money < (1 if debt.overdue else debt.amount):
        return None
    view.cite(debt.as_fact)
    return plan_for(view, view.step(Role.PAY, person=view.who_is(debt.to), amount=min(debt.amount, view.money)))


def _debt_behind(view: MindView, goal: GoalRow) -> Promise | None:
    return next((each for each in view.record(LEDGERS) or () if each.goal_id == goal.id), None)


def deal_in_credit(view: MindView, demand: Demand) -> Stance | None:
    """To be asked to lend to, or borrow from, someone else is a favour like any other."""
    verb = demand.action_type
    if view.has_role(verb, SETTLE_UP) and (owed := debts(view.record(LEDGERS), view.id, demand.asker, view.who_is)):
        can_pay = view.money >= sum(each.amount for each in owed)
        return AGREED if can_pay else Stance(agrees=False, reason="penniless")
    is_a_loan = view.has_role(verb, LEND_MONEY) or view.has_role(verb, Role.BORROW_MONEY)
    return AGREED if is_a_loan and not demand.concerning else None
