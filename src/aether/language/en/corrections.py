"""The words of a memory that its author has corrected: which of them assert something, and which only frame that."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from aether.language.words import words_of

_PERCEIVING = "heard|overheard|hear|saw|watched|noticed|glimpsed|learned|learnt|read|know|remember|recall|believe|think"
_SAYING = "say|said|says|tell|told|whisper|whispered|mention|mentioned|claim|claimed|answer|answered|insist|insisted"
_FRAMING = frozenset(f"{_PERCEIVING}|{_SAYING}|i|me|to|that|the|a|an".split("|"))
_NEGATIONS = ("not", "no", "never", "nobody", "nothing", "nowhere", "neither")
_UNSAYING = frozenset({*_NEGATIONS, "deny", "denied", "denies", "false", "untrue", "dreamt", "dreamed", "imagined"})

FIRST_OR_SECOND_PERSON = frozenset({"i", "me", "my", "i'm", "i've", "you", "your", "you're"})
TAKING = {"taken_by": "{value} [take/took/took] {subject}", "stole": "{value} [steal/stole/stole] {subject}"}
"""Ways to say who took a thing, each under the attribute that would mean it in a world that declares that."""

_QUOTED = re.compile(r'[“"]([^“”"]*)[”"]')
_SENTENCE_END = re.compile(r"(?<=[.!?;])\s+")
_SPEAKER = re.compile(rf"(?:I (?:{_PERCEIVING}) )?(?P<speaker>.{{1,80}}?) (?:{_SAYING})\b(?: me)?(?: that)?", re.I)
_FRAME = re.compile(rf"^I (?:{_PERCEIVING}|was told|concluded|realised|realized)(?: that)? ", re.I)
_FINDING = re.compile(r"^I (?:saw|found|noticed|left|put|hid) (.{1,80}?) (?=(?:in|inside|on|at|with) )", re.I)


class Assertion(NamedTuple):
    words: str
    quoted_from: str = ""
    """Whom "I" means in it, if that is not the one who remembers."""


def only_rewords(old: str, new: str) -> bool:
    """Whether the new words take nothing from the old but their framing, and add nothing that unsays them."""
    added = Counter(words_of(new)) - Counter(words_of(old))
    kept = iter(words_of(new))
    return not _unsays(added) and all(word in kept for word in words_of(old) if word not in _FRAMING)


def _unsays(words: Iterable[str]) -> bool:
    return any(word in _UNSAYING or word.endswith("n't") for word in words)


def assertions(text: str) -> Iterator[list[Assertion]]:
    """For each sentence, the ways in which it might be read, the likeliest first."""
    speaker = _SPEAKER.match(text)
    for quoted in () if _unsays(words_of(_QUOTED.sub("", text))) else _QUOTED.findall(text):
        yield from ([Assertion(each, speaker["speaker"] if speaker else "")] for each in _SENTENCE_END.split(quoted))
    for each in _SENTENCE_END.split(_QUOTED.sub("", text).strip()):
        reported = _SPEAKER.match(each)
        readings = [each[reported.end() :]] if reported and not _unsays(words_of(reported[0])) else []
        readings += [_FRAME.sub("", each), _FINDING.sub(r"\1 is ", each), each]
        if _FINDING.match(each):  # or the words as they stand would be a claim to have the thing
            readings = readings[:-1][::-1]
        yield [Assertion(words.strip()) for words in dict.fromkeys(readings)]
