"""Telling a remark from nonsense, by the small words that English sentences open with."""

import re

from aether.language.en.search import STOP_WORDS
from aether.language.words import words_of

_INTERJECTIONS = """
    yes yeah yep no nope ok okay sure sorry pardon excuse indeed really right well oh ah aha hmm hm huh wow hey alas
    damn nonsense rubbish liar exactly maybe perhaps certainly absolutely fine good great nice lovely interesting
    agreed true ouch ow ugh phew haha lol congratulations welcome greetings howdy hello hi cheers
"""
INTERJECTIONS = frozenset(_INTERJECTIONS.split())
_OPENERS = STOP_WORDS | {
    "anyone",
    "anybody",
    "never",
    "looks",
    "seems",
    "sounds",
    "may",
    "will",
    "shall",
    "let",
    "someone",
    "somebody",
    "nobody",
    "everyone",
    "everybody",
}
_TO_A_LISTENER = frozenset({"you", "your", "yours", "yourself", "you're", "you've", "you'll", "you'd"})
_FINITE = frozenset({"is", "are", "was", "were", "has", "have", "had", "did", "does", "must", "will", "'s"})
_INVERTED = re.compile(
    r"(?:may|will|shall|do|have) (?:i|we|you)\b|(?:is|was|are|were|has|does|did|can|could|would|should) \w",
    re.IGNORECASE,
)
_CLITIC = re.compile(r"n['’]t$|['’](?:d|m|ll|re|ve)$")


def is_a_remark(text: str) -> bool:
    words = [_CLITIC.sub("", word) for word in words_of(text)]
    if not words:
        return False
    if words[0] in INTERJECTIONS or (words[0] in _OPENERS and text.rstrip().endswith(("?", "!"))):
        return True
    return len(words) > 1 and (words[0] in _OPENERS or not _FINITE.isdisjoint(words[1:3]))


def is_for_a_listener(text: str) -> bool:
    """Such words are no command, however they are read."""
    words = words_of(text)
    return len(words) == 1 or not _TO_A_LISTENER.isdisjoint(words)


def asks_a_favour(text: str) -> bool:
    """As "show me the study" does."""
    return words_of(text)[1:2] in (("me",), ("us",))


def is_a_courtesy(text: str) -> bool:
    return not INTERJECTIONS.isdisjoint(words_of(text)[:1]) or words_of(text)[:1] in (("thanks",), ("thank",))


def with_its_question_mark(text: str) -> str | None:
    """If it is put as a question, and has none."""
    return f"{text}?" if _INVERTED.match(text) and text[-1].isalnum() else None
