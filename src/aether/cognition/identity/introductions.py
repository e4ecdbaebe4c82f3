"""Putting a name to a stranger's face from talk: "I am Oda", "this is Oda", or "good morning, Oda"."""

from collections.abc import Iterator, Sequence

from aether.cognition import claims
from aether.cognition.identity.recording import Pointing, fact_as_recorded
from aether.core.facts import IDENTITY, Fact, Source
from aether.domain.recognition import knows_by_sight, people_in_view, perceived_as
from aether.domain.tables import WorldTables, tables_of
from aether.domain.world import World
from aether.journal.values import Stamp
from aether.language.en import guises as english
from aether.mind.beliefs.testimony import Provenance
from aether.mind.beliefs.trail import Trail
from aether.mind.beliefs.trust import TrustPolicy
from aether.mind.knowledge import give


def catch_names(
    world: World, policy: TrustPolicy, speaker: str, to: str | None, words: str, hearers: Sequence[str], stamp: Stamp
) -> None:
    """It is the speaker's word, and is weighed as any other."""
    tables = tables_of(world)
    for body, person in _named_in(tables, speaker, to, words):
        strangers = [who for who in hearers if who != speaker and perceived_as(tables, who, body) in tables.guises.rows]
        if strangers:
            claim, origin = Fact(person, IDENTITY, person), Provenance((speaker,), None, hedged=False)
            told = claims.testimony(tables, tables.count("seq"), stamp, claim, origin)
            claims.hear(world, policy, strangers, told, tuple(hearers), overheard=False, pointing={person: body})


def _named_in(tables: WorldTables, speaker: str, to: str | None, words: str) -> Iterator[tuple[str, str]]:
    for body in (speaker, *people_in_view(tables, speaker)):
        person = perceived_as(tables, speaker, body)
        if body in tables.faces and not tables.worn_guise(body) and person in tables.entities.rows:
            name = tables.entities.rows[person].name
            if english.introduces(words, name, is_own=body == speaker, is_addressed=body == to):
                yield body, person


def call_to_mind(tables: WorldTables, said: Fact, pointing: Pointing, hearers: Sequence[str]) -> None:
    """When it comes to who a face is, whoever knows it has that to answer with, or to catch a lie by."""
    for who in hearers:
        face = str(fact_as_recorded(tables, said, pointing, who).subject)
        guise = tables.guises.rows.get(face)
        if guise and guise.is_a_face and knows_by_sight(tables, who, guise.source):
            known = Fact(face, IDENTITY, guise.source)
            if not any(each.first_hand for each in Trail(tables, who, as_recorded=True).tellings(known)):
                give(tables, (who,), known, Source.DIRECT_OBSERVATION)
