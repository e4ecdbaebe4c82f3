"""Typed text as words: folded for case and accents, in any script, and compared with slips allowed."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from aether.language.en.vocabulary import ARTICLES, POSSESSIVE
from aether.language.folding import fold, is_unspaced

_QUOTED = r'"[^"]*"|“[^”]*”|「[^」]*」'
_BREAKS = r"""\s,.;:!?"“”'’‘`()\[\]{}<>/_\-–—…。、，！？；「」・\x00-\x1f\x7f"""
_FIGURES = r"[£$€]?\d{1,3}(?:,\d{3})+(?!\d)|\d{1,2}[:.]\d\d|-?\d+\.\d+|(?<!\S)-\d+"
_WORD = rf"{_FIGURES}|[,、，]|(?<=\w)['’]s\b|[^{_BREAKS}]+(?:['’](?!s\b)[^{_BREAKS}]+)*"
# Slow to compile, so that is left to their first use.
_PLAIN, _WITH_QUOTES = f"(?i){_WORD}", f"(?i){_QUOTED}|{_WORD}"


class Word(NamedTuple):
    text: str
    start: int
    end: int


def tokens(text: str) -> list[Word]:
    """Words and commas, each with its place in the text. A quotation is one word."""
    found = (Word(fold(each[0]), each.start(), each.end()) for each in re.finditer(_WITH_QUOTES, text))
    return [word for word in found if word.text]


def words_of(text: str) -> tuple[str, ...]:
    return tuple(word for each in re.findall(_PLAIN, text) if (word := fold(each)) not in ("", ","))


@lru_cache(maxsize=4096)
def name_words(name: str) -> tuple[str, ...]:
    return without_articles([word for word in words_of(name) if word != POSSESSIVE])


def without_articles(words: Sequence[str]) -> tuple[str, ...]:
    """An article on its own may be a name, and stays."""
    return tuple(word for word in words if word not in ARTICLES) or tuple(words)


def is_quoted(text: str) -> bool:
    return re.fullmatch(_QUOTED, text) is not None


def unquoted(text: str) -> str:
    text = text.strip().lstrip(",:").strip()
    if is_quoted(bare := text.rstrip(".,")) or (len(bare) > 2 and bare[0] == bare[-1] == "'"):
        return bare[1:-1].strip()
    return text


def is_typo(typed: str, word: str) -> bool:
    """One slip, or two in a long word. In a short word, only a swap or a doubled or missing letter."""
    if len(typed) < 3 or len(word) < 3 or abs(len(typed) - len(word)) > 2 or not word.isalpha():
        return False
    from rapidfuzz.distance import OSA

    allowed = 2 if min(len(typed), len(word)) >= 8 else 1
    if OSA.distance(typed, word, score_cutoff=allowed) > allowed:
        return False
    if set(typed) == set(word):
        return True
    return typed[0] == word[0] and max(len(typed), len(word)) >= 4


def slip(typed: str, word: str) -> float | None:
    """0 for the word itself, 0.5 for a part of it, 1 for a typo, and None for another word."""
    if typed == word:
        return 0
    unspaced = is_unspaced(typed[0])
    if (typed in word) if unspaced else (len(typed) >= 3 and word.startswith(typed) and not typed.isdigit()):
        return 0.5
    return 1 if is_typo(typed, word) else None
