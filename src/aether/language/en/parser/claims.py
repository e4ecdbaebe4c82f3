"""How statements and questions are put in English, and the words in which a typed one is then spoken."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from aether.core.facts import HIDDEN, LOCATION, LOCKED, OPEN, Value
from aether.language.en.search import STOP_WORDS
from aether.language.en.vocabulary import ARTICLES, POSSESSIVE
from aether.language.templates import capitalised
from aether.language.words import words_of

ASKING = frozenset({"who", "whom", "what", "where", "when", "why", "how", "which", "whose"})
AUXILIARIES = frozenset({"is", "are", "am", "was", "were", "has", "have", "had", "do", "does", "did", "can", "will"})
_MODALS = ("would", "could", "should", "shall", "might", "must")

_PLAINER = {
    **dict.fromkeys(("am", "are", "was", "were", "be", "been"), "is"),
    **dict.fromkeys(("have", "had"), "has"),
    **dict.fromkeys(("do", "does", "did", "will", "got", "now", "still", "really", "please", *ARTICLES), ""),
    **dict.fromkeys(("isn't", "aren't", "wasn't", "weren't"), "is not"),
    **dict.fromkeys(("hasn't", "haven't", "hadn't"), "has not"),
    **dict.fromkeys(("don't", "doesn't", "didn't", "won't", "never"), "not"),
    "i'm": "i is",
    "you're": "you is",
    "i've": "i has",
    "you've": "you has",
    "they're": "they is",
    "they've": "they has",
    "whom": "who",
    "here": "in here",
    "my": "i 's",
    "your": "you 's",
    "his": "he 's",
    "their": "they 's",
    "its": "it 's",
}
_PAST = frozenset({"was", "were", "had", "did", "been", "wasn't", "weren't", "didn't", "hadn't"})
_IF = ("if", "whether")
_SUBJECTS = ("i", "you", "he", "she", "it", "we", "they")

ABOUT = "about"
YOU = "you"
LISTENER = frozenset({YOU, "yourself", "himself", "herself", "themselves"})
NEVER_A_PERSON = "it"
BLANKS = (["who"], ["what"], ["where"], ["when"])
"""In the place of a value, these ask for it."""
WHO = ["who"]
THIS_ONE = (["this"], ["that"])
THIS_ROOM = (["this", "room"], ["here"], ["in", "here"])
WHERE_NOW = ("whereabouts", "location")
WHERE_THEN = ("whereabouts", "alibi", "movements")

STATES: dict[str, tuple[str, Value]] = {
    "open": (OPEN, True),
    "locked": (LOCKED, True),
    "hidden": (HIDDEN, True),
    "closed": (OPEN, False),
    "shut": (OPEN, False),
    "unlocked": (LOCKED, False),
}
# Shapes of sentence. `%` stands for the name of a state or an attribute.
WHEREABOUTS = (
    "{subject} [be] [in/inside/at/on/with] {value}",
    "{value} [has/carry/carries] {subject}",
    "{value} [be] [carrying/holding/wearing] {subject}",
)
PROPERTIES = ("{subject} % [be] {value}", "% of {subject} [be] {value}", "{value} [be] {subject} %")
QUALITY = "{subject} [be] %"
RELATION = "{subject} % {value}"
WITH_NO_SUBJECT = ("{value} [be] %", "% [be] {value}")

ABOUT_YOURSELF = "What can you tell me about yourself?"
ASKING_ABOUT = "What can you tell me about {topic}?"
WHERE_WERE_YOU = "Where were you {time}?"
TELLING_ABOUT = "Let me tell you about {topic}."


class WhereOrWhen(NamedTuple):
    subject: list[str]
    attributes: tuple[str, ...]
    """The names under which the answer might be known."""


def names_the_past(words: Iterable[str]) -> bool:
    return not _PAST.isdisjoint(words)


def could_be_past(words: Sequence[str]) -> bool:
    return names_the_past(words) or {"is", "are", "am", "will"}.isdisjoint(words)


def levelled(words: Sequence[str]) -> list[str]:
    """Without tense, articles or contractions."""
    plain = " ".join(_PLAINER.get(word, word) for word in words).split()
    for place, word in enumerate(plain[1:], 1):
        if word == POSSESSIVE and (plain[place - 1] in ASKING or plain[place + 1 : place + 2] in (["in"], ["not"])):
            plain[place] = "is"
    return plain


def levelled_forms(forms: Sequence[str]) -> list[str]:
    """The forms of one word of a template, as `levelled` would leave them. Empty if the word would not count."""
    plain = [_PLAINER.get(form, form).removesuffix(" not") for form in forms]
    return [] if plain[0] in ("", "not", POSSESSIVE) else plain


def without_denial(words: Sequence[str]) -> tuple[list[str], bool]:
    """The words that carry a statement, and whether it is denied."""
    return [word for word in words if word not in ("not", POSSESSIVE)], words.count("not") % 2 == 1


def innermost(words: list[str]) -> list[str]:
    """The chest, from "the chest in the study"."""
    return words[: words.index("in")] if "in" in words[1:] else words


def thing_found(words: list[str]) -> list[str]:
    """From the levelled words of "I have found the key in the cellar", "key"."""
    rest = [word for word in words if word not in ("has", "just")]
    return innermost(rest[2:]) if rest[:1] == ["i"] and rest[1:2] in (["found"], ["recovered"]) else []


def opens_a_question(words: Sequence[str]) -> bool:
    return _opening(words) in {*ASKING, *AUXILIARIES, *_IF}


def _opening(words: Sequence[str]) -> str:
    return words[0].removesuffix("n't") if words else ""


def where_or_when(words: list[str]) -> WhereOrWhen | None:
    if words[0] not in ("where", "when"):
        return None
    rest = [word for word in words[1:] if word not in ("is", POSSESSIVE)]
    rest = rest[2:] if rest[:2] in (["i", "can"], ["can", "i"]) else rest
    names = (LOCATION, "place", "venue", "where") if words[0] == "where" else ("time", "when", "date", "day")
    return WhereOrWhen([word for word in rest if word not in ("find", "to", "has")], names)


def priced_thing(words: Sequence[str]) -> list[str]:
    """The poppy, from "how much is the poppy" or "what does the poppy cost"."""
    if tuple(words[:2]) != ("how", "much") and words[-1] != "cost":
        return []
    return [word for word in words if word not in (*ASKING, *AUXILIARIES, "much", "for", "cost", "costs")]


def as_statements(words: list[str]) -> list[list[str]]:
    """The orders in which a levelled question's words might make a statement."""
    first, rest = words[0], [word for word in words[1:] if word not in ("is", POSSESSIVE)]
    if first in _IF:
        return [words[1:]]
    if first in ("is", "has"):
        return [*([*words[1:place], first, *words[place:]] for place in range(2, len(words))), words[1:]]
    if first in ASKING:
        return [words, [*words[1:], first], [first, "is", *rest], [*rest, "is", first]]
    return [words]


