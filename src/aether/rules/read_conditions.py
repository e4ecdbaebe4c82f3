"""Reading `when` and `unless`, and putting conditions in an order in which they can be tested."""

from collections.abc import Callable, Iterable, Iterator
from itertools import count

from aether.core.clock import MINUTES_A_DAY
from aether.core.facts import Value
from aether.core.patterns import is_variable
from aether.limits import LAST_MINUTE
from aether.rules.conditions import (
    FEELINGS,
    ME,
    OPERATORS,
    TIES,
    Believed,
    Clock,
    Compared,
    Condition,
    Either,
    Gauged,
    IsSo,
    Member,
    Related,
    variables,
)
from aether.rules.read_facts import FACT_KEYS, fact_from, parts_of
from aether.rules.rule import UNNAMED
from aether.rules.written import Written

BOUNDS = {"above": ">", "below": "<", "at_least": ">=", "at_most": "<=", "after": ">", "before": "<"}
MEASURES = ("confidence", "time", "age")

Placed = tuple[Condition, Written]


def whose(written: Written, *, in_trigger: bool) -> str:
    """The character whom a condition or an effect is about."""
    if in_trigger:
        return written["who"].entity("character")
    if "who" in written:
        raise written["who"].wrong("A mind rule reads and changes only its own mind. For another's, write a trigger.")
    return ME


def unbound(variable: str, where: Written) -> Exception:
    return where.wrong(
        f"Nothing gives {variable} a value. Name it in `on`, or in a fact under `when` that is not a denial."
    )


