"""What a rule has a character say or try. It is kept as a duty until it is done, or its moment has passed."""

import json
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any, NamedTuple

from aether.agency.changes import Change, Discharge, LetGo
from aether.agency.intents import ANYTHING, Motive, Plan, Step, by_changing
from aether.agency.planner.errands import plan_for
from aether.agency.rules.book import book_of
from aether.agency.rules.matching import Match
from aether.agency.rules.occasions import Occasion
from aether.agency.view.mind_view import MindView
from aether.cognition.speech import addressed
from aether.core.clock import MINUTE
from aether.core.facts import Fact
from aether.core.patterns import Bindings, filled, is_variable
from aether.engine.roles import Role
from aether.language.en import smalltalk
from aether.language.templates import capitalised, fill_line, sentence, slots_of
from aether.mind import duties
from aether.mind.records import URGE, Duty
from aether.rules.effects import Say, Try
from aether.rules.rule import OTHER, Rule

ECHOES_HEARD = 8
"""How many of its latest memories a speaker checks, so as not to repeat someone."""


class Urge(NamedTuple):
    """A duty's detail, as JSON."""

    seq: int
    """Of what called for it."""
    rule: str
    effect: int
    times: int
    bindings: Bindings
    beliefs: list[Any]


def incur(view: MindView, effect: Say | Try, rule: Rule, match: Match, occasion: Occasion, times: int) -> None:
    """A player speaks and acts for itself."""
    if not view.is_player(view.id):
        to = _addressee(view, effect, times, match) if isinstance(effect, Say) else None
        urge = Urge(occasion.seq, rule.name, rule.place_of(effect), times, match.bindings, [*match.beliefs])
        duties.owe(view._tables, view.id, Duty(URGE, to or "", json.dumps(urge, sort_keys=True), view._tables.now))


def motives(view: MindView) -> Iterator[Motive | Change]:
    owed = [
        (duty, _as_it_stands(view, Urge(*json.loads(str(duty.detail))))) for duty in view.duties if duty.kind == URGE
    ]
    for place, (duty, urge) in enumerate(owed):
        rule = book_of(view._tables, view._modules.rules).named(urge.rule, view.id)
        effect = rule.every_effect[urge.effect] if rule and urge.effect < len(rule.every_effect) else None
        if rule is None or not isinstance(effect, Say | Try) or _has_lapsed(view, duty, rule, effect):
            yield Discharge(duty)
        elif isinstance(effect, Try) or (duty.to in view.company if duty.to else not view.alone):
            more = any(each.rule == urge.rule and each.times == urge.times for _, each in owed[place + 1 :])
            plan, done = partial(_plan, view, duty, urge, effect, at_once=more), by_changing(Discharge(duty))
            yield Motive(motive_of(view, rule), score_of(view, rule), plan, settle=done)


def _as_it_stands(view: MindView, urge: Urge) -> Urge:
    """A guise may have been seen through since."""
    if identities := view._tables.identities(view.id):
        return urge._replace(bindings={name: identities.of(value) for name, value in urge.bindings.items()})
    return urge


def motive_of(view: MindView, rule: Rule) -> str:
    return view.line("motive.trigger" if rule.is_trigger else "motive.rule", name=rule.name)


def score_of(view: MindView, rule: Rule) -> float:
    """What a rule says comes just before what the character would have said without it."""
    if rule.priority is not None:
        return float(rule.priority)
    return float(view.settings.answer_priority + 1 if rule.speaks else view.settings.errand_priority)


def worded(view: MindView, text: str, bindings: Bindings, to: str = "") -> str:
    """With each slot filled by the name that this character knows, or by "you" for whoever it is said `to`."""
    text = addressed(view._tables, text, to, {slot: bindings[f"?{slot}"] for slot in slots_of(text)}) if to else text
    names = {slot: view.name(bindings[f"?{slot}"]) for slot in slots_of(text)}
    for slot in filter(partial(smalltalk.hails, text), names):
        if to in ("", bindings[f"?{slot}"]):  # "{x}, you say?" looks like a hail, and is said to someone else
            names[slot] = view.to_their_face(str(bindings[f"?{slot}"]))
    return capitalised(fill_line(text, names))


