"""The one matcher. A pattern is a fact whose subject or value may be a variable, such as `?x`."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Protocol

if TYPE_CHECKING:
    from aether.core.facts import At, Fact, Value

ACTOR = "?actor"
"""The variable that stands for whoever is acting."""

Bindings = Mapping[Any, "Value"]
"""What each variable stands for."""


class Facts(Protocol):
    """What patterns are matched against: one mind's beliefs, or the truth."""

    def subjects(self, attribute: str, /) -> Iterable[str | None]:
        """All that might have a value for an attribute, in an order that depends on the facts alone."""

    def values(self, subject: str | None, attribute: str, at: "At", /) -> Iterable["Value"]: ...

    def holds(self, fact: "Fact", /) -> bool: ...


def is_variable(term: "Value") -> bool:
    return isinstance(term, str) and term.startswith("?")


def variables_in(pattern: "Fact") -> list[str]:
    return [str(term) for term in (pattern.subject, pattern.value) if is_variable(term)]


def filled(pattern: "Fact", bindings: Bindings) -> "Fact":
    """The pattern with a value for each variable that has one."""
    subject = pattern.subject and str(bindings.get(pattern.subject, pattern.subject))
    return pattern._replace(subject=subject, value=bindings.get(pattern.value, pattern.value))


def unified(pattern: "Fact", fact: "Fact", bindings: Bindings) -> "dict[Any, Value] | None":
    """The bindings, with those added under which the pattern has the fact's subject, attribute and value."""
    if pattern.attribute != fact.attribute:
        return None
    found = dict(bindings)
    for term, wanted in ((pattern.subject, fact.subject), (pattern.value, fact.value)):
        if (found.setdefault(term, wanted) if is_variable(term) else term) != wanted:
            return None
    return found


def is_met_by(fact: "Fact", value: "Value") -> bool:
    """Whether a fact holds, given the value that its attribute has. What has no value counts as False."""
    return (value == fact.value or (value is None and fact.value is False)) != fact.denied


def matches(patterns: Sequence["Fact"], facts: Facts, bindings: Bindings) -> Iterator[Bindings]:
    """Each way to make all of the patterns hold. A denial binds nothing, so it must follow what binds its variables."""
    if not patterns:
        yield bindings
        return
    pattern, rest = filled(patterns[0], bindings), patterns[1:]
    if not variables_in(pattern):
        if facts.holds(pattern):
            yield from matches(rest, facts, bindings)
        return
    for subject in facts.subjects(pattern.attribute) if is_variable(pattern.subject) else [pattern.subject]:
        if isinstance(pattern.value, str) and not (is_variable(pattern.value) or pattern.denied):
            # Only one value could match, so the others need not be weighed.
            values: Iterable[Value] = [pattern.value] * facts.holds(pattern._replace(subject=subject))
        else:
            values = facts.values(subject, pattern.attribute, pattern.at)
        for value in values:
            found = unified(pattern, pattern._replace(subject=subject, value=value), bindings)
            if found is not None:
                yield from matches(rest, facts, found)
