"""All that a character has heard or read. A name that is in none of it is only words."""

import json
from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from aether.agency.rules.book import book_of
from aether.core.facts import LOCATION, mentions
from aether.engine.step import RuntimeEngine
from aether.journal.tables import pair
from aether.language.words import name_words
from aether.mind.beliefs.trail import Trail
from aether.mind.indexes import KeyIndex, RoomIndex
from aether.mind.naming import phrase
from aether.mind.records import Episode, Evidence
from aether.mind.tables import MindTables

if TYPE_CHECKING:
    from aether.play.scope import Scope

_TYPED = ("words", "topic", "text", "question", "deed", "reason")
"""The slots that, in one's own deeds, hold one's own words."""


def texts(scope: "Scope") -> Iterator[str]:
    """Oldest first. A long game repeats itself, so what reads alike is worded once."""
    tables, me = scope.tables, scope.actor
    episodes, evidence = tables.episodes.shelves[me], tables.evidence_of(me)
    yield from _given(scope)
    for alike in sorted(episodes.index("alike", lambda: KeyIndex(_likeness)).by_key.values()):
        yield episodes.rows[alike[0]].summary()
    for alike in sorted(evidence.index("alike", lambda: KeyIndex(partial(_fact_and_names, tables))).by_key.values()):
        if held := next(filter(scope.trail.in_mind, map(evidence.rows.__getitem__, reversed(alike))), None):
            yield phrase(tables, held.stated, held.seq, knower=me)


def _likeness(episode: Episode) -> list[int]:
    """A hash, so that no words are kept where erasing would not reach them."""
    return [hash((str(episode.template), episode.cast, *[str(text) for _, text in episode.texts]))]


def _fact_and_names(tables: MindTables, evidence: Evidence) -> list[int]:
    fact = evidence.stated
    return [hash((repr(fact), tables.name(fact.subject, evidence.seq), tables.name(fact.value, evidence.seq)))]


def has_been_told(scope: "Scope", name: Sequence[str]) -> bool:
    """Whether it first had these words from someone or something else. To have a guess said back is not to be told."""
    wanted = f" {' '.join(name_words(' '.join(name)))} "

    def has_it(text: object) -> bool:
        return wanted in f" {' '.join(name_words(str(text)))} "

    if any(map(has_it, _given(scope))):
        return True
    for _, episode in sorted(scope.tables.episodes.shelves[scope.actor].rows.items()):
        if episode.is_deed_of(scope.actor) and any(has_it(text) for slot, text in episode.texts if slot in _TYPED):
            return False
        if has_it(episode.search_text()):
            return True
    return False


def knows_of(scope: "Scope", who: str, entity: str) -> bool:
    """Whether someone has any evidence of a thing, a tie to it, or a goal, a secret or a rule that names it."""
    tables, engine = scope.tables, scope.world.engine
    is_acquainted = entity in tables.ties_of(who) or pair(who, entity) in tables.acquaintances.rows
    if is_acquainted or next(Trail(tables, who).newest_first((entity, LOCATION)), None):
        return True
    facts = [each.fact for each in tables.evidence_of(who).rows.values()]
    facts += [each.fact for each in tables.secrets.rows.get(who, ())]
    facts += [each.want for each in tables.goals.parts(who).values() if each.want]
    if any(mentions(fact, entity) for fact in facts):
        return True
    assert isinstance(engine, RuntimeEngine)
    book = book_of(tables, engine.modules.rules)
    own = (rule for rule in book.order if not rule.is_trigger and book.is_authored(rule.name) and book.is_of(rule, who))
    return any(json.dumps(entity) in tables.rules.rows[rule.name].written for rule in own)


def _given(scope: "Scope") -> Iterator[str]:
    """What the author has told it, and the rooms that it has been in."""
    tables, character = scope.tables, scope.world.characters[scope.actor]
    if character.role.strip().casefold() == "player":
        yield scope.world.metadata.intro or scope.world.metadata.description
    yield from (each.description for each in character.goals.active if (each.start or 0) <= scope.world.clock.minute)
    visited = tables.sightings.shelves[scope.actor].index("rooms", RoomIndex).by_room
    for room in sorted({*visited, *filter(None, [scope.room])} & tables.exits.rows.keys()):
        yield f"{scope.label(room)}. {scope.world.locations[room].description}"
