"""The entries of a scenario by their ids, and whom a word in a rule stands for."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from aether.content.checking.whereabouts import PEOPLE, PLAYERS, Whereabouts
from aether.content.checking.worklist import Worklist
from aether.content.problems import Place
from aether.content.scenario.directory import KINDS
from aether.content.scenario.models import Scenario
from aether.core.facts import Fact, Value
from aether.core.patterns import filled
from aether.domain.tables import tables_of
from aether.domain.world import World
from aether.language.en.offices import KEEPER, keeps_the_peace
from aether.rules.rule import UNNAMED


class Someone(NamedTuple):
    """Any one of some people."""

    marks: int
    only: str | None = None
    """The id, if there is just the one."""


ANYONE = Someone(PEOPLE)
SOMEBODY = f"{UNNAMED}somebody"


class Cast:
    def __init__(self, scenario: Scenario, world: World, work: Worklist) -> None:
        self.scenario, self.world, self.tables = scenario, world, tables_of(world)
        self.places: dict[str, Place] = {
            entry.id: (f"{kind}s", position)
            for kind in KINDS
            for position, entry in enumerate(getattr(scenario, f"{kind}s"))
        }
        self.rooms, self.people, self.items, self.doors = (
            [each.id for each in listed]
            for listed in (scenario.locations, scenario.characters, scenario.items, scenario.passages)
        )
        self.players = [who for who in self.people if self.tables.is_player(who)]
        others = [who for who in self.people if not self.tables.is_player(who)]
        self.where = Whereabouts(work, self.players, others, self.items)
        self.audience = Someone(PLAYERS) if self.players else ANYONE
        """For whom the world is. With no player, anyone may be played."""
        self._others = self._group(others)
        self._names: dict[Value, str] = {}
        self._factions: dict[str, Someone] = {}
        self.has_guises = bool(self.tables.guises.rows)
        """If so, whoever a mind takes for one person may be another."""

    def kind(self, term: Value) -> str | None:
        """None for a variable, a topic or a guise."""
        place = self.places.get(term) if isinstance(term, str) else None
        return str(place[0]).removesuffix("s") if place else None

    def name(self, term: Value) -> str:
        if term not in self._names:
            self._names[term] = self.world.label(term)
        return self._names[term]

    def person(self, term: Value) -> Someone:
        return Someone(self.where.marks[str(term)], str(term)) if self.kind(term) == "character" else ANYONE

    def unmasked(self, fact: Fact) -> Fact:
        """With a variable for each guise, since anyone may be behind it."""
        return self._with_variables(fact, self.tables.guises.rows.__contains__)

    def as_it_may_be_taken(self, fact: Fact) -> Fact:
        """With a variable for each person too, if what is known of one can come to be believed of another."""
        return self._with_variables(self.unmasked(fact), lambda term: self.kind(term) == "character")

    def nobody(self, who: Someone) -> str:
        """How a clause starts that says what they cannot do."""
        if who.only:
            return f"{self.name(who.only)} can never"
        return {PEOPLE: "nobody can", PLAYERS: "no player can"}.get(who.marks, "nobody whom it is for can")

    def holders(self, who: Sequence[str]) -> Someone:
        """Those whose rule it is. A player has only the rules that name it."""
        groups = [self.person(each) if self.kind(each) == "character" else self._faction(each) for each in who]
        groups += [self._faction(each) for each in who if self.kind(each) == "character"]  # a faction of that name
        groups = [each for each in dict.fromkeys(groups or [self._others]) if each.marks]
        marks = 0
        for each in groups:
            marks |= each.marks
        return Someone(marks, groups[0].only if len(groups) == 1 else None)

    @cached_property
    def natures(self) -> dict[str, int]:
        """The marks of those who have each trait, value and role."""
        found: dict[str, int] = {}
        for who in self.people:
            row = self.tables.characters.rows[who]
            office = [KEEPER] * keeps_the_peace(row.role, row.factions, (*row.values, *row.traits))
            for word in map(str.casefold, (*row.traits, *row.values, row.role, *office)):
                found[word] = found.get(word, 0) | self.where.marks[who]
        return found

    def _with_variables(self, fact: Fact, is_uncertain: Callable[[Any], bool]) -> Fact:
        if not self.has_guises:
            return fact
        return filled(fact, {term: SOMEBODY for term in (fact.subject, fact.value) if is_uncertain(term)})

    def _faction(self, name: str) -> Someone:
        if name not in self._factions:
            self._factions[name] = self._group(
                [who for who in self.tables.members(name) if not self.tables.is_player(who)]
            )
        return self._factions[name]

    def _group(self, people: Sequence[str]) -> Someone:
        return Someone(sum({self.where.marks[who] for who in people}), people[0] if len(people) == 1 else None)
