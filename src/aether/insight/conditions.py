"""The first of some conditions that does not hold, and what is so instead.

Facts are shown as an author writes them, `[key, location, hall]`, so that they can be found in the file.
"""

from collections.abc import Iterable, Sequence
from itertools import islice

from aether import World
from aether.agency.rules.matching import Match, Matcher
from aether.core.facts import Fact, Value
from aether.core.patterns import Bindings, filled, is_variable
from aether.domain.tables import tables_of
from aether.engine.registries import ModuleRegistry
from aether.language.en.grammar import listed
from aether.language.en.times import moment, time_of_day
from aether.mind.views import View
from aether.rules.conditions import ME, Believed, Clock, Compared, Condition, Either, Gauged, IsSo, Member, Related
from aether.rules.rule import UNNAMED

MOST_SHOWN = 6

_SIGNS = {"<": "below", "<=": "at most", ">": "above", ">=": "at least", "=": "the same as", "!=": "other than"}
_RELATIONS = {
    "sees": "sees",
    "holds": "holds",
    "keeper": "sees a keeper of the peace,",
    "company": "is with",
    "nature": "has the nature",
}
_ANY = f"{UNNAMED}any"


class Unmet(View):
    wanted: str
    """The condition, as a clause."""
    forbidden: bool
    """Whether it was not to hold, as under `unless`, and does."""
    found: str
    """What is so, as a clause."""
    bindings: dict[str, Value]
    """What each variable stood for, by the conditions before it."""


def first_unmet(
    world: World, modules: ModuleRegistry, conditions: Sequence[Condition], bound: Bindings
) -> Unmet | None:
    """In the order in which they are tested. Of several ways to meet those before it, the first is shown."""
    return _Inquiry(world, modules).first_unmet(conditions, Match(bound))


def written(fact: Fact) -> str:
    """With no value, or one that any will do for, it has two parts."""
    if fact.subject is None:
        return f"“{fact.attribute}”" + ("" if fact.value in (None, "true") else f" ({term(fact.value)})")
    parts = [term(each) for each in (fact.subject, fact.attribute, fact.value) if not _is_any(each)]
    span = [fact.at] if isinstance(fact.at, int) else fact.at or ()
    return f"{'not ' * fact.denied}[{', '.join(parts)}]" + (f" at {' to '.join(map(moment, span))}" if span else "")


def term(value: Value) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return f"{value:.3g}" if isinstance(value, float) and abs(value) < 100 else str(value)


def bindings_told(unmet: Unmet) -> str:
    return ", ".join(f"{name} = {term(value)}" for name, value in unmet.bindings.items())


def _named_only(bindings: Bindings) -> dict[str, Value]:
    """Without `?me`, and the variables that the author did not write."""
    return {name: value for name, value in bindings.items() if name != ME and not name.startswith(UNNAMED)}


def _is_any(value: Value) -> bool:
    return value is None or (isinstance(value, str) and value.startswith(UNNAMED))


def some(things: Iterable[str]) -> str:
    """The first few, as a list in words."""
    found = list(dict.fromkeys(islice(things, MOST_SHOWN + 1)))
    return listed([*found[:MOST_SHOWN], *["more"] * (len(found) > MOST_SHOWN)]) if found else ""


