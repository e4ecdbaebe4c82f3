"""The ways in which one command could be read, and which of them is best."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from aether.core.verb_phrases import SPEECH
from aether.language.words import Word
from aether.modules import built_in_names
from aether.play.parser.grammar import Phrase, Slot, Spans
from aether.play.scope import NotUnderstood


class Score(NamedTuple):
    """How well a reading explains the words. Less is better, field by field."""

    cost: float
    is_guesswork: bool
    """False for one whole name, which is meant however little sense it makes."""
    is_pointless: bool
    looseness: int
    oddness: int
    """A habit counts one, and so do words that are not passed on."""


class Reading(NamedTuple):
    score: Score
    slips: float
    phrase: Phrase
    fillers: dict[Slot, Any]


class Failure(NamedTuple):
    cost: float
    complaint: NotUnderstood


class Fitting(NamedTuple):
    """One way to share the words out among a phrase's slots."""

    text: str
    words: list[Word]
    phrase: Phrase
    spans: Spans
    slips: float

    @property
    def free_words(self) -> int:
        return sum(end - start for slot, (start, end) in self.spans.items() if slot.kind in SPEECH)

    def typed(self, slot: Slot) -> list[str]:
        start, end = self.spans[slot]
        return [word.text for word in self.words[start:end]]

    def raw(self, slot: Slot) -> str:
        (start, end), words = self.spans[slot], self.words
        stop = words[end].start if end < len(words) else len(self.text)
        return self.text[words[start - 1].end if start else 0 : stop].strip()


@dataclass
class Tried:
    readings: list[Reading] = field(default_factory=list)
    failures: list[Failure] = field(default_factory=list)

    def best(self) -> list[Reading]:
        """The readings that share the best score. It raises if a failure tells more of what was meant."""
        if any(reading.phrase.spec.gives_way and not reading.phrase.given for reading in self.readings):
            self._give_way()
        best = min((reading.score for reading in self.readings), default=None)
        # "Say hello to Arthur" is not said to the room just because Arthur is out of it.
        for cost, complaint in self.failures:
            if complaint.asks == "absent" and best and cost + 1 < best.cost:
                raise complaint
        # Nor is an order that cannot be followed passed off as small talk.
        orders = [complaint for _, complaint in self.failures if complaint.asks == "order"]
        if orders and not any(slot.kind == "command" for reading in self.readings for slot in reading.fillers):
            raise orders[0]
        tied = [reading for reading in self.readings if reading.score == best]
        # To climb the stairs is to go up them.
        return [each for each in tied if each.phrase.given or not each.phrase.is_everyday] or tied

    def _give_way(self) -> None:
        """A word that a program's or a world's own verb understands is that verb's."""
        phrases = [each.phrase for each in self.readings]
        own = [each for each in phrases if each.given or each.spec.module_name not in built_in_names()]
        taken = {verb for phrase in own for verb in phrase.verbs}
        self.readings = [
            each
            for each in self.readings
            if each.phrase in own or not each.phrase.spec.gives_way or taken.isdisjoint(each.phrase.verbs)
        ]
