"""From a few typed words to the beliefs, or the one fact, that they mean; and from a belief to a line."""

import math
from collections.abc import Iterable, Sequence
from contextlib import suppress

from aether import AetherValidationError, BeliefStatus, Character, Fact, NotFoundError, Source, World
from aether.core.facts import FALLEN, IDENTITY, LOCATION, STATUS, Topic, Value, topic_of
from aether.domain.guises import body_in
from aether.domain.tables import tables_of
from aether.insight import names
from aether.insight.truth.misdeeds import ACCUSATIONS
from aether.language.catalogue import worded
from aether.language.en.vocabulary import POSSESSIVE
from aether.language.names import has_words, plain_words
from aether.language.templates import sentence
from aether.mind.beliefs.believer import Holding
from aether.mind.beliefs.rulings import concerns
from aether.mind.records import Rulings
from aether.mind.views import Belief, Reason

LEAST_TELLING = 7
"""Beyond any `weight`."""


def topics_meant(world: World, who: Character, typed: str) -> list[Topic]:
    """What a belief's id, a subject, an attribute, both, or some words of a belief refer to."""
    wanted, beliefs = plain_words(typed), who.knowledge.all()
    if not wanted:
        raise AetherValidationError("Give a topic: a person, a thing, or some words of a belief.")
    if by_id := [each for each in beliefs if each.id == typed]:
        return _topics(by_id)
    subjects = _subjects(world, beliefs)
    if found := names.matching(typed, subjects):
        return _topics_touching(found, beliefs, wanted)
    if topics := _subject_and_attribute(wanted, subjects, beliefs):
        return topics
    if mentioning := [each for each in beliefs if _mentions(each, wanted) or plain_words(each.attribute) == wanted]:
        return _topics(mentioning)
    raise NotFoundError(
        f"Nothing is called {typed!r}, and no belief of {who.name} has those words.{names.suggestion(typed, subjects)}"
    )


def _topics_touching(entities: Sequence[str], beliefs: Sequence[Belief], words: str) -> list[Topic]:
    about = [each for each in beliefs if each.subject in entities]
    mentioning = [each for each in beliefs if each.subject is None and _mentions(each, words)]
    # Who stole a thing bears on it. All that lies in a room is wanted only if nothing is believed of the room itself.
    mentioning += [each for each in beliefs if each.value in entities and not (about and each.attribute == LOCATION)]
    # Where a thing was may be in the store alone, long out of mind.
    return list(dict.fromkeys([*_topics(about), *((each, LOCATION) for each in entities), *_topics(mentioning)]))


def _subject_and_attribute(words: str, subjects: names.Names, beliefs: Sequence[Belief]) -> list[Topic]:
    """From "key location" or "the key's location"."""
    for attribute in dict.fromkeys([LOCATION, *(each.attribute for each in beliefs if each.subject is not None)]):
        owner = words.removesuffix(f" {plain_words(attribute)}")
        if owner != words and (found := names.matching(owner.removesuffix(f" {plain_words(POSSESSIVE)}"), subjects)):
            return [(each, attribute) for each in found]
    return []


def narrowed(world: World, histories: list[list[Belief]], typed: str) -> list[list[Belief]]:
    """An id means one belief of a topic, and a room that is no subject means those that place something there."""
    named = names.matching(typed, names.everything(world))
    if any(history[0].subject in named for history in histories):
        return histories
    meant = [[each for each in history if each.id == typed or each.value in named] for history in histories]
    return list(filter(None, meant)) or histories


def fact_meant(world: World, who: Character, words: Sequence[str]) -> Fact:
    """A fact given as SUBJECT ATTRIBUTE VALUE, or by a belief's id or sentence."""
    knowledge = who.knowledge
    beliefs, pending = knowledge.all(), knowledge.pending()
    known = {each.id: (each.proposition, Fact(each.subject, each.attribute, each.value, each.at)) for each in beliefs}
    known |= {each.statement: (each.statement, each.fact) for each in pending}
    typed = " ".join(words)
    if found := names.matching(typed, {key: [text] for key, (text, _) in known.items()}, partly=False):
        return known[found[0]][1]
    if len(words) == 1 and not typed.startswith("belief_") and " " in typed.strip():
        return Fact.proposition(typed)
    if len(words) != 3:
        raise NotFoundError(
            f"{who.name} has no belief {typed!r}. Give a belief's id, a sentence in quotes, or SUBJECT ATTRIBUTE VALUE."
        )
    subjects = _subjects(world, beliefs) | {
        each.fact.subject: [each.fact.subject]
        for each in pending
        if each.fact.subject and each.fact.subject not in names.everything(world)
    }
    subject = names.pick(words[0], subjects, "person, thing or topic")
    attribute = attribute_meant(words[1], (fact for _, fact in known.values()))
    return Fact(subject, attribute, _value(world, attribute, words[2]))