class _Inquiry:
    def __init__(self, world: World, modules: ModuleRegistry) -> None:
        self._world, self._matcher = world, Matcher(tables_of(world), modules, world)
        self._measures: dict[Value, str] = {}
        """What each variable that holds a number is the measure of."""

    def first_unmet(self, conditions: Sequence[Condition], start: Match) -> Unmet | None:
        match = start
        for count, condition in enumerate(conditions, 1):
            further = self._first(conditions[:count], start)
            if further is None:
                for earlier in conditions[: count - 1]:
                    self._note_measures(earlier, match)
                return self._unmet(condition, match)
            match = further
        return None

    def _first(self, conditions: Sequence[Condition], start: Match) -> Match | None:
        return next(self._matcher.all(conditions, start), None)

    def _unmet(self, condition: Condition, match: Match) -> Unmet:
        forbidden, bindings = False, match.bindings
        if isinstance(condition, Either) and condition.negated:
            ways = ((way, self._first(way, match)) for way in condition.alternatives)
            way, holding = next((way, holding) for way, holding in ways if holding)
            forbidden, wanted = True, self._all_worded(way, match)
            found = self._all_worded(way, holding, as_found=True)
        elif isinstance(condition, Either):
            wanted = self._worded(condition, match)
            reasons = filter(None, (self.first_unmet(way, match) for way in condition.alternatives))
            found = "; ".join(dict.fromkeys(each.found for each in reasons))
        else:
            wanted, found = self._worded(condition, match), self._instead(condition, match)
        return Unmet(wanted=wanted, forbidden=forbidden, found=found, bindings=_named_only(bindings))

    def _all_worded(self, conditions: Sequence[Condition], match: Match, *, as_found: bool = False) -> str:
        """A measure and the bound on it make one clause."""
        clauses = []
        for condition in conditions:
            self._note_measures(condition, match)
            if as_found and isinstance(condition, Compared):
                clauses.append(self._instead(condition, match))
            elif not (isinstance(condition, Gauged) and _is_any(condition.into)):
                clauses.append(self._worded(condition, match))
        return ", and ".join(dict.fromkeys(clauses))

    def _note_measures(self, condition: Condition, match: Match) -> None:
        if isinstance(condition, Gauged):
            self._measures[condition.into] = self._gauge(condition, match)
        elif isinstance(condition, Believed | IsSo):
            fact = filled(condition.fact, match.bindings)
            if _is_any(condition.fact.value):
                self._measures[condition.fact.value] = f"the value of {written(fact._replace(value=None))}"
            for name, variable in condition.measures if isinstance(condition, Believed) else ():
                if name != "teller":
                    self._measures[variable] = f"the {name} of the belief {written(fact)}"

    def _worded(self, condition: Condition, match: Match) -> str:
        match condition:
            case Believed(minds, fact, measures):
                tellers = [f", told by {self._name(who, match)}" for name, who in measures if name == "teller"]
                return f"{self._believer(minds, match)} {written(filled(fact, match.bindings))}{''.join(tellers)}"
            case IsSo(fact):
                return written(filled(fact, match.bindings))
            case Compared(left, sign, right):
                return f"{self._measures.get(left) or term(left)} is {_SIGNS[sign]} {self._number(right, left)}"
            case Gauged():
                return f"{self._gauge(condition, match)} is {term(match.value(condition.into))}"
            case Related(who, "fired", name):
                return f"“{name}” has fired" + (f" for {self._name(who, match)}" if who else "")
            case Related(who, relation, other):
                return f"{self._name(who, match)} {_RELATIONS[relation]} {self._name(other, match)}"
            case Member(knower, who, faction):
                known = f"{self._name(knower, match)} knows that " if knower and knower != who else ""
                return f"{known}{self._name(who, match)} is of the faction {match.value(faction)}"
            case Clock(start, end, daily):
                if daily:
                    return f"it is between {time_of_day(start)} and {time_of_day(end)}"
                return (
                    f"it is {moment(start)} or later"
                    if self._world.clock.minute < start
                    else (f"it is before {moment(end)}")
                )
            case Either(alternatives, negated):
                ways = ", or ".join(self._all_worded(way, match) for way in alternatives)
                return f"it is not so that {ways}" if negated else ways
        raise AssertionError(condition)

    def _instead(self, condition: Condition, match: Match) -> str:
        """What is so, of a condition that is not."""
        match condition:
            case Believed():
                return self._believed_instead(condition, match)
            case IsSo(fact):
                found = self._facts(condition, match)
                topic = filled(fact, match.bindings)._replace(value=None, denied=False)
                return some(map(written, found)) or f"{written(topic)} has no value"
            case Compared(left, _, right):
                sides = [each for each in (left, right) if is_variable(each)] or [left]
                return " and ".join(
                    f"{self._measures.get(each) or term(each)} is {self._number(match.value(each), each)}"
                    for each in sides
                )
            case Related(who, "fired", _):
                return "it has not"
            case Related(who, relation, _):
                others = (self._name(_ANY, each) for each in self._matcher.all([Related(who, relation, _ANY)], match))
                if relation == "keeper":
                    return f"the keepers in view are: {some(others) or 'none'}"
                nothing = "nobody" if relation == "company" else "nothing"
                return f"{self._name(who, match)} {_RELATIONS[relation]} {some(filter(None, others)) or nothing}"
            case Member(knower, _, faction):
                members = self._matcher.all([Member(knower, _ANY, faction)], match)
                known = f" known to {self._name(knower, match)}" if knower else ""
                return f"its members{known} are: {some(self._name(_ANY, each) for each in members) or 'none'}"
            case Clock():
                return f"it is {moment(self._world.clock.minute)}"
            case Gauged(who, _, _, other) if match.value(who) in self._world.characters:
                level = self._first([condition._replace(into=_ANY)], match)
                if level is None:
                    return f"{self._name(who, match)} has no tie to {self._name(other, match)}"
                return f"{self._gauge(condition, level)} is {term(level.value(_ANY))}"
        return "that is no character"

    def _believed_instead(self, condition: Believed, match: Match) -> str:
        believer, fact = self._believer(condition.minds, match), filled(condition.fact, match.bindings)
        plain = condition._replace(measures=())
        if condition.measures and self._first([plain], match):
            told = self._first([condition._replace(measures=(("teller", _ANY),))], match)
            return f"{believer} {written(fact)}, told by {self._name(_ANY, told) if told else 'nobody'}"
        found = [] if fact.subject is None else self._facts(plain, match)
        if not (fact.denied or is_variable(fact.subject) or is_variable(fact.value)):
            denial = fact._replace(denied=True)
            found = found or ([denial] if self._first([plain._replace(fact=denial)], match) else [])
        topic = written(fact._replace(value=None, denied=False))
        return f"{believer} {some(map(written, found)) or f'nothing about {topic}'}"

    def _facts(self, condition: Believed | IsSo, match: Match) -> list[Fact]:
        """Those that hold on the same topic, whatever their value."""
        pattern = condition.fact._replace(value=_ANY, denied=False)
        found = self._matcher.all([condition._replace(fact=pattern)], match)
        return [filled(pattern, each.bindings) for each in islice(found, MOST_SHOWN + 1)]

    def _believer(self, minds: Sequence[str], match: Match) -> str:
        *outer, last = (self._name(each, match) for each in minds)
        return "".join(f"{each} thinks that " for each in outer) + f"{last} believes"

    def _gauge(self, gauge: Gauged, match: Match) -> str:
        toward = f" toward {self._name(gauge.other, match)}" if gauge.other else ""
        return f"the {gauge.quantity} of {self._name(gauge.who, match)}{toward}"

    def _number(self, value: Value, variable: Value) -> str:
        is_a_time = type(value) is int and self._measures.get(variable, "").startswith("the time ")
        return moment(int(str(value))) if is_a_time else term(value)

    def _name(self, who: Value, match: Match) -> str:
        value = match.value(who)
        return "someone" if _is_any(value) else str(value) if is_variable(value) else self._world.label(value)
