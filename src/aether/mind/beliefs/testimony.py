"""What a mind has to say: its answer to a question, and where a claim comes from."""

from typing import NamedTuple

from aether.core.facts import Fact, asserts_same
from aether.mind.beliefs.believer import Believer, Holding
from aether.mind.beliefs.trail import Trail
from aether.mind.records import Evidence
from aether.mind.stored_facts import IN_WORDS
from aether.mind.tables import MindTables, evidence_key

LONGEST_CHAIN = 12


class Provenance(NamedTuple):
    """What a speaker says of a claim's origin. It is said aloud, so a listener may know it."""

    tellers: tuple[str, ...]
    last_known: int | None
    """When it was last known to be so, if the speaker does not vouch for the present."""
    hedged: bool
    in_words: bool = False
    """Whether the speaker has it from free speech, so that it must stay erasable."""
    seen: bool = False
    """Whether the speaker had it before its eyes when it last knew."""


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
    believer, changes = Believer(trail), tables.attribute(claim.attribute).changes
    holding = None if claim.denied else believer.holding(claim)
    if claim.denied and not changes:  # or each who repeated a denial would count as a fresh witness
        holding = believer.denial(claim)
    of_late = hedge and claim.at is None and changes
    if holding is None:
        return Provenance((speaker,), tables.now if of_late and not claim.denied else None, hedge)
    basis = holding.basis
    chain = passed_on(basis.tellers, speaker)
    if not of_late:
        return Provenance(chain, None, hedge, basis.fact.subject == IN_WORDS)
    last_known = trail.watched_until(basis) if basis.first_hand else basis.held
    return Provenance(chain, last_known, hedge, seen=basis.first_hand and basis.room is not None)


def passed_on(tellers: tuple[str, ...], speaker: str) -> tuple[str, ...]:
    """A chain of tellers with one more. A long one keeps its origin and its latest."""
    return (*tellers[:1], *tellers[1:][2 - LONGEST_CHAIN :], speaker)


def first_telling(tables: MindTables, heard: Evidence) -> Evidence:
    """What a rumour's origin said, on the occasion that this hearing comes down from."""
    while len(heard.tellers) > 1:
        speaker, claim = heard.tellers[-1], heard.stated
        sources = _sources(heard, Trail(tables, speaker).told(heard.topic))
        if not sources:  # they have gone cold, as all does when its owner is removed
            cold = tables.history.cold(tables.evidence, speaker, evidence_key(speaker, claim.subject))
            sources = _sources(heard, [each for _, each in sorted(cold.items()) if each.topic == heard.topic])
        if not sources:
            break
        heard = Holding(sources).basis
    return heard


def _sources(heard: Evidence, records: list[Evidence]) -> list[Evidence]:
    """Those of a speaker's records that it could have been passing on."""
    speaker = heard.tellers[-1]
    earlier = (each for each in records if each.seq < heard.seq and each.standing != "refuted")
    same = (each for each in earlier if asserts_same(each.stated, heard.stated))
    return [each for each in same if passed_on(each.tellers, speaker) == heard.tellers]
