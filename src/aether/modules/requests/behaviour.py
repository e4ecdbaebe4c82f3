"""Doing what one has agreed to, in as many steps as it takes."""

import json
from collections.abc import Iterator
from functools import partial

from aether.agency import Change, Discharge, MindView, Motive, Plan, Step, by_changing
from aether.agency.planner.errands import plan_for
from aether.core.clock import MINUTE
from aether.core.facts import LOCATION
from aether.journal.values import ERASED
from aether.mind.records import ERRAND, Duty
from aether.modules.base import ModuleRegistry, Role
from aether.modules.dialogue.lines import remark
from aether.modules.requests import objections
from aether.modules.requests.messages import LINES


def declare(registry: ModuleRegistry) -> None:
    objections.declare(registry)
    registry.motives.register("errands", errands, when="owing")
    registry.templates.register(LINES)


def errands(view: MindView) -> Iterator[Motive | Change]:
    for duty in view.duties:
        if duty.kind != ERRAND:
            continue
        if view.minute - duty.since // MINUTE > view.settings.patience:
            yield Discharge(duty)
        else:
            label = view.line("motive.errand", name=view.name(duty.to))
            plan, done = partial(_errand, view, duty), by_changing(Discharge(duty))
            yield Motive(label, float(view.settings.errand_priority), plan, settle=done, outlasts_failure=True)


def _errand(view: MindView, duty: Duty) -> Plan | None:
    if str(duty.detail) == ERASED:
        return None
    asked = json.loads(str(duty.detail))
    step = Step(asked["data"]["type"], asked["data"]["parameters"], asked["target_id"])
    gift = view.part(step, Role.HAND_OVER, "item")
    if gift and view.believed(gift, LOCATION) == view.part(step, Role.HAND_OVER, "person") == duty.to:
        return [remark(view, duty.to, "line.you_have", thing=view.name(gift))] if duty.to in view.company else []
    plan = plan_for(view, step)
    return _apology(view, duty) if plan is None else plan or None


def _apology(view: MindView, duty: Duty) -> Plan | None:
    return [remark(view, duty.to, "line.cannot")] if duty.to in view.company else None
