"""Every false belief in a world, each with those who hold it."""

from aether import Fact, World
from aether.core.facts import FactField
from aether.domain.tables import tables_of
from aether.insight import names, rumours, topics
from aether.insight.names import Named
from aether.insight.truth.judge import Judge
from aether.language.templates import sentence
from aether.mind.beliefs.believer import Holding
from aether.mind.beliefs.held import denials_of, held_by
from aether.mind.knowledge import belief_id
from aether.mind.views import View


class Believing(Named):
    belief_id: str | None
    """None for a denial, which a mind holds only as evidence against a belief."""


class Misconception(View):
    statement: str
    fact: FactField
    truth: str
    lie: bool
    """Whether anyone holds it on word that began as a lie."""
    believers: list[Believing]


class Misconceptions:
    def __init__(self, world: World) -> None:
        self._world, self._judge, tables = world, Judge(world), tables_of(world)
        self._held: dict[Fact, dict[str, Holding]] = {}
        for who in sorted(tables.characters.rows, key=tables.order):
            for holding in (*held_by(tables, who), *denials_of(tables, who)):
                if self._judge.truth_against(holding.fact):
                    self._held.setdefault(holding.fact, {})[who] = holding
        self._lies = {fact for fact, held in self._held.items() if rumours.rests_on_a_lie(world, held.values())}

    def facts(self) -> list[Fact]:
        """The most telling first, and of equals the most widely held."""

        def rank(fact: Fact) -> tuple[int, int]:
            held = self._held[fact]
            return min(topics.weight(self._world, each, lie=fact in self._lies) for each in held.values()), -len(held)

        return sorted(self._held, key=rank)

    def described(self, fact: Fact) -> Misconception:
        world = self._world
        return Misconception(
            statement=sentence(world.phrase(fact)),
            fact=fact,
            truth=self._judge.truth_against(fact) or "",
            lie=fact in self._lies,
            believers=[
                Believing(
                    **dict(names.named(world, who)), belief_id=None if fact.denied else belief_id(each.support[-1])
                )
                for who, each in self._held[fact].items()
            ],
        )
