"""Talking on a loose topic: the best belief or memory that gives no secret away."""

from collections.abc import Collection, Iterable, Iterator
from functools import partial
from itertools import chain
from zlib import crc32

from aether.agency import Cooldown, MindView, Step
from aether.core.clock import MINUTE
from aether.core.facts import BELONGS_TO, GIVES_GUISE, LOCATION, overlaps
from aether.language.en import pronouns, smalltalk
from aether.language.en.telling_the_time import ago
from aether.language.templates import capitalised
from aether.mind.recall import words
from aether.mind.records import PRIVATE, Episode, MemoryType, Question, SecretRow
from aether.modules.base import Fact, MemoryCategory
from aether.modules.dialogue import by_heart
from aether.modules.dialogue.incognito import memory_would_unmask, would_unmask
from aether.modules.dialogue.lines import frank_reply, reply, you_have
from aether.modules.social.news import worth_telling

SIGHTS_CONSIDERED = 50
MEMORIES_CONSIDERED = 12
DATED_AFTER = 10
"""Minutes after which a recollection says how long ago it was."""
LONGEST_RECOLLECTION = 2000

TOLD = Cooldown("told")

SPOKEN_OPENLY = ("dialogue_spoken", "question_answered", "secret_confessed")
_OPEN_REMARKS = ("dialogue_spoken", "dialogue_spoken.aloud", "emoted")
_INNER_QUOTES = str.maketrans("“”", "‘’")


def own_names(view: MindView) -> tuple[str, ...]:
    return (view.name(view.id), view.open_role) if view.open_role else (view.name(view.id),)


def topic_of(view: MindView, question: Question) -> str:
    topic = smalltalk.without_hail(str(question.topic), own_names(view))
    return smalltalk.WHEREABOUTS if topic == smalltalk.WHERE_WERE_YOU else topic


def gist_of(view: MindView, question: Question) -> str:
    return smalltalk.gist(topic_of(view, question))


def sentence_on(speech: str, asked: Collection[str]) -> str | None:
    """The first sentence that has all of these words."""
    return next((each for each in smalltalk.sentences(speech) if asked and set(asked) <= set(words(each))), None)


def recollection(view: MindView, asker: str, episode: Episode) -> Step:
    if you := tuple((slot, pronouns.YOU) for slot, who, _ in episode.cast if who == asker):
        episode = episode._replace(template=pronouns.in_template(episode.template, you, past=True))
    said, then = capitalised(episode.perspective(view.id).translate(_INNER_QUOTES)), episode.time // MINUTE
    if view.minute - then >= DATED_AFTER:
        said = view.line("line.recollection", memory=said, age=ago(then, view.minute))
    return reply(view, asker, topic=said[:LONGEST_RECOLLECTION], truthfulness="truthful")


def tell_about(view: MindView, asker: str, topic: str) -> Step:
    """The best thing that it can say on a loose topic, and has not yet told this asker."""
    asked, secrets, told_already = set(words(topic)), view.secrets, False
    is_safe = partial(_gives_nothing_away, view)
    if view.disguise is None and (known := by_heart.known_by_heart(view, asker, topic, is_safe)):
        return reply(view, asker, topic=known[:LONGEST_RECOLLECTION], truthfulness="truthful")
    for fact in _facts_on(view, asked, asker):
        if not any(view.touches(secret, fact) for secret in secrets) and not would_unmask(view, fact, asker):
            checksum = crc32(ascii((fact.subject, fact.attribute, fact.value)).encode())
            if not view.tried(mark := TOLD.of(asker, f"{checksum:x}")):
                return frank_reply(view, asker, fact)._replace(marks=(mark,))
            told_already = True
    recalled = view.recall(topic, MEMORIES_CONSIDERED) if asked else []
    for step in chain(_quotations(view, asker, recalled, asked), _recollections(view, asker, recalled, asked)):
        if not view.tried(*step.marks):
            return step
        told_already = True
    if view.settings.open_scene and (quoted := by_heart.said_before(view, asker, topic, is_safe)):
        return reply(view, asker, topic=quoted[:LONGEST_RECOLLECTION], truthfulness="truthful")
    if told_already:
        return reply(view, asker, topic=view.line("line.nothing_more"))
    held = next((item for item in _items_named(view, asked) if view.believed(item, LOCATION) == asker), None)
    return you_have(view, asker, held) if held else reply(view, asker, topic=view.line("line.no_idea"))


def chat(view: MindView, asker: str, kind: smalltalk.Kind) -> Step:
    if kind == "self":
        if view.disguise:
            return reply(view, asker, topic=view.line("line.private"))
        if from_its_card := by_heart.introduction(view, asker, partial(_gives_nothing_away, view)):
            return reply(view, asker, topic=f"{view.line('line.self', name=view.name(view.id))} {from_its_card}")
        role = view.open_role.lower()
        key = "line.self.role" if role else "line.self"
        return reply(view, asker, topic=view.line(key, name=view.name(view.id), role=role))
    if kind == "mood":
        emotion = view.emotion or ""
        return reply(view, asker, topic=view.line("line.mood.other" if emotion else "line.mood", emotion=emotion))
    if kind == "news":
        fact = next(worth_telling(view, asker), None)
        return frank_reply(view, asker, fact) if fact else reply(view, asker, topic=view.line("line.no_news"))
    seen = [number for number in view.latest_memories(SIGHTS_CONSIDERED) if _was_seen(view, view.memory(number))]
    weightiest = sorted(seen, key=lambda number: -view.memory(number).importance)
    untold = (step for step in _recollections(view, asker, weightiest) if not view.tried(*step.marks))
    return next(untold, None) or reply(view, asker, topic=view.line("line.no_sights"))


