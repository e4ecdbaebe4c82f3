"""When a plan may use force, and what can be had from someone who lies senseless."""

from collections.abc import Sequence

from aether.agency.cooldowns import Cooldown
from aether.agency.planner.drafts import Draft, Planning
from aether.agency.view.mind_view import MindView
from aether.core.facts import FALLEN, LOCATION, STATUS, UNCONSCIOUS, Fact
from aether.core.patterns import ACTOR, unified
from aether.engine.faculties import Ability
from aether.engine.roles import Role
from aether.language.en.conduct import RUTHLESS

RIFLED = Cooldown("rifled")


def would_use(view: MindView, ability: Ability, pursuing: Sequence[Fact]) -> bool:
    """Anyone will use force whose very aim it is. As a means to something else, only the ruthless will.

    `pursuing` runs from the aim to the fact that the ability would bring about.
    """
    if not view.has_role(ability.action_type, Role.KNOCK_OUT):
        return True
    *ends, fact = pursuing
    if fact.subject == view.id or view.believed(fact.subject or "", STATUS) in FALLEN or _has_a_tool_for(view, fact):
        return False
    only_to_revive = any(end.attribute == STATUS and not end.denied for end in ends)
    return not ends or (_is_ruthless(view) and not only_to_revive and fact.subject not in view.friends())


def reach_into_pockets(planner: Planning, holder: str, item: str, start: Draft) -> Draft | None:
    """Go to a body and search it. The ruthless will first see to it that there is one."""
    view, mark = planner.view, RIFLED.of(holder, item)
    has_fallen = planner.value(holder, STATUS, start) in FALLEN
    if not (has_fallen or _is_ruthless(view)) or not view.verb(Role.SEARCH_BODY):
        return None
    if view.can_reach(item):
        return start
    room = planner.value(holder, LOCATION, start)
    if view.tried(mark) or room is None:
        return None
    draft = start if has_fallen else planner.achieve(Fact(holder, STATUS, UNCONSCIOUS), start)
    draft = draft and planner.achieve(Fact(view.id, LOCATION, room), draft)
    if draft is None or draft.open_ended:
        return draft
    return draft.then(view.step(Role.SEARCH_BODY, person=holder)._replace(marks=(mark,)))


def _is_ruthless(view: MindView) -> bool:
    return not RUTHLESS.isdisjoint(map(str.casefold, (*view.traits, *view.values, view.role)))


def _has_a_tool_for(view: MindView, fact: Fact) -> bool:
    """If the author has provided a way, such as a sleeping draught, fists are not thought of."""
    outcomes = (outcome for _, effect in view.effects(fact.attribute) for outcome in effect.sets)
    return any(unified(outcome, fact, {ACTOR: view.id}) is not None for outcome in outcomes)
