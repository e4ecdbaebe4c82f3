"""A character's own notes: what it believes and on whose word, and the lies that it has caught."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from aether.core.clock import MINUTE
from aether.core.facts import BELONGS_TO, IDENTITY, LOCATION, BeliefStatus, Source
from aether.language.en.times import age
from aether.language.templates import sentence
from aether.language.words import words_of
from aether.mind.beliefs.believer import Believer
from aether.mind.beliefs.rulings import verdict
from aether.mind.naming import phrase
from aether.mind.records import Evidence
from aether.play.narration import quests
from aether.play.scope import TOPIC, Scope

MEMORIES_SHOWN = 4
CAUGHT_A_LIE = "noticed.lie"


class _Subject(NamedTuple):
    """What the notes are wanted on. With no words, everything."""

    words: Sequence[str]
    entity: str | None

    def is_touched_by(self, text: str, *entities: object) -> bool:
        return not self.words or self.entity in filter(None, entities) or set(self.words) <= set(words_of(text))


def notes(scope: Scope, about: Sequence[str] = ()) -> list[str]:
    """Paragraphs: on everything of note, or on all that touches one subject."""
    subject = _Subject(about, scope.mentioned(about) if about else None)
    learned, known = _beliefs(scope, subject)
    sections = {
        "notes.goals": [] if about else quests.listed(scope.say),
        "notes.beliefs": learned,
        "notes.lies": _lies(scope, subject),
        "notes.background": known,
        "notes.memories": _memories(scope, subject) if about else [],
    }
    found = [
        "\n".join([scope.say(key), *(f"- {line}" for line in dict.fromkeys(lines))])
        for key, lines in sections.items()
        if lines
    ]
    return found or [scope.say("notes.nothing" if about else "notes.empty")]


def _beliefs(scope: Scope, subject: _Subject) -> tuple[list[str], list[str]]:
    """What was learned, with its grounds, and what was known from the start and has not been touched since."""
    found: dict[str, dict[str, None]] = {}
    for evidence in (*noteworthy(scope, with_owners=bool(subject.words)), *_last_seen(scope, subject.entity)):
        words, fact = statement(scope, evidence), evidence.stated
        if subject.is_touched_by(words, fact.subject, fact.value, evidence.via, *evidence.tellers):
            found.setdefault(words, {})[grounds(scope, evidence)] = None
    untouched = {scope.say.part("notes.known"): None}
    return (
        [f"{words} ({'; '.join(reasons)})" for words, reasons in found.items() if reasons != untouched],
        [words for words, reasons in found.items() if reasons == untouched],
    )


def statement(scope: Scope, evidence: Evidence) -> str:
    writer = None if evidence.tellers else scope.actor  # beside a teller's name, "I" would seem to be the teller
    return sentence(phrase(scope.tables, evidence.stated, evidence.seq, writer, knower=scope.actor, for_now=True))


def is_believed(scope: Scope, evidence: Evidence) -> bool:
    return evidence.standing != "refuted" and scope.believes(evidence.stated)


def _lies(scope: Scope, subject: _Subject) -> list[str]:
    voice = scope.say.voice._replace(past=True)
    episodes = sorted(scope.tables.episodes.shelves[scope.actor].rows.items())
    caught = ((each, each.worded(voice, scope.actor)) for _, each in episodes if each.kind == CAUGHT_A_LIE)
    return [text for episode, text in caught if subject.is_touched_by(text, *episode.participants)]


def _memories(scope: Scope, subject: _Subject) -> list[str]:
    cue = scope.label(subject.entity) if subject.entity else " ".join(subject.words)
    recalled = scope.world.characters[scope.actor].recall(cue, limit=MEMORIES_SHOWN)
    in_order = sorted((each for each in recalled if CAUGHT_A_LIE not in each.tags), key=lambda each: each.minute)
    return [f"{each.perspective} ({each.age})" for each in in_order]


def noteworthy(scope: Scope, *, with_owners: bool = False) -> Iterator[Evidence]:
    """All but what was merely in view, and what the character said itself.

    Everyone knows whose everything is, and a list of that would name things that are yet to be found.
    """
    rulings = scope.tables.rulings.rows.get(scope.actor)
    for _, evidence in sorted(scope.tables.evidence_of(scope.actor).rows.items()):
        plain_to_see = evidence.first_hand and not evidence.via and evidence.fact.at is None
        if evidence.fact.attribute == IDENTITY:
            plain_to_see = evidence.fact.value == scope.actor
        if plain_to_see or evidence.standing == "retraction" or evidence.tellers[-1:] == (scope.actor,):
            continue
        if evidence.fact.attribute == BELONGS_TO and not (with_owners or evidence.tellers or evidence.via):
            continue
        if rulings is None or verdict(rulings, evidence) not in ("rejected", "pending"):
            yield evidence


def _last_seen(scope: Scope, subject: str | None) -> Iterator[Evidence]:
    believer = Believer(scope.trail)
    for about, attribute in scope.trail.topics() if subject and scope.kind(subject) != TOPIC else ():
        if about != scope.actor and (about == subject or attribute == LOCATION):
            for held in believer.beliefs(about, attribute):
                if held.basis.first_hand and subject in (about, held.value):
                    yield held.basis


def grounds(scope: Scope, evidence: Evidence) -> str:
    part, tellers, fact = scope.say.part, evidence.tellers, evidence.stated
    if tellers:
        key = "notes.rumour" if len(tellers) > 1 else "notes.told"
        source = part(key, teller=scope.label(tellers[-1]), origin=scope.label(tellers[0]))
    elif evidence.via:
        source = part("notes.read", thing=scope.label(evidence.via))
    elif evidence.first_hand and fact.at is None and fact.subject in scope.in_view:
        source = part("notes.in_view")
    elif evidence.first_hand:
        source = part("notes.seen", age=age((scope.tables.now - evidence.held) // MINUTE))
    else:
        source = part("notes.inferred" if evidence.source is Source.INFERRED else "notes.known")
    if not is_believed(scope, evidence):
        return f"{source}, {part(_why_dropped(scope, evidence))}"
    held = None if fact.denied else Believer(scope.trail).holding(fact)
    return f"{source}, {part('notes.doubted')}" if held and held.status is BeliefStatus.WEAKENING else source


def _why_dropped(scope: Scope, claim: Evidence) -> str:
    """Things move, so word that is no longer believed need not have been wrong."""
    if claim.fact.at is not None or not scope.tables.attribute(claim.fact.attribute).changes:
        return "notes.dropped"
    later = [each for each in scope.trail.newest_first(claim.topic) if each.first_hand and each.seq > claim.seq]
    held = next((each for each in Believer(scope.trail).history(claim.topic) if claim in each.support), None)
    overtaken = (
        held is not None and held.status is BeliefStatus.REVISED and not any(each.fact.denied for each in held.against)
    )
    borne_out = held is not None and any(each.fact == claim.fact for each in later)
    return "notes.stale" if borne_out or (overtaken and later) else "notes.dropped"
