"""Answering a question: truthfully, with a cover story, with a confession, or not at all.

Each response replies or passes, and the first that does not pass has its way.
"""

from aether.agency import Demand, Feel, MindView, Plan, Regard, Spend, Step
from aether.agency.intents import ANYTHING, REFUSE
from aether.core.facts import LOCATION, mentions
from aether.language.en import smalltalk
from aether.mind.recall import words
from aether.mind.records import Question, SecretRow
from aether.modules.base import Fact, ModuleRegistry, Role
from aether.modules.dialogue.incognito import would_unmask
from aether.modules.dialogue.lines import frank_reply, reply, you_have
from aether.modules.dialogue.loose_topics import chat, gist_of, sentence_on, tell_about, telltale_words, topic_of
from aether.modules.dialogue.witness import say_what_was_seen
from aether.modules.shared.stances import with_a_stance

CORNERED = Feel(stress=0.25, confidence=-0.1, threat=0.3)


def declare(registry: ModuleRegistry) -> None:
    for name, respond in (
        ("leave it to others", leave_it_to_others),
        ("stand by a confession", stand_by_a_confession),
        ("decline", decline),
        ("keep a secret", keep_a_secret),
        ("speak of a shared secret", speak_of_a_shared_secret),
        ("say what was seen", say_what_was_seen),
        ("talk on a topic", talk_on_a_topic),
        ("say what is believed", say_what_is_believed),
    ):
        registry.responses.to_question(name, with_a_stance(respond), priority=registry.responses.BUILT_IN)


def answer(view: MindView, question: Question) -> Plan:
    """Being asked is a demand, so any reply costs energy. One whose values forbid a lie refuses instead."""
    plan = view.reply_to(question)
    if not plan:
        return ()
    first, *rest = plan
    if first.nature == "lie" and view.forbids("lie"):
        first, rest = _refusal(view, question, "values")._replace(stance=first.stance and REFUSE), []
    return [first._replace(changes=(Spend(), *first.changes)), *rest]


def confession(view: MindView, secret: SecretRow, to: str) -> Step:
    return view.step(Role.OWN_UP, secret=secret.id, person=to)


def alarm_at(view: MindView, prier: str) -> tuple[Feel, Regard]:
    return CORNERED, Regard(prier, suspicion=view.settings.prying_suspicion_gain, reason="prying")


def leave_it_to_others(view: MindView, question: Question) -> Plan | None:
    """A question to the whole room falls to the first listener, and to whoever has a safe answer."""
    if len(question.listeners) <= 1 or question.listeners[0] == view.id:
        return None
    return () if _touched(view, question) or not (question.about and view.answer(question.about)) else None


def stand_by_a_confession(view: MindView, question: Question) -> Plan | None:
    """What the asker has had from its own mouth is past hiding, whatever else it hides or has come to feel."""
    asker, about, touched = question.asker, question.about, _touched(view, question)
    owned = [each for each in view.secrets if asker in each.shared_with and not each.confided]
    more_to_come = any(_is_kept_from(view, each, asker) and _gives_way(view, each, asker) for each in touched)
    if not owned or more_to_come or view.is_spent():
        return None
    for secret in owned:
        if secret in touched and (about is None or view.touches(secret, about)):
            fact = view.answer(about) if about and about.value is not None else secret.stated
            if fact is not None:
                return [_discreetly(view, secret, asker, claim=fact)]
    asked = words(gist_of(view, question)) if about is None and not touched else ()
    for secret in owned:
        if secret.confession and (said := sentence_on(str(secret.confession), asked)):
            return [_discreetly(view, secret, asker, topic=said)]
    return None


def decline(view: MindView, question: Question) -> Plan | None:
    """In an open scene talk is all there is, so a grudge colours an answer and does not end it."""
    if view.settings.open_scene:
        return None
    about = question.about
    concerning = [each for each in (about.subject, about.value) if isinstance(each, str)] if about else []
    cowed = any(view.tie(who).fear >= view.settings.fear_above for who in view.company if who != question.asker)
    reason = view.objection(Demand(question.asker, concerning=concerning)) or ("fear" if cowed else None)
    return None if reason is None else [_refusal(view, question, reason)]


def keep_a_secret(view: MindView, question: Question) -> Plan | None:
    asker = question.asker
    secret = next((each for each in _touched(view, question) if _is_kept_from(view, each, asker)), None)
    if secret is None:
        return None
    if not secret.for_a_goal and _gives_way(view, secret, asker) and view.verb(Role.OWN_UP):
        return [confession(view, secret, asker)]
    subject = secret.fact.subject or ""
    if secret.for_a_goal and view.kind(subject) == "item" and view.believed(subject, LOCATION) == asker:
        return [you_have(view, asker, subject)]  # it is past concealing
    step = _cover_up(view, secret, question)
    if secret.confided:  # a friend's confidence is no cause for alarm
        return [step]
    return [step._replace(changes=alarm_at(view, asker))]