def _addressee(view: MindView, say: Say, times: int, match: Match) -> str | None:
    """Whoever it is `to`, or is hailed in it, or brought its moment about."""
    line = _variant(say, times)
    hailed = (f"?{slot}" for slot in slots_of(line) if smalltalk.hails(line, slot))
    people = (match.value(term) for term in ([say.to] if say.to else [*hailed, OTHER]))
    return next((who for who in people if who != view.id and view.kind(who) == "character"), None)


def _variant(say: Say, times: int) -> str:
    return say.variants[times % len(say.variants)] if say.variants else ""


def _has_lapsed(view: MindView, duty: Duty, rule: Rule, effect: Say | Try) -> bool:
    """A reply is soon out of date. Other words wait for the one whom they are meant for."""
    waited = view.minute - duty.since // MINUTE
    if isinstance(effect, Try) or (duty.to and rule.moment is None):
        return waited > view.settings.patience
    return waited > view.settings.reply_within or (duty.to not in view.company if duty.to else view.alone)


def _plan(view: MindView, duty: Duty, urge: Urge, effect: Say | Try, *, at_once: bool) -> Plan | None:
    for subject, attribute, value, at, denied in urge.beliefs:
        view.cite(Fact(subject, attribute, value, tuple(at) if isinstance(at, list) else at, denied))
    if isinstance(effect, Say):
        step = _saying(view, effect, urge, duty.to)
        # A stock line suits no card, so in an open scene it is only the gist. An author's line always stands.
        book = book_of(view._tables, view._modules.rules)
        is_a_gist = view.settings.open_scene and not effect.claim and not book.is_authored(urge.rule)
        plan: Plan | None = [step._replace(stance=ANYTHING) if is_a_gist else step]
    else:
        target = effect.target and str(urge.bindings.get(effect.target, effect.target))
        plan = plan_for(view, Step(effect.action, _filled(effect.parameters, urge.bindings), target))
    return [plan[0]._replace(at_once=at_once)] if plan and len(plan) == 1 else plan


def _fresh_line(view: MindView, say: Say, urge: Urge, to: str) -> str:
    """Its next variant that nobody has just been heard to use, or a roomful of witnesses would speak as one."""
    turns = range(urge.times, urge.times + max(1, len(say.variants)))
    lines = [worded(view, _variant(say, turn), urge.bindings, to) for turn in turns]
    lately = (each for each in map(view.memory, view.latest_memories(ECHOES_HEARD)) if each.seq > urge.seq > 0)
    heard = {str(dict(each.texts).get("words")) for each in lately if not each.is_deed_of(view.id)}
    return next((line for line in lines if line not in heard), lines[0])


def _saying(view: MindView, say: Say, urge: Urge, to: str) -> Step:
    line = _fresh_line(view, say, urge, to)
    claim = say.claim and filled(say.claim, urge.bindings)
    parts: dict[str, Any] = {"topic": sentence(line) if line and claim else line}
    if claim:
        parts |= {"claim": claim, "truthfulness": "truthful" if view.believes(claim) else "lie"}
    question = next((each for each in view.questions if each.seq == urge.seq and each.asker == to), None)
    # A reply with no claim to a question of fact would be taken for the frank answer.
    replies = question is not None and (claim is not None or question.about is None)
    role = Role.CONFIDE if say.whisper and to else Role.REPLY if replies else Role.TELL if to else Role.ANNOUNCE
    step = view.step(role, **parts, **({"person": to} if to else {}))
    changes = (LetGo(question),) if question and role != Role.REPLY else ()
    return step._replace(nature="lie" if parts.get("truthfulness") == "lie" else "", changes=changes)


def _filled(value: Any, bindings: Bindings) -> Any:
    if isinstance(value, Fact):
        return filled(value, bindings)
    if isinstance(value, Mapping):
        return {name: _filled(each, bindings) for name, each in value.items()}
    if isinstance(value, list):
        return [_filled(each, bindings) for each in value]
    return bindings[value] if is_variable(value) else value
