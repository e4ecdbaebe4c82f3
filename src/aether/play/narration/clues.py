"""A character's notes as data: who said what, and which claims cannot both be true."""

from collections.abc import Iterator
from itertools import combinations

from aether.core.clock import HOUR
from aether.core.deferred import DeferredModel
from aether.core.facts import Source, overlaps, span_of
from aether.mind.beliefs.lies import at_odds
from aether.mind.records import Evidence
from aether.play.narration import notebook
from aether.play.scope import Scope

MOST_CLUES = 200
"""The latest are kept. `notes about` a subject still finds the rest."""


class Clue(DeferredModel):
    id: int
    """Its place in the list."""
    statement: str
    grounds: str
    """Such as "says Arthur, not believed"."""
    teller_id: str | None
    about: list[str]
    """The ids of whom and what it names."""
    believed: bool
    known_before: bool
    """Whether it was known when the story began."""
    conflicts: list[int]
    """The clues that cannot be true if this one is."""


def clues(scope: Scope) -> list[Clue]:
    """Oldest first."""
    distinct = {(each.stated, each.tellers[-1:], each.via): each for each in notebook.noteworthy(scope)}
    kept = list(distinct.values())[-MOST_CLUES:]
    found = [_clue(scope, place, each) for place, each in enumerate(kept)]
    for one, other in _conflicts(scope, kept):
        found[one].conflicts.append(other)
        found[other].conflicts.append(one)
    return found


def _clue(scope: Scope, place: int, evidence: Evidence) -> Clue:
    fact, teller = evidence.stated, evidence.tellers[-1] if evidence.tellers else None
    named = (each for each in (fact.subject, fact.value) if isinstance(each, str) and each in scope.known)
    return Clue(
        id=place,
        statement=notebook.statement(scope, evidence),
        grounds=notebook.grounds(scope, evidence),
        teller_id=teller,
        about=list(dict.fromkeys(named)),
        believed=notebook.is_believed(scope, evidence),
        known_before=not (teller or evidence.via or evidence.first_hand or evidence.source is Source.INFERRED),
        conflicts=[],
    )


def _conflicts(scope: Scope, kept: list[Evidence]) -> Iterator[tuple[int, int]]:
    by_topic: dict[object, list[int]] = {}
    for place, each in enumerate(kept):
        by_topic.setdefault(each.topic, []).append(place)
    for places in by_topic.values():
        for one, other in combinations(places, 2):
            first, second = kept[one], kept[other]
            if _are_of_one_time(scope, first, second) and at_odds(scope.trail, first.stated, second.stated):
                yield one, other


def _are_of_one_time(scope: Scope, one: Evidence, other: Evidence) -> bool:
    if one.fact.at is not None and other.fact.at is not None:
        return overlaps(one.fact.at, *span_of(other.fact.at))
    if not scope.tables.attribute(one.fact.attribute).changes:
        return True
    # People walk about, so two who place someone differently may both be right. Things mostly stay put.
    is_of_now = one.fact.at is None and other.fact.at is None
    return is_of_now and scope.kind(one.fact.subject or "") != "character" and abs(one.held - other.held) <= HOUR
