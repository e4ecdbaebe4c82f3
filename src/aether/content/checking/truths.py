"""Whether a fact can ever be true."""

from aether.content.checking.cast import ANYONE, SOMEBODY
from aether.content.checking.fact_sets import FactSet
from aether.content.checking.reach import CONSUMED, PORTABLE, Reach
from aether.content.checking.whereabouts import PEOPLE, THINGS
from aether.content.checking.worklist import Obstacle
from aether.core.facts import (
    ACTIVE,
    BELONGS_TO,
    DEAD,
    FALLEN,
    HIDDEN,
    IDENTITY,
    LOCATION,
    LOCKED,
    MONEY,
    OPEN,
    PRICE,
    RESTING,
    STATUS,
    Fact,
)
from aether.core.patterns import is_variable
from aether.domain.guises import DISGUISE
from aether.limits import quoted
from aether.modules.everyday.messages import FILLED_WITH, SWITCHED_ON
from aether.modules.everyday.switches import SWITCH
from aether.rules.rule import UNNAMED

_ANY_VALUE = {HIDDEN, CONSUMED, MONEY, PRICE, BELONGS_TO, FILLED_WITH, *RESTING}
_ANY_VALUE |= {IDENTITY, DISGUISE, "emotion", "name", "description", "kind", "near"}
"""What the built-in verbs change too freely for any value to be ruled out."""
_FOLLOWED = {LOCATION, OPEN, LOCKED, PORTABLE, STATUS, SWITCHED_ON}
OF_THE_ENGINE = frozenset(_ANY_VALUE | _FOLLOWED)
_STATUSES_BY_VERBS = (ACTIVE, "asleep", *FALLEN)


class Truths:
    def __init__(self, reach: Reach) -> None:
        self._reach, self._cast = reach, reach.cast
        self.at_first = FactSet()
        """Properties and statuses, as play starts."""
        for entity, properties in self._cast.tables.properties.rows.items():
            for name, value in properties.items():
                self.at_first.add(Fact(entity, name, value))
        for who, status in self._cast.tables.statuses.rows.items():
            self.at_first.add(Fact(who, STATUS, status))

    def obstacle(self, fact: Fact) -> Obstacle | None:
        """With no value, any will do. That something is not so is always supposed possible."""
        reach, fact = self._reach, self._cast.unmasked(fact)
        subject = fact.subject or ""
        if fact.denied or fact.attribute in _ANY_VALUE or fact in reach.changes or fact in self.at_first:
            return None
        obstacle = self._of_anything(fact) if is_variable(subject) else self._of_an_entity(subject, fact)
        if obstacle is None:
            return None
        cause = reach.promised.source(fact) or obstacle.cause
        return obstacle._replace(cause=cause, until=obstacle.until + reach.changes.signs(fact))

    def _of_anything(self, fact: Fact) -> Obstacle | None:
        cast, holder = self._cast, str(fact.value)
        if fact.attribute == LOCATION and cast.kind(holder) == "location":
            is_empty = not (cast.tables.contents(holder) or cast.where.can_be_in(PEOPLE | THINGS, holder))
            return self._reach.to_being_in(ANYONE, holder) if is_empty else None
        if fact.attribute == STATUS and not _is_open(fact) and fact.value not in _STATUSES_BY_VERBS:
            return self._never_set(fact)
        return None if fact.attribute in _FOLLOWED or fact.value is False else self._never_set(fact)

    def _of_an_entity(self, subject: str, fact: Fact) -> Obstacle | None:
        cast, reach, kind = self._cast, self._reach, self._cast.kind(subject)
        now = cast.world.truth(subject, fact.attribute)
        if (now is not None) if _is_open(fact) else cast.world.holds(fact):
            return None
        if fact.value is False and Fact(subject, fact.attribute, None) in reach.promised and fact.attribute != LOCKED:
            return None  # it may be set to nothing, which counts as false
        if fact.attribute == LOCATION and kind in ("item", "character"):
            return self._to_moving(subject, fact) if not _is_open(fact) else self._never_set(fact)
        if fact.attribute in (OPEN, LOCKED) and kind in ("item", "passage"):
            if fact.attribute == OPEN:
                return reach.to_opening(subject) if fact.value else None
            return None if fact.value else reach.to_unlocking(subject)
        if fact.attribute == STATUS and kind == "character" and fact.value in _STATUSES_BY_VERBS:
            return self.to_living(subject)
        if fact.attribute == SWITCHED_ON and kind == "item" and SWITCH in cast.tables.items.rows[subject].tags:
            return reach.to_meeting(ANYONE, subject)
        return self._never_set(fact)

    def to_living(self, who: str) -> Obstacle | None:
        any_status, reach = Fact(who, STATUS), self._reach
        if str(self._cast.world.truth(who, STATUS)).casefold() != DEAD or any_status in reach.changes:
            return None
        return Obstacle(
            f"{self._cast.name(who)} is dead", reach.promised.source(any_status), reach.changes.signs(any_status)
        )

    def _to_moving(self, subject: str, fact: Fact) -> Obstacle | None:
        cast, reach, holder = self._cast, self._reach, str(fact.value)
        kind = cast.kind(holder)
        if cast.kind(subject) == "character":
            return reach.to_being_in(cast.person(subject), holder) if kind == "location" else None
        if obstacle := reach.to_holding(cast.person(holder), subject):
            return obstacle
        if kind == "item":
            return reach.to_opening(holder)
        if kind != "location" or cast.where.can_be_in(cast.where.marks[subject], holder):
            return None
        reason = f"nobody can bring {cast.name(subject)} to {cast.name(holder)}"
        cause = cast.places[subject if cast.where.can_be_in(cast.audience.marks, holder) else holder]
        return Obstacle(reason, cause, (cast.where.arrival(holder),))

    def _never_set(self, fact: Fact) -> Obstacle:
        known = (self.at_first.attributes, self._reach.promised.attributes, OF_THE_ENGINE)
        if not any(fact.attribute in each for each in known):
            return Obstacle(f"nothing sets {quoted(fact.attribute)}", unknown=fact.attribute)
        return Obstacle(f"nothing can make {as_written(fact)} true")


def as_written(fact: Fact) -> str:
    """As an author would write it, since it may have variables and have no wording."""
    value = str(fact.value).lower() if isinstance(fact.value, bool) else fact.value
    terms = ["anyone" if fact.subject == SOMEBODY else fact.subject, fact.attribute]
    terms += [] if value is None or str(value).startswith(UNNAMED) else [str(value)]
    return f"[{', '.join(str(each)[:80] for each in terms)}]"


def _is_open(fact: Fact) -> bool:
    return fact.value is None or is_variable(fact.value)
