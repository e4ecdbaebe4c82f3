"""Making one run's interventions."""

from collections.abc import Mapping
from random import Random
from typing import Any, NamedTuple

from aether import Aether, AetherValidationError, Character, Fact, World
from aether.core.facts import FALLEN
from aether.experiments.choosing import ORIGIN, RANDOM, RULES, picked
from aether.experiments.claims import covers, opposite
from aether.experiments.interventions import Intervention
from aether.experiments.measures import Observer
from aether.limits import quoted

URGENCY = 60
"""The priority of the goal to spread a claim. It comes before an agenda."""


class Treated(NamedTuple):
    """Someone on whom an intervention fell."""

    tick: int
    minute: int
    kind: str
    claim: str | None
    person: str


class Treatment:
    def __init__(self, aether: Aether, world: World, observer: Observer) -> None:
        self._aether, self._world, self._observer, self._began = aether, world, observer, world.clock.minute
        self.treated: list[Treated] = []

    def make(self, number: int, change: Intervention) -> None:
        """`number` is its place in the list. With the seed it fixes the dice, so a grid's runs pick the same people."""
        world, dice = self._world, Random(f"intervention/{self._world.metadata.seed}/{number}")
        if change.settings:
            world.configure(**change.settings)
        for fact in change.sets:
            world.make_true(fact)
        for word in change.remove:
            self._remove(word, change, dice)
        if change.start:
            self._start(change.start, change, dice)
        if change.correct:
            self._correct(change.correct, change, dice)
        if change.actor and change.action:
            self._act(change.actor, change.action, change.target, change.parameters)
        if change.call:
            change.call(self._aether, world)
        self._aether.save(world)

    def _remove(self, word: str, change: Intervention, dice: Random) -> None:
        world = self._world
        is_a_rule = word in RULES and not any(word in kind for kind in (world.items, world.locations, world.passages))
        for entity_id in self._people(word, change, dice, claim=None) if is_a_rule else [word]:
            if entity_id in world.characters:
                self._note("remove", None, entity_id)
            world.remove(entity_id)

    def _start(self, name: str, change: Intervention, dice: Random) -> None:
        fact = self._observer.fact_named(name)
        for who in self._people(change.by or RANDOM, change, dice, claim=name):
            _set_to_spread(self._world.characters[who], fact, self._world.phrase(fact))
            self._observer.hearsay.note_origin(fact, who)
            self._note("start", name, who)

    def _correct(self, name: str, change: Intervention, dice: Random) -> None:
        denial = opposite(self._observer.fact_named(name))
        for who in self._people(change.by or RANDOM, change, dice, claim=name, but=self._observer.origin_of(name)):
            _set_to_spread(self._world.characters[who], denial, self._world.phrase(denial))
            self._note("correct", name, who)

    def _people(
        self, word: str, change: Intervention, dice: Random, *, claim: str | None, but: str | None = None
    ) -> list[str]:
        """An id wins over a rule of the same name."""
        if word in self._world.characters:
            return [word]
        if word != ORIGIN:
            return picked(self._world, word, among=change.among, count=change.count, but=[but], dice=dice)
        origin = self._observer.origin_of(claim)
        if origin is None or origin not in self._world.characters:
            why = f"{quoted(origin)} has been removed" if origin else "nobody has told it yet"
            raise AetherValidationError(f"The claim has no origin to turn to: {why}.")
        return [origin]

    def _act(self, actor: str, action: str, target: str | None, given: Mapping[str, Any]) -> None:
        parameters = dict(given)
        if isinstance(claim := parameters.get("claim"), str):
            parameters["claim"] = Fact.proposition(claim)
        result = self._aether.act(self._world, actor, action, target=target, **parameters)
        if not result.accepted:  # to go on would count a run that was not treated among those that were
            raise AetherValidationError(f"{actor} cannot {action}: {result.reason}")

    def _note(self, kind: str, claim: str | None, person: str) -> None:
        minute = self._world.clock.minute
        self.treated.append(Treated(minute - self._began, minute, kind, claim, person))


def _set_to_spread(person: Character, fact: Fact, words: str) -> None:
    """Only this one mind is touched. Whom they tell, and who believes them, is left to the rules."""
    if person.is_player or person.state.status in FALLEN:
        raise AetherValidationError(f"{person.id} is a player or has fallen, and would tell nobody.")
    for goal in person.goals.active:
        if goal.kind == "spread" and goal.want and covers(opposite(fact), goal.want):
            person.goals.fail(goal.id)
    person.learn(fact)
    person.add_goal(f"Let people know that {words}", URGENCY, want=fact, kind="spread")
