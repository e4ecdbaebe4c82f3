"""Taking part in talk: answering questions, replying to what is said, and keeping what is whispered."""

from collections.abc import Iterator
from functools import partial

from aether.agency import Change, Discharge, LetGo, Mark, MindView, Motive, Owe, Percept, Plan, Step, by_changing
from aether.agency.cooldowns import ASKED, GREETED
from aether.agency.intents import ANYTHING, TELL
from aether.core.clock import MINUTE
from aether.language.en import smalltalk
from aether.mind.records import ERRAND, URGE, Duty, Question
from aether.modules.base import Fact, ModuleRegistry, World, WorldEvent
from aether.modules.dialogue import answers, staying
from aether.modules.dialogue.concerns import CLAIM, concern_in, kept_from
from aether.modules.dialogue.lines import greeting, remark
from aether.modules.dialogue.loose_topics import own_names
from aether.modules.dialogue.messages import LINES

CONFESSION = "confession"
SHOWN = "shown"
"""The duty to say something of an item, whose id is its detail."""
_DENIAL, _REPROACH, _GREETING, _HEARD = "denial", "reproach", "greeting", "heard"
_FIRM = (_DENIAL, _REPROACH, f"{CLAIM}.secret")
"""The replies whose sense a free voice must keep."""


def declare(registry: ModuleRegistry) -> None:
    answers.declare(registry)
    staying.declare(registry)
    registry.motives.register("questions", answering, when="owing")
    registry.motives.register("replies", replying, when="owing")
    for spoken in ("dialogue_spoken", "dialogue_whispered"):
        registry.responses.to_event(spoken, "reply", owe_a_reply)
    registry.responses.to_event("item_given", "give thanks", owe_thanks)
    registry.responses.to_event("noticed.lie", "deny it", owe_a_denial)
    registry.reactions.register("dialogue_whispered", "confidences", keep_confidence)
    registry.templates.register(LINES)


def owe_a_reply(view: MindView, percept: Percept) -> Iterator[Change]:
    """Small talk is owed to players only, or two characters would never stop."""
    speaker = percept.cast.get("actor", "")
    if not (percept.addressed and view.is_player(speaker)) or view.has_words_for(percept):
        return
    concern = concern_in(view, percept, speaker)
    if concern is None:
        yield Owe(CLAIM if percept.teaches else _called_for_by(view, percept.words), speaker)
        return
    yield Owe(concern.kind, speaker, concern.about)
    if concern.secret and not concern.secret.confided:
        yield from answers.alarm_at(view, speaker)


def _called_for_by(view: MindView, words: str) -> str:
    """The kind of reply to words that claim nothing and touch nothing."""
    said, name = smalltalk.without_hail(words, own_names(view)), words.strip(" .!?").casefold()
    is_the_worlds_hello = view.has_line("parser.greeting") and words == view.line("parser.greeting")
    if is_the_worlds_hello or any(name == each.casefold() for each in own_names(view)):
        return _GREETING
    return smalltalk.courtesy(said) or (CLAIM if smalltalk.is_a_remark(said) else _HEARD)


def owe_thanks(view: MindView, percept: Percept) -> Iterator[Owe]:
    if percept.addressed and view.is_player(giver := percept.cast.get("actor", "")) and not view.has_words_for(percept):
        is_its_charge = any(
            goal.kind == "guard" and goal.want and goal.want.subject == percept.cast.get("item_id")
            for goal in view.goals
        )
        yield Owe("charge_returned" if is_its_charge else "thanks", giver)


def owe_a_denial(view: MindView, percept: Percept) -> Iterator[Owe]:
    """Not if knowing better would give a secret away."""
    teller = percept.cast.get("teller", "")
    if view.is_player(teller) and not _was_on_a_secret(view, percept, teller):
        yield Owe(_DENIAL if _was_just_told(view, percept, teller) else _REPROACH, teller)


