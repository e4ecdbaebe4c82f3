"""The words that list and count things, and that point at a place."""

from collections.abc import Sequence
from typing import NamedTuple

from aether.language.en.money import number
from aether.language.en.parser.answers import ORDINALS
from aether.language.en.vocabulary import ARTICLES, OF

AND = "and"
BETWEEN_THINGS = (AND, ",")
HERE = ("here", "room", "thisroom", "around", "area", "everywhere", "surroundings")
"""With no spaces."""
BACK, HOME, IN = "back", "home", "in"
STAIRS = frozenset({"stairs", "staircase", "stairway", "steps", "ladder"})
OUTSIDE, INDOORS = "outside", ("house", "building", "indoors")
LOCK_PARTS = ("lock", "keyhole", "latch", "hinge", "hinges")
DOOR_PARTS = (*LOCK_PARTS, "handle", "knob", "doorknob", "doorway", "frame")
BOX_PARTS = (*LOCK_PARTS, "lid")
VERTICAL = ("up", "down")
PORTIONS = ("one", "bit", "piece", "rest", "top", "bottom", "back", "side", "edge", "inside", "contents")
_EVERY = ("all", "both", "every", "each")


class Counted(NamedTuple):
    how_many: int | None
    """None for all that there are."""
    noun: Sequence[str]


def all_but(words: Sequence[str]) -> Sequence[str] | None:
    """If the words mean every thing, those of them that name the exceptions."""
    is_all = words[0] in ("all", "everything")
    return words[2:] if is_all and (len(words) == 1 or (len(words) > 2 and words[1] in ("but", "except"))) else None


def counted(words: Sequence[str]) -> Counted | None:
    """From "two coins", "3 of the coins" or "all coins"."""
    words = words[1:] if len(words) > 1 and words[0] == "the" else words
    for length in (2, 1):
        count, noun = number(words[:length]), [each for each in words[length:] if each not in (OF, *ARTICLES)]
        if noun and (count is not None or (length == 1 and words[0] in _EVERY)):
            return Counted(count, noun)
    return None


def picks_one_out(adjective: str) -> bool:
    """As "nearest" and "another" do, which say nothing of what a thing is."""
    return adjective in ("another", "random", "whole", "entire", "little") or (
        len(adjective) > 5 and adjective.endswith("est")
    )


def ranked(words: Sequence[str]) -> tuple[int, Sequence[str]] | None:
    """Which of several, from 0, and their name: "the second guard", "the other guard" or "guard 2"."""
    first, *rest = [each for each in words if each not in ARTICLES] or words
    if rest and first in (*ORDINALS, "other"):
        return ORDINALS.index(first) if first in ORDINALS else 1, rest
    return (int(rest[-1]) - 1, [first, *rest[:-1]]) if rest and rest[-1] in map(str, range(1, 100)) else None
