"""Whom someone suspects of emptying their cash box. They go by what they believe, and so are often wrong."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from aether.agency import MindView
from aether.core.clock import MINUTE
from aether.modules.base import LOCATION, Fact
from aether.modules.bonds.hearts import heart_of
from aether.modules.livelihood.means import HARD_UP, ROBBED
from aether.modules.promises.ledger import CHEATED, IN_DEBT_TO
from aether.modules.social.misdeeds import STOLE

ABOVE_SUSPICION = 0.6
"""The affinity from which someone is never suspected."""
_REPUTES = {
    ROBBED: ("form", 4),
    STOLE: ("form", 4),
    HARD_UP: ("want", 3),
    CHEATED: ("debt", 2),
    IN_DEBT_TO: ("debt", 2),
}


class Suspicion(NamedTuple):
    weight: float
    suspect: str
    reason: str


def likeliest(view: MindView, since: int) -> Suspicion | None:
    """Nobody is suspected by one who already knows who it was."""
    culprits = (who for who in view.subjects(ROBBED) if who)
    if any(each.learned // MINUTE >= since for who in culprits for each in view.tellings(Fact(who, ROBBED, view.id))):
        return None
    grounds: dict[str, list[tuple[float, str]]] = {}
    for who, reason, weight in _grounds(view, since):
        if who != view.id and view.kind(who) == "character" and view.tie(who).affinity < ABOVE_SUSPICION:
            grounds.setdefault(who, []).append((weight, reason))
    suspicions = (
        Suspicion(
            sum(weight for weight, _ in each) + view.roll(f"suspect {who}"), who, view.line(f"suspected.{max(each)[1]}")
        )
        for who, each in grounds.items()
    )
    return max(suspicions, default=None)


def _grounds(view: MindView, since: int) -> Iterator[tuple[str, str, float]]:
    for attribute, (reason, weight) in _REPUTES.items():
        yield from ((who, reason, weight) for who in view.subjects(attribute) if who and view.holding(who, attribute))
    yield from ((rift.other, "quarrel", 2.5) for rift in heart_of(view).rifts)
    yield from ((who, "dislike", 1.5) for who, tie in view.ties().items() if tie.affinity < 0)
    for who in filter(None, view.subjects(LOCATION)):
        lately = takewhile(lambda each: each.held // MINUTE >= since, view.evidence(who, LOCATION))
        if any(each.fact.value == view.here and not each.fact.denied for each in lately):
            yield who, "seen", 1
