"""Speech. It may carry a claim, which listeners weigh, or a question, which they can answer."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, Field, TypeAdapter, model_validator

from aether.modules.base import (
    Action,
    AetherModule,
    Fact,
    FactField,
    MemoryCategory,
    ModuleRegistry,
    Refusal,
    Viewpoint,
    World,
    WorldEvent,
    event,
    person_present,
)

LONGEST_SPEECH = 10_000

Topic = Annotated[str, Field(max_length=LONGEST_SPEECH)]
Truthfulness = Literal["truthful", "lie", "unspecified"]

_FACT: TypeAdapter[Fact] = TypeAdapter(FactField)


def _speakable(fact: Fact) -> Fact:
    # Stripped, so that the mark on a guessed id does not count, and so cannot be measured.
    words = "".join(part.rstrip() for part in fact[:3] if isinstance(part, str))
    if len(words) > LONGEST_SPEECH:
        raise ValueError(f"must hold at most {LONGEST_SPEECH} characters")
    try:
        words.encode()
    except UnicodeEncodeError:
        raise ValueError("is not Unicode text") from None
    return fact


SpokenFact = Annotated[FactField, AfterValidator(_speakable)]


class Utterance(BaseModel):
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


class Addressed(BaseModel):
    target_character_ids: list[str] = Field(default_factory=list)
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


class RefuseParams(BaseModel):
    topic: Annotated[Topic, Field(pattern=r"\S")]
    questioner_id: str | None = None
    reason: Annotated[str, Field(max_length=100)] = ""
    """Why, for the author. No listener can read it."""


class Said(Utterance):
    speaker_id: str
    claim: FactField | None = None
    hedged: bool = False


class Spoken(Said):
    listener_id: str | None = None
    addressed_room: bool


class Whispered(Said):
    listener_ids: list[str]
    private: bool = True


class Answered(Said):
    questioner_id: str | None = None
    listener_ids: list[str]
    addressed_crowd: bool


class Asked(Utterance):
    speaker_id: str
    listener_ids: list[str]
    addressed_crowd: bool
    about: FactField | None = None


class Refused(RefuseParams):
    speaker_id: str
    listener_ids: list[str]
    addressed_room: bool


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
    questions = [each for each in actor.open_questions if asker in (None, each.speaker_id)]
    if params.claim is None and params.truthfulness != "lie" and questions and (about := questions[-1].about):
        guarded = any(secret.fact[:2] == about[:2] and asker not in secret.shared_with for secret in actor.secrets)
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


def hearing_a_statement(world: World, spoken: WorldEvent) -> list[Viewpoint]:
    attributes, key = spoken.data.attributes, spoken.data.type
    topic, private = attributes["topic"], attributes.get("private", False)
    claim = attributes["claim"] and _FACT.validate_python(attributes["claim"])
    slots = {"words": topic}
    if claim and topic == world.phrase(claim, known_to=spoken.actor_id):
        slots = {}  # the claim words itself, with where it came from
    elif claim and len(topic.split()) < 4 and not topic.endswith((".", "!", "?", "。")):
        slots, key = {}, f"{key}.about"  # the topic is a heading, not the speaker's words
    if not spoken.target_ids:
        key += ".aloud"
    answers = (attributes["questioner_id"] or "") if "questioner_id" in attributes else None
    return [Viewpoint(None, key, slots, claim=claim, hedged=attributes["hedged"], private=private, answers=answers)]


def hearing_a_whisper(world: World, whispered: WorldEvent) -> Iterable[Viewpoint]:
    yield from hearing_a_statement(world, whispered)
    bystanders = [
        who for who in world.determine_witnesses(whispered.actor_id or "") if who not in whispered.witnessed_by
    ]
    yield Viewpoint(bystanders, "dialogue_whispered.unheard", importance=0.2, private=True)


def hearing_a_question(world: World, asked: WorldEvent) -> Iterable[Viewpoint]:
    attributes = asked.data.attributes
    topic, about = attributes["topic"], attributes["about"] and _FACT.validate_python(attributes["about"])
    slots: dict[str, object] = {"listeners": asked.target_ids or "everyone"}
    if topic.endswith(("?", "？")):
        key, slots = "question_asked.quoted", slots | {"words": topic}
    elif about:
        question = world.phrase_question(about, asked.actor_id)
        key, slots = "question_asked.fact", slots | {"question": question, "words": f"Can you tell me {question}?"}
    else:
        key, slots = "question_asked", slots | {"words": f"What can you tell me about {topic}?"}
    yield Viewpoint(wording=key, slots=slots, asks=attributes["listener_ids"], about=about)


def hearing_a_refusal(world: World, refused: WorldEvent) -> Iterable[Viewpoint]:
    key = "dialogue_refused" if refused.target_ids else "dialogue_refused.aloud"
    if (topic := refused.data.attributes["topic"]).endswith(("?", "？")):
        key = "dialogue_refused.question"
    elif topic.partition(" ")[0] in ("where", "who", "what", "whether", "when", "why", "how"):
        key = "dialogue_refused.clause"
    words = {"words": world.template("dialogue_refused.words")}
    yield Viewpoint(wording=key, slots=words, answers=refused.data.attributes["questioner_id"] or "")


class DialogueModule(AetherModule):
    name = "dialogue"

    def register(self, registry: ModuleRegistry) -> None:
        verb, name = registry.actions.register, self.name
        verb("speak", name, SpeakParams, speak, phrases=["say|shout|announce {topic:statement}"])
        telling = [
            "say {topic:statement} to {target_character_id:person}",
            "say to {target_character_id:person} {topic:statement}",
            "tell {target_character_id:person} [that] {topic:statement}",
        ]
        verb("say_to", name, SayParams, say_to, phrases=telling)
        asking = ["ask|question {target_character_id:person} {topic:question}", "ask [everyone] {topic:question}"]
        verb("ask_question", name, AskParams, ask_question, phrases=asking)
        answering = ["answer|reply [to] {questioner_id:person} {topic:statement}", "answer|reply {topic:statement}"]
        verb("answer_question", name, AnswerParams, answer_question, phrases=answering)
        whispering = [
            "whisper [to] {target_character_id:person} [that] {topic:statement}",
            "whisper {topic:statement} to {target_character_id:person}",
        ]
        verb("whisper", name, WhisperParams, whisper, phrases=whispering)
        verb("refuse", name, RefuseParams, refuse, phrases=["refuse [to] [discuss] {topic:text}"])

        for event_type, model, importance, viewpoints in (
            ("dialogue_spoken", Spoken, 0.45, hearing_a_statement),
            ("question_asked", Asked, 0.4, hearing_a_question),
            ("question_answered", Answered, 0.5, hearing_a_statement),
            ("dialogue_whispered", Whispered, 0.6, hearing_a_whisper),
            ("dialogue_refused", Refused, 0.5, hearing_a_refusal),
        ):
            registry.events.register(
                event_type,
                name,
                model,
                importance=importance,
                category=MemoryCategory.SOCIAL,
                sense="sound",
                free_text=("topic", "claim", "about"),
                viewpoints=viewpoints,
            )
        registry.templates.register(
            {
                "dialogue_spoken": "{actor} [say/says/said] to {target}, “{words}”",
                "dialogue_spoken.aloud": "{actor} [say/says/said], “{words}”",
                "dialogue_spoken.about": "{actor} [tell/tells/told] {target} about {topic}: “{words}”",
                "dialogue_spoken.about.aloud": "{actor} [speak/speaks/spoke] of {topic}: “{words}”",
                "dialogue_whispered": "{actor} [whisper] to {target}, “{words}”",
                "dialogue_whispered.about": "{actor} [whisper] to {target} about {topic}: “{words}”",
                "dialogue_whispered.unheard": "{actor} [whisper] something.",
                "question_asked": "{actor} [ask] {listeners} about {topic}.",
                "question_asked.fact": "{actor} [ask] {listeners} {question}.",
                "question_asked.quoted": "{actor} [ask] {listeners}, “{words}”",
                "question_answered": "{actor} [tell/tells/told] {target}, “{words}”",
                "question_answered.aloud": "{actor} [answer], “{words}”",
                "question_answered.about": "{actor} [answer] {target} about {topic}: “{words}”",
                "question_answered.about.aloud": "{actor} [answer] about {topic}: “{words}”",
                "dialogue_refused": "{actor} [refuse] to tell {target} about {topic}.",
                "dialogue_refused.aloud": "{actor} [refuse] to speak of {topic}.",
                "dialogue_refused.clause": "{actor} [refuse] to say {topic}.",
                "dialogue_refused.question": "{actor} [refuse] to answer.",
                "dialogue_refused.words": "I would rather not speak of that.",
                "whisper.to_nobody": "{actor} [need] someone to whisper to.",
                "ask_question.alone": "{actor} [see/sees/saw] nobody here to ask.",
            }
        )