def attribute_meant(typed: str, known: Iterable[Belief | Fact]) -> str:
    """As a mind already spells it. One that it has not met yet is taken as typed."""
    if not typed.strip():
        raise AetherValidationError("An attribute needs a name, such as location.")
    spellings = {LOCATION, *(each.attribute for each in known if each.subject is not None)}
    return next(iter(names.matching(typed, {each: [each] for each in sorted(spellings)}, partly=False)), typed)


def statement(belief: Belief) -> str:
    words = sentence(belief.proposition)
    return words if belief.believed_value == "true" else f"{words} ({belief.believed_value})"


def origin(world: World, held: Belief | Reason, when: str = "", known_to: str | None = None) -> str:
    """Where a belief or a piece of evidence came from, as a phrase."""
    if isinstance(held, Reason) and held.read_from:
        return worded("origin.read", thing=names.label(world, held.read_from, known_to)) + when
    *earlier, teller = [names.label(world, each, known_to) for each in held.tellers] or [worded("unknown.character")]
    source = worded(f"origin.{held.source}", teller=teller) + when
    return worded("origin.first_said", origin=source, teller=earlier[0]) if earlier else source


def is_checkable(world: World, fact: Fact) -> bool:
    """The world keeps no truth about other times, or about mere talk."""
    if fact.subject is None or fact.at is not None or world.attribute(fact.attribute).many:
        return False
    may_be_nowhere = fact.attribute == LOCATION and fact.subject in tables_of(world).names.rows
    return may_be_nowhere or world.truth(fact.subject, fact.attribute) is not None


def is_wrong(world: World, fact: Fact) -> bool:
    """Whether the world says otherwise."""
    meant = body_in(tables_of(world), str(fact.value)) or fact.value
    return is_checkable(world, fact) and (world.truth(fact.subject or "", fact.attribute) == meant) == fact.denied


def weight(world: World, held: Holding, *, lie: bool) -> int:
    """How much a belief says about the story, from 0 for the most."""
    fact, basis = held.fact, held.basis
    if fact.attribute in ACCUSATIONS or fact.attribute == IDENTITY:
        return 0
    if lie:
        return 1
    is_passing = world.attribute(fact.attribute).changes and fact.at is None
    if not is_passing:
        return 2 if basis.tellers or basis.source is Source.INFERRED else 3
    if fact.attribute in (LOCATION, STATUS) and fact.value not in FALLEN and fact.subject in tables_of(world).people:
        return 6
    return 5 if basis.first_hand else 4


def is_rejected(world: World, who: Character, belief: Belief) -> bool:
    rulings = tables_of(world).rulings.rows.get(who.id, Rulings())
    fact = Fact(belief.subject, belief.attribute, belief.value, belief.at)
    return belief.status is BeliefStatus.ABANDONED and any(concerns(each, fact) for each in rulings.rejected)


def telling_first(world: World, beliefs: Iterable[Belief]) -> list[Belief]:
    """What was told or worked out says more about a mind than the furniture that it has seen. Then, newest first."""

    def rank(belief: Belief) -> tuple[int, int]:
        if belief.source is Source.CULTURAL_TRADITION:
            kind = 3  # everyone knows it
        elif belief.source is not Source.DIRECT_OBSERVATION:
            kind = 0 if belief.tellers or belief.source is Source.INFERRED else 1
        elif belief.subject is None:
            kind = 4  # that something was said, or happened: the memories have these too
        else:
            kind = 2 if belief.attribute != LOCATION or tables_of(world).is_item(belief.subject) else 3
        return kind, -belief.evidence[-1].learned_minute

    return sorted(beliefs, key=rank)


def _topics(beliefs: Sequence[Belief]) -> list[Topic]:
    found = {topic_of(each.subject, each.attribute): (each.subject, each.attribute) for each in beliefs}
    return list(found.values())


def _subjects(world: World, beliefs: Sequence[Belief]) -> dict[str, list[str]]:
    abstract = {each.subject: [names.label(world, each.subject)] for each in beliefs if each.subject is not None}
    return abstract | names.everything(world)


def _mentions(belief: Belief, words: str) -> bool:
    return has_words(plain_words(belief.proposition), words)


def _value(world: World, attribute: str, typed: str) -> Value:
    things = names.everything(world)
    if attribute == LOCATION or names.matching(typed, things, partly=False):
        return names.pick(typed, things, "place, container or person")
    if typed.casefold() in ("true", "false"):
        return typed.casefold() == "true"
    for number in (int, float):
        with suppress(ValueError, OverflowError):
            if math.isfinite(value := number(typed)):
                return value
    return typed
