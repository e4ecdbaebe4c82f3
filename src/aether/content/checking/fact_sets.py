"""Facts that may come to hold, any of which may have a variable that stands for anything."""

from collections.abc import Callable, Hashable

from aether.content.problems import Place
from aether.core.facts import Fact, Value
from aether.core.patterns import is_variable

_ANY, _SOME = object(), object()
"""A term that was added as a variable; and one that is asked for as a variable."""


class FactSet:
    """Times and denials are left to its users. Each fact may come with the place that it is from."""

    def __init__(self, announce: Callable[[Hashable], None] | None = None) -> None:
        self.attributes: set[str] = set()
        self.terms: set[Value] = set()
        self._announce = announce
        self._from: dict[Hashable, Place] = {}

    def add(self, fact: Fact, place: Place = ()) -> None:
        self.attributes.add(fact.attribute)
        self.terms.update((fact.subject, fact.value))
        subject, value = (_ANY if is_variable(term) else _loosely(term) for term in (fact.subject, fact.value))
        for terms in ((subject, value), (subject, _SOME), (_SOME, value), (_SOME, _SOME)):
            if (key := (self, fact.attribute, *terms)) not in self._from:
                self._from[key] = place
                if self._announce:
                    self._announce(key)

    def signs(self, pattern: Fact) -> tuple[Hashable, ...]:
        """One of these is announced when a fact that fits is added. With no value, any will do."""
        subjects, values = (
            (_SOME,) if term is None or is_variable(term) else (_loosely(term), _ANY)
            for term in (pattern.subject, pattern.value)
        )
        return tuple((self, pattern.attribute, subject, value) for subject in subjects for value in values)

    def source(self, pattern: Fact) -> Place | None:
        return next((self._from[key] for key in self.signs(pattern) if key in self._from), None)

    def __contains__(self, pattern: Fact) -> bool:
        return self.source(pattern) is not None


def _loosely(term: Value) -> str:
    """To take two terms for the same is never a false alarm, so 3, 3.0 and "3" are one."""
    word = str(term).casefold().removesuffix(".0")
    return {"true": "1", "false": "0"}.get(word, word)
