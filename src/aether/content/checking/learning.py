"""Whether a fact can ever be learned: by anyone, from anything but a claim that was simply made up."""

from collections.abc import Iterator, Mapping
from functools import partial

from aether.agency.reasoning import TAKEN_BY
from aether.content.checking.cast import ANYONE
from aether.content.checking.fact_sets import FactSet
from aether.content.checking.reach import Reach
from aether.content.checking.truths import OF_THE_ENGINE, Truths, as_written
from aether.content.checking.worklist import Obstacle, Worklist
from aether.content.problems import Place
from aether.content.scenario.models import Thing
from aether.core.facts import FACTION, GIVES_GUISE, IDENTITY, Fact
from aether.engine.registries import ModuleRegistry
from aether.limits import quoted

_WORKED_OUT = {TAKEN_BY, IDENTITY, FACTION, GIVES_GUISE, "key"}
"""What minds come to believe with no help from the author."""
TOLD_OF = ("spread", "conceal")
"""The kinds of goal whose `want` is said, or lied about."""


class Learning:
    def __init__(self, reach: Reach, truths: Truths, modules: ModuleRegistry, work: Worklist) -> None:
        self._reach, self._truths, self._work = reach, truths, work
        self.built_in = frozenset({*OF_THE_ENGINE, *_WORKED_OUT, *modules.attributes.declared})
        self.stated = FactSet(work.announce)
        """What is believed from the start, or can be read, told or concluded."""
        self.promised = FactSet()
        """What would be, if everything could come about."""
        self.propositions: set[str] = set()
        scenario, tables = reach.cast.scenario, reach.cast.tables
        held = {id(each): each for who in reach.cast.people for each in tables.evidence.shelves[who].rows.values()}
        for fact in (*(each.stated for each in held.values()), *self._given()):
            self.promise(fact, ())
            self.add(fact)
        for thing in (*scenario.locations, *scenario.characters, *scenario.items, *scenario.passages):
            if thing.facts:
                self._when_examined(thing)

    def add(self, fact: Fact) -> None:
        if fact.subject is not None:
            self.stated.add(_affirmed(fact))

    def promise(self, fact: Fact, place: Place) -> None:
        if fact.subject is None:
            self.propositions.add(fact.attribute)
        else:
            self.promised.add(_affirmed(fact), place)

    def obstacle(self, fact: Fact) -> Obstacle | None:
        """What is plain to see can be learned once it is true. A sentence can be, since any memory may become one."""
        if fact.subject is None or fact.denied or fact.value is False or fact.attribute in self.built_in:
            return None
        changes, fact = self._reach.changes, self._reach.cast.as_it_may_be_taken(fact)
        if fact in self.stated or fact in changes or fact in self._truths.at_first:
            return None
        until = self.stated.signs(fact) + changes.signs(fact)
        if cause := self.promised.source(fact) or self._reach.promised.source(fact):
            return Obstacle(f"nobody can learn {as_written(fact)}", cause, until)
        if self.is_mentioned(fact.attribute):
            return Obstacle(f"nothing states, sets or concludes {as_written(fact)}", None, until)
        return Obstacle(f"nothing states, sets or concludes {quoted(fact.attribute)}", None, until, fact.attribute)

    def is_mentioned(self, attribute: str) -> bool:
        return any(attribute in each for each in self._vocabularies())

    def vocabulary(self) -> list[str]:
        return sorted({word for each in self._vocabularies() for word in each})

    def _vocabularies(self) -> list[set[str] | frozenset[str]]:
        sets = (self.promised, self._reach.promised, self._truths.at_first)
        return [self.built_in, *(each.attributes for each in sets)]

    def _given(self) -> Iterator[Fact]:
        """Besides beliefs. A property that the prologue changed may have been seen as it was."""
        scenario = self._reach.cast.scenario
        for person in scenario.characters:
            yield from (each.fact for secret in person.secrets for each in (secret.fact, secret.cover) if each)
            yield from (goal.want.fact for goal in person.goals if goal.want and goal.kind in TOLD_OF)
        yield from (each.fact for each in scenario.lore)
        for deed in scenario.schedule:
            yield from claims_in(deed.parameters)
        for beat in scenario.prologue:
            yield from (*claims_in(beat.parameters), *(each.fact for each in beat.sets))
        if scenario.prologue or scenario.triggers:
            for thing in (*scenario.locations, *scenario.characters, *scenario.items, *scenario.passages):
                yield from (Fact(thing.id, name, value) for name, value in thing.properties.items())

    def _when_examined(self, thing: Thing) -> None:
        for each in thing.facts:
            self.promise(each.fact, self._reach.cast.places[thing.id])
            self._work.once_clear(partial(self._reach.to_reaching, ANYONE, thing.id), partial(self.add, each.fact))


def claims_in(parameters: object) -> Iterator[Fact]:
    """The facts among an action's parameters, however deep: a request holds another action."""
    if isinstance(parameters, Fact):
        yield parameters
    elif isinstance(parameters, Mapping):
        if isinstance(attribute := parameters.get("attribute"), str):
            terms = parameters.get("subject"), attribute, parameters.get("value")
            yield Fact(*terms, denied=bool(parameters.get("denied")))
        yield from (fact for each in parameters.values() for fact in claims_in(each))
    elif isinstance(parameters, list):
        if len(parameters) > 2 and all(isinstance(each, str) for each in parameters[:2]):
            yield Fact(*parameters[:3])
        yield from (fact for each in parameters for fact in claims_in(each))


def _affirmed(fact: Fact) -> Fact:
    """To deny that something is false is to say that it is true. Any other denial affirms no value."""
    return fact._replace(value=True if fact.value is False else None, denied=False) if fact.denied else fact
