"""Taking a world back through its history a step at a time, to stand where its rules were matched."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from aether import World, WorldEvent
from aether.domain.events import events_of
from aether.domain.tables import FIRINGS, tables_of
from aether.journal.commits import SUMMED, Change
from aether.mind.tables import AGENTS, COUNTERS, DECISIONS, EPISODES


class Stretch(NamedTuple):
    """The changes of one step, or of one round of rules."""

    changes: Sequence[Change]
    events: Sequence[WorldEvent]
    events_of_the_commit: Sequence[WorldEvent]


def look_back(world: World, is_enough: Callable[[Stretch], bool]) -> bool:
    """Show each stretch, the latest first, with the world as it stood at its end. It costs the distance gone.

    Return whether it ran into history that compacting has dropped.
    """
    tables, dropped = tables_of(world), False

    def commits() -> Iterator[tuple[Sequence[Change], list[WorldEvent]]]:
        nonlocal dropped
        yield list(tables.journal.changes), []
        for commit in tables.history.backwards():
            if dropped := commit.cause.kind == SUMMED:
                return
            yield tables.journal.state.adopt(commit.changes), events_of(commit, world.id)

    def changes_to_take_back() -> Iterator[Change]:
        for changes, events in commits():
            remembered, waiting = _events_remembered(changes), events
            for part in reversed(_split(changes)):
                # An event that nobody perceived left no change to place it by, but for its time.
                here = _events_remembered(part)
                is_here = [
                    each.id in here or (each.id not in remembered and each.minute >= world.clock.minute)
                    for each in waiting
                ]
                own = [each for each, found in zip(waiting, is_here, strict=True) if found]
                waiting = [each for each, found in zip(waiting, is_here, strict=True) if not found]
                if is_enough(Stretch(part, own, events)):
                    return
                yield from part

    def go_back() -> None:
        remaining = changes_to_take_back()
        with tables.history.rewound(lambda: next(remaining, None) is None):
            pass

    tables.journal.guard.run(go_back)
    return dropped


def _split(changes: Sequence[Change]) -> list[list[Change]]:
    """A commit may hold many steps. Each is over before a rule fires, a decision is noted, or the clock moves."""
    parts: list[list[Change]] = [[]]
    for change in changes:
        component, key, _, _ = change
        if component in (FIRINGS, DECISIONS, AGENTS) or (component is COUNTERS and key == "time"):
            parts.append([])
        parts[-1].append(change)
    return [part for part in parts if part]


def _events_remembered(changes: Sequence[Change]) -> set[str]:
    new = (after for component, seats, _, after in changes if component is EPISODES and after and seats[2])
    return {event_id for episode in new for event_id in episode.stamp.event_ids}
