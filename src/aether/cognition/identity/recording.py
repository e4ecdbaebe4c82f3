"""The way into a mind. What is perceived is stored here, under the appearance that it had to each owner."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any, TypeVar

from aether.core.facts import IDENTITY, Fact
from aether.domain.recognition import appearance, as_described, body_taken_for, named_as, perceived_as
from aether.domain.tables import WorldTables
from aether.language.words import name_words
from aether.mind.beliefs.believer import Believer
from aether.mind.beliefs.trail import Trail
from aether.mind.identity.joining import evidence_as_taken
from aether.mind.records import Episode, Evidence, Question, Sighting

R = TypeVar("R")
Owners = tuple[str, ...]
Pointing = Mapping[Any, str]
"""The ids in a record that stand for someone who was there to be seen, each with the body. The rest are only names."""

NAMES_ONLY: Pointing = {}


def those_in(tables: WorldTables, room: str | None, *others: str | None) -> Pointing:
    """For what is seen to happen in a room."""
    if not tables.guises.rows:
        return NAMES_ONLY
    return {who: who for who in (*(tables.occupants(room) if room else ()), *others) if who in tables.characters.rows}


def pointed_at(tables: WorldTables, speaker: str, listener: str | None, said: Fact | None, words: str = "") -> Pointing:
    """For what is said: "I", "you", and someone in view whose identity is in question."""
    if not tables.guises.rows:
        return NAMES_ONLY
    pointing = {speaker: speaker} | ({perceived_as(tables, speaker, listener): listener} if listener else {})
    if said and said.attribute == IDENTITY:
        body = body_taken_for(tables, speaker, said.subject)
        return {**pointing, said.subject: body} if body else pointing
    if said and listener and _is_of_the_real_one(tables, speaker, listener, said):
        pointing = {speaker: speaker}
    own_name = name_words(tables.entities.rows[speaker].name)
    if tables.worn_guise(speaker) and not set(own_name).isdisjoint(name_words(words)):
        del pointing[speaker]  # from behind a mask, one's own name is someone else's
    return pointing


def _is_of_the_real_one(tables: WorldTables, speaker: str, listener: str, said: Fact) -> bool:
    """Whether "the seal is yours", said to an impostor, comes of what the speaker knows of the real bishop."""
    is_fooled = tables.worn_guise(listener) in tables.identities(speaker).fooled_by
    return is_fooled and Believer(Trail(tables, speaker, as_recorded=True)).believes(said)


def give_evidence(tables: WorldTables, owners: Owners, evidence: Evidence, pointing: Pointing = NAMES_ONLY) -> None:
    if not tables.guises.rows:
        tables.evidence.append(owners, evidence)
        return
    for group, perceived in _by_perception(owners, partial(evidence_as_recorded, tables, evidence, pointing)):
        tables.evidence.append(group, perceived)


def give_sighting(tables: WorldTables, owners: Owners, sighting: Sighting) -> None:
    if not tables.guises.rows:
        tables.sightings.append(owners, sighting)
        return
    for group, perceived in _by_perception(owners, partial(_sighting, tables, sighting)):
        tables.sightings.append(group, perceived)


def episodes_as_perceived(
    tables: WorldTables, owners: Owners, episode: Episode, pointing: Pointing
) -> Iterator[tuple[Owners, Episode]]:
    """A memory is of whom its owner took people for at the time."""
    return _by_perception(owners, partial(_episode, tables, episode, pointing))


def evidence_as_recorded(tables: WorldTables, evidence: Evidence, pointing: Pointing, owner: str) -> Evidence:
    """Who was there, and who spoke, was seen. Those from whom a rumour came before that were only named."""
    if not tables.guises.rows:
        return evidence
    seen = partial(appearance, tables, owner)
    earlier = [as_described(tables, owner, each) for each in evidence.tellers[:-1]]
    return evidence._replace(
        fact=fact_as_recorded(tables, evidence.fact, pointing, owner),
        audience=tuple(map(seen, evidence.audience)),
        tellers=(*earlier, *map(seen, evidence.tellers[-1:])),
        via=evidence.via and seen(evidence.via),
        backed=evidence.backed and not is_an_identity(tables, evidence.fact, pointing),
    )


def as_taken(tables: WorldTables, recorded: Evidence, owner: str) -> Evidence:
    """As its owner would read it now."""
    identities = tables.identities(owner)
    return (identities and evidence_as_taken(identities, identities, recorded)) or recorded


def fact_as_recorded(tables: WorldTables, fact: Fact, pointing: Pointing, owner: str) -> Fact:
    def recorded(term: Any) -> Any:
        return appearance(tables, owner, pointing[term]) if term in pointing else as_described(tables, owner, term)

    if fact.attribute != IDENTITY:
        return fact._replace(subject=recorded(fact.subject), value=recorded(fact.value))
    # "I am Vesper" puts a name to what is seen. One's own guise is what others see.
    body = pointing.get(fact.subject)
    guise = fact.subject if body is None else tables.worn_guise(body) or tables.faces.get(body, body)
    return fact._replace(subject=guise, value=as_described(tables, owner, fact.value))


def is_an_identity(tables: WorldTables, fact: Fact, pointing: Pointing = NAMES_ONLY) -> bool:
    """Who someone is outlasts the memory of learning it."""
    return fact.attribute == IDENTITY and (fact.subject in tables.guises.rows or fact.subject in pointing)


def question_as_perceived(tables: WorldTables, owner: str, question: Question, pointing: Pointing) -> Question:
    if not tables.guises.rows:
        return question
    taken_for, about = partial(perceived_as, tables, owner), question.about
    return question._replace(
        asker=taken_for(question.asker),
        listeners=tuple(map(taken_for, question.listeners)),
        about=about and tables.identities(owner).in_fact(fact_as_recorded(tables, about, pointing, owner)),
    )


def _by_perception(owners: Owners, record_for: Callable[[str], R]) -> Iterator[tuple[Owners, R]]:
    """Those who make the same of a record share it."""
    records: list[R] = []
    groups: list[list[str]] = []
    for owner in owners:
        record = record_for(owner)
        if record not in records:
            records.append(record)
            groups.append([])
        groups[records.index(record)].append(owner)
    return zip(map(tuple, groups), records, strict=True)


def _sighting(tables: WorldTables, sighting: Sighting, owner: str) -> Sighting:
    seen = partial(appearance, tables, owner)
    return sighting._replace(
        audience=tuple(map(seen, sighting.audience)),
        places={seen(thing): seen(holder) for thing, holder in sighting.places.items()},
        states={seen(thing): states for thing, states in sighting.states.items()},
    )


def _episode(tables: WorldTables, episode: Episode, pointing: Pointing, owner: str) -> Episode:
    def taken_for(entity: str) -> str:
        return perceived_as(tables, owner, pointing[entity]) if entity in pointing else entity

    def name(entity: str, own: str) -> str:
        shown = named_as(tables, owner, pointing[entity]) if entity in pointing else entity
        return own if shown == entity else tables.names.rows[shown][-1].label

    return episode._replace(
        cast=tuple([(slot, taken_for(entity), name(entity, own)) for slot, entity, own in episode.cast]),
        participants=tuple(map(taken_for, episode.participants)),
    )
