"""Doing what one has agreed to, in as many steps as it takes."""

import json
from collections.abc import Iterator
from functools import partial

from aether.agency import Change, Cooldown, Discharge, Mark, MindView, Motive, Owe, Plan, Step, by_changing
from aether.agency.changes import EndGoal
from aether.agency.planner.errands import plan_for
from aether.core.clock import MINUTE
from aether.core.facts import LOCATION
from aether.journal.values import ERASED
from aether.mind.records import ERRAND, Duty
from aether.modules.base import Fact, ModuleRegistry, Role
from aether.modules.dialogue.lines import remark
from aether.modules.goals.gone import is_gone
from aether.modules.goals.standing import FOR_GOOD, WAIVED, is_following, keeping_near
from aether.modules.requests import objections, weighing
from aether.modules.requests.costs import guarded, has_a_post
from aether.modules.requests.favours import ESCORT, REMAIN, STOP_ESCORTING, WITHDRAW
from aether.modules.requests.messages import LINES

WITHDREW = Cooldown("withdrew")

_WHEREABOUTS = (ESCORT, REMAIN, STOP_ESCORTING, WITHDRAW, Role.TRAVEL)
"""Requests about where to be. A later one puts an end to one that would have lasted."""


def declare(registry: ModuleRegistry) -> None:
    objections.declare(registry)
    weighing.declare(registry)
    registry.motives.register("errands", errands, when="owing")
    registry.templates.register(LINES)


def errands(view: MindView) -> Iterator[Motive | Change]:
    owed = [(duty, _asked_for(duty)) for duty in view.duties if duty.kind == ERRAND]
    for place, (duty, step) in enumerate(owed):
        label = view.line("motive.errand", name=view.name(duty.to))
        if step and _lasts(view, step):
            is_overruled = any(later and _role_of(view, later) for _, later in owed[place + 1 :])
            yield from [Discharge(duty)] if is_overruled else _standing_favour(view, label, duty, step)
        elif _age(view, duty) > view.settings.patience:
            yield Discharge(duty)
        else:
            plan, done = partial(_errand, view, duty, step), by_changing(Discharge(duty), *_waivers(view, step))
            yield Motive(label, float(view.settings.errand_priority), plan, settle=done, outlasts_failure=True)


def _asked_for(duty: Duty) -> Step | None:
    if str(duty.detail) == ERASED:
        return None
    asked = json.loads(str(duty.detail))
    return Step(asked["data"]["type"], asked["data"]["parameters"], asked["target_id"])


def _errand(view: MindView, duty: Duty, step: Step | None) -> Plan | None:
    if step is None:
        return None
    gift = view.part(step, Role.HAND_OVER, "item")
    if gift and view.believed(gift, LOCATION) == view.part(step, Role.HAND_OVER, "person") == duty.to:
        return [remark(view, duty.to, "line.you_have", thing=view.name(gift))] if duty.to in view.company else []
    if is_gone(view, str(step.parameters.get("item_id"))):
        return _apology(view, duty, "line.gone")
    plan = plan_for(view, step)
    return _apology(view, duty, "line.cannot") if plan is None else plan or None


def _apology(view: MindView, duty: Duty, line: str) -> Plan | None:
    return [remark(view, duty.to, line)] if duty.to in view.company else None


def _waivers(view: MindView, step: Step | None) -> Iterator[Mark]:
    """A guard does not at once undo what it agreed to do, or demand back what it has handed over."""
    for charge in guarded(view) if step else ():
        if step and charge in step.parameters.values():
            if recipient := view.part(step, Role.HAND_OVER, "person"):
                yield Mark(WAIVED.of(charge, recipient), FOR_GOOD)
            else:
                yield Mark(WAIVED.of(charge), view.settings.favour_lasts)


def _role_of(view: MindView, step: Step) -> str | None:
    return next((role for role in _WHEREABOUTS if view.has_role(step.action_type, role)), None)


def _lasts(view: MindView, step: Step) -> bool:
    """It would be no favour to leave a post and walk straight back to it."""
    role = _role_of(view, step)
    return has_a_post(view) if role == Role.TRAVEL else role is not None


def _standing_favour(view: MindView, label: str, duty: Duty, step: Step) -> Iterator[Motive | Change]:
    """It ranks just below other errands, so that one who follows or waits can still be sent for something."""
    role, settings = _role_of(view, step), view.settings
    if role in (STOP_ESCORTING, WITHDRAW):
        leading = (goal for goal in view.goals if goal.want and goal.want.value == duty.to)
        yield from (EndGoal(goal.id, met=False) for goal in leading if is_following(view, goal))
    if role == STOP_ESCORTING:
        yield Discharge(duty)
    elif _age(view, duty) >= (settings.patience if role == ESCORT else settings.favour_lasts):
        yield Discharge(duty)
        if role == ESCORT:
            yield Owe("far_enough", duty.to)
    else:
        plan = partial(_keeping_to_it, view, duty, step)
        yield Motive(label, float(settings.errand_priority - 1), plan, stays=True)


def _keeping_to_it(view: MindView, duty: Duty, step: Step) -> Plan | None:
    role = _role_of(view, step)
    if role == ESCORT:
        return keeping_near(view, duty.to)
    if role == WITHDRAW and duty.to in view.company and not view.tried(left := WITHDREW.of(duty.since)):
        elsewhere = (room for room in view.nearby() if room != view.here and not view.is_dead_end(room))
        way = next(filter(None, (view.plan(Fact(view.id, LOCATION, room)) for room in elsewhere)), None)
        return way and [*way[:-1], way[-1]._replace(marks=(left,), mark_minutes=view.settings.favour_lasts)]
    return plan_for(view, step) if role == Role.TRAVEL else []


def _age(view: MindView, duty: Duty) -> int:
    return view.minute - duty.since // MINUTE
