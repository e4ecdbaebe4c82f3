"""What a mind has to say: its answer to a question, and where a claim comes from."""

from typing import NamedTuple

from aether.mind.beliefs import Believer
from aether.mind.facts import Fact
from aether.mind.tables import MindTables
from aether.mind.trail import Trail

LONGEST_CHAIN = 12


class Provenance(NamedTuple):
    """What a speaker says of a claim's origin. It is said aloud, so a listener may know it."""

    tellers: tuple[str, ...]
    last_known: int | None
    """When it was last known to be so, if the speaker does not vouch for the present."""
    hedged: bool


def answer(tables: MindTables, owner: str, about: Fact) -> Fact | None:
    believer = Believer(Trail(tables, owner))
    if about.value is not None:
        for fact in (about._replace(denied=False), about._replace(denied=True)):
            if believer.believes(fact):
                return fact
        return None
    holding = believer.belief(about.subject, about.attribute, about.at)
    if holding is None:
        return None
    return holding.fact if holding.fact.at is not None else holding.fact._replace(at=about.at)


def provenance(tables: MindTables, speaker: str, claim: Fact, *, hedge: bool) -> Provenance:
    """A speaker passes on the chain of a rumour that it believes, and speaks for itself otherwise."""
    trail = Trail(tables, speaker)
    holding = None if claim.denied else Believer(trail).holding(claim)
    of_late = hedge and claim.at is None and tables.attribute(claim.attribute).changes
    if holding is None:
        return Provenance((speaker,), tables.now if of_late and not claim.denied else None, hedge)
    basis = holding.basis
    chain = (*basis.tellers[:1], *basis.tellers[1:][2 - LONGEST_CHAIN :], speaker)
    if not of_late:
        return Provenance(chain, None, hedge)
    return Provenance(chain, trail.watched_until(basis) if basis.first_hand else basis.held, hedge)
