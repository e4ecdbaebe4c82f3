"""Each way in which a rule's conditions hold."""

import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from aether.agency.indexes import indexes_of
from aether.agency.rules.occasions import unite
from aether.agency.view.mind_view import MindView
from aether.core.clock import MINUTE, MINUTES_A_DAY
from aether.core.facts import FACTION, IDENTITY, LOCATION, At, Fact, Value
from aether.core.patterns import Bindings, filled, is_variable, matches
from aether.domain import sight
from aether.domain.guises import body_in
from aether.domain.recognition import all_perceived_as, appearance, body_taken_for
from aether.domain.tables import WorldTables, tables_of
from aether.domain.world import World
from aether.engine.registries import ModuleRegistry
from aether.journal.tables import pair
from aether.language.en.offices import KEEPER
from aether.mind.beliefs.believer import Holding
from aether.mind.beliefs.for_matching import BeliefsToMatch
from aether.mind.identity.hanging import hung_on
from aether.rules.conditions import (
    FEELINGS,
    Believed,
    Clock,
    Compared,
    Condition,
    Either,
    Gauged,
    IsSo,
    Member,
    Related,
)

_ORDERINGS: dict[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


class Match(NamedTuple):
    bindings: Bindings
    beliefs: tuple[Fact, ...] = ()
    """Those of the character's own that it rests on."""

    def value(self, term: Value) -> Any:
        return self.bindings.get(term, term) if is_variable(term) else term

    def binding(self, term: Value, values: Iterable[Value]) -> "Iterator[Match]":
        """For each of these values that the term can stand for."""
        for value in values:
            bindings = dict(self.bindings)
            if unite(bindings, term, value):
                yield Match(bindings, self.beliefs)


def as_met(tables: WorldTables, owner: str, match: Match) -> Match:
    """With each person in the guise under which this mind came to believe these things of them."""
    if not (owner and tables.guises.rows):
        return match
    hung = partial(hung_on, tables, owner, beliefs=match.beliefs, in_view=tables.guises_in_view(owner))
    return Match({name: hung(value) for name, value in match.bindings.items()}, match.beliefs)


class Matcher:
    """It keeps what it has read, so make a new one after any change. Only with a `world` can it read the truth."""

    def __init__(self, tables: WorldTables, modules: ModuleRegistry, world: World | None = None) -> None:
        self._tables, self._modules, self._world = tables, modules, world
        self._beliefs: dict[tuple[str, ...], BeliefsToMatch] = {}

    def all(self, conditions: Sequence[Condition], match: Match) -> Iterator[Match]:
        if not conditions:
            yield match
            return
        for further in self._one(conditions[0], match):
            yield from self.all(conditions[1:], further)

    def _one(self, condition: Condition, match: Match) -> Iterable[Match]:
        match condition:
            case Believed() | IsSo() if condition.fact.attribute == "kind" and not is_variable(
                match.value(condition.fact.subject)
            ):
                return self._of_a_kind(condition.fact, match)
            case Believed():
                return self._believed(condition, match)
            case IsSo(fact):
                assert self._world is not None
                truth = _Truth(self._world, filled(fact, match.bindings))
                return (Match(each, match.beliefs) for each in matches([fact], truth, match.bindings))
            case Compared(left, sign, right):
                return [match] if _compares(match.value(left), sign, match.value(right)) else ()
            case Gauged():
                return self._gauged(condition, match)
            case Related(who, relation, term):
                return match.binding(self._as_compared(relation, term), self._related(match.value(who), relation, term))
            case Member():
                return self._members(condition, match)
            case Clock():
                return [match] if _is_within(condition, self._tables.now // MINUTE) else ()
            case Either(alternatives, negated):
                ways = (each for way in alternatives for each in self.all(way, match))
                return ways if not negated else () if any(ways) else [match]

    def _of_a_kind(self, fact: Fact, match: Match) -> Iterable[Match]:
        name = self._tables.name(match.value(fact.subject))
        found = list(match.binding(fact.value, [name.kind] if name else ()))
        return found if not fact.denied else () if found else [match]

    def _mind(self, minds: Sequence[str]) -> BeliefsToMatch | None:
        chain = tuple(who for place, who in enumerate(minds) if not place or who != minds[place - 1])
        if chain not in self._beliefs:
            if chain[0] not in self._tables.characters.rows or not self._tables.people.issuperset(chain):
                return None
            self._beliefs[chain] = BeliefsToMatch(self._tables, chain[0], chain[1:])
        return self._beliefs[chain]

    def _believed(self, condition: Believed, match: Match) -> Iterator[Match]:
        mind = self._mind([*map(match.value, condition.minds)])
        if mind is None:
            return
        pattern, given = condition.fact, match.bindings
        if mind.believer.trail.identities:  # a guise that it has seen through stands for the person
            pattern = mind.believer.trail.joined(filled(pattern, given))
        for bindings in matches([pattern], mind, given):
            fact, measured = filled(pattern, bindings), dict(bindings)
            holding = mind.believer.holding(fact) if condition.measures else None
            if all(
                holding and unite(measured, term, self._measure(name, holding)) for name, term in condition.measures
            ):
                is_own = condition.minds == ("?me",) and fact.subject is not None
                yield Match(measured, (*match.beliefs, fact) if is_own else match.beliefs)

    def _measure(self, name: str, holding: Holding) -> Value:
        if name == "teller":
            return next(reversed(holding.basis.tellers), None)
        if name == "confidence":
            return round(holding.confidence, 6)
        at, latest = holding.fact.at, holding.support[-1]
        minute = latest.held // MINUTE if at is None else at if isinstance(at, int) else at[0]
        return minute if name == "time" else int(self._tables.now // MINUTE - minute)

    def _view(self, who: object) -> MindView | None:
        tables = self._tables
        return MindView(tables, self._modules, indexes_of(tables), str(who)) if who in tables.characters.rows else None

    def _gauged(self, condition: Gauged, match: Match) -> Iterator[Match]:
        view = self._view(match.value(condition.who))
        if view is None:
            return
        if condition.other is None:
            level = getattr(view.feelings if condition.quantity in FEELINGS else view, condition.quantity)
            yield from match.binding(condition.into, [level])
            return
        other = match.value(condition.other)
        for toward in match.binding(condition.other, self._tables.ties_of(view.id) if is_variable(other) else [other]):
            tie = view.tie(toward.value(condition.other))
            yield from toward.binding(condition.into, [getattr(tie, condition.quantity)])

    def _as_compared(self, relation: str, term: str) -> str:
        return term.casefold() if relation == "nature" and not is_variable(term) else term

    def _related(self, who: str, relation: str, term: str) -> Iterable[Value]:
        tables = self._tables
        if relation == "fired":
            firings = (tables.firings.rows.get(pair(each, term)) for each in (who, ""))
            return [term] if any(each and each.times for each in (firings if not who else [next(firings)])) else ()
        view = self._view(who)
        if view is None:
            return ()
        if relation == "nature":
            office = [KEEPER] if view.keeps_the_peace(who) else []
            return dict.fromkeys(map(str.casefold, (*view.traits, *view.values, view.role, *office)))
        if relation == "holds":
            return view.carried()
        if tables.senseless(who):
            return ()
        if relation == "keeper":
            return filter(view.keeps_the_peace, view.company)
        if term in tables.guises.rows and (body := body_taken_for(tables, who, term)):  # even if it is seen through
            return [term] if appearance(tables, who, body) == term else []
        return view.company if relation == "company" else self._in_view(view)

    def _in_view(self, view: MindView) -> list[str]:
        tables = self._tables
        others = (each for each in tables.around(view.id) if each != view.id)
        people = [each for each in others if not sight.is_hidden(tables, each, view.id)]
        worn = [item for each in people for _, item in tables.characters.rows[each].equipped]
        return [*all_perceived_as(tables, view.id, [*people, *worn]), *view.things_here()]

    def _members(self, condition: Member, match: Match) -> Iterator[Match]:
        """A faction's members know each other. Anyone else must have come to believe it."""
        faction, knower = str(match.value(condition.faction)), condition.knower and match.value(condition.knower)
        members = list(self._tables.members(faction))
        if knower and (knower not in members or self._tables.disguises) and (mind := self._mind([knower])):
            said = (each for each in mind.subjects(FACTION) if each)
            believed = [who for who in said if faction.casefold() in map(_folded, mind.values(who, FACTION, None))]
            # A member is taken in only by the uniform.
            members = [*members, *filter(self._tables.guises.rows.get, believed)] if knower in members else believed
        return match.binding(condition.who, members)


class _Truth:
    """The world as the matcher reads it, for one pattern."""

    def __init__(self, world: World, pattern: Fact) -> None:
        self._world, self._tables, self._pattern = world, tables_of(world), pattern

    def subjects(self, attribute: str) -> list[str]:
        tables, holder = self._tables, self._pattern.value
        if attribute == IDENTITY:
            return sorted(tables.guises.rows)
        if tables.is_hosted:
            return sorted({*tables.entities.rows, *tables.observed.rows})
        if attribute == LOCATION and isinstance(holder, str) and not is_variable(holder):
            holder = body_in(tables, holder) or holder
            return [*tables.occupants(holder), *tables.contents(holder)]
        return sorted(tables.entities.rows, key=tables.order)

    def values(self, subject: str | None, attribute: str, at: At) -> list[Value]:
        value = self._tables.kind(subject) if attribute == "kind" else self._world.truth(subject or "", attribute)
        if self._pattern.value in self._tables.guises.rows and self.holds(
            self._pattern._replace(subject=subject, denied=False)
        ):
            return [self._pattern.value]
        if value is None:
            return [False] if self._pattern.value is False else []
        return [value]

    def holds(self, fact: Fact) -> bool:
        return self._world.holds(fact)


def _folded(value: Value) -> str:
    return str(value).casefold()


def _compares(left: Value, sign: str, right: Value) -> bool:
    """Only numbers have an order."""
    if sign in _ORDERINGS:
        return type(left) in (int, float) and type(right) in (int, float) and _ORDERINGS[sign](left, right)
    return (left == right) == (sign == "=")


def _is_within(span: Clock, minute: int) -> bool:
    if not span.daily:
        return span.start <= minute < span.end
    minute %= MINUTES_A_DAY
    return span.start <= minute < span.end if span.start <= span.end else not span.end <= minute < span.start