def telltale_words(view: MindView, secret: SecretRow) -> set[str]:
    if secret.for_a_goal and view.kind(secret.fact.subject) == "item":
        return set(words(view.name(secret.fact.subject)))
    facts = [secret.stated, *([secret.cover] if secret.cover else [])]
    said = " ".join(view.phrase(fact._replace(at=None)) for fact in facts)
    alibi = secret.fact.subject == view.id and secret.fact.at is not None
    return (set(words(said)) - set(words(view.name(view.id)))) | set(words(smalltalk.ALIBI_WORDS if alibi else ""))


def _gives_nothing_away(view: MindView, text: str) -> bool:
    return all(telltale_words(view, secret).isdisjoint(words(text)) for secret in view.secrets)


def _was_seen(view: MindView, episode: Episode) -> bool:
    return episode.type is MemoryType.OBSERVED and not episode.is_deed_of(view.id)


def _recollections(view: MindView, asker: str, numbers: Iterable[int], asked: Collection[str] = ()) -> Iterator[Step]:
    secrets = view.secrets
    for number in numbers:
        episode = view.memory(number)
        if _is_worth_telling(view, episode, asker, asked) and not any(betrays(view, episode, s) for s in secrets):
            yield recollection(view, asker, episode)._replace(marks=(TOLD.of(asker, number),))


def _quotations(view: MindView, asker: str, numbers: Iterable[int], asked: Collection[str]) -> Iterator[Step]:
    """What it heard another confess, or answer in words that claim nothing, even if the asker heard it too."""
    for number in numbers:
        episode = view.memory(number)
        answered = episode.kind == "question_answered" and episode.type is not MemoryType.LEARNED
        if not (answered or episode.kind == "secret_confessed") or episode.participants[0] in (view.id, asker):
            continue
        said = sentence_on(str(dict(episode.texts).get("words", "")), asked)
        if said is None or (answered and "‘" in said):  # a quotation is not quoted again
            continue
        if not any(betrays(view, episode, secret, said) for secret in view.secrets):
            quoted = said.translate(_INNER_QUOTES)[:LONGEST_RECOLLECTION]
            line = view.line("line.quotation", name=view.name(episode.participants[0]), words=quoted)
            yield reply(view, asker, topic=line, truthfulness="truthful")._replace(marks=(TOLD.of(asker, number),))


def _facts_on(view: MindView, asked: set[str], asker: str) -> Iterator[Fact]:
    """Beliefs that share words with a topic: lasting ones by how well they match, then where an item is.

    Whose a thing is comes last among equals, since everyone knows it.
    """
    matching: list[tuple[tuple[int, bool, int], Fact]] = []
    for subject, attribute in view.topics():
        for evidence in view.told(subject, attribute):
            fact = evidence.stated
            if fact.at is not None or not view.attribute(attribute).changes:
                shared = asked.intersection(words(view.phrase(fact._replace(at=None), evidence)))
                if shared and view.believes(fact) and not _goes_without_saying(view, fact, asked):
                    matching.append(((-len(shared), attribute == BELONGS_TO, evidence.seq), fact))
    yield from (fact for _, fact in sorted(matching, key=lambda each: each[0]))
    for item in _items_named(view, asked):
        holding = view.holding(item, LOCATION)
        if holding and holding.value != asker:
            yield holding.fact


def _goes_without_saying(view: MindView, fact: Fact, asked: set[str]) -> bool:
    """That the masked figure wore a mask is worth telling only to someone who asks about a mask that has turned up.

    Nor does anyone who asks about a person want to hear what that person owns.
    """
    if fact.attribute == BELONGS_TO:
        return asked.isdisjoint(words(view.name(fact.subject)))
    if fact.attribute != GIVES_GUISE:
        return False
    return fact.value in view.company or not asked.issubset(words(view.name(fact.subject)))


def _items_named(view: MindView, asked: set[str]) -> list[str]:
    placed = (subject for subject, attribute in view.topics() if subject and attribute == LOCATION)
    return [each for each in placed if view.kind(each) == "item" and asked.intersection(words(view.name(each)))]


def _is_worth_telling(view: MindView, episode: Episode, asker: str, asked: Collection[str]) -> bool:
    """Not idle talk, not its own routine, failures or lies, and not what the asker was part of."""
    talk = episode.category is MemoryCategory.SOCIAL and bool(episode.kind) and not _is_quotable(view, episode, asked)
    failure = episode.type is MemoryType.EXPERIENCED and bool(episode.kind)
    routine = episode.is_deed_of(view.id) and episode.importance < 0.3
    unspeakable = episode.is_own_lie or PRIVATE in episode.tags or memory_would_unmask(view, episode, asker)
    return not (talk or failure or routine or unspeakable or asker in episode.participants)


def betrays(view: MindView, episode: Episode, secret: SecretRow, excerpt: str = "") -> bool:
    """Whether a memory is near a secret in time, in words, or by an item that would break it."""
    if secret.fact.at is not None and overlaps(secret.fact.at, episode.time, episode.time):
        return True
    if any(entity in secret.broken_by for _, entity, _ in episode.cast):
        return True
    return not telltale_words(view, secret).isdisjoint(words(excerpt or episode.search_text()))


def _is_quotable(view: MindView, episode: Episode, asked: Collection[str]) -> bool:
    """Whether another openly said or did something on the very topic. A claim is told only if it is believed."""
    if episode.kind not in _OPEN_REMARKS or episode.type is MemoryType.LEARNED or episode.is_deed_of(view.id):
        return False
    names = words(" ".join(name for _, _, name in episode.cast))
    return any(word in asked and word not in names for _, text in episode.texts for word in words(str(text)))
