"""The goal to report a wrong: find those who would care, tell them, and go back."""

from collections.abc import Iterator

from aether.agency import MindView, Plan
from aether.core.clock import MINUTE
from aether.core.facts import ACTIVE, IDENTITY, LOCATION, STATUS
from aether.mind.records import GoalRow
from aether.modules.base import Fact, ModuleRegistry
from aether.modules.social.misdeeds import (
    KILLED,
    RETURNED,
    STOLE,
    has_a_right_to_know,
    is_hushed_up,
    victim_of,
    would_care,
)
from aether.modules.social.news import in_the_know, telling


def declare(registry: ModuleRegistry) -> None:
    registry.goal_kinds.register("report", plan=reporting, met=has_reported, lost=cannot_report, needs_want=True)


def reporting(view: MindView, goal: GoalRow) -> Plan | None:
    return goal.want and _Round(view, goal.want).next_steps()


def has_reported(view: MindView, goal: GoalRow) -> bool:
    return not (reporting(view, goal) or _awaits_a_listener(view, goal))


def cannot_report(view: MindView, goal: GoalRow) -> bool:
    """It no longer believes it, has been silenced, or has looked everywhere and found nobody to tell."""
    fact = goal.want
    if fact is None or not view.believes(fact) or is_hushed_up(view, fact):
        return True
    heard = in_the_know(view, fact) - {view.id, fact.subject}
    must_be_heard = fact.attribute != RETURNED and not view.keeps_the_peace(view.id)
    return must_be_heard and not heard and has_reported(view, goal)


def _awaits_a_listener(view: MindView, goal: GoalRow) -> bool:
    """In a hosted world it cannot look everywhere, so it keeps the matter in mind while that is news."""
    fact = goal.want
    if not view.is_hosted or fact is None or in_the_know(view, fact) - {view.id, fact.subject}:
        return False
    learned = (each.learned // MINUTE for each in view.tellings(fact))
    return view.minute - min(learned, default=0) < view.settings.news_lasts


class _Round:
    """One character's way round those who should hear one fact."""

    def __init__(self, view: MindView, fact: Fact) -> None:
        self._view, self._fact = view, fact
        self._knowing = {*in_the_know(view, fact), view.id, fact.subject or ""}
        self._knowing |= {str(fact.value)} if fact.attribute == IDENTITY else set()
        evidence = view.evidence(fact.subject, fact.attribute)
        learned = min((each.learned // MINUTE for each in evidence if each.fact.value == fact.value), default=0)
        self._began = max(learned, view.minute - view.settings.patience)

    def next_steps(self) -> Plan | None:
        view, fact = self._view, self._fact
        if not view.believes(fact) or is_hushed_up(view, fact):
            return None
        view.cite(fact)
        if listener := next(self._listeners(), None):
            return [telling(view, fact, listener, honest=True)._replace(pause=1)]
        rooms = (room for room in self._places_to_go() if room != view.here)
        return next(filter(None, (view.plan(Fact(view.id, LOCATION, room)) for room in rooms)), None)

    def _listeners(self) -> Iterator[str]:
        view, fact = self._view, self._fact
        untold = [who for who in view.company if who not in self._knowing]
        yield from (who for who in untold if has_a_right_to_know(view, fact, who))
        if fact.subject not in view.company:
            yield from (who for who in untold if would_care(view, fact, who))

    def _places_to_go(self) -> Iterator[str]:
        """Where each was last known to be; then anywhere near; and at last where it set out from."""
        view, fact = self._view, self._fact
        needs_a_keeper = not any(view.keeps_the_peace(who) for who in self._knowing if who != fact.subject)
        if fact.attribute == RETURNED:  # a keeper need be called off only if word of the theft has got about
            needs_a_keeper &= bool(in_the_know(view, fact._replace(attribute=STOLE)) - {view.id, fact.subject})
        known = (who for who in view.subjects(LOCATION) if who) if needs_a_keeper else ()
        sought = [*filter(view.keeps_the_peace, known), *self._own_people()]
        sought = [who for who in sought if who not in self._knowing and self._could_listen(who)]
        for who in sought:
            held = view.holding(who, LOCATION)
            # Word that came after the last look into a room is worth another.
            if held and self._is_unseen(str(held.value), max(self._began, held.support[-1].held // MINUTE + 1)):
                view.cite(held.fact)
                yield str(held.value)
        if sought or needs_a_keeper:
            yield from (room for room in view.nearby(self._start()) if self._is_unseen(room, self._began))
        afraid = view.tie(fact.subject or "").fear > 0
        if not (afraid or view.appointment) and (start := self._start()):
            yield start

    def _own_people(self) -> list[str]:
        """The victim, and its own faction. A victim tells its friends as well."""
        view, fact = self._view, self._fact
        victim = None if fact.attribute == KILLED else victim_of(view, fact)
        if fact.attribute == RETURNED:
            return [victim] if victim else []
        return [*(view.friends() if victim == view.id else [victim] if victim else []), *view.fellows()]

    def _could_listen(self, who: str) -> bool:
        view = self._view
        status = view.holding(who, STATUS)
        return who not in view.company and (status is None or status.value == ACTIVE)

    def _is_unseen(self, room: str, since: int) -> bool:
        seen = self._view.last_seen(room)
        return (seen is None or seen < since) and not self._view.is_dead_end(room)

    def _start(self) -> str | None:
        held = self._view.holding(self._view.id, LOCATION, self._began)
        return str(held.value) if held else None
