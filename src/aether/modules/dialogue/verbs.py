"""The verbs of speech."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from aether.core.deferred import DeferredModel, fresh
from aether.core.facts import on_same_topic
from aether.modules.base import (
    Action,
    Fact,
    FactField,
    ModuleRegistry,
    Refusal,
    Role,
    World,
    WorldEvent,
    event,
    person_present,
)

LONGEST_SPEECH = 10_000

Topic = Annotated[str, Field(max_length=LONGEST_SPEECH)]
Truthfulness = Literal["truthful", "lie", "unspecified"]


def _speakable(fact: Fact) -> Fact:
    # Stripped, so that the mark on a guessed id does not count, and so cannot be measured.
    words = "".join(part.rstrip() for part in (fact.subject, fact.attribute, fact.value) if isinstance(part, str))
    if len(words) > LONGEST_SPEECH:
        raise ValueError(f"must hold at most {LONGEST_SPEECH} characters")
    try:
        words.encode()
    except UnicodeEncodeError:
        raise ValueError("is not Unicode text") from None
    return fact


SpokenFact = Annotated[FactField, AfterValidator(_speakable)]


class Utterance(DeferredModel):
    topic: Topic = ""
    truthfulness: Truthfulness = "unspecified"
    """Ground truth, for the author. No listener can read it."""


class SpeakParams(Utterance):
    claim: SpokenFact | None = None
    hedged: bool = False
    """Whether the speaker says only what it last knew, and so cannot be caught lying if things have moved."""

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if self.claim is None and not self.topic.strip():
            raise ValueError("give a topic or a claim")
        if self.claim is not None and self.claim.value is None:
            raise ValueError("a claim needs a value")
        return self


class SayParams(SpeakParams):
    target_character_id: str


class Addressed(DeferredModel):
    target_character_ids: list[str] = fresh(list)
    target_character_id: str | None = None

    @property
    def addressees(self) -> list[str]:
        return [who for who in dict.fromkeys([*self.target_character_ids, self.target_character_id]) if who is not None]


class WhisperParams(SpeakParams, Addressed):
    pass


class AskParams(Utterance, Addressed):
    about: SpokenFact | None = None
    """The fact asked for: with no value, "what is it?"; with one, "is it so?"."""

    @model_validator(mode="after")
    def _asks_something(self) -> Self:
        if self.about is None and not self.topic.strip():
            raise ValueError("give a topic, or the fact that the question is about")
        return self


class AnswerParams(SpeakParams):
    questioner_id: str | None = None


class RefuseParams(DeferredModel):
    topic: Annotated[Topic, Field(pattern=r"\S")]
    questioner_id: str | None = None
    reason: Annotated[str, Field(max_length=100)] = ""
    """Why, for the author. No listener can read it."""


def said(world: World, speaker: str, params: SpeakParams) -> dict[str, Any]:
    """The attributes that every statement has."""
    claim = params.claim
    topic = params.topic if claim is None or params.topic.strip() else world.phrase(claim, known_to=speaker)
    return {
        "speaker_id": speaker,
        "topic": topic,
        "truthfulness": params.truthfulness,
        "claim": claim,
        "hedged": params.hedged,
    }


def _listeners(world: World, speaker: str, addressees: Sequence[str]) -> list[str]:
    """Those addressed, who must be present; or else everyone in view who can hear."""
    if addressees:
        return [person_present(world, speaker, who).id for who in addressees]
    return [who.id for who in world.visible_characters(speaker) if who.state.aware]


def speak(world: World, action: Action) -> list[WorldEvent]:
    words = said(world, action.actor_id, SpeakParams(**action.data.parameters))
    return [event(world, action.actor_id, "dialogue_spoken", addressed_room=True, **words)]


def say_to(world: World, action: Action) -> list[WorldEvent]:
    actor, params = action.actor_id, SayParams(**action.data.parameters)
    listener = person_present(world, actor, params.target_character_id).id
    words = said(world, actor, params)
    return [
        event(world, actor, "dialogue_spoken", targets=[listener], listener_id=listener, addressed_room=False, **words)
    ]


def whisper(world: World, action: Action) -> list[WorldEvent]:
    actor, params = action.actor_id, WhisperParams(**action.data.parameters)
    if not params.addressees:
        raise Refusal("whisper.to_nobody")
    listeners, words = _listeners(world, actor, params.addressees), said(world, actor, params)
    hearers = [actor, *listeners]
    return [
        event(world, actor, "dialogue_whispered", targets=listeners, witnesses=hearers, listener_ids=listeners, **words)
    ]


def ask_question(world: World, action: Action) -> list[WorldEvent]:
    actor, params = action.actor_id, AskParams(**action.data.parameters)
    listeners, about = _listeners(world, actor, params.addressees), params.about
    if not listeners:
        raise Refusal("ask_question.alone")
    asked = event(
        world,
        actor,
        "question_asked",
        targets=params.addressees,
        speaker_id=actor,
        listener_ids=listeners,
        addressed_crowd=not params.addressees,
        topic=params.topic if about is None or params.topic.strip() else world.phrase_question(about, actor),
        truthfulness=params.truthfulness,
        about=about,
    )
    return [asked]


def answer_question(world: World, action: Action) -> list[WorldEvent]:
    actor, params = world.characters[action.actor_id], AnswerParams(**action.data.parameters)
    asker = params.questioner_id
    addressees = [] if asker is None else [asker]
    listeners = _listeners(world, actor.id, addressees)
    known_as = asker and world.perceived_as(actor.id, asker)
    questions = [each for each in actor.open_questions if known_as in (None, each.speaker_id)]
    if params.claim is None and params.truthfulness != "lie" and questions and (about := questions[-1].about):
        guarded = any(on_same_topic(each.fact, about) and known_as not in each.shared_with for each in actor.secrets)
        if not guarded and (known := actor.answer(about)):
            params = params.model_copy(update={"claim": known, "hedged": True})
    answered = event(
        world,
        actor.id,
        "question_answered",
        targets=addressees,
        questioner_id=asker,
        listener_ids=listeners,
        addressed_crowd=asker is None,
        **said(world, actor.id, params),
    )
    return [answered]


def refuse(world: World, action: Action) -> list[WorldEvent]:
    actor, params = action.actor_id, RefuseParams(**action.data.parameters)
    addressees = [] if params.questioner_id is None else [params.questioner_id]
    listeners = _listeners(world, actor, addressees)
    attributes = {"speaker_id": actor, "listener_ids": listeners, "addressed_room": not addressees, **dict(params)}
    return [event(world, actor, "dialogue_refused", targets=addressees, witnesses=None, **attributes)]


def declare(registry: ModuleRegistry, module: str) -> None:
    registry.actions.register(
        "speak",
        module,
        SpeakParams,
        speak,
        phrases=["say|shout|announce {topic:statement}"],
        habits=["hello|hi"],
        roles={Role.ANNOUNCE: {}},
    )
    registry.actions.register(
        "say_to",
        module,
        SayParams,
        say_to,
        phrases=[
            "say {topic:statement} to {target_character_id:person}",
            "say to {target_character_id:person} {topic:statement}",
            "tell {target_character_id:person} [that] {topic:statement}",
        ],
        habits=[
            "talk|speak|chat to|with {target_character_id:person}",
            "question|interview|interrogate|address {target_character_id:person}",
            "talk|greet|hello|hi|hey [,] {target_character_id:person}",
            "{target_character_id:person}, {topic:statement}",
        ],
        roles={Role.TELL: {"person": "target_character_id"}},
    )
    registry.actions.register(
        "ask_question",
        module,
        AskParams,
        ask_question,
        phrases=[
            "ask|question {target_character_id:person} {topic:question}",
            "ask [everyone|everybody|both|all] {topic:question}",
        ],
        habits=[
            "talk|speak|chat to|with {target_character_id:person} {topic:question}",
            "interview|interrogate|quiz|confront|press {target_character_id:person} {topic:question}",
            "{target_character_id:person}, [tell] [me] {topic:question}",
            "{topic:question}",
        ],
        roles={Role.ASK: {"person": "target_character_id"}},
    )
    registry.actions.register(
        "answer_question",
        module,
        AnswerParams,
        answer_question,
        phrases=["answer|reply [to] {questioner_id:person} {topic:statement}", "answer|reply {topic:statement}"],
        roles={Role.REPLY: {"person": "questioner_id"}},
        worth_offering=lambda attempt: attempt.was_asked,
    )
    registry.actions.register(
        "whisper",
        module,
        WhisperParams,
        whisper,
        phrases=[
            "whisper [to] {target_character_id:person} [that] {topic:statement}",
            "whisper {topic:statement} to {target_character_id:person}",
        ],
        roles={Role.CONFIDE: {"person": "target_character_id"}},
    )
    registry.actions.register(
        "refuse",
        module,
        RefuseParams,
        refuse,
        phrases=["refuse [to] [discuss] {topic:text}"],
        roles={Role.DECLINE: {"person": "questioner_id"}},
    )
