"""Firing the rules that a step has set off, then those that they set off, until all is still."""

import json
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from aether.agency.cooldowns import Cooldown
from aether.agency.rules import keys, occasions
from aether.agency.rules.book import Rulebook, book_of
from aether.agency.rules.cues import Cues, worth_reading
from aether.agency.rules.matching import Match, Matcher, as_met
from aether.agency.rules.mind_effects import Occurrence, blamed_on, change_minds
from aether.agency.rules.occasions import Occasion
from aether.agency.rules.world_effects import Stagehand
from aether.core.clock import MINUTE
from aether.domain.events import WorldEvent
from aether.domain.tables import WorldTables, tables_of
from aether.domain.world import World
from aether.engine.registries import ModuleRegistry
from aether.errors import RuleError
from aether.journal.tables import pair
from aether.limits import LAST_MINUTE, LONGEST_CHAIN_OF_RULES
from aether.mind.tables import WORLD
from aether.rules.conditions import ME
from aether.rules.records import Firing
from aether.rules.rule import OTHER, Rule

RESTING = Cooldown("rule")
UNTIL_AWAKE = ""
"""Among the matches that hold: one came about in its sleep, so the rule is looked at again when it wakes."""
ROUNDS_NAMED = 8
RULES_NAMED = 10

Perceive = Callable[[list[WorldEvent], int], None]
"""Records events, and has characters take in those and the open changes from a number on."""

_NEVER = Firing()


class _Candidate(NamedTuple):
    rule: Rule
    owner: str
    match: Match
    occasion: Occasion
    closeness: int = 0


def follow(
    world: World, modules: ModuleRegistry, since: int, events: Sequence[WorldEvent], perceive: Perceive
) -> list[WorldEvent]:
    """Fire what the open changes from number `since` on have set off, and return the events that came of it."""
    tables = tables_of(world)
    changes, caused, rounds = tables.journal.changes, [], []
    while WORLD not in tables.outcome.rows:
        book = book_of(tables, modules.rules)
        to_read = worth_reading(book, changes[since:])
        if not (to_read or events or tables.postponed.rows or keys.TRUTH in book.heads):  # as in most ticks
            break
        cues = Cues(tables, book)
        cues.gather(changes[since:], to_read, events)
        if not (cues.standing or cues.moments or tables.postponed.rows):
            break
        since, this_round = len(changes), _Round(world, modules, book, perceive)
        this_round.run(cues)
        if not this_round.fired:
            break
        events = this_round.stagehand.events
        caused += events
        rounds.append(this_round.fired)
        if len(rounds) > LONGEST_CHAIN_OF_RULES:
            raise _endless(rounds)
    return caused


def would_fire(
    world: World, modules: ModuleRegistry, book: Rulebook, cued: Sequence[tuple[Rule, Occasion]]
) -> list[tuple[Rule, Occasion]]:
    """Of the rules that some moments have cued, those that would fire. Nothing is changed."""
    candidates = _Round(world, modules, book, lambda *_: None)._at_moments(cued)
    return [(each.rule, each.occasion) for each in candidates]


def rests_until(tables: WorldTables, rule: Rule, owner: str, match: Match) -> int | None:
    """The minute from which `once` or `cooldown` lets it fire again, if either is holding it back."""
    if not (rule.once or rule.cooldown):
        return None
    until = tables.tried.rows.get(_rest_key(tables, rule, owner, match), 0)
    return until if until > tables.now // MINUTE else None


def held_as(tables: WorldTables, rule: Rule, owner: str, match: Match) -> str:
    """A match, as `Firing.holding` keeps it.

    Learning who was behind a guise is no new occasion to hold the same deed against them.
    """
    return _identity(rule, as_met(tables, owner, match))


