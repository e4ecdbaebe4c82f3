"""Who stands elsewhere, or believes otherwise, on one branch than on another."""

from typing import NamedTuple

from aether import Fact, World
from aether.core.facts import LOCATION, topic_of
from aether.domain.tables import tables_of
from aether.insight import names, rumours, topics
from aether.insight.names import Named
from aether.insight.truth.judge import Judge
from aether.language.templates import sentence
from aether.mind.beliefs.held import denials_of, held_by
from aether.mind.views import View

MOST_BELIEFS = 8


class BeliefPair(View):
    a: str | None
    """None where nothing is believed on the matter."""
    b: str | None
    a_wrong: bool
    b_wrong: bool


class Differing(Named):
    room_a: str | None
    """The room's name. None for someone who is nowhere, or not in that branch."""
    room_b: str | None
    beliefs: list[BeliefPair]
    more: int
    """How many more beliefs differ."""


class Held(NamedTuple):
    fact: Fact
    statement: str
    wrong: bool
    weight: int


class Standing(NamedTuple):
    """One character on one branch, in a form that outlasts the visit to it."""

    name: str
    room: Named | None
    beliefs: dict[object, Held]
    """By the matter that each is on, so that rivals meet."""


def standings(world: World) -> dict[str, Standing]:
    tables, judge, statements, found = tables_of(world), Judge(world), dict[Fact, str](), {}
    for who in sorted(tables.characters.rows, key=tables.order):
        beliefs: dict[object, Held] = {}
        for holding in (*denials_of(tables, who), *held_by(tables, who)):
            fact = holding.fact
            if fact[:2] == (who, LOCATION) and fact.at is None:
                continue
            statement = statements.get(fact) or statements.setdefault(fact, sentence(world.phrase(fact)))
            wrong = bool(judge.truth_against(fact))
            weight = topics.weight(world, holding, lie=wrong and rumours.rests_on_a_lie(world, [holding]))
            one_of_many = fact.value if tables.attribute(fact.attribute).many else None
            beliefs[topic_of(fact.subject, fact.attribute), fact.at, one_of_many] = Held(fact, statement, wrong, weight)
        room = world.location_of(who)
        found[who] = Standing(names.named(world, who).name, names.named(world, room) if room else None, beliefs)
    return found


def differing(a: dict[str, Standing], b: dict[str, Standing]) -> list[Differing]:
    """The most telling first."""
    ranked = []
    for who, either in (a | b).items():
        one, other = (each.get(who, Standing(either.name, None, {})) for each in (a, b))
        pairs = [(one.beliefs.get(matter), other.beliefs.get(matter)) for matter in one.beliefs | other.beliefs]
        pairs = sorted((pair for pair in pairs if len({each and each.fact for each in pair}) > 1), key=_rank)
        if pairs or one.room != other.room or (who in a) != (who in b):
            person = Differing(
                id=who,
                name=either.name,
                room_a=one.room.name if one.room else None,
                room_b=other.room.name if other.room else None,
                beliefs=[_shown(*each) for each in pairs[:MOST_BELIEFS]],
                more=len(pairs[MOST_BELIEFS:]),
            )
            ranked.append(([*(_rank(each)[0] for each in pairs[:MOST_BELIEFS]), topics.LEAST_TELLING], person))
    return [person for _, person in sorted(ranked, key=lambda each: each[0])]


def _rank(pair: tuple[Held | None, Held | None]) -> tuple[int, bool]:
    return min(each.weight for each in pair if each), not any(each and each.wrong for each in pair)


def _shown(a: Held | None, b: Held | None) -> BeliefPair:
    return BeliefPair(
        a=a.statement if a else None,
        b=b.statement if b else None,
        a_wrong=bool(a and a.wrong),
        b_wrong=bool(b and b.wrong),
    )
