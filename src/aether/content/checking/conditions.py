"""Whether a rule's conditions can ever hold. Each is judged alone, and its variables stand for anything."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from aether.content.checking.cast import Someone
from aether.content.checking.learning import Learning
from aether.content.checking.moments import SPEECH
from aether.content.checking.reach import Reach
from aether.content.checking.truths import Truths
from aether.content.checking.worklist import Obstacle, first
from aether.content.problems import Place
from aether.core.clock import MINUTES_A_DAY
from aether.core.patterns import filled, is_variable
from aether.engine.registries import ModuleRegistry
from aether.language.en.times import moment
from aether.limits import LAST_MINUTE, quoted
from aether.rules.conditions import ME, Believed, Clock, Condition, Either, IsSo, Member, Related
from aether.rules.rule import Rule


class OwnRule(NamedTuple):
    rule: Rule
    place: Place
    holders: Someone


class Conditions:
    def __init__(
        self, reach: Reach, truths: Truths, learning: Learning, modules: ModuleRegistry, rules: Mapping[str, OwnRule]
    ) -> None:
        self._reach, self._cast, self._truths, self._learning, self._rules = reach, reach.cast, truths, learning, rules
        self.can_be_lied_to = any(map(modules.actions.with_role, SPEECH))
        """If so, a mind can come to believe anything."""
        self.fired: set[str] = set()
        """The rules that can."""
        self.manners = modules.rules.manners().keys()
        timed = (each.at for each in self._cast.scenario.endings if each.at is not None)
        self._last_minute = min(timed, default=LAST_MINUTE)

    def obstacle(self, conditions: Sequence[Condition], holders: Someone) -> Obstacle | None:
        return first(self._one(each, holders) for each in conditions)

    def _one(self, condition: Condition, holders: Someone) -> Obstacle | None:
        match condition:
            case IsSo(fact):
                return self._truths.obstacle(fact)
            case Believed(_, fact) if not self.can_be_lied_to:
                return self._learning.obstacle(filled(fact, {ME: holders.only or ME}))
            case Related(who, "fired", name) if not is_variable(name):
                return self._to_having_fired(name, holders if who == ME else self._cast.person(who) if who else None)
            case Related(who, relation, term) if not is_variable(term):
                return self._related(holders if who == ME else self._cast.person(who), relation, term)
            case Member(None, who, faction) if not is_variable(faction):
                return self._to_belonging(who, faction)
            case Clock():
                return self._to_the_time(condition)
            case Either(alternatives, negated=False):
                return self._to_any(alternatives, holders)
        return None

    def _to_any(self, alternatives: Sequence[Sequence[Condition]], holders: Someone) -> Obstacle | None:
        obstacles = [obstacle for way in alternatives if (obstacle := self.obstacle(way, holders))]
        if len(obstacles) < len(alternatives):
            return None
        reason = obstacles[0].reason + ", and no other choice under `any` can hold" * (len(obstacles) > 1)
        return obstacles[0]._replace(reason=reason, until=tuple(sign for each in obstacles for sign in each.until))

    def _related(self, who: Someone, relation: str, term: str) -> Obstacle | None:
        cast, kind = self._cast, self._cast.kind(term)
        if relation == "nature" and not cast.natures.get(term.casefold(), 0) & who.marks:
            whose = cast.name(who.only) if who.only else "anyone whom it is for"
            return Obstacle(f"{quoted(term)} is no trait, value or role of {whose}", unknown=term)
        if relation == "holds" and kind == "item":
            return self._reach.to_holding(who, term)
        if relation in ("sees", "keeper") and (kind == "item" or (kind == "character" and not cast.has_guises)):
            return self._reach.to_meeting(who, term)
        return None

    def _to_having_fired(self, name: str, who: Someone | None) -> Obstacle | None:
        """A trigger fires for the world, and a mind rule for one character. With no `who`, the world is asked of."""
        own = self._rules.get(name)
        if own is None and name not in self.manners:
            return Obstacle(f"there is no rule {quoted(name)}", unknown=name)
        if who is None and not (own and own.rule.is_trigger):
            return Obstacle(f"{quoted(name)} is a mind rule, so `fired` needs `who` beside it")
        if own is None or (who and name in self.manners):
            return None
        if who and own.rule.is_trigger:
            return Obstacle(f"{quoted(name)} is a trigger, which fires for no character")
        if not own.rule.enabled:
            return Obstacle(f"{quoted(name)} is switched off")
        if name not in self.fired:
            return Obstacle(f"{quoted(name)} never fires", own.place, (("fired", name),))
        if who and not who.marks & own.holders.marks:
            return Obstacle(f"{quoted(name)} is somebody else's rule, and `fired` asks only of one's own")
        return None

    def _to_belonging(self, who: str, faction: str) -> Obstacle | None:
        cast = self._cast
        if cast.kind(who) != "character":
            return (
                None if cast.tables.members(faction) else Obstacle(f"nobody is of {quoted(faction)}", unknown=faction)
            )
        if faction.casefold() in map(str.casefold, cast.tables.characters.rows[who].factions):
            return None
        return Obstacle(f"{cast.name(who)} is not of {quoted(faction)}", unknown=faction)

    def _to_the_time(self, span: Clock) -> Obstacle | None:
        now, start, end = self._cast.world.clock.minute, span.start, span.end
        if start == end or (start > end and not span.daily):
            return Obstacle("no time is both `after` the one and `before` the other")
        if span.daily:
            since_it_began = (now - start) % MINUTES_A_DAY
            is_on = since_it_began < (end - start if end > start else end - start + MINUTES_A_DAY)
            start = now if is_on else now + MINUTES_A_DAY - since_it_began
        elif end <= now:
            return Obstacle(f"its time is over when play starts, on {moment(now)}")
        if start > self._last_minute:
            return Obstacle(f"the story ends before its time, on {moment(self._last_minute)}")
        return None
