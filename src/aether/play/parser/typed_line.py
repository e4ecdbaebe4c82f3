"""A typed line as commands, and the commands that only look and so take no turn."""

import re
from collections.abc import Collection, Iterator
from itertools import takewhile

from aether.language.en.deeds import is_a_verb
from aether.language.en.parser import commands as english
from aether.language.en.parser.commands import FREE, JOINERS
from aether.language.en.parser.nouns import IN, VERTICAL
from aether.language.names import HEADED
from aether.language.words import Word, tokens, words_of
from aether.play.parser.grammar import LONGEST_NOUN, Grammar
from aether.play.scope import DIRECTIONS, Scope

LONGEST_MESSAGE = 4000
"""In characters."""

_NOT_DECLARED = frozenset({*DIRECTIONS, *english.OPENING_A_VIEW})
_ONLY_ALONE = frozenset({*DIRECTIONS, *english.ONLY_ALONE})


def free_view(command: str) -> tuple[str, tuple[str, ...]] | None:
    """The view that a command asks for, and what it is to be about."""
    words = tuple(word for word in words_of(command) if word != english.IGNORED_IN_A_VIEW)
    if words in FREE:
        return FREE[words], ()
    if (
        len(words) == 2
        and words[0] in english.LOOKING
        and DIRECTIONS.get(words[1], IN) not in (IN, english.OUT, *VERTICAL)
    ):
        return "exits", ()
    if len(words) > 1 and words[0] in english.THINKING:
        return "notes", words[2:] if words[1] in english.BEFORE_A_THOUGHT else words[1:]
    return None


def first_words(phrases: Grammar) -> frozenset[str]:
    """Every word that a command can start with."""
    return phrases.verbs | _NOT_DECLARED


def commands(line: str, phrases: Grammar, scope: Scope) -> Iterator[str]:
    """Cut a line at full stops, semicolons and "then", and at a comma or "and" that a verb follows.

    In speech, a cut needs a verb after it, and a comma or "and" is part of what is said. Nor is a line cut within
    a name, such as "stop and go sign", or before one, as in "take hat and ring".
    """
    verbs, talk = first_words(phrases), phrases.speech_verbs
    words = tokens(line)
    first = place = 0
    while place < len(words):
        after = place
        while after < len(words) and words[after].text in JOINERS:
            after += 1
        if place == first:
            first = after if words[place].text in JOINERS else first
        elif after == len(words) and words[first].text not in talk:
            del words[place:]
            line = line[: words[-1].end]
        elif (
            after < len(words)
            and _cuts(line, words, first, place, after, verbs, talk)
            and not _joins_names(scope, words, place, after)
        ):
            yield line[words[first].start : words[place].start].rstrip().rstrip(";")
            first = after
        place = after + 1
    if first < len(words):
        yield line[words[first].start :].strip()


def _cuts(
    line: str, words: list[Word], first: int, place: int, after: int, verbs: Collection[str], talk: Collection[str]
) -> bool:
    before, opening, following = words[place - 1], words[first].text, words[after]
    gap = line[before.end : words[place].start]
    joiners = [word.text for word in words[place:after]]
    alone = after + 1 == len(words) or words[after + 1].text in JOINERS
    alone = alone or _stops(line[following.end : words[after + 1].start])
    verb_follows = following.text in verbs and (alone or following.text not in _ONLY_ALONE)
    initial = len(before.text) == 1 and before.text.isascii() and place - 1 > first and not verb_follows
    stop = _stops(gap) and not (gap.strip() == "." and (before.text in english.TITLES or initial))
    addressed = opening not in verbs and any(word.text == "," for word in words[first:place])
    if stop or english.THEN in joiners:
        return verb_follows or not (opening in talk or addressed)
    return (
        bool(joiners)
        and verb_follows
        and (opening in verbs or is_a_verb(opening))
        and (opening not in talk or opening in english.SHORT_SPEECH)
    )


def _joins_names(scope: Scope, words: list[Word], place: int, after: int) -> bool:
    joiners = [word.text for word in words[place:after]]
    if not joiners or english.THEN in joiners:
        return False
    following = list(
        takewhile(lambda each: each not in JOINERS, (word.text for word in words[after : after + LONGEST_NOUN]))
    )
    if any(not fit.slips and fit.looseness <= HEADED for fit in scope.matching(following, scope.items).values()):
        return True
    span = " ".join(["", words[place - 1].text, *(each for each in joiners if each != ","), words[after].text, ""])
    return any(span in f" {' '.join(name)} " for each in scope.in_view for name in scope.names(each))


def _stops(gap: str) -> bool:
    return re.search(r"[.;!?\n。；]", gap) is not None
