"""Finding the runs of moments that fit a pattern."""

from bisect import bisect_right
from collections.abc import Container, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from aether.core.clock import MINUTES_A_DAY
from aether.core.facts import Fact
from aether.core.patterns import Bindings, is_variable, unified
from aether.insight.stories.moments import Moment
from aether.rules.story_patterns import StoryBeat, StoryPattern

LEFT_OPEN_FOR = 2 * MINUTES_A_DAY
"""How long a story with no outcome is given, before it is told as it stands."""
TRIES_A_BEAT = 5
"""How many moments are tried for one beat, so that a pattern's cost is bounded."""


class Found(NamedTuple):
    """A beat, and where in the history it is met."""

    beat: StoryBeat
    places: tuple[int, ...]
    bindings: Bindings


class Arc(NamedTuple):
    pattern: StoryPattern
    beats: list[Found]
    """In order of time, with any outcome last."""
    bindings: Bindings
    is_over: bool


class Sieve:
    def __init__(self, moments: Sequence[Moment], people: Container[object], now: int) -> None:
        self._moments, self._people, self._now = moments, people, now
        self._filed: dict[tuple[str, object], list[int]] = {}
        """By kind, and by kind with each thing that is named."""
        for place, moment in enumerate(moments):
            terms = {None, *moment.parts.values(), *(moment.fact[:3] if moment.fact else ())}
            for key in ((kind, term) for kind in moment.kinds for term in terms):
                self._filed.setdefault(key, []).append(place)

    def arcs(self, pattern: StoryPattern) -> Iterator[Arc]:
        first, *later = [beat for beat in pattern.beats if beat.is_needed]
        for opening in self._fitting(first, {}, -1, self._now):
            until = self._moments[opening.places[0]].minute + pattern.within
            if (needed := self._following([opening], later, until)) and (arc := self._ended(pattern, needed)):
                yield arc

    def _following(self, so_far: list[Found], beats: Sequence[StoryBeat], until: int) -> list[Found] | None:
        if not beats:
            return so_far
        last = so_far[-1]
        ways = islice(self._fitting(beats[0], last.bindings, last.places[0], until), TRIES_A_BEAT)
        return next(filter(None, (self._following([*so_far, each], beats[1:], until) for each in ways)), None)

    def _ended(self, pattern: StoryPattern, needed: list[Found]) -> Arc | None:
        bindings, last = needed[-1].bindings, needed[-1].places[0]
        ends = (next(self._fitting(each, bindings, last, self._now), None) for each in pattern.outcomes)
        outcome = min(filter(None, ends), key=lambda each: each.places, default=None)
        if outcome is None and (not pattern.otherwise or self._now - self._moments[last].minute < LEFT_OPEN_FOR):
            return None
        end = outcome.places[0] if outcome else len(self._moments)
        beats = sorted([*needed, *self._extras(pattern, needed, end)], key=lambda each: each.places[0])
        return Arc(pattern, [*beats, *filter(None, [outcome])], bindings, outcome is not None)

    def _extras(self, pattern: StoryPattern, needed: list[Found], end: int) -> Iterator[Found]:
        """An optional beat comes after the needed one that is written before it."""
        waiting, after = iter(needed), 0
        for beat in pattern.beats:
            if beat.is_needed:
                after = next(waiting).places[0]
                continue
            fitting = self._fitting(beat, needed[-1].bindings, after, self._now)
            found = [*islice((each for each in fitting if each.places[0] < end), None if beat.every else 1)]
            if found:
                yield found[0]._replace(places=tuple(each.places[0] for each in found))

    def _fitting(self, beat: StoryBeat, bindings: Bindings, after: int, until: int) -> Iterator[Found]:
        named = (*beat.parts.values(), *(beat.fact[:3] if beat.fact else ()))
        known = (bindings.get(term) if is_variable(term) else term for term in named)
        places = min((self._filed.get((beat.event, term), []) for term in (None, *known)), key=len)
        for place in places[bisect_right(places, after) :]:
            if self._moments[place].minute > until:
                return
            if (more := self._fit(beat, self._moments[place], bindings)) is not None:
                yield Found(beat, (place,), more)

    def _fit(self, beat: StoryBeat, moment: Moment, bindings: Bindings) -> Bindings | None:
        """Two variables never stand for one person."""
        pairs = [
            (Fact(None, part, term), Fact(None, part, moment.parts.get(part))) for part, term in beat.parts.items()
        ]
        if beat.fact:
            if moment.fact is None or moment.fact.denied != beat.fact.denied:
                return None
            pairs.append((beat.fact, moment.fact))
        found: Bindings | None = bindings
        for pattern, fact in pairs:
            is_lacking = fact.value is None and pattern.value is not None
            found = None if found is None or is_lacking else unified(pattern, fact, found)
        if found is not None and (cause := beat.because):
            found = next(
                (each for belief in moment.beliefs if (each := unified(cause, belief, found)) is not None), None
            )
        cast = [each for each in (found or {}).values() if each in self._people]
        return found if len(set(cast)) == len(cast) else None
