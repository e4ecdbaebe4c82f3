"""What it would cost a character to do as it is asked, in points. All of it is reckoned from what it believes."""

from collections.abc import Iterator
from typing import NamedTuple

from aether.agency import Demand, MindView
from aether.core.facts import BELONGS_TO, LOCATION, LOCKED, PRICE
from aether.core.rounds import PATROL
from aether.language.words import words_of
from aether.modules.base import Fact, Role
from aether.modules.goals.standing import FOLLOW, GUARD, is_following
from aether.modules.requests.favours import ESCORT, KEEP_SILENT, REMAIN, STAND_ASIDE, STOP_ESCORTING, WITHDRAW
from aether.modules.requests.messages import DUTIFUL, VALUABLES, WARY
from aether.modules.social.misdeeds import MISDEEDS, is_grievance

GUARDED_THING = 110
PRIZE = 90
POST = 70
GUARDED_LOCK = 60
ANOTHERS = 45
SILENCE = 45
LOCK_AT_POST = 40
TREASURED = 35
WARINESS = 25
CARRIED = 15
APPOINTMENT = 15
DUTIFULNESS = 10
SEARCH = 10
EACH_ROOM = 4
SHORT_WALK = 3
"""How many rooms anyone will cross without counting them."""

_DISPOSING = (Role.PART_WITH, Role.TAKE, Role.USE, Role.PUT_ON)
_OPENING = (Role.OPEN_DOOR, Role.OPEN_BOX, Role.UNFASTEN)


class Cost(NamedTuple):
    reason: str
    points: float
    thing: str | None = None
    person: str | None = None


def costs(view: MindView, demand: Demand) -> list[Cost]:
    found = [*_of_things(view, demand), *_of_going(view, demand), *_of_favours(view, demand)]
    if has_nature(view, DUTIFUL) and any(cost.reason in ("post", "charge", "duty") for cost in found):
        found.append(Cost("duty", DUTIFULNESS))
    return found


def has_nature(view: MindView, natures: frozenset[str]) -> bool:
    return not natures.isdisjoint(map(str.casefold, (*view.traits, *view.values)))


def has_a_post(view: MindView) -> bool:
    """It guards or patrols, or it has an appointment that its office or a goal binds it to."""
    goals = [goal for goal in view.goals if goal.start is None or goal.start <= view.minute]
    if any(goal.kind in (GUARD, PATROL) and goal.want and goal.want.value != view.id for goal in goals):
        return True
    is_bound = view.keeps_the_peace(view.id) or any(goal.kind == "agenda" for goal in goals)
    return is_bound and view.appointment is not None


def guarded(view: MindView) -> list[str]:
    return [str(goal.want.subject) for goal in view.goals if goal.kind == GUARD and goal.want]


def is_a_prize_at_stake(view: MindView, demand: Demand) -> bool:
    return next(_prizes(view, demand), None) is not None


def is_involved(view: MindView, item: str, demand: Demand) -> bool:
    """Whether it is named, or is believed to be inside something that is."""
    containers = (each for each in view.holders(item) if view.kind(each) == "item")
    return any(each in demand.concerning for each in (item, *containers))


def _prizes(view: MindView, demand: Demand) -> Iterator[str]:
    """What it is asked to part with, and that its own goal was to have."""
    if view.has_role(demand.action_type, Role.PART_WITH):
        wanted = (want.subject for want in view.wants() if want == Fact(want.subject, LOCATION, view.id))
        yield from (
            each for each in wanted if each and view.id in view.holders(each) and is_involved(view, each, demand)
        )


def _of_things(view: MindView, demand: Demand) -> Iterator[Cost]:
    disposing, opening = (_has_any_role(view, demand, roles) for roles in (_DISPOSING, _OPENING))
    if not (disposing or opening):
        return
    charges = [each for each in guarded(view) if view.kind(each) != "character" and is_involved(view, each, demand)]
    if charges := [each for each in charges if view.believed(each, BELONGS_TO) != demand.asker]:
        yield Cost("charge", GUARDED_THING if disposing else GUARDED_LOCK, charges[0])
    elif prize := next(_prizes(view, demand), None):
        yield Cost("own", PRIZE, prize)
    else:
        # The first that is named is what the deed is done to. The rest are keys, boxes and the like.
        thing = next((each for each in demand.concerning if view.kind(each) in ("item", "passage")), None)
        if thing and (cost := _of_disposing(view, demand, thing) if disposing else _of_opening(view, demand, thing)):
            yield cost


