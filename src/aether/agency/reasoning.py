"""Working things out from what was noticed."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from aether.agency.attention import Percept
from aether.agency.view.mind_view import MindView
from aether.cognition.inference import conclude
from aether.core.clock import MINUTE
from aether.core.facts import LOCATION, Fact, Source
from aether.domain.tables import tables_of
from aether.domain.world import World
from aether.mind.knowledge import give
from aether.mind.records import Evidence, Tie

TAKEN_BY = "taken_by"


class Conclusion(NamedTuple):
    fact: Fact
    premises: Sequence[Fact] = ()
    """With none, it is a mere assumption."""
    confidence: float = 0.6
    suspect: str | None = None
    """Whom it casts suspicion on."""


def accept(world: World, who: str, conclusion: Conclusion) -> None:
    tables, confidence = tables_of(world), float(conclusion.confidence)
    if not conclusion.premises:
        give(tables, (who,), conclusion.fact, Source.ASSUMED, confidence)
    elif not conclude(world, who, conclusion.fact, conclusion.premises, confidence):
        return
    if conclusion.suspect:
        settings = tables.settings(who)
        shift = Tie(trust=-settings.suspect_trust_loss, suspicion=settings.suspect_suspicion_gain)
        tables.shift_tie(who, conclusion.suspect, shift, "suspected")


def by_suspicion(view: MindView, percepts: Sequence[Percept]) -> Iterator[Conclusion]:
    """It was here, only one person is known to have been here since, and it is gone: suspect them."""
    for percept in percepts:
        item, holder = percept.cast.get("item", ""), percept.cast.get("holder", "")
        if percept.kind != "noticed.gone" or view.believed(item, LOCATION) is not None:
            continue
        last = next((each for each in view.evidence(item, LOCATION) if each.first_hand and not each.fact.denied), None)
        visits = _visitors(view, percept.room, last) if last else {}
        if last and len(visits) == 1:
            [(suspect, minute)] = visits.items()
            premises = (
                Fact(item, LOCATION, holder, at=last.held // MINUTE),
                Fact(suspect, LOCATION, percept.room, at=minute),
            )
            # Within one minute a person can be in two rooms, so cite only what is believed as stated.
            cited = [each for each in premises if view.believes(each)]
            yield Conclusion(Fact(item, TAKEN_BY, suspect), cited, view.settings.suspect_confidence, suspect)
            yield Conclusion(Fact(item, LOCATION, suspect), confidence=view.settings.assumption_confidence)


def _visitors(view: MindView, room: str | None, since: Evidence) -> dict[str, int]:
    """Who is known to have been in a room since then, and from which minute.

    Whoever was seen to go while the thing was still in view had no chance to take it.
    """
    visits = {}
    watched_until = min((each.seq for each in _places(view, view.id, since) if each.fact.value != room), default=0)
    for who, attribute in view.topics():
        if attribute == LOCATION and who and who != view.id and view.kind(who) == "character":
            for evidence in _places(view, who, since):
                if evidence.fact.value == room:
                    visits[who] = evidence.held // MINUTE
                elif evidence.first_hand and evidence.seq < watched_until:
                    break
    return visits


def _places(view: MindView, who: str, since: Evidence) -> Iterator[Evidence]:
    """Where someone is known to have been since then, latest first."""
    later = takewhile(lambda each: each.seq >= since.seq, view.evidence(who, LOCATION))
    return (each for each in later if not each.fact.denied)
