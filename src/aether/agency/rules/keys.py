"""What a rule is filed under: the changes that could make it match."""

from collections.abc import Iterator
from typing import Any

from aether.cognition.inference import can_be_seen
from aether.core.clock import MINUTES_A_DAY
from aether.core.facts import FACTION, Fact, Value, topic_of
from aether.core.patterns import is_variable
from aether.domain.tables import WorldTables
from aether.rules.conditions import Believed, Clock, Condition, Either, Gauged, IsSo, Member, Related
from aether.rules.rule import Moment, Rule

Key = tuple[Any, ...]
"""Its first part is one of the names below. After that, None stands for anything."""

BELIEF, TRUTH, SIGHT, TIE, FEELING, HOLDING = "belief", "truth", "sight", "tie", "feeling", "holding"
FIRED, NATURE, CLOCK, EACH_MINUTE = "fired", "nature", "clock", "each minute"
EVENT, TRUE_EVENT, ASKED, TOLD, HEARD, MEETS, REQUESTED = (
    "event",
    "true event",
    "asked",
    "told",
    "heard",
    "meets",
    "requested",
)

_RELATIONS = {"sees": SIGHT, "company": SIGHT, "keeper": SIGHT, "holds": HOLDING, "fired": FIRED}


def keys_of(tables: WorldTables, rule: Rule) -> set[Key]:
    if rule.moment is not None:
        return {_of_moment(rule.moment)}
    return set(_of_conditions(tables, rule.conditions, negated=False))


def lasting_beliefs_needed(tables: WorldTables, rule: Rule) -> set[str]:
    """Attributes of which some mind must have had evidence before the rule can match. A look tells of none of them."""
    facts = (each.fact for each in rule.conditions if isinstance(each, Believed))
    return {each.attribute for each in facts if each.subject and not can_be_seen(tables, each)} - {"kind"}


def _constant(term: Value) -> Value:
    return None if is_variable(term) else term


def _of_moment(moment: Moment) -> Key:
    what = moment.what
    if moment.kind == "event":
        named = {
            part: str(term) for part, term in sorted(moment.parts, key=str) if not is_variable(term) and part != "who"
        }
        return EVENT if moment.perceived else TRUE_EVENT, what, tuple(named), tuple(named.values())
    if moment.kind == "told":
        return (
            (TOLD, *topic_of(_subject(what), what.attribute)) if isinstance(what, Fact) and what.subject else (HEARD,)
        )
    if moment.kind == "meets":
        return MEETS, _constant(str(what))
    return (ASKED if moment.kind == "asked" else REQUESTED,)


def _subject(fact: Fact) -> str:
    return "" if is_variable(fact.subject) else str(fact.subject)


def topic_key(sort: str, fact: Fact) -> Key:
    """A subject that is a variable is filed as "". All propositions are filed together."""
    return (sort, _subject(fact), fact.attribute) if fact.subject else (sort, None, "")


def _of_conditions(tables: WorldTables, conditions: tuple[Condition, ...], *, negated: bool) -> Iterator[Key]:
    for condition in conditions:
        if isinstance(condition, Either):
            for way in condition.alternatives:
                yield from _of_conditions(tables, way, negated=negated or condition.negated)
        elif isinstance(condition, Believed | IsSo):
            yield from _of_fact(tables, condition, negated=negated)
        else:
            yield from _of_other(condition, negated=negated)


def _of_fact(tables: WorldTables, condition: Believed | IsSo, *, negated: bool) -> Iterator[Key]:
    """What tests for an absence can be met by any other value, or by a look that finds nothing."""
    fact = condition.fact
    is_absence = negated or fact.denied or fact.value is False or fact.subject is None
    yield (
        *topic_key(TRUTH if isinstance(condition, IsSo) else BELIEF, fact),
        None if is_absence else _constant(fact.value),
    )
    if isinstance(condition, Believed):
        if is_absence and can_be_seen(tables, fact):
            yield SIGHT, None
        if any(name == "age" for name, _ in condition.measures):
            yield (EACH_MINUTE,)


def _of_other(condition: Condition, *, negated: bool) -> Iterator[Key]:
    if isinstance(condition, Gauged):
        yield (FEELING,) if condition.other is None else (TIE, _constant(condition.other))
    elif isinstance(condition, Related) and condition.relation in _RELATIONS:
        yield _RELATIONS[condition.relation], None if negated else _constant(condition.term)
    elif isinstance(condition, Related | Member):
        yield (NATURE,)
        if isinstance(condition, Member) and condition.knower:
            yield BELIEF, "", FACTION, None
    elif isinstance(condition, Clock):
        yield from ((CLOCK, minute % MINUTES_A_DAY) for minute in (condition.start, condition.end))