class _Round:
    """All that matches is found first, and only then fired, so that no rule sees another half done."""

    def __init__(self, world: World, modules: ModuleRegistry, book: Rulebook, perceive: Perceive) -> None:
        self._world, self._tables, self._modules, self._book = world, tables_of(world), modules, book
        self._matcher = Matcher(self._tables, modules, world)
        self._minute = self._tables.now // MINUTE
        self.stagehand = Stagehand(world, modules, perceive)
        self.fired: list[str] = []

    def run(self, cues: Cues) -> None:
        order = self._book.order
        standing = sorted(cues.standing.items(), key=lambda each: (order[each[0][0]], each[0][1]))
        candidates = [*self._at_moments(cues.moments)]
        candidates += [each for (rule, owner), seq in standing for each in self._come_to_hold(rule, owner, seq)]
        self.fired += self.stagehand.run_what_is_due(self._book)
        for candidate in candidates:
            if WORLD not in self._tables.outcome.rows and not self._is_resting(candidate):
                self._fire(candidate)
        if self.fired:
            self.stagehand.let_it_be_seen()

    def _at_moments(self, cued: Sequence[tuple[Rule, Occasion]]) -> list[_Candidate]:
        """Of the rules that would speak to one moment, only the most specific fires."""
        found = [each for rule, occasion in cued for each in self._at(rule, occasion)]
        if self._tables.guises.rows:  # one moment may be cued both for a guise and for the person
            found = list({_occasion_of(each): each for each in found}.values())
        speakers: dict[object, _Candidate] = {}
        for each in sorted((each for each in found if each.rule.speaks and not each.rule.is_trigger), key=self._rank):
            speakers.setdefault((each.owner, each.occasion.seq, each.match.bindings.get(OTHER)), each)
        silent = (each for each in found if each.rule.is_trigger or not each.rule.speaks)
        order = self._book.order
        return sorted([*silent, *speakers.values()], key=lambda each: (each.occasion.seq, order[each.rule], each.owner))

    def _rank(self, candidate: _Candidate) -> tuple[int, ...]:
        return *self._book.precedence(candidate.rule), -candidate.closeness, self._book.order[candidate.rule]

    def _at(self, rule: Rule, occasion: Occasion) -> Iterator[_Candidate]:
        assert rule.moment is not None
        owner = WORLD if rule.is_trigger else occasion.owner
        if 0 < occasion.seq <= self._firing(rule, owner).seq:
            return
        seen = set()
        for fit in occasions.fits(self._tables, rule.moment, occasion, {ME: owner} if owner else {}):
            for match in self._matcher.all(rule.conditions, Match(fit.bindings)):
                candidate = _Candidate(rule, owner, match, occasion, fit.closeness)
                if _identity(rule, match) not in seen and not self._is_resting(candidate):
                    seen.add(_identity(rule, match))
                    yield candidate

    def _come_to_hold(self, rule: Rule, owner: str, seq: int) -> list[_Candidate]:
        tables = self._tables
        if owner and owner not in tables.characters.rows:
            return []
        matches: dict[str, Match] = {}
        start = Match({ME: owner} if owner else {})
        could_match = not owner or all(next(self._matcher.all([each], start), None) for each in rule.quick_tests)
        for match in self._matcher.all(rule.conditions, start) if could_match else ():
            matches.setdefault(held_as(tables, rule, owner, match), match)
        firing = self._firing(rule, owner)
        if tables.senseless(owner) and matches.keys() - set(firing.holding):
            matches = dict.fromkeys([*firing.holding, UNTIL_AWAKE], Match({}))
        if (holding := tuple(sorted(matches))) == firing.holding:
            return []
        now = firing._replace(holding=holding)
        tables.firings.set(pair(owner, rule.name), None if now == _NEVER else now)
        occasion, held = Occasion(owner, seq, {}), {*firing.holding, UNTIL_AWAKE}
        return [_Candidate(rule, owner, match, occasion) for each, match in matches.items() if each not in held]

    def _firing(self, rule: Rule, owner: str) -> Firing:
        return self._tables.firings.rows.get(pair(owner, rule.name), _NEVER)

    def _is_resting(self, candidate: _Candidate) -> bool:
        return rests_until(self._tables, candidate.rule, candidate.owner, candidate.match) is not None

    def _fire(self, candidate: _Candidate) -> None:
        rule, owner, match, occasion, _ = candidate
        tables, firing = self._tables, self._firing(rule, owner)
        seq = max(firing.seq, occasion.seq) if rule.moment else 0
        tables.firings.set(pair(owner, rule.name), firing._replace(times=firing.times + 1, seq=seq))
        if rule.once or rule.cooldown:
            until = LAST_MINUTE + 1 if rule.once else self._minute + rule.cooldown
            tables.tried.set(_rest_key(tables, rule, owner, match), until)
        self.fired.append(rule.name)
        occurrence = Occurrence(rule, match, occasion, firing.times)
        with blamed_on(rule):
            if rule.is_trigger:
                self.stagehand.run(occurrence, rule.effects)
            else:
                change_minds(self._world, self._modules, occurrence, rule.effects)


def _identity(rule: Rule, match: Match) -> str:
    return json.dumps([match.bindings[each] for each in rule.subjects])


def _rest_key(tables: WorldTables, rule: Rule, owner: str, match: Match) -> str:
    return pair(owner, RESTING.of(rule.name, *map(as_met(tables, owner, match).value, rule.per)))


def _occasion_of(candidate: _Candidate) -> tuple[object, ...]:
    """Equal for two candidates that are one firing. An event as it really was has no `seq`, and is cued only once."""
    rule, owner, match, occasion, _ = candidate
    return rule, owner, occasion.owner, occasion.seq or id(occasion), _identity(rule, match)


def _endless(rounds: list[list[str]]) -> RuleError:
    names = [*dict.fromkeys(name for fired in rounds[-ROUNDS_NAMED:] for name in fired)]
    listed = ", ".join(map(repr, sorted(names)[:RULES_NAMED])) + (" and more" if len(names) > RULES_NAMED else "")
    return RuleError(
        f"These rules were still setting each other off after {LONGEST_CHAIN_OF_RULES} rounds: {listed}. "
        "That step was taken back, and the world is as it was. Give one of them `once`, a `cooldown` or an `unless`."
    )
