"""Bringing a fact about, and finding one out."""

from aether.agency import MindView, Plan
from aether.agency.planner.strategies import BY_MODEL
from aether.core.facts import HIDDEN, LOCATION
from aether.mind.records import GoalRow
from aether.modules.base import Fact, ModuleRegistry
from aether.modules.goals import standing
from aether.modules.stealth.behaviour import concealing


def declare(registry: ModuleRegistry) -> None:
    registry.goal_kinds.register(
        "achieve", plan=achieving, met=is_achieved, applies=says_enough, gives_up=True, standing=standing.is_following
    )
    registry.goal_kinds.register(
        "find_out",
        plan=finding_out,
        met=is_found_out,
        urge=lambda view: view.feelings.curiosity / 3,
        needs_want=True,
        gives_up=True,
    )
    standing.declare(registry)


def says_enough(view: MindView, goal: GoalRow) -> bool:
    """Only a model can act on a description alone."""
    return goal.want is not None or view.settings.planning == BY_MODEL


def achieving(view: MindView, goal: GoalRow) -> Plan | None:
    if standing.is_following(view, goal):
        return standing.following(view, goal)
    want = goal.want or Fact.proposition(str(goal.description))
    return concealing(view, goal) if want.attribute == HIDDEN and want.value else view.plan(want)


def is_achieved(view: MindView, goal: GoalRow) -> bool:
    want = goal.want
    if want is None or want.attribute != HIDDEN:
        return want is not None and view.believes(want)
    holding = view.holding(want.subject, LOCATION)
    return holding is not None and holding.support[-1].concealed == bool(want.value)


def finding_out(view: MindView, goal: GoalRow) -> Plan | None:
    return goal.want and view.plan(goal.want._replace(value=None))


def is_found_out(view: MindView, goal: GoalRow) -> bool:
    want = goal.want
    return want is not None and view.holding(want.subject, want.attribute, want.at) is not None
