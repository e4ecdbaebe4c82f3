"""All that one mind now holds, with no reasons worked out: for questions that are put to every mind at once."""

from collections.abc import Iterator

from aether.mind.beliefs.believer import HELD, Believer, Holding
from aether.mind.beliefs.trail import Trail
from aether.mind.knowledge import with_dated
from aether.mind.tables import MindTables


def held_by(tables: MindTables, owner: str) -> Iterator[Holding]:
    """Less the beliefs that only repeat a memory, such as that someone said hello."""
    believer = Believer(Trail(tables, owner))
    return (each for topic in believer.trail.topics() for each in with_dated(believer, topic, 0) if each.status in HELD)


def denials_of(tables: MindTables, owner: str) -> Iterator[Holding]:
    """What it has been told, or has concluded, is not so."""
    evidence = tables.evidence_of(owner).rows.values()
    denied = {each.stated: None for each in evidence if each.fact.denied and not each.first_hand}
    believer = Believer(Trail(tables, owner))
    return filter(None, map(believer.denial, sorted(denied, key=ascii)))
