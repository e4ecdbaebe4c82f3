"""Mending a line: a mistyped verb, and the word that "oops" corrects."""

from collections.abc import Collection

from aether.language.en.deeds import PREPOSITIONS, is_a_verb
from aether.language.en.parser.commands import NO_TYPOS
from aether.language.en.parser.remarks import is_a_remark
from aether.language.en.search import STOP_WORDS
from aether.language.suggestions import closest
from aether.language.words import is_typo, tokens
from aether.play.parser.grammar import Grammar, Literal
from aether.play.scope import Scope

LIKENESS = 80
"""Out of 100. Any less, and a suggestion is far-fetched."""


def is_a_word(typed: str) -> bool:
    """Then it was meant, though it may be a letter away from a command."""
    return typed in NO_TYPOS or typed in STOP_WORDS or is_a_verb(typed) or is_a_remark(typed)


def verbs_meant(typed: str, verbs: Collection[str]) -> list[str]:
    return [] if typed in verbs or is_a_word(typed) else sorted(verb for verb in verbs if is_typo(typed, verb))


def suggestion(typed: str, known: Collection[str]) -> str | None:
    alike = sorted(
        each for each in known if len(each) > 2 and each != typed and (each[0] == typed[0] or len(typed) > 5)
    )
    return None if is_a_word(typed) else closest(typed, alike, likeness=LIKENESS)


def with_small_words_mended(phrases: Grammar, line: str) -> str | None:
    """For "look behnd the door". Only a preposition that the verb can take is guessed at."""
    verb, *rest = tokens(line)
    pieces = (each for phrase in phrases.opened_by(verb.text) if phrase.verbs for each in phrase.pieces)
    small = {word for each in pieces if isinstance(each, Literal) for word in each.choices} & PREPOSITIONS
    for word in (each for each in rest[:-1] if each.text not in small and not is_a_word(each.text)):
        if meant := next((each for each in sorted(small) if len(each) > 4 and is_typo(word.text, each)), None):
            return line[: word.start] + meant + line[word.end :]
    return None


def corrected(scope: Scope, phrases: Grammar, line: str, correction: str) -> str | None:
    """The line, with the correction for its word that meant nothing."""
    known = {word for phrase in phrases for each in phrase.pieces if isinstance(each, Literal) for word in each.choices}
    known |= {word for entity in scope.in_view for name in scope.names(entity) for word in name} | STOP_WORDS
    unknown = {word.text: word for word in tokens(line) if word.text not in known}
    if not unknown:
        return None
    wrong = unknown[closest(correction, unknown, likeness=0) or next(iter(unknown))]
    return line[: wrong.start] + correction + line[wrong.end :]
