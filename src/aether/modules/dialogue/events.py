"""The events of speech, and how they are perceived."""

from collections.abc import Iterable

from pydantic import TypeAdapter

from aether.cognition import speech
from aether.domain.tables import tables_of
from aether.language.en.pronouns import depends_on_who_speaks
from aether.modules.base import Fact, FactField, MemoryCategory, ModuleRegistry, Viewpoint, World, WorldEvent, worded
from aether.modules.dialogue.messages import OPENING_A_CLAUSE
from aether.modules.dialogue.verbs import RefuseParams, Utterance

_FACT: TypeAdapter[Fact] = TypeAdapter(FactField, config={"defer_build": True})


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
    slots: dict[str, object] = {"listeners": asked.target_ids or worded(world, "question_asked.everyone")}
    if topic.endswith(("?", "？")):
        key, slots = "question_asked.quoted", slots | {"words": topic}
    elif about:
        listener = asked.target_ids[0] if len(asked.target_ids) == 1 else None
        question = speech.asked(tables_of(world), about, asked.actor_id or "", listener)
        words = worded(world, "question_asked.fact.words", question=question)
        key, slots = "question_asked.fact", slots | {"question": question, "words": words}
        key = "question_asked.quoted" if depends_on_who_speaks(question) else key
    else:
        key = "question_asked.quoted" if depends_on_who_speaks(topic) else "question_asked"
        slots |= {"words": worded(world, "question_asked.words", topic=topic)}
    yield Viewpoint(wording=key, slots=slots, asks=attributes["listener_ids"], about=about)


def hearing_a_refusal(world: World, refused: WorldEvent) -> Iterable[Viewpoint]:
    key = "dialogue_refused" if refused.target_ids else "dialogue_refused.aloud"
    if (topic := refused.data.attributes["topic"]).endswith(("?", "？")) or depends_on_who_speaks(topic):
        key = "dialogue_refused.question"
    elif topic.partition(" ")[0] in OPENING_A_CLAUSE:
        key = "dialogue_refused.clause"
    words = {"words": world.template("dialogue_refused.words")}
    yield Viewpoint(wording=key, slots=words, answers=refused.data.attributes["questioner_id"] or "")


def declare(registry: ModuleRegistry, module: str) -> None:
    for event_type, model, importance, viewpoints in (
        ("dialogue_spoken", Spoken, 0.45, hearing_a_statement),
        ("question_asked", Asked, 0.4, hearing_a_question),
        ("question_answered", Answered, 0.5, hearing_a_statement),
        ("dialogue_whispered", Whispered, 0.6, hearing_a_whisper),
        ("dialogue_refused", Refused, 0.5, hearing_a_refusal),
    ):
        registry.events.register(
            event_type,
            module,
            model,
            importance=importance,
            category=MemoryCategory.SOCIAL,
            sense="sound",
            free_text=("topic", "claim", "about"),
            viewpoints=viewpoints,
        )
