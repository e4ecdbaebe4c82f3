"""The goal kind `flee`: getting away from the subject of its `want`, and keeping away until its deadline."""

from aether.agency import MindView, Plan, Step, Verdict
from aether.core.facts import FALLEN, STATUS
from aether.mind.records import GoalRow
from aether.modules.base import LOCATION, Fact, ModuleRegistry, Role

FLEE = "flee"


def running(view: MindView, goal: GoalRow) -> Plan | None:
    if _feared(goal) not in view.company:
        return ()
    rooms = [room for room in view.nearby() if room != view.here]
    ways = (view.plan(Fact(view.id, LOCATION, room)) for room in sorted(rooms, key=view.is_dead_end))
    return next(filter(None, ways), None)


def is_over(view: MindView, goal: GoalRow) -> bool:
    has_lasted = goal.deadline is not None and view.minute >= goal.deadline
    return has_lasted or view.believed(_feared(goal), STATUS) in FALLEN


def keep_away(view: MindView, step: Step) -> Verdict | None:
    """Or its agenda would walk it straight back."""
    for goal in view.goals:
        room = view.part(step, Role.TRAVEL, "place") if goal.kind == FLEE else None
        if room is not None and room == view.believed(_feared(goal), LOCATION):
            return Verdict("defer", view.line("flee.dare_not", name=view.name(_feared(goal))))
    return None


def _feared(goal: GoalRow) -> str:
    return (goal.want and goal.want.subject) or ""


def declare(registry: ModuleRegistry) -> None:
    registry.goal_kinds.register(FLEE, plan=running, met=is_over, needs_want=True)
    registry.audits.register("keep away", keep_away)
