"""All that could possibly happen in a world: whatever has no obstacle is supposed to, until nothing more can."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial

from aether.content.checking.cast import ANYONE, SOMEBODY, Cast, Someone
from aether.content.checking.conditions import Conditions, OwnRule
from aether.content.checking.learning import TOLD_OF, Learning, claims_in
from aether.content.checking.moments import Moments
from aether.content.checking.reach import Reach
from aether.content.checking.truths import Truths
from aether.content.checking.worklist import Obstacle, Worklist, first
from aether.content.problems import Place
from aether.content.scenario.models import Effect, Scenario
from aether.core.facts import LOCATION, Fact
from aether.core.patterns import ACTOR
from aether.domain.world import World
from aether.engine.registries import ModuleRegistry
from aether.journal.tables import unpair
from aether.rules import effects
from aether.rules.conditions import IsSo, Member, Related
from aether.rules.rule import Rule
from aether.rules.stored import rule_of

_PARTS = {"actor": "character", "who": "character", "character": "character", "item": "item"}

Hindrance = tuple[Place, Obstacle]
"""An obstacle, with the keys that lead to it from the entry that it stops."""


class Forecast:
    """It starts from the world as built, so the prologue has been played."""

    def __init__(self, scenario: Scenario, world: World, modules: ModuleRegistry) -> None:
        work = self._work = Worklist()
        self.cast = Cast(scenario, world, work)
        self.reach = Reach(self.cast, work)
        self.truths = Truths(self.reach)
        self.learning = Learning(self.reach, self.truths, modules, work)
        self.rules = {each.rule.name: each for each in self._own_rules()}
        self.conditions = Conditions(self.reach, self.truths, self.learning, modules, self.rules)
        self._moments = Moments(self.reach, modules)
        self._have_fired = {unpair(key)[1] for key, row in self.cast.tables.firings.rows.items() if row.times}
        for place, item, effect in self.item_effects():
            self._await_effect(place, item, effect)
        for position, inference in enumerate(scenario.inferences):
            self.learning.promise(inference.then.fact, ("inferences", position))
            work.once_clear(partial(self.to_inferring, position), partial(self.learning.add, inference.then.fact))
        for own in self.rules.values():
            self._await_rule(own)
        self.cast.where.spread()
        while work.run() | self.cast.where.spread():
            continue

    def item_effects(self) -> Iterator[tuple[Place, str, Effect]]:
        for position, item in enumerate(self.cast.scenario.items):
            yield from ((("items", position, "effects", at), item.id, each) for at, each in enumerate(item.effects))

    def to_using(self, item: str, effect: Effect) -> Hindrance | None:
        if obstacle := self.reach.to_meeting(ANYONE, item):
            return (), obstacle
        if effect.target and (obstacle := self._to_bringing(item, effect.target)):
            return ("target",), obstacle
        needs = ((("needs", at), self.truths.obstacle(each.fact)) for at, each in enumerate(effect.needs))
        return next(((place, obstacle) for place, obstacle in needs if obstacle), None)

    def to_inferring(self, position: int) -> Obstacle | None:
        return first(self.learning.obstacle(each.fact) for each in self.cast.scenario.inferences[position].when)

    def to_firing(self, own: OwnRule) -> Hindrance | None:
        rule, _, holders = own
        if rule.name in self._have_fired:  # in the prologue, or as play started
            return None
        if not holders.marks:
            whom = "all whom `who` stands for are players" if rule.who else "there is nobody but players"
            return ("who",), Obstacle(f"{whom}, and a player has only the rules that name it")
        if rule.moment and (obstacle := self._moments.obstacle(rule.moment, holders)):
            return ("on",), obstacle
        obstacle = self.conditions.obstacle(rule.conditions, holders)
        return (("when",), obstacle) if obstacle else None

    def _to_bringing(self, item: str, target: str) -> Obstacle | None:
        cast, reach = self.cast, self.reach
        obstacle = reach.to_reaching(Someone(cast.where.company(item) & ANYONE.marks), target)
        if obstacle is None:
            return None
        blamed = item if reach.to_meeting(cast.audience, item) else target
        reason = f"nobody can have both {cast.name(item)} and {cast.name(target)} at hand"
        return Obstacle(reason, cast.places[blamed], (*obstacle.until, cast.where.meeting(item)))

    def _own_rules(self) -> Iterator[OwnRule]:
        """The builder numbers them as they are listed, the mind rules first."""
        for row in sorted(self.cast.tables.rules.rows.values(), key=lambda row: row.number):
            rule, position = rule_of(row), row.number - 1
            if rule.is_trigger:
                yield OwnRule(rule, ("triggers", position - len(self.cast.scenario.rules)), ANYONE)
            else:
                yield OwnRule(rule, ("rules", position), self.cast.holders(rule.who))

    def _await_effect(self, place: Place, item: str, effect: Effect) -> None:
        facts = [each.fact for each in effect.sets]
        for fact in facts:
            self.reach.promised.add(fact, place)
        self._work.once_clear(
            lambda: _obstacle(self.to_using(item, effect)), partial(self._set, facts, {ACTOR: "character"})
        )

    def _await_rule(self, own: OwnRule) -> None:
        rule = own.rule
        if not rule.enabled:
            return
        for fact in _made_true(rule):
            self.reach.promised.add(self.cast.unmasked(fact), own.place)
        for fact in _made_known(rule):
            self.learning.promise(fact, own.place)
        self._work.once_clear(lambda: _obstacle(self.to_firing(own)), partial(self._fire, rule))

    def _fire(self, rule: Rule) -> None:
        self.conditions.fired.add(rule.name)
        self._work.announce(("fired", rule.name))
        self._set(_made_true(rule), _kinds_in(rule))
        for fact in _made_known(rule):
            self.learning.add(fact)

    def _set(self, facts: Iterable[Fact], kinds: Mapping[object, str]) -> None:
        for fact in facts:
            plain = self.cast.unmasked(fact)
            self.reach.bring_about(plain, "character" if plain.subject == SOMEBODY else kinds.get(fact.subject))


def _obstacle(hindrance: Hindrance | None) -> Obstacle | None:
    return hindrance[1] if hindrance else None


def _made_true(rule: Rule) -> Iterator[Fact]:
    for effect in rule.every_effect:
        if isinstance(effect, effects.Set):
            yield effect.fact
        elif isinstance(effect, effects.Give):
            yield Fact(effect.item, LOCATION, effect.to)


def _made_known(rule: Rule) -> Iterator[Fact]:
    for effect in rule.every_effect:
        match effect:
            case effects.Conclude(fact=fact) | effects.Say(claim=Fact() as fact):
                yield fact
            case effects.TakeUp(want=Fact() as fact) if effect.kind in TOLD_OF:
                yield fact
            case effects.Tell():
                yield from effect.facts
            case effects.Try():
                yield from claims_in(effect.parameters)


def _kinds_in(rule: Rule) -> dict[object, str]:
    """The variables that can only be people, or only things, so that to move one is not to move everything."""
    found: dict[object, str] = {each.item: "item" for each in rule.every_effect if isinstance(each, effects.Give)}
    if rule.moment:
        found |= {term: _PARTS[part] for part, term in rule.moment.parts if part in _PARTS}
        found |= {rule.moment.what: "character"} if rule.moment.kind == "meets" else {}
    for condition in rule.conditions:
        match condition:
            case IsSo(Fact(subject, "kind", "character" | "item" as kind, denied=False)):
                found[subject] = kind
            case Related(who=who) | Member(who=who):
                found[who] = "character"
    return found