def _was_just_told(view: MindView, lie: Percept, teller: str) -> bool:
    """Else it has come out since, as when a mask comes off, and there are no words to contradict."""
    told = (view.memory(number) for number in view.memories_of(teller) if number < lie.number and view.claim_in(number))
    latest = next(told, None)
    return latest is not None and latest.time == view.memory(lie.number).time


def _was_on_a_secret(view: MindView, lie: Percept, teller: str) -> bool:
    claims = (view.claim_in(number) for number in view.memories_of(teller) if number < lie.number)
    heard = next(filter(None, claims), None)
    return heard is not None and any(view.touches(secret, heard.stated) for secret in kept_from(view, teller))


def answering(view: MindView) -> Iterator[Motive | Change]:
    questions = view.questions
    askers = [each.asker for each in questions]
    # An answer closes its asker's latest question, so that is the one to answer.
    for question in sorted(questions, key=lambda each: (askers.index(each.asker), -each.seq)):
        if question.asker in view.company:
            label = view.line("motive.answer", name=view.name(question.asker))
            plan, done = partial(answers.answer, view, question), by_changing(*_on_answering(view, question))
            yield Motive(label, float(view.settings.answer_priority), plan, settle=done)
        else:
            yield LetGo(question)


def _on_answering(view: MindView, question: Question) -> Iterator[Change]:
    yield LetGo(question)
    if view.is_hosted and (about := question.about):  # whoever asks does not know, and is not asked the same in turn
        yield Mark(ASKED.of(question.asker, about.subject, about.attribute), view.settings.ask_again_after)


def replying(view: MindView) -> Iterator[Motive | Change]:
    for duty in view.duties:
        if duty.kind in (ERRAND, CONFESSION, URGE, staying.ATTENTION):
            continue
        if duty.kind != SHOWN and not view.has_line(f"line.{duty.kind}"):  # a module's motive may pay it
            if view.minute - duty.since // MINUTE > view.settings.patience:
                yield Discharge(duty)
        elif is_too_late(view, duty) or _gives_way_to_a_denial(view, duty):
            yield Discharge(duty)
        else:
            label = view.line("motive.reply", name=view.name(duty.to))
            plan, done = partial(_reply, view, duty), by_changing(Discharge(duty))
            yield Motive(label, float(view.settings.reply_priority), plan, settle=done)


def is_too_late(view: MindView, duty: Duty) -> bool:
    return duty.to not in view.company or view.minute - duty.since // MINUTE > view.settings.reply_within


def _gives_way_to_a_denial(view: MindView, duty: Duty) -> bool:
    return duty.kind.partition(".")[0] == CLAIM and any(
        each.kind == _DENIAL and each.since == duty.since for each in view.duties
    )


def _reply(view: MindView, duty: Duty) -> Plan:
    if duty.kind == SHOWN:
        return answers.answer(view, Question.implied(duty.to, view.id, view.name(duty.detail)))
    return [_stock_reply(view, duty)._replace(stance=TELL if duty.kind in _FIRM else ANYTHING)]


def _stock_reply(view: MindView, duty: Duty) -> Step:
    if duty.kind != _GREETING:
        is_named = duty.kind.startswith(f"{CLAIM}.") and duty.detail
        return remark(view, duty.to, f"line.{duty.kind}", **({"name": view.name(duty.detail)} if is_named else {}))
    return remark(view, duty.to, "line.heard") if view.tried(GREETED.of(duty.to)) else greeting(view, duty.to)


def keep_confidence(world: World, whispered: WorldEvent) -> None:
    """What is whispered becomes each listener's secret, shared with the others who were in on it."""
    attributes = whispered.data.attributes
    told = attributes.get("claim") or Fact.proposition(attributes.get("topic") or "?")
    for who in whispered.target_ids:
        world.characters[who].keep_confidence(told, [each for each in whispered.witnessed_by if each != who])
