"""All that a character has heard or read. A name that is in none of it is only words."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from aether.language.words import name_words
from aether.mind.indexes import RoomIndex
from aether.mind.naming import phrase

if TYPE_CHECKING:
    from aether.play.scope import Scope

_TYPED = ("words", "topic", "text", "question", "deed", "reason")
"""The slots that, in one's own deeds, hold one's own words."""


def texts(scope: "Scope") -> Iterator[str]:
    tables, me = scope.tables, scope.actor
    yield from _given(scope)
    yield from (episode.summary() for _, episode in sorted(tables.episodes.shelves[me].rows.items()))
    for _, evidence in sorted(tables.evidence_of(me).rows.items()):
        if scope.trail.in_mind(evidence):
            yield phrase(tables, evidence.stated, evidence.seq, knower=me)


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


def _given(scope: "Scope") -> Iterator[str]:
    """What the author has told it, and the rooms that it has been in."""
    tables, character = scope.tables, scope.world.characters[scope.actor]
    if character.role.strip().casefold() == "player":
        yield scope.world.metadata.intro or scope.world.metadata.description
    yield from (each.description for each in character.goals.active if (each.start or 0) <= scope.world.clock.minute)
    visited = tables.sightings.shelves[scope.actor].index("rooms", RoomIndex).by_room
    for room in sorted({*visited, *filter(None, [scope.room])} & tables.exits.rows.keys()):
        yield f"{scope.label(room)}. {scope.world.locations[room].description}"
