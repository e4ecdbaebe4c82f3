"""What all goals have in common: they give a motive, and they end. The rest is up to each kind."""

from collections.abc import Iterator
from functools import partial

from aether.agency.changes import EndGoal
from aether.agency.intents import Motive, Plan
from aether.agency.view.mind_view import MindView
from aether.engine.faculties import GoalKind
from aether.engine.roles import Role
from aether.mind.records import GoalRow

HIGHEST_PRIORITY = 100.0
URGE_WEIGHT = 20


def endings(view: MindView) -> Iterator[EndGoal]:
    """The goals that are met or lost."""
    for goal, kind in view._pursued():
        lost = kind.lost is not None and kind.lost(view, goal)
        if _has_started(view, goal) and not lost and kind.met(view, goal):
            yield EndGoal(goal.id, met=True)
        elif lost or (goal.deadline is not None and goal.deadline <= view.minute):
            yield EndGoal(goal.id, met=False)


def motives(view: MindView) -> Iterator[Motive]:
    for goal, kind in view._pursued():
        if kind.plan is not None and _has_started(view, goal):
            score = goal.priority + URGE_WEIGHT * float(kind.urge(view) if kind.urge else 0)
            plan, stays = partial(_plan, view, goal, kind), _is_standing(view, goal, kind)
            yield Motive(goal.description, min(HIGHEST_PRIORITY, score), plan, goal.id, stays=stays)


def keeps_watch(view: MindView) -> bool:
    """Whether it has a standing goal, and so must notice comings and goings that would not otherwise stir it."""
    return any(_is_standing(view, goal, kind) and _has_started(view, goal) for goal, kind in view._pursued())


def _is_standing(view: MindView, goal: GoalRow, kind: GoalKind) -> bool:
    return kind.standing is not None and kind.standing(view, goal)


def _has_started(view: MindView, goal: GoalRow) -> bool:
    return goal.start is None or goal.start <= view.minute


def _plan(view: MindView, goal: GoalRow, kind: GoalKind) -> Plan | None:
    plan: Plan | None = kind.plan(view, goal) if kind.plan else None
    # Setting out on something that the agenda outranks would only mean being called straight back.
    tied_down = goal.priority <= view.settings.agenda_priority and view.appointment is not None
    return None if plan and tied_down and view.has_role(plan[0].action_type, Role.TRAVEL) else plan