def what_is(words: Sequence[str]) -> list[str]:
    return ["what", "is", *words]


def as_question(typed: str, spoken: str) -> str:
    """`spoken` is what was typed, with no closing mark. "Where he was" is not yet a question that can be put."""
    words = words_of(typed)
    is_direct = _is_inverted(words) or (typed.endswith("?") and not _is_reported(words))
    return f"{capitalised(spoken)}?" if is_direct else f"Can you tell me {spoken}?"


def _is_inverted(words: Sequence[str]) -> bool:
    """Whether its verb comes before its subject: "was she", "where is", "what time did he"."""
    verbs = {*AUXILIARIES, *_MODALS}
    plain = [word.removesuffix("n't") for word in words]
    if not verbs.isdisjoint(plain[:2]) or POSSESSIVE in plain[1:2]:
        return True
    return len(plain) > 3 and plain[1] not in _SUBJECTS and plain[2] in verbs and plain[3] in {*_SUBJECTS, *ARTICLES}


def _is_reported(words: Sequence[str]) -> bool:
    """As "what she is cooking" is, even with a question mark."""
    return len(words) > 2 and words[0] in ASKING and words[1].partition("'")[0] in _SUBJECTS


def with_capitals(typed: str, first_names: Iterable[str]) -> str:
    names = {name.lower(): name for name in first_names if name.lower() not in STOP_WORDS | AUXILIARIES} | {"i": "I"}
    return re.sub(r"\w+", lambda word: names.get(word[0], word[0]), typed)
