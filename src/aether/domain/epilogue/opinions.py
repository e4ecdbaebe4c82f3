"""What people believe on one question as the story ends, and whether it is so."""

from typing import NamedTuple

from aether.core.facts import IDENTITY, Fact
from aether.core.patterns import Bindings, filled, matches
from aether.domain.records import Reckoning
from aether.domain.stage import Stage
from aether.domain.tables import WorldTables, tables_of
from aether.mind.beliefs.believer import Believer
from aether.mind.beliefs.for_matching import BeliefsToMatch
from aether.mind.beliefs.trail import Trail
from aether.mind.records import Evidence


class Opinion(NamedTuple):
    fact: Fact
    bindings: Bindings
    holders: dict[str, Evidence]
    """Each who believes it, and its best reason; in the order in which they came to."""


def believers_of(tables: WorldTables, reckoning: Reckoning) -> list[str]:
    """Those whose opinion is asked."""
    named = (
        who for each in reckoning.who for who in ([each] if each in tables.characters.rows else tables.members(each))
    )
    return (
        [*dict.fromkeys(named)] if reckoning.who else [who for who in tables.members(None) if not tables.is_player(who)]
    )


def opinions_on(tables: WorldTables, reckoning: Reckoning) -> list[Opinion]:
    """The most widely held first. What people believe of themselves is no opinion."""
    found: dict[Fact, Opinion] = {}
    for who in believers_of(tables, reckoning):
        mind = BeliefsToMatch(tables, who)
        for bindings in matches([reckoning.about], mind, {}):
            fact = filled(reckoning.about, bindings)
            if who not in (fact.subject, *bindings.values()) and (holding := mind.believer.holding(fact)):
                found.setdefault(fact, Opinion(fact, bindings, {})).holders[who] = holding.basis
    in_order = (
        each._replace(holders=dict(sorted(each.holders.items(), key=lambda held: held[1].seq)))
        for each in found.values()
    )
    return sorted(in_order, key=lambda each: -len(each.holders))


def doubters_of(tables: WorldTables, reckoning: Reckoning, opinion: Opinion) -> dict[str, tuple[str, ...]]:
    """Those who have been told that it is not so, and hold to that; each with its tellers."""
    others = (who for who in believers_of(tables, reckoning) if who not in (*opinion.holders, opinion.fact.subject))
    denials = {who: Believer(Trail(tables, who)).denial(opinion.fact._replace(denied=True)) for who in others}
    told = {who: [each.tellers[-1] for each in held.support if each.tellers] for who, held in denials.items() if held}
    return {who: tuple(dict.fromkeys(tellers)) for who, tellers in told.items() if tellers}


def is_invented(tables: WorldTables, teller: str, fact: Fact) -> bool:
    """Whether the one whom a story started with does not hold it, even of a guise that others have since named."""
    if teller not in tables.characters.rows:
        return False
    of_guises = (fact._replace(subject=guise) for guise in tables.guises.rows if fact.attribute != IDENTITY)
    return not any(map(Believer(Trail(tables, teller)).believes, (fact, *of_guises)))


def is_true(world: Stage, reckoning: Reckoning, opinion: Opinion) -> bool | None:
    """None where the world does not say: of what it keeps no record of, or of a guise, which is only half an answer."""
    guises, fact = tables_of(world).guises.rows, opinion.fact
    if fact.attribute != IDENTITY and any(each in guises for each in opinion.bindings.values()):
        return None
    if reckoning.truth:
        return any(world.holds(filled(each, opinion.bindings)) for each in reckoning.truth)
    is_recorded = fact.at is None and world.truth(fact.subject or "", fact.attribute) is not None
    return world.holds(fact) if is_recorded else None