def _of_disposing(view: MindView, demand: Demand, item: str) -> Cost | None:
    owner, holders = view.believed(item, BELONGS_TO), view.holders(item)
    is_parting = view.has_role(demand.action_type, Role.PART_WITH)
    if owner == demand.asker or (view.is_fixed(item) and not is_parting):
        return None
    if view.kind(owner) == "character" and owner != view.id:
        return None if view.keeps_the_peace(demand.asker) else Cost("theirs", ANOTHERS, item, str(owner))
    if owner != view.id and view.id not in holders:
        return Cost("charge", POST, item) if _is_at_post(view, holders) else None
    if not is_parting or _was_given_by(view, item, demand.asker):
        return None
    is_valuable = view.believed(item, PRICE) or not VALUABLES.isdisjoint(words_of(view.name(item)))
    is_wary = has_nature(view, WARY) or view.keeps_the_peace(view.id) or has_a_post(view)
    return Cost("own", CARRIED + TREASURED * bool(owner == view.id or is_valuable) + WARINESS * is_wary, item)


def _of_opening(view: MindView, demand: Demand, lock: str) -> Cost | None:
    """What anyone could open is a trifle. One who carries the key knows what it is there for."""
    locked = view.believed(lock, LOCKED)
    is_kept_shut = locked or (locked is None and view.key_of(lock) in view.carried())
    owner = view.believed(lock, BELONGS_TO)
    if not is_kept_shut or owner == demand.asker:
        return None
    if view.kind(owner) == "character" and owner != view.id:
        return Cost("theirs", ANOTHERS, lock, str(owner))
    return Cost("charge", LOCK_AT_POST, lock) if owner == view.id or has_a_post(view) else None


def _of_going(view: MindView, demand: Demand) -> Iterator[Cost]:
    walks = [_rooms_to(view, each) for each in demand.concerning if each != demand.asker and view.kind(each)]
    if not (_has_any_role(view, demand, (ESCORT, WITHDRAW)) or any(rooms != 0 for rooms in walks)):
        return
    if has_a_post(view):
        yield Cost("post", POST)
    elif view.appointment is not None and view.appointment.location_id not in demand.concerning:
        yield Cost("busy", APPOINTMENT)
    furthest = max((rooms for rooms in walks if rooms), default=0)
    if points := EACH_ROOM * max(0, furthest - SHORT_WALK) + SEARCH * (None in walks):
        yield Cost("far", points)


def _rooms_to(view: MindView, entity: str) -> int | None:
    """How far off it is believed to be. None if it would have to be looked for."""
    if entity == view.id or (view.kind(entity) != "location" and view.sees(entity)):
        return 0
    rooms = [entity] if view.kind(entity) == "location" else view.sides_of(entity) or view.holders(entity)[-1:]
    routes = (view.route(view.here or "", room) for room in rooms if view.kind(room) == "location")
    return min((len(route) for route in routes if route is not None), default=None)


def _of_favours(view: MindView, demand: Demand) -> Iterator[Cost]:
    if _has_any_role(view, demand, (REMAIN, STOP_ESCORTING, WITHDRAW)):
        for goal in view.goals:
            if goal.want and goal.want.value == demand.asker and (goal.kind == FOLLOW or is_following(view, goal)):
                yield Cost("attached", max(0, goal.priority - 50), person=demand.asker)
    if view.has_role(demand.action_type, REMAIN) and any(goal.kind == PATROL for goal in view.goals):
        yield Cost("duty", POST)
    if view.has_role(demand.action_type, STAND_ASIDE):
        from aether.agency.rules.barring import would_bar

        if would_bar(view, demand.asker):
            yield Cost("duty", POST)
    if view.has_role(demand.action_type, KEEP_SILENT):
        wrongs = [each.fact for deed in sorted(MISDEEDS) for each in view.told(demand.asker, deed)]
        is_wronged = any(view.believes(each) and is_grievance(view, each) for each in wrongs if each.value != view.id)
        yield Cost("silence", SILENCE + TREASURED * is_wronged, person=demand.asker)
        if view.keeps_the_peace(view.id):
            yield Cost("duty", POST)


def _is_at_post(view: MindView, holders: list[str]) -> bool:
    """Whether a thing lies in the room that it is there to mind."""
    if not holders or any(view.kind(each) == "character" for each in holders) or not has_a_post(view):
        return False
    posts = [goal.want.value for goal in view.goals if goal.kind == GUARD and goal.want]
    return holders[-1] in (*posts, view.appointment and view.appointment.location_id)


def _was_given_by(view: MindView, item: str, giver: str) -> bool:
    gifts = (each for each in map(view.memory, view.memories_of(item)) if each.kind == "item_given")
    last = next(gifts, None)
    return last is not None and last.is_deed_of(giver)


def _has_any_role(view: MindView, demand: Demand, roles: tuple[str, ...]) -> bool:
    return any(view.has_role(demand.action_type, role) for role in roles)
