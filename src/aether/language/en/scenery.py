"""Scenery: what a description names, or any place has, and the author made no item of."""

import re
from collections.abc import Sequence
from functools import lru_cache

from aether.language.en.deeds import PREPOSITIONS
from aether.language.en.grammar import singular
from aether.language.en.search import STOP_WORDS
from aether.language.en.smalltalk import sentences
from aether.language.en.vocabulary import OF
from aether.language.words import words_of

EVERYWHERE = frozenset(
    {
        "floor",
        "ground",
        "wall",
        "ceiling",
        "roof",
        "sky",
        "air",
        "corner",
        "shadow",
        "doorway",
        "furniture",
        "house",
        "building",
    }
)
LONGEST_NAME = 4
"""In words."""

_DENIED = re.compile(r"\b(?:no|not|never|without|nothing)\b[^,;:]*", re.IGNORECASE)
_NO_NOUN = re.compile(r"[a-z]{3,}(?:ly|ed)|one|two|three|every|many|will|may|still|yet|well|whoever|whatever|though")
_AS_A_PARTICIPLE = re.compile(r"([a-z]{3,}?)(?:(?<=([a-z]))\2)?ed")


def sentence_naming(description: str, words: Sequence[str]) -> str | None:
    """The first that has all these words. Whatever it says is not there, such as "no fire", does not count."""
    if not 0 < len(words) <= LONGEST_NAME or _NO_NOUN.fullmatch(words[-1]) or _has_a_small_word(words):
        return None
    wanted = {singular(word) for word in words if word not in STOP_WORDS}
    return next((sentence for sentence, named in _read(description) if wanted <= named), None)


def _has_a_small_word(words: Sequence[str]) -> bool:
    """But for the "of" in "pan of milk"."""
    return any(word in STOP_WORDS | PREPOSITIONS and (word != OF or word in (words[0], words[-1])) for word in words)


def is_everywhere(words: Sequence[str]) -> bool:
    return len(words) == 1 and singular(words[0]) in EVERYWHERE


@lru_cache(maxsize=256)
def _read(description: str) -> list[tuple[str, set[str]]]:
    """What is "dented" has a dent, and what is "strapped" has straps."""
    found = []
    for sentence in sentences(" ".join(description.split())):
        words = words_of(_DENIED.sub("", sentence))
        roots = (participle[1] for word in words if (participle := _AS_A_PARTICIPLE.fullmatch(word)))
        found.append((sentence, {*map(singular, words), *roots}))
    return found
