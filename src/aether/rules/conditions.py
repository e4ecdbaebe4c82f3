"""What a rule can test. Each condition says which variables it `wants` to be bound first, and which it `binds`.

A term is a value or a variable. In a mind rule, every `who` is `?me`: it has no way to read the truth or another mind.
"""

from typing import NamedTuple

from aether.core.facts import Fact, Value
from aether.core.patterns import is_variable

ME = "?me"
"""The character whose rule it is."""

TIES = ("trust", "affinity", "fear", "suspicion")
FEELINGS = ("curiosity", "stress", "confidence", "threat")
OPERATORS = ("<", "<=", ">", ">=", "=", "!=")


def variables(*terms: Value) -> frozenset[str]:
    return frozenset(str(term) for term in terms if is_variable(term))


class Believed(NamedTuple):
    """The first of `minds` believes a fact, or thinks that the second does, and so on."""

    minds: tuple[str, ...]
    fact: Fact
    measures: tuple[tuple[str, str], ...] = ()
    """`confidence`, `time`, `age` or `teller`, each with the term that it must match."""

    @property
    def wants(self) -> frozenset[str]:
        return variables(*self.minds, *([self.fact.subject, self.fact.value] if self.fact.denied else []))

    @property
    def binds(self) -> frozenset[str]:
        if self.fact.denied:
            return frozenset()
        return variables(self.fact.subject, self.fact.value, *(term for _, term in self.measures))


class IsSo(NamedTuple):
    """A fact is true."""

    fact: Fact

    @property
    def wants(self) -> frozenset[str]:
        return variables(self.fact.subject, self.fact.value) if self.fact.denied else frozenset()

    @property
    def binds(self) -> frozenset[str]:
        return frozenset() if self.fact.denied else variables(self.fact.subject, self.fact.value)


class Compared(NamedTuple):
    left: Value
    operator: str
    right: Value

    @property
    def wants(self) -> frozenset[str]:
        return variables(self.left, self.right)

    @property
    def binds(self) -> frozenset[str]:
        return frozenset()


class Gauged(NamedTuple):
    """A character's own number goes `into` a variable: a feeling, its money, or one side of its tie to an `other`."""

    who: str
    quantity: str
    into: str
    other: str | None = None

    @property
    def wants(self) -> frozenset[str]:
        return variables(self.who, self.other)

    @property
    def binds(self) -> frozenset[str]:
        return variables(self.into, self.other)


class Related(NamedTuple):
    """A character `sees` or `holds` something, has a `nature` or a `faction`, or has `fired` a rule."""

    who: str
    relation: str
    term: str

    @property
    def wants(self) -> frozenset[str]:
        return variables(self.who)

    @property
    def binds(self) -> frozenset[str]:
        return variables(self.term)


class Member(NamedTuple):
    """Someone is of a faction, so far as the `knower` knows; with none, in truth."""

    knower: str | None
    who: str
    faction: str

    @property
    def wants(self) -> frozenset[str]:
        return variables(self.knower, self.who, self.faction)

    @property
    def binds(self) -> frozenset[str]:
        return variables(self.who)


class Clock(NamedTuple):
    """From one minute up to another: of every day, or of the world."""

    start: int
    end: int
    daily: bool

    @property
    def wants(self) -> frozenset[str]:
        return frozenset()

    @property
    def binds(self) -> frozenset[str]:
        return frozenset()


class Either(NamedTuple):
    """One of these lists of conditions holds, or if `negated`, none does."""

    alternatives: "tuple[tuple[Condition, ...], ...]"
    negated: bool = False

    @property
    def wants(self) -> frozenset[str]:
        return frozenset()

    @property
    def binds(self) -> frozenset[str]:
        if self.negated:
            return frozenset()
        first, *rest = (frozenset().union(*(each.binds for each in way)) for way in self.alternatives)
        return first.intersection(*rest)


Condition = Believed | IsSo | Compared | Gauged | Related | Member | Clock | Either


def flattened(conditions: tuple[Condition, ...]) -> list[Condition]:
    """With those inside each `Either` in its place."""
    found: list[Condition] = []
    for condition in conditions:
        if isinstance(condition, Either):
            found += [each for way in condition.alternatives for each in flattened(way)]
        else:
            found.append(condition)
    return found
