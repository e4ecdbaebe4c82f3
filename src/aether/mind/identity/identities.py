"""What one mind makes of each guise at one moment."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from aether.core.facts import GIVES_GUISE, IDENTITY, Fact
from aether.mind.identity.records import Spell


class Unmasking(NamedTuple):
    """A moment at which a mind saw for itself who was behind a guise, or who was not."""

    seq: int
    time: int
    person: str | None


@dataclass(frozen=True)
class Identities:
    taken_for: Mapping[str, str] = field(default_factory=dict)
    """Each guise that it has put a name to."""
    seen: frozenset[str] = frozenset()
    """Those of them that it saw through with its own eyes."""
    fooled_by: frozenset[str] = frozenset()
    """Those that pass as someone, and that it does not know to be guises at all."""
    unmaskings: Mapping[str, tuple[Unmasking, ...]] = field(default_factory=dict)
    """Of guises that it has seen worn by more than one person, oldest first."""
    own: tuple[str, tuple[Spell, ...]] | None = None
    """For what a mind thinks that another believes: itself, and the guises in which that other will have seen it."""

    def __bool__(self) -> bool:
        return bool(self.taken_for or self.unmaskings or self.own)

    def of(self, term: Any) -> Any:
        """Who an id stands for now. Anything else stays as it is."""
        return self.taken_for.get(term, term)

    def then(self, term: Any, seq: int, time: int) -> Any:
        """Who an id stood for in a record. Of several wearers, it was whoever was seen under it nearest in time."""
        if self.own and term == self.own[0]:
            term = next((each.guise for each in reversed(self.own[1]) if each.seq < seq), None) or term
        unmaskings = self.unmaskings.get(term)
        if unmaskings is None:
            return self.taken_for.get(term, term)
        either_side = [each for each in unmaskings if each.seq <= seq][-1:]
        either_side += [each for each in unmaskings if each.seq > seq][:1]
        return self.of(min(either_side, key=lambda each: abs(each.time - time)).person or term)

    def in_fact(self, fact: Fact) -> Fact:
        """What is said of a guise is said of the person, save for what makes it a guise."""
        if fact.attribute == GIVES_GUISE:
            return fact
        subject = fact.subject if fact.attribute == IDENTITY else self.of(fact.subject)
        value = self.of(fact.value)
        return fact if (subject, value) == (fact.subject, fact.value) else fact._replace(subject=subject, value=value)

    def guises_of(self, person: str) -> list[str]:
        return [guise for guise, taken_for in self.taken_for.items() if taken_for == person]

    def first_wearer(self, guise: str) -> str:
        """Whom what was felt for a guise is now felt for. Once it has been seen through, no more is hung on it."""
        first = self.unmaskings[guise][0].person if guise in self.unmaskings else None
        wearer: str = self.of(first or guise)
        return wearer


NOBODY = Identities()
"""Of a mind that has put a name to no guise."""
