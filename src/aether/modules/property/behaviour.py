"""The goal to get a stolen thing back. It takes the chances that come, and does not go hunting."""

from aether.agency import Cooldown, MindView, Plan
from aether.mind.records import GoalRow
from aether.modules.base import LOCATION, Fact, ModuleRegistry, Role
from aether.modules.social.misdeeds import STOLE

DEMANDED = Cooldown("demanded")


def declare(registry: ModuleRegistry) -> None:
    registry.goal_kinds.register("reclaim", plan=reclaiming, met=is_reclaimed, needs_want=True)


def reclaiming(view: MindView, goal: GoalRow) -> Plan | None:
    item = (goal.want and goal.want.subject) or ""
    holder = view.believed(item, LOCATION)
    if item in view.things_here() and view.kind(holder) != "character":
        return [view.step(Role.TAKE, item=item)]
    # A player has heard the demand, and answers it by typing. Anyone else must be given a request to weigh.
    for who in view.company:
        has_it = who == holder or view.believes(Fact(who, STOLE, item))
        if has_it and not view.is_player(who) and not view.tried(mark := DEMANDED.of(who, item)):
            for verb in view.verbs(Role.HAND_OVER):
                parameters, target = verb.fill(Role.HAND_OVER, item=item, person=view.id)
                errand = {"type": verb.action_type, "parameters": parameters, "target_id": target}
                step = view.step(Role.ASK_TO_ACT, person=who, action=errand)
                return [step._replace(marks=(mark,), pause=view.settings.await_reply)]
    return None


def is_reclaimed(view: MindView, goal: GoalRow) -> bool:
    return goal.want is not None and goal.want.subject in view.carried()
