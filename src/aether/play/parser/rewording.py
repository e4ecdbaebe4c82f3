"""A line put more plainly: without its idiom, or with the name of whoever it is for in front."""

from aether.core.facts import SITTING_IN
from aether.language.en.parser import commands as english
from aether.language.en.parser.idioms import (
    Hail,
    hailed_bare,
    hails_in,
    said_plainly,
    without_its_purpose,
)
from aether.language.en.parser.remarks import asks_a_favour, with_its_question_mark
from aether.language.en.vocabulary import ONESELF, PRONOUNS
from aether.language.words import words_of
from aether.play.parser import slips
from aether.play.parser.grammar import Grammar
from aether.play.parser.nouns import Nouns
from aether.play.scope import Scope


class Rewording:
    def __init__(self, phrases: Grammar, scope: Scope, nouns: Nouns) -> None:
        self._phrases, self._scope, self._nouns = phrases, scope, nouns

    def beforehand(self, text: str) -> str | None:
        phrases, words = self._phrases, words_of(text)
        is_addressed = "," in text and self._nouns.knows_surely("person", words_of(text.partition(",")[0]))
        if not words or is_addressed or phrases.is_a_worlds_own(words):
            return None
        if words[0] == english.INTRODUCE and words[0] in phrases.verbs and self._scope.tables.guises.rows:
            return None  # where everyone is known, it is only a greeting
        may_hail = self._scope.people and (words[0] not in phrases.verbs - english.GREETING or asks_a_favour(text))
        hailed = self._addressed([*hails_in(text), *hailed_bare(text)]) if may_hail else None
        unmarked_question = None if words[0] in phrases.verbs else with_its_question_mark(text)
        return hailed or unmarked_question or said_plainly(text, phrases.verbs, phrases.speech_verbs)

    def on_failing(self, text: str) -> str | None:
        """For "open the door, Arthur" and "pull the books to find a passage"."""
        if text.count(",") == 1 and (hailed := self._addressed(hails_in(text)[-1:])):
            return None if self._nouns.knows_surely("person", words_of(text.partition(",")[0])) else hailed
        if self._phrases.speech_verbs.intersection(words_of(text)[:1]):
            return None
        return without_its_purpose(text) or slips.with_small_words_mended(self._phrases, text)

    def as_leaving(self, typed: list[str], *, is_asked: bool) -> str | None:
        """Whoever is in a boat leaves that first. Whoever `is_asked` to leave may go by any door that they like."""
        scope, room = self._scope, self._scope.room
        names_this_room = len(typed) > 1 and room is not None and scope.fit(typed[1:], room) == (0, 0)
        if not english.LEAVING.fullmatch(typed[0] if names_this_room else " ".join(typed)):
            return None
        if is_asked:
            return None if typed[0] in self._phrases.verbs else english.OUT
        return english.GETTING_OUT if SITTING_IN in scope.world.characters[scope.actor].properties else english.OUT

    def _addressed(self, hails: list[Hail]) -> str | None:
        for name, addressed in hails:
            words = words_of(name)
            if ONESELF.union(PRONOUNS).isdisjoint(words) and self._nouns.knows_surely("person", words):
                return addressed
        return None
