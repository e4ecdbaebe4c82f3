"""What can be done by using things."""

from collections.abc import Iterator

from aether.agency.cooldowns import Cooldown
from aether.agency.intents import Step
from aether.agency.planner.drafts import Draft, Planning
from aether.agency.view.mind_view import MindView
from aether.core.facts import LOCATION, LOCKED, Fact
from aether.core.patterns import ACTOR, unified
from aether.domain.records import Effect
from aether.engine.faculties import NEAR
from aether.engine.roles import Role
from aether.language.en.conduct import OFFENCES, PUNISHMENTS

USED = Cooldown("used")


def by_using_things(planner: Planning, want: Fact, start: Draft) -> Iterator[Draft | None]:
    """A draft for each effect that brings a fact about, of an item that the mind has placed."""
    view = planner.view
    for item, effect in view.effects(want.attribute) if view.verb(Role.USE) else ():
        fits = any(unified(fact, want, {ACTOR: view.id}) is not None for fact in effect.sets)
        if fits and view.believed(item, LOCATION):
            if not all(map(view.believes, _grounds(view, effect))):
                view.on_the_watch = True
                continue
            mark = USED.of(item, effect.target or "", want.attribute)
            step = view.step(Role.USE, item=item, targets=[effect.target] if effect.target else [])
            step = step._replace(marks=(mark,), mark_minutes=view.settings.retry_after)
            if view.tried(mark):
                yield _after_using(planner, step, want, start)
            else:
                yield _using(planner, _needs(view, item, effect), step, want, start)


def _grounds(view: MindView, effect: Effect) -> list[Fact]:
    """What someone must have done, or be caught with, for an effect to punish them. It is never arranged."""
    culprit = effect.target
    done_to_them = (fact for fact in effect.sets if fact.subject == culprit and fact.value is not False)
    if view.kind(culprit) != "character" or not any(map(_is_a_punishment, done_to_them)):
        return []
    return [
        need
        for need in effect.needs
        if need == Fact(need.subject, LOCATION, culprit) or (need.subject == culprit and need.attribute in OFFENCES)
    ]


def _is_a_punishment(fact: Fact) -> bool:
    """Being carried off somewhere counts as one."""
    return fact.attribute == LOCATION or not PUNISHMENTS.isdisjoint((fact.attribute, fact.value))


def _needs(view: MindView, item: str, effect: Effect) -> list[Fact]:
    """In the order to meet them: hands stay free for the other work, and where to stand is settled last."""
    me, fixed = view.id, view.is_fixed(item)
    needs = [need.for_actor(me) for need in effect.needs]
    return [
        *(each for each in needs if each.subject != me),
        *([] if fixed else [Fact(item, LOCATION, me)]),
        *(each for each in needs if each.subject == me),
        *(Fact(me, NEAR, each) for each in (effect.target, fixed and item) if each),
    ]


def _using(planner: Planning, needs: list[Fact], step: Step, want: Fact, start: Draft) -> Draft | None:
    draft: Draft | None = start
    for need in needs:
        draft = draft and planner.achieve(need, draft)
    return draft if draft is None or draft.open_ended else draft.then(step, want)


def _after_using(planner: Planning, step: Step, want: Fact, start: Draft) -> Draft | None:
    """It was used lately, and is not known to have worked: go and see."""
    if planner.view.tried(step.signature):
        return None
    if want.attribute == LOCKED:  # a lock shows no sign of having turned, so it is taken on trust
        return start.expecting(want, start.steps)
    to_see = None if start.steps else planner.achieve(Fact(planner.view.id, NEAR, want.subject), start)
    return to_see._replace(open_ended=True) if to_see and to_see.steps else None
