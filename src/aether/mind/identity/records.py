"""Guises: the masked figures, impostors and unknown faces that minds hold in place of people."""

from typing import NamedTuple

from aether.journal.component import Component


class Guise(NamedTuple):
    """Its id and its name come from its looks alone, so they say nothing of who is behind it."""

    order: int
    source: str
    """The item that gives it when worn, or the character whose face it is. Empty once it has neither."""
    looks: str
    """As it is first met: "a masked figure"."""
    description: str = ""
    passes_as: str | None = None
    faction: str | None = None
    is_a_face: bool = False


class Spell(NamedTuple):
    """From `seq` on, a character has been in this guise, or in none."""

    seq: int
    guise: str | None


GUISES: Component[Guise] = Component("aether.guises", Guise, per_entity=False)
SPELLS: Component[tuple[Spell, ...]] = Component("aether.spells", tuple[Spell, ...])
"""By character, oldest first. The last is how it looks now."""
ACQUAINTANCES: Component[bool] = Component("aether.acquaintances", bool)
"""By character and another: that it knows the other by sight, though it does not know all faces."""
