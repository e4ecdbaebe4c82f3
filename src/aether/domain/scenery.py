"""The scenery that a character can point to. It has no state, and goes by its words: "the carpet"."""

from collections.abc import Sequence

from aether.domain.tables import WorldTables
from aether.language.en import scenery as english
from aether.language.en.grammar import with_the
from aether.language.words import name_words


def named(tables: WorldTables, viewer: str, words: Sequence[str]) -> str | None:
    """What these words are in the viewer's room."""
    room = tables.entities.rows.get(tables.whereabouts.rows.get(viewer, ""))
    is_there = room is not None and (english.is_everywhere(words) or english.sentence_naming(room.description, words))
    return with_the(" ".join(words)) if is_there else None


def is_in_view(tables: WorldTables, viewer: str, name: str) -> bool:
    return named(tables, viewer, name_words(name)) == name