class ConditionReader:
    def __init__(self, *, in_trigger: bool) -> None:
        self.measured: set[str] = set()
        """The variables that hold a measure."""
        self._in_trigger = in_trigger
        self._made_up = count(1)
        self._places: dict[int, Written] = {}
        self._readers: dict[str, Callable[[Written], Iterable[Condition]]] = {
            **dict.fromkeys(("fact", "thinks"), self._belief),
            **dict.fromkeys(FACT_KEYS, self._fact),
            **dict.fromkeys(("sees", "keeper", "holds", "nature", "fired"), self._related),
            "tie": self._tie,
            "feel": self._feelings,
            "money": lambda written: self._gauges(self._whose(written), written.only("money", "who"), ("money",)),
            "faction": self._faction,
            "alone": self._alone,
            "clock": self._clock,
            "any": lambda written: [self._either(written.only("any")["any"])],
            "not": lambda written: [self._either(written.only("not")["not"], negated=True)],
            "all": lambda written: self._all(written.only("all")["all"]),
        }

    def read(self, when: Written | None, unless: Written | None, bound: set[str]) -> tuple[Condition, ...]:
        """`bound` gains the variables that they bind."""
        conditions = self._all(when) if when else []
        if unless and unless.value != []:
            conditions.append(self._either(unless, negated=True))
        return self._in_order(conditions, bound)

    def _all(self, listed: Written) -> list[Condition]:
        return [condition for each in _entries(listed) for condition in self._one(each)]

    def _either(self, listed: Written, *, negated: bool = False) -> Either:
        if listed.value == []:
            raise listed.wrong("This needs at least one condition.")
        return Either(tuple(tuple(self._one(each)) for each in _entries(listed)), negated)

    def _one(self, written: Written) -> list[Condition]:
        value = written.value
        if isinstance(value, list) and len(value) == 3 and value[1] in OPERATORS:
            found: list[Condition] = [Compared(_operand(written[0]), value[1], _operand(written[2]))]
        elif isinstance(value, dict):
            found = list(self._readers[written.which(self._readers, "a condition")](written))
        else:
            found = list(self._fact(written))
        for condition in found:
            self._places.setdefault(id(condition), written)
        return found

    def _fact(self, written: Written, minds: tuple[str, ...] = (), of: Written | None = None) -> Iterator[Condition]:
        """`of` is the condition that may hold measures of the belief."""
        parts, bounds = parts_of(written), list[Condition]()
        ranged = parts.pop("value") if "value" in parts and isinstance(parts["value"].value, dict) else None
        fact = fact_from(written, parts)
        if fact.value is None:
            if fact.denied:
                raise written.wrong("A denial needs a value. To test that none is believed, put it under `unless`.")
            fact = fact._replace(value=self._measure(ranged, bounds) if ranged else self._fresh())
        measures = [(name, self._measure(of[name], bounds)) for name in MEASURES if of and name in of]
        measures += [("teller", of["teller"].entity("character"))] if of and "teller" in of else []
        if measures and fact.denied:
            raise written.wrong("A denial has no confidence, time, age or teller to test.")
        if minds or not self._in_trigger:
            yield Believed(minds or (ME,), fact, tuple(measures))
        elif fact.subject is None or fact.at is not None or measures:
            raise written.wrong("The truth is of an entity as it is now. For what someone believes, add `thinks`.")
        else:
            yield IsSo(fact)
        yield from bounds

    def _belief(self, written: Written) -> Iterator[Condition]:
        written.only("fact", "thinks", *MEASURES, "teller")
        minds = [each.entity("character") for each in written["thinks"].each()] if "thinks" in written else []
        return self._fact(written["fact"], (*([] if self._in_trigger else [ME]), *minds), written)

    def _tie(self, written: Written) -> list[Condition]:
        written.only("tie", "who", *TIES)
        return self._gauges(self._whose(written), written, TIES, written["tie"].entity("character"))

    def _feelings(self, written: Written) -> list[Condition]:
        quantities = (*FEELINGS, "energy")
        return self._gauges(self._whose(written), written.only("feel", "who")["feel"].only(*quantities), quantities)

    def _gauges(self, who: str, of: Written, quantities: tuple[str, ...], other: str | None = None) -> list[Condition]:
        bounds: list[Condition] = []
        gauges = [Gauged(who, name, self._measure(of[name], bounds), other) for name in quantities if name in of]
        if not gauges:
            raise of.wrong(f"This needs one of {', '.join(quantities)}, as in {quantities[0]}: {{above: 0.5}}.")
        return [*gauges, *bounds]

    def _related(self, written: Written) -> list[Condition]:
        relation = written.which(("sees", "keeper", "holds", "nature", "fired"), "a condition")
        term = written.only(relation, "who")[relation]
        if relation in ("sees", "keeper", "holds"):
            return [Related(self._whose(written), relation, term.entity(*["item"] * (relation == "holds")))]
        is_of_the_world = relation == "fired" and self._in_trigger and "who" not in written
        return [Related("" if is_of_the_world else self._whose(written), relation, term.text())]

    def _faction(self, written: Written) -> list[Condition]:
        written.only("faction", "of")
        who = written["of"].entity("character") if self._in_trigger or "of" in written else ME
        return [Member(None if self._in_trigger else ME, who, written["faction"].text())]

    def _alone(self, written: Written) -> list[Condition]:
        company = Related(self._whose(written.only("alone", "who")), "company", self._fresh())
        self._places[id(company)] = written
        return [Either(((company,),), negated=written["alone"].flag())]

    def _clock(self, written: Written) -> list[Condition]:
        span = written.only("clock")["clock"].only("after", "before")
        ends = {key: span[key].day_and_minute() for key in span.value}
        if not ends:
            raise span.wrong("This needs `after`, `before` or both.")
        if all(day is None for day, _ in ends.values()):
            minutes = {key: minute for key, (_, minute) in ends.items()}
            return [Clock(minutes.get("after", 0), minutes.get("before", MINUTES_A_DAY), daily=True)]
        minutes = {key: span[key].world_minute() for key in ends}
        return [Clock(minutes.get("after", 0), minutes.get("before", LAST_MINUTE + 1), daily=False)]

    def _measure(self, written: Written, bounds: list[Condition]) -> str:
        """The variable that a number goes into. What is asked of that number joins `bounds`."""
        if is_variable(written.value):
            self.measured.add(written.text())
            return written.text()
        if not isinstance(written.value, dict) or not written.value:
            raise written.not_a("a variable, or bounds such as {at_least: 0.5} or {below: 0}")
        variable = self._fresh()
        for key in written.only(*BOUNDS).value:
            limit = written[key]
            is_a_time = key in ("after", "before") and not is_variable(limit.value)
            value: Value = limit.text() if is_variable(limit.value) else None
            value = value or (limit.world_minute() if is_a_time else limit.number(-LAST_MINUTE, LAST_MINUTE))
            bounds.append(Compared(variable, BOUNDS[key], value))
        return variable

    def _fresh(self) -> str:
        return f"{UNNAMED}{next(self._made_up)}"

    def _whose(self, written: Written) -> str:
        return whose(written, in_trigger=self._in_trigger)

    def _in_order(self, conditions: Iterable[Condition], bound: set[str]) -> tuple[Condition, ...]:
        """As written, except that each waits for the variables that it wants. What is negated comes last."""
        waiting, ordered = sorted(conditions, key=_lateness), []
        while waiting:
            plain: list[Condition] = [each for each in waiting if not isinstance(each, Either)]
            ready = [each for each in plain if each.wants <= bound and not _asks_the_kind_of_nothing_yet(each, bound)]
            # A faction can be listed in full, so that what is inside an `any` can speak of its members.
            ready = ready or [each for each in plain if isinstance(each, Member) and each.wants - each.binds <= bound]
            ready = ready or [each for each in waiting if isinstance(each, Either) and not each.negated]
            ready = ready or [each for each in plain if each.wants - each.binds <= bound] or waiting[:1]
            condition = waiting.pop(next(place for place, each in enumerate(waiting) if each is ready[0]))
            if missing := sorted(condition.wants - condition.binds - bound):
                raise unbound(missing[0], self._places[id(condition)])
            if isinstance(condition, Either):
                ways = tuple(self._in_order(way, set(bound)) for way in condition.alternatives)
                condition = condition._replace(alternatives=ways)
            bound |= condition.binds
            ordered.append(condition)
        return tuple(ordered)


def _asks_the_kind_of_nothing_yet(condition: Condition, bound: set[str]) -> bool:
    """A mind can tell what kind of thing something is, but cannot list all things of a kind."""
    if not isinstance(condition, Believed) or condition.fact.attribute != "kind":
        return False
    return not variables(condition.fact.subject) <= bound


def _lateness(condition: Condition) -> int:
    return 0 if not isinstance(condition, Either) else 1 + condition.negated


def _entries(listed: Written) -> list[Written]:
    """A list of conditions. One fact alone is a list too, so it is told from a list of sentences by its attribute."""
    value = listed.value
    is_flat = isinstance(value, list) and len(value) >= 2 and isinstance(value[0], str) and isinstance(value[1], str)
    return [listed] if is_flat and " " not in value[1].strip() else listed.each()


def _operand(written: Written) -> Value:
    value = written.scalar()
    if not isinstance(value, str) or is_variable(value):
        return value
    if value[:1].isdigit() or value.casefold().startswith("day "):
        return written.world_minute() if ":" in value else value
    with written.resolving():
        return written.becomes(written.names.entity_or_word(value))
