"""Planning for one given action: getting to where it can be done, with what it takes."""

from aether.agency.changes import Mark
from aether.agency.intents import Plan, Step
from aether.agency.planner.hands import freeing_hands
from aether.agency.view.mind_view import MindView
from aether.core.facts import LOCATION, LOCKED, Fact
from aether.engine.faculties import NEAR
from aether.engine.roles import Role


def plan_for(view: MindView, step: Step) -> Plan | None:
    """The steps towards it, and then itself. None if there is no way, and no steps for a walk to where one is."""
    if not view.can(step.action_type):
        return None
    step = view._aimed(step)
    if view.tried(step.signature):
        # Finding a thing locked is no reason to give up, for one who has the key.
        unlocking = _unlocking(view, step)
        return [unlocking[0]._replace(changes=(Mark(step.signature, 0),)), *unlocking[1:], step] if unlocking else None
    destination = view.part(step, Role.TRAVEL, "place")
    if destination:
        return view.plan(Fact(view.id, LOCATION, destination))
    for need in _needs(view, step):
        plan = view.plan(need)
        if plan is None or plan:
            return plan and [*plan, step]
    return [*(_unlocking(view, step) or freeing_hands(view, step)), step]


def _unlocking(view: MindView, step: Step) -> Plan | None:
    """Whoever is to open a thing, and carries its key, unlocks it first."""
    lock = _opened_by(view, step)
    return view.plan(Fact(lock, LOCKED, False)) if lock and _can_unlock(view, lock) else None


def _opened_by(view: MindView, step: Step) -> str | None:
    lock: str | None = view.part(step, Role.OPEN_DOOR, "door") or view.part(step, Role.OPEN_BOX, "container")
    return lock


def _can_unlock(view: MindView, lock: str) -> bool:
    return bool(view.believed(lock, LOCKED)) and view.key_of(lock) in view.carried()


def _needs(view: MindView, step: Step) -> list[Fact]:
    """To hold the item, unless it is taken, traded, looked at or used where it stands; and to be near the rest."""
    item, me = step.parameters.get("item_id"), view.id
    if step.target and view.has_role(step.action_type, Role.BUY):
        item = None  # it is for the seller to produce
    as_it_lies = any(view.has_role(step.action_type, role) for role in (Role.TAKE, Role.INSPECT, Role.BUY, Role.SELL))
    in_hand = not as_it_lies and isinstance(item, str) and not view.is_fixed(item)
    others = [each for name, each in step.parameters.items() if name.endswith("_id") and name != "item_id"]
    others += [*(step.parameters.get("target_ids") or ()), step.target]
    needs = [Fact(item, LOCATION, me) if in_hand else Fact(me, NEAR, item)] if item else []
    return needs + [Fact(me, NEAR, each) for each in others if view.kind(each) and each != me]
