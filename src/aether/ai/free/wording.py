"""A reply's text: the part that is the speaker's to say, and which of that is speech and which is gesture."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from aether.language.en.parser.posts import outward
from aether.language.templates import sentence
from aether.language.words import words_of
from aether.modules.emotes.verbs import LONGEST_GESTURE
from aether.play.parser.posts import pieces_of

SHORTEST_ECHO = 5
"""In words. To say "Good evening to you" back is no fault."""

_EMPHASIS = re.compile(r"(?<=[\w,] )\*+(\w+)\*+(?=[ ,.!?])")
_A_QUOTED_PHRASE = re.compile(r"""(?<=\w )["“]([^"“”*]*\w)["”]""")


class Parted(NamedTuple):
    speech: str
    gesture: str


def own_part(say: str, name: str, others: Sequence[str]) -> str:
    """Without its own name as a label, and up to where it starts to write somebody else's lines."""
    say = re.sub(rf"^\**{re.escape(name)}(?: \([^()]*\))?\**:\**\s*", "", say, flags=re.IGNORECASE)
    names = "|".join(map(re.escape, others)) or "(?!)"
    label = re.search(rf"""(?:^|\n|(?<=[.!?*"”] ))\**(?:{names})(?: \([^()]*\))?\**:""", say, re.IGNORECASE)
    return say[: label.start()].rstrip() if label else say


def begins_an_echo(say: str, heard: str) -> bool:
    """Whether all that has been written so far repeats the words being answered, as a small model's reply may."""
    return len(words_of(heard)) >= SHORTEST_ECHO and " ".join(words_of(heard)).startswith(" ".join(words_of(say)))


def is_an_echo(say: str, heard: str) -> bool:
    return begins_an_echo(say, heard) and words_of(say) == words_of(heard)


def parted(say: str) -> Parted:
    pieces = pieces_of(_A_QUOTED_PHRASE.sub(r"‘\1’", _EMPHASIS.sub(r"\1", say)))
    speech = " ".join(" ".join(text for acted, text in pieces if not acted).split()).rstrip(",")
    gesture = " ".join(" ".join(outward(text) for acted, text in pieces if acted).split())
    return Parted(speech and sentence(speech), gesture[:LONGEST_GESTURE])
