"""The search: from a fact that is wanted, back through the abilities, tools and people that could bring it about."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from aether.agency.cooldowns import Cooldown
from aether.agency.intents import Plan, Step
from aether.agency.planner import buying, finding_out, force, tools, travel
from aether.agency.planner.drafts import EMPTY, Draft
from aether.agency.planner.hands import freeing_hands
from aether.agency.view.mind_view import MindView
from aether.core.clock import MINUTE
from aether.core.facts import LOCATION, LOCKED, OPEN, STATUS, Fact, Value
from aether.core.patterns import ACTOR, Bindings, filled, is_met_by, is_variable, unified, variables_in
from aether.engine.faculties import NEAR, Ability
from aether.engine.roles import Role

ROOMS_WEIGHED = 4
"""How many of the nearest rooms are thought of when anywhere else will do."""

REQUESTED = Cooldown("requested")
ROUSED = Cooldown("roused")


class Planner:
    sociable = True

    def __init__(self, view: MindView) -> None:
        self.view = view
        self._budget = view.settings.plan_budget
        self._pursuing: list[Fact] = []

    def plan(self, want: Fact) -> Plan | None:
        if want.value is None or (want.denied and self._is_open_question(want)):
            draft = finding_out.find_out(self, want._replace(value=None, denied=False))
        else:
            draft = self.achieve(want, EMPTY)
        if draft is None:
            return None
        only_a_walk = want.subject == self.view.id and want.attribute == LOCATION and len(draft.expected) == 1
        steps = draft.steps if only_a_walk else travel.straightened(self, draft.steps)
        return [step._replace(searching=True) for step in steps] if draft.open_ended else steps

    def choose(self, drafts: Iterable[Draft | None]) -> Draft | None:
        return min(filter(None, drafts), key=lambda draft: (draft.open_ended, len(draft.steps)), default=None)

    def value(self, subject: str, attribute: str, draft: Draft) -> Value:
        view = self.view
        if (subject, attribute) in draft.expected:
            return draft.expected[subject, attribute]
        if attribute == "kind":
            return view.kind(subject)
        if attribute == LOCKED and view.believed(subject, OPEN):
            return False  # whatever it once was, it has since been seen open
        return view.key_of(subject) if attribute == "key" else view.believed(subject, attribute)

    def achieve(self, fact: Fact, draft: Draft) -> Draft | None:
        if draft.open_ended:
            return draft
        if fact.attribute != NEAR and is_met_by(fact, self.value(fact.subject or "", fact.attribute, draft)):
            return draft
        self._budget -= 1
        if self._budget < 0 or fact in self._pursuing:
            return None
        self._pursuing.append(fact)
        try:
            return self._bring_about(fact, draft)
        finally:
            self._pursuing.pop()

    def _bring_about(self, fact: Fact, draft: Draft) -> Draft | None:
        if fact.denied:
            rivals = (fact._replace(value=each, denied=False) for each in self._instead_of(fact))
            return self.choose(self.achieve(rival, draft) for rival in rivals)
        if fact.attribute == NEAR:
            reach = self._come_near if self.view.is_hosted else self._reach
            return reach(str(fact.value), draft)
        if fact.subject == self.view.id and fact.attribute == LOCATION:
            return self._get_to(str(fact.value), draft)
        to_have = fact.subject if fact.attribute == LOCATION and fact.value == self.view.id else None
        if to_have and (seller := buying.seller_to_pay(self.view, to_have)):
            return buying.by_buying(self, to_have, seller, draft)
        return self.choose(self._ways_to(fact, draft))

    def _is_open_question(self, denial: Fact) -> bool:
        unheard_of = self.value(denial.subject or "", denial.attribute, EMPTY) is None
        return unheard_of and not self.view.believes(denial)

    def _instead_of(self, denial: Fact) -> list[Value]:
        """The values that would each put an end to the one that is not wanted."""
        view = self.view
        values: list[Value]
        if isinstance(denial.value, bool):
            values = [not denial.value]
        elif denial.attribute != LOCATION:
            outcomes = (ability.achieves.value for ability in view.abilities(denial.attribute))
            values = [each for each in outcomes if not is_variable(each)]
        else:
            values = [*islice(view.nearby(), ROOMS_WEIGHED)]
            if view.kind(denial.subject) == "item":
                values.insert(0, view.id)
        return [each for each in values if each != denial.value]

    def _ways_to(self, fact: Fact, draft: Draft) -> Iterator[Draft | None]:
        for ability in self.view.abilities(fact.attribute):
            if force.would_use(self.view, ability, self._pursuing):
                yield self._apply(ability, fact, draft)
        if self.sociable and fact.attribute == LOCATION and self.view.verb(Role.ASK_TO_ACT):
            yield self._by_request(fact, draft)
        yield from tools.by_using_things(self, fact, draft)

    def _get_to(self, room: str, start: Draft) -> Draft | None:
        """On foot, or by a verb that carries one to the room or to within a walk of it."""
        on_foot, rides = travel.walk(self, room, start), travel.rides(self.view)
        if not rides:
            return on_foot
        return self.choose([on_foot, *(self._ride(ride, room, start) for ride in rides)])

    def _ride(self, ride: Ability, room: str, start: Draft) -> Draft | None:
        here = self.value(self.view.id, LOCATION, start)
        for stop in self.view.nearby(room) if is_variable(ride.achieves.value) else [str(ride.achieves.value)]:
            aboard = None if stop == here else self._apply(ride, Fact(self.view.id, LOCATION, stop), start)
            if aboard and (aboard.open_ended or stop == room):
                return aboard
            if aboard and (onward := travel.walk(self, room, aboard)):
                return onward
        return None

    def _apply(self, ability: Ability, fact: Fact, start: Draft) -> Draft | None:
        bound = unified(ability.achieves, fact, {ACTOR: self.view.id})
        if bound is None:
            return None
        ways = self._meet(ability.needs, bound, start)
        return self.choose(self._take_step(ability, fact, *way) for way in ways)

    def _take_step(self, ability: Ability, fact: Fact, bound: Bindings, ready: Draft) -> Draft | None:
        view, verb = self.view, ability.action_type
        if ready.open_ended:
            return ready
        names = {str(name)[1:]: value for name, value in bound.items()}
        if any(value is None and view.requires(verb, name) for name, value in names.items()):
            return None
        parameters = {name: value for name, value in names.items() if value is not None and view.takes(verb, name)}
        taking = fact.attribute == LOCATION and fact.value == view.id
        target = names.get("target")
        step = view._aimed(Step(verb, parameters, None if target is None else str(target), "take" if taking else ""))
        if view.tried(step.signature):
            return None
        return ready._replace(steps=(*ready.steps, *freeing_hands(view, step))).then(step, fact)

    def _meet(self, needs: Sequence[Fact], bound: Bindings, start: Draft) -> Iterator[tuple[Bindings, Draft]]:
        """Each way to meet needs in order. A need about nothing, such as a keyless door's key, is passed over."""
        if not needs:
            yield bound, start
            return
        for more in self._fillings(needs[0], bound, start):
            wanted = filled(needs[0], more)._replace(at=None)
            is_about_nothing = more.get(needs[0].subject, wanted.subject) is None or wanted.value is None
            draft = start if is_about_nothing else self.achieve(wanted, start)
            if draft is not None:
                yield from self._meet(needs[1:], more, draft)

    def _fillings(self, need: Fact, bound: Bindings, draft: Draft) -> list[Bindings]:
        """What a need's new variables could stand for, going by what is believed; or else None for each."""
        new = [each for each in variables_in(need) if each not in bound]
        if not new:
            return [bound]
        subjects = (
            self.view.subjects(need.attribute) if need.subject in new else [bound.get(need.subject, need.subject)]
        )
        believed = (
            Fact(str(each), need.attribute, self.value(str(each), need.attribute, draft)) for each in subjects if each
        )
        found = (unified(need, fact, bound) for fact in believed if fact.value is not None)
        return [*filter(None, found)] or [{**bound, **dict.fromkeys(new)}]

    def _by_request(self, fact: Fact, start: Draft) -> Draft | None:
        """Ask someone to go somewhere, or whoever has a thing to hand it over."""
        view, subject = self.view, fact.subject or ""
        helper, errand = self._favour(fact, start)
        mark = REQUESTED.of(helper, subject)
        draft = None if errand is None or view.tried(mark) else self.achieve(Fact(view.id, NEAR, helper), start)
        if draft is None or draft.open_ended:
            return draft
        step = view.step(Role.ASK_TO_ACT, person=helper, action=errand)
        return draft.then(step._replace(marks=(mark,), pause=view.settings.await_reply), fact)

    def _favour(self, fact: Fact, start: Draft) -> tuple[str, dict[str, object] | None]:
        """Whom to ask, and the action to ask for."""
        view, subject = self.view, fact.subject or ""
        if view.kind(subject) == "character":
            return subject, _errand(view, Role.TRAVEL, place=fact.value)
        helper = str(self.value(subject, LOCATION, start))
        if view.kind(helper) == "item":  # it may be in somebody's bag
            helper = next((each for each in view.holders(helper) if view.kind(each) != "item"), helper)
        if fact.value != view.id or view.kind(helper) != "character" or helper == view.id or view.settings.furtive:
            return helper, None
        return helper, _errand(view, Role.HAND_OVER, item=subject, person=view.id)

    def _reach(self, thing: str, start: Draft) -> Draft | None:
        view = self.view
        kind, me = view.kind(thing), view.id
        if kind == "location":
            return self.achieve(Fact(me, LOCATION, thing), start)
        if kind == "passage":
            return self.choose(travel.walk(self, side, start, avoiding=thing) for side in view.sides_of(thing))
        holder = self.value(thing, LOCATION, start)
        if holder == me:
            return start
        if not isinstance(holder, str) or (holder == view.here and not start.steps and not view.sees(thing)):
            return finding_out.find_out(self, Fact(thing, LOCATION))
        if view.kind(holder) == "location":
            draft = self.achieve(Fact(me, LOCATION, holder), start)
            heedless = kind == "character" and draft and not draft.steps and thing not in view.company
            return self._rouse(thing, draft) if draft and heedless else draft
        if view.kind(holder) != "item":
            return force.reach_into_pockets(self, holder, thing, start) if view.kind(holder) == "character" else None
        draft = self.achieve(Fact(holder, OPEN, True), start)
        return draft and self.achieve(Fact(me, NEAR, holder), draft)

    def _come_near(self, thing: str, start: Draft) -> Draft | None:
        """In a hosted world: by a verb for that, or else by going to where it is believed to be."""
        view, me = self.view, self.view.id
        is_near = start.expected.get((me, NEAR)) == thing or (view.sees(thing) and not _moves(start, me))
        if is_near or thing == self.value(me, LOCATION, start):
            return start
        if view.kind(thing) != "character" and self.value(thing, LOCATION, start) == me:
            return start
        near = Fact(me, NEAR, thing)
        if direct := self.choose(self._apply(ability, near, start) for ability in view.abilities(NEAR)):
            return direct
        holder = self.value(thing, LOCATION, start)
        if holder is None or (view.kind(thing) == "character" and _has_looked_in_vain(view, thing)):
            return finding_out.find_out(self, Fact(thing, LOCATION))
        if view.kind(holder) == "character":
            return self.achieve(Fact(me, NEAR, holder), start)
        there = self.achieve(Fact(me, LOCATION, holder), start)
        # Someone may have moved on, so only the host can say that they are near.
        return None if there and not there.steps and view.kind(thing) == "character" else there

    def _rouse(self, person: str, draft: Draft) -> Draft | None:
        view, mark = self.view, ROUSED.of(person)
        if view.believed(person, STATUS) != "asleep" or view.tried(mark) or not view.verb(Role.ROUSE):
            return None
        return draft.then(view.step(Role.ROUSE, person=person)._replace(marks=(mark,)))


def _has_looked_in_vain(view: MindView, person: str) -> bool:
    """Whether it has been where it believes someone to be, since they were last known to be there."""
    held = view.holding(person, LOCATION)
    visited = view.last_seen(str(held.value)) if held else None
    return held is not None and visited is not None and visited > held.support[-1].held // MINUTE


def _moves(draft: Draft, who: str) -> bool:
    return (who, LOCATION) in draft.expected or (who, NEAR) in draft.expected


def _errand(view: MindView, role: str, **parts: object) -> dict[str, object] | None:
    """An action for another to take, who may have verbs that the asker lacks."""
    for spec in view.verbs(role):
        parameters, target = spec.fill(role, **parts)
        return {"type": spec.action_type, "parameters": parameters} | ({"target_id": target} if target else {})
    return None
