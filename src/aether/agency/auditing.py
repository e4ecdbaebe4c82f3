"""The last check before a character acts: its own values, and then the host's rules."""

from typing import Literal, NamedTuple

from aether.agency.intentions import Step
from aether.agency.view import MindView
from aether.errors import AetherValidationError
from aether.mind.guarding import forbidding


class Verdict(NamedTuple):
    """`reject` gives the motive up, and fails its goal. `replan` looks for another way. `defer` waits for now."""

    outcome: Literal["approve", "reject", "replan", "defer"]
    reason: str = ""


APPROVED = Verdict("approve")


def against_values(view: MindView, step: Step) -> Verdict | None:
    value = forbidding(view.values, step.action_type, step.nature) if view.values else None
    return None if value is None else Verdict("reject", f"it goes against {value}")


def against_onlookers(view: MindView, step: Step) -> Verdict | None:
    stealthy = step.action_type == "hide" or (step.nature == "take" and view.settings.furtive)
    if not stealthy:
        return None
    in_on_it = {duty.to for duty in view._tables.duties.rows.get(view.id, ()) if duty.kind == "errand"}
    asked_to_hide = step.action_type == "hide" and in_on_it.issuperset(view.company)
    return Verdict("defer", "someone is watching") if view.company and not asked_to_hide else None


def audit(view: MindView, step: Step) -> Verdict:
    for name, rule in view._modules.audits.rules.items():
        verdict = rule(view, step) or APPROVED
        if not isinstance(verdict, Verdict) or verdict.outcome not in ("approve", "reject", "replan", "defer"):
            raise AetherValidationError(f"The audit {name!r} returned {verdict!r}, not a Verdict or None.")
        if verdict.outcome != "approve":
            return verdict
    return APPROVED
