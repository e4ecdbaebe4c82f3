"""A world's history in words, read from its commits. The words are those that its witnesses remembered."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from pydantic import TypeAdapter

from aether import Fact, World, WorldEvent
from aether.core.clock import MINUTE
from aether.core.facts import FactField
from aether.domain.events import events_of, revive_event
from aether.domain.tables import tables_of
from aether.insight.names import label
from aether.journal.commits import Cause, Change, Commit
from aether.language.catalogue import worded
from aether.language.templates import capitalised
from aether.mind.naming import phrase
from aether.mind.records import Episode, Evidence
from aether.mind.tables import EPISODES, EVIDENCE

NOTABLE = 0.3
"""The importance below which something is routine, such as walking."""
EVERYDAY_SPEECH = 0.6
"""The importance up to which speech matters only for what it claims."""

_FACT: TypeAdapter[Fact] = TypeAdapter(FactField)


class Happening(NamedTuple):
    minute: int
    place: str | None
    text: str
    kind: str
    importance: float
    actor_id: str | None
    event: WorldEvent | None
    """None for what happened in someone's head: noticing, concluding, catching a lie."""
    things: frozenset[object] = frozenset()
    """What it is about, besides its actor."""

    @property
    def claim(self) -> Fact | None:
        claim = self.event and self.event.data.attributes.get("claim")
        return _FACT.validate_python(claim) if claim else None

    @property
    def lie(self) -> bool:
        return self.event is not None and is_a_lie(self.event)

    @property
    def small_talk(self) -> bool:
        """Greetings, questions, and answers that tell nothing."""
        speech = self.event is not None and "truthfulness" in self.event.data.attributes
        return speech and self.importance <= EVERYDAY_SPEECH and self.claim is None


def any_lie(world: World, event_ids: Sequence[str]) -> bool:
    """An author may cite any id. A commit can hold an hour of a town, so only the events asked about are revived."""
    journal = tables_of(world).journal
    for event_id in event_ids:
        number = journal.store.find_event(world.id, event_id)
        rows = tables_of(world).history.commit(number).events if number else journal.events
        if any(row.id == event_id and is_a_lie(revive_event(row, world.id, "", Cause(""))) for row in rows):
            return True
    return False


def is_a_lie(event: WorldEvent) -> bool:
    return event.data.attributes.get("truthfulness") == "lie"


def newest_first(world: World) -> Iterator[Happening]:
    """The events of the present branch."""
    for commit in tables_of(world).history.backwards():
        yield from (each for each in reversed(of_commit(world, commit)) if each.event)


def of_events(world: World, event_ids: Sequence[str]) -> list[Happening]:
    history, store = tables_of(world).history, tables_of(world).journal.store
    numbers = sorted({number for each in event_ids if (number := store.find_event(world.id, each))})
    found = (each for number in numbers for each in of_commit(world, history.commit(number)))
    return [each for each in found if each.event and each.event.id in event_ids]


def of_commit(world: World, commit: Commit) -> list[Happening]:
    events = {event.id: event for event in events_of(commit, world.id)}
    changes = tables_of(world).journal.state.adopt(commit.changes)
    evidence = {after.seq: after for component, _, _, after in changes if component is EVIDENCE and after}
    seen: dict[str, Episode] = {}
    thoughts = []
    for owners, episode in _new_memories(changes):
        event = next((events[each] for each in episode.stamp.event_ids if each in events), None)
        if event is None:
            thoughts += [_thought(world, episode, owners[0], evidence.get(episode.seq))] if episode.kind else []
        elif event.id not in seen or _fuller(episode, seen[event.id], event.actor_id in owners):
            seen[event.id] = episode
    deeds = [
        _remembered(seen[event.id], event.actor_id, event) if event.id in seen else _unperceived(world, event)
        for event in events.values()
    ]
    return sorted([*deeds, *thoughts], key=lambda each: each.minute)


def _new_memories(changes: Iterable[Change]) -> Iterator[tuple[Sequence[str], Episode]]:
    """Each with the minds that share it."""
    for component, key, _, episode in changes:
        if component is EPISODES and episode is not None:
            owners, _, fresh = key
            if fresh:
                yield owners, episode


def _thought(world: World, episode: Episode, thinker: str, concluded: Evidence | None) -> Happening:
    thought, premises = _remembered(episode, thinker, None), concluded.premises if concluded else ()
    if concluded:
        thought = thought._replace(things=thought.things | {concluded.fact.subject, concluded.fact.value})
    if len(premises) != 1:
        return thought
    # Without its one premise, it would seem to come from nowhere.
    premise = phrase(tables_of(world), premises[0], episode.seq)
    return thought._replace(text=worded("history.since", thought=thought.text.rstrip("."), premise=premise))


def _fuller(episode: Episode, other: Episode, is_the_actors: bool) -> bool:
    """The actor's own view has the whole of an event, where a bystander may have half."""
    return is_the_actors and episode.seq == other.seq and episode.importance >= other.importance


def _remembered(episode: Episode, actor_id: str | None, event: WorldEvent | None) -> Happening:
    kind = event.type if event else episode.kind
    minute = event.minute if event else episode.time // MINUTE
    things = frozenset[object](each for _, each, _ in episode.cast) - {actor_id}
    return Happening(minute, episode.place, episode.summary(), kind, episode.importance, actor_id, event, things)


def _unperceived(world: World, event: WorldEvent) -> Happening:
    deed = event.type.replace("_", " ")
    text = capitalised(f"{label(world, event.actor_id)}: {deed}." if event.actor_id else f"{deed}.")
    if event.type == "story_ended":
        outcome = event.data.attributes
        text = worded("history.won" if outcome["won"] else "history.lost", text=outcome["text"])
    elif event.type == "trigger_fired":
        text = worded("history.trigger", name=event.data.attributes["trigger"])
    return Happening(event.minute, None, text, event.type, 0.0, event.actor_id, event)