def speak_of_a_shared_secret(view: MindView, question: Question) -> Plan | None:
    touched, asker = _touched(view, question), question.asker
    if not touched or touched[0].confided or (question.about and question.about.value is not None):
        return None
    return [_discreetly(view, touched[0], asker, claim=touched[0].stated)]


def talk_on_a_topic(view: MindView, question: Question) -> Plan | None:
    if question.about is not None:
        return None
    topic = topic_of(view, question)
    kind = "self" if topic == view.name(view.id) else smalltalk.kind_of(topic)
    step = chat(view, question.asker, kind) if kind else tell_about(view, question.asker, smalltalk.gist(topic))
    # A fact of the author's is a clue, which must come out however it is worded.
    is_a_clue = not view.settings.open_scene and type(view.part(step, Role.REPLY, "claim")) is Fact
    return [step if is_a_clue else step._replace(stance=ANYTHING)]


def say_what_is_believed(view: MindView, question: Question) -> Plan | None:
    about, asker = question.about, question.asker
    if about is None:
        return None
    fact = view.answer(about)
    kept = (each for each in view.secrets if _is_kept_from(view, each, asker))
    telling = fact is not None and (would_unmask(view, fact, asker) or any(view.touches(each, fact) for each in kept))
    if fact is not None and not telling:
        return [frank_reply(view, asker, fact)]
    if not telling and (view.settings.open_scene or view.kind(about.subject) is None):
        # The author has settled nothing here, and the answer may be in a card, in lore or in what was said.
        return [tell_about(view, asker, gist_of(view, question))._replace(stance=ANYTHING)]
    return [_profess_ignorance(view, question, lying=telling)]


def _discreetly(view: MindView, secret: SecretRow, asker: str, **said: object) -> Step:
    overheard = any(who != asker and who not in secret.shared_with for who in view.company)
    role = Role.CONFIDE if overheard and view.verb(Role.CONFIDE) else Role.REPLY
    return view.step(role, person=asker, truthfulness="truthful", **said)


def _refusal(view: MindView, question: Question, reason: str) -> Step:
    return view.step(Role.DECLINE, person=question.asker, topic=str(question.topic), reason=reason)


def _profess_ignorance(view: MindView, question: Question, *, lying: bool) -> Step:
    """Anyone knows what they have not done themselves."""
    about = question.about
    accused = about is not None and about.value is not None and mentions(about, view.id)
    said = view.line("line.not_i" if accused else "line.unknown")
    return reply(view, question.asker, topic=said, truthfulness="lie" if lying else "truthful")


def _cover_up(view: MindView, secret: SecretRow, question: Question) -> Step:
    story = secret.cover or (_invented_place(view, secret.stated) if secret.for_a_goal else None)
    if view.forbids("lie") or (story is None and not secret.for_a_goal):
        return _refusal(view, question, "secret")
    if story is None:
        return _profess_ignorance(view, question, lying=True)
    return reply(view, question.asker, claim=story, truthfulness="lie")


def _invented_place(view: MindView, secret: Fact) -> Fact | None:
    """A false place for a thing: the one that it gave before, if it has given one."""
    if secret.subject is None or view.kind(secret.subject) != "item":
        return None
    truth = view.believed(secret.subject, LOCATION)
    for evidence in reversed(view.told(secret.subject, LOCATION)):
        if evidence.tellers == (view.id,) and evidence.fact.value != truth and not evidence.hedged:
            return evidence.fact
    rooms = [room for room in view.nearby() if room not in (view.here, truth, secret.value)]
    return Fact(secret.subject, LOCATION, rooms[int(view.roll("lie") * len(rooms))]) if rooms else None


def _is_kept_from(view: MindView, secret: SecretRow, asker: str) -> bool:
    """Whoever else is in the room hears an answer too, so another's confidence is safe only if all were in on it."""
    return not set(view.company if secret.confided else [asker]) <= set(secret.shared_with)


def _gives_way(view: MindView, secret: SecretRow, asker: str) -> bool:
    """Whether trust in the asker, or fear of them, is enough to break a secret."""
    tie = view.tie(asker)
    needs = ((secret.trust_needed, tie.trust), (secret.fear_needed, tie.fear))
    return any(needed is not None and felt >= needed for needed, felt in needs)


def _touched(view: MindView, question: Question) -> list[SecretRow]:
    return [secret for secret in view.secrets if _bears_on(view, secret, question)]


def _bears_on(view: MindView, secret: SecretRow, question: Question) -> bool:
    if question.about is None:
        return not telltale_words(view, secret).isdisjoint(words(topic_of(view, question)))
    cover = secret._replace(fact=secret.cover, text=None) if secret.cover else secret
    return view.touches(secret, question.about) or view.touches(cover, question.about)
