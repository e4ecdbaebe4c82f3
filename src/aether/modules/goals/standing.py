"""Standing goals: to follow, to guard and to patrol. None of them is ever done."""

from aether.agency import Cooldown, GoalRow, Mark, MindView, Plan
from aether.core.facts import BELONGS_TO, LOCATION
from aether.core.rounds import PATROL, rooms_of
from aether.engine.faculties import NEAR
from aether.errors import AetherValidationError
from aether.modules.base import MINUTES_A_DAY, Fact, ModuleRegistry, Role
from aether.modules.dialogue.lines import remark
from aether.modules.goals.gone import is_gone
from aether.modules.goals.messages import LINES

FOLLOW, GUARD = "follow", "guard"
FOR_GOOD = 3650 * MINUTES_A_DAY
DEMAND_EVERY = 10
"""Minutes between a guard's demands to have a thing back."""

WAIVED = Cooldown("waived")
"""A guarded thing that the guard has agreed to neglect; with a person, to let that person have."""
OBJECTED = Cooldown("objected")
DEMANDED = Cooldown("demanded")
REACHED = Cooldown("reached")
"""The stop of a patrol's round that was last reached."""
PAUSING = Cooldown("pausing")


def declare(registry: ModuleRegistry) -> None:
    register = registry.goal_kinds.register
    register(FOLLOW, plan=following, met=_never, standing=_always, check=_check_leader)
    register(GUARD, plan=guarding, met=_never, standing=_has_a_post, check=_check_charge)
    register(PATROL, plan=patrolling, met=_never, standing=_always, check=_check_round)
    registry.templates.register(LINES)


def is_following(view: MindView, goal: GoalRow) -> bool:
    """Nobody can be inside a person, so a wish to be located at one is a wish to keep them company."""
    want = goal.want
    if want is None or want.subject != view.id or want.attribute != LOCATION or want.denied:
        return False
    return view.kind(want.value) == "character"


def following(view: MindView, goal: GoalRow) -> Plan | None:
    return goal.want and keeping_near(view, str(goal.want.value))


def keeping_near(view: MindView, other: str) -> Plan | None:
    """It goes to where it believes them to be, and if they are not there, asks and looks round."""
    return [] if view.sees(other) else view.plan(Fact(view.id, NEAR, other))


def guarding(view: MindView, goal: GoalRow) -> Plan | None:
    """Put right what is amiss, and otherwise stand by."""
    want = goal.want
    if want is None or want.subject is None:
        return None
    charge = want.subject
    if want.attribute == LOCATION and view.kind(charge) == "character":
        return _at_post(view, want) if charge == view.id else keeping_near(view, charge)
    if view.believes(want) or view.tried(WAIVED.of(charge)):
        return _at_post(view, want)
    plan = _recovering(view, charge, want) if want.attribute == LOCATION else _restoring(view, charge, want)
    return _at_post(view, want) if plan is None else plan


def patrolling(view: MindView, goal: GoalRow) -> Plan | None:
    """On to the next room of the round that can be reached. A step at a time, so as to note each arrival."""
    rooms = [room for room in rooms_of(goal.want) if view.is_hosted or view.kind(room) == "location"]
    if not rooms:
        return None
    last = next((stop for stop in range(len(rooms)) if view.tried(REACHED.of(goal.id, stop))), None)
    if last is None:
        last = rooms.index(view.here) if view.here in rooms else len(rooms) - 1
    elif rooms[last] == view.here and view.tried(PAUSING.of(goal.id)):
        return []
    for ahead in range(1, len(rooms) + 1):
        stop = (last + ahead) % len(rooms)
        if plan := view.plan(Fact(view.id, LOCATION, rooms[stop])):
            arriving = (
                Mark(REACHED.of(goal.id, last), 0),
                Mark(REACHED.of(goal.id, stop), FOR_GOOD),
                Mark(PAUSING.of(goal.id), view.settings.patrol_pause + 1),
            )
            on_the_way = (Mark(REACHED.of(goal.id, last), FOR_GOOD),)
            return [plan[0]._replace(changes=arriving if len(plan) == 1 else on_the_way)]
    return None


def _recovering(view: MindView, item: str, want: Fact) -> Plan | None:
    """None if there is nothing to be done about it."""
    holders = view.holders(item)
    taker = next((each for each in holders if view.kind(each) == "character"), view.id)
    if taker != view.id:
        has_leave = view.tried(WAIVED.of(item, taker)) or view.believed(item, BELONGS_TO) == taker
        return None if has_leave else _confronting(view, taker, item)
    never_seen = next(view.evidence(item, LOCATION), None) is None
    return None if never_seen or is_gone(view, item) else view.plan(want)


def _confronting(view: MindView, taker: str, item: str) -> Plan | None:
    if taker not in view.company:
        return keeping_near(view, taker) or None
    if not view.tried(objected := OBJECTED.of(item, taker)) and view.verb(Role.TELL):
        objection = remark(view, taker, "line.hands_off", thing=view.name(item))
        return [objection._replace(marks=(objected,), mark_minutes=view.settings.retry_after, at_once=True)]
    handing = next(iter(view.verbs(Role.HAND_OVER)), None)
    if view.tried(demanded := DEMANDED.of(item, taker)) or handing is None or not view.verb(Role.ASK_TO_ACT):
        return []
    parameters, target = handing.fill(Role.HAND_OVER, item=item, person=view.id)
    errand = {"type": handing.action_type, "parameters": parameters, "target_id": target}
    demand = view.step(Role.ASK_TO_ACT, person=taker, action=errand)
    return [demand._replace(marks=(demanded,), mark_minutes=DEMAND_EVERY)]


def _restoring(view: MindView, charge: str, want: Fact) -> Plan | None:
    """Such as a door that was to stay shut. What it has no reason to doubt, it leaves alone."""
    if view.believed(charge, want.attribute) is None:
        return None
    plan = view.plan(want)
    onlooker = next((who for who in view.company if view.is_player(who)), None) if plan and view.sees(charge) else None
    if onlooker and view.verb(Role.TELL) and not view.tried(objected := OBJECTED.of(charge)):
        objection = remark(view, onlooker, "line.leave_it_be", thing=view.name(charge))
        return [objection._replace(marks=(objected,), mark_minutes=view.settings.retry_after, at_once=True)]
    return plan


def _at_post(view: MindView, want: Fact) -> Plan | None:
    post = str(want.value if want.attribute == LOCATION else want.subject)
    return [] if post in (view.id, view.here) else keeping_near(view, post)


def _has_a_post(view: MindView, goal: GoalRow) -> bool:
    """What is guarded by being carried ties nobody to a place."""
    return goal.want is not None and goal.want.value != view.id


def _never(view: MindView, goal: GoalRow) -> bool:
    return False


def _always(view: MindView, goal: GoalRow) -> bool:
    return True


def _check_leader(want: Fact | None) -> None:
    if want is None or want.attribute != LOCATION or want.value in (None, want.subject) or want.denied:
        raise AetherValidationError("A goal of the kind 'follow' needs `want`: [FOLLOWER, location, LEADER].")


def _check_charge(want: Fact | None) -> None:
    if want is None or want.subject is None or want.value is None or want.denied:
        raise AetherValidationError(
            "A goal of the kind 'guard' needs `want`, the fact that is to stay so, such as [THING, location, ROOM]."
        )


def _check_round(want: Fact | None) -> None:
    if not rooms_of(want):
        raise AetherValidationError("A goal of the kind 'patrol' needs `rooms`, the round that is to be walked.")
