"""Taking things in: which percepts are attended to, and which memories they call to mind."""

from collections.abc import Sequence

from aether.agency.view import MindView
from aether.mind.records import Episode, MemoryType

BACKLOG = 30
"""How many of the latest episodes can be waiting. Older ones were missed, though they are still remembered."""


class Percept:
    """A new episode, as a strategy sees it."""

    __slots__ = ("_episode", "addressed", "cast", "emotional_weight", "importance", "kind", "number")

    def __init__(self, owner: str, number: int, episode: Episode) -> None:
        self._episode = episode
        self.number = number
        self.kind = episode.kind
        """The key of its template, such as `item_given` or `noticed.gone`."""
        self.importance = episode.importance
        self.emotional_weight = episode.emotional_weight
        self.cast = {slot: entity for slot, entity, _ in episode.cast}
        """The id in each slot, such as `actor`."""
        self.addressed = addresses(episode, owner)

    @property
    def text(self) -> str:
        return self._episode.summary()


def addresses(episode: Episode, owner: str) -> bool:
    return owner in episode.participants[1:] and episode.manner != "overheard"


def own_deed(episode: Episode, owner: str) -> bool:
    return bool(episode.manner) and episode.participants[:1] == (owner,)


def gather(view: MindView, after: int) -> list[Percept]:
    """What is new and could matter. One's own deeds, and idle comings and goings, are not."""
    shelf, me = view._tables.episodes.shelves[view.id], view.id
    found = []
    for number in range(max(after, shelf.issued - BACKLOG) + 1, shelf.issued + 1):
        episode = shelf.rows.get(number)
        if episode is None or not episode.kind or own_deed(episode, me):
            continue
        failure = episode.type is MemoryType.EXPERIENCED
        if episode.importance > view.settings.notice_above or failure or addresses(episode, me):
            found.append(Percept(me, number, episode))
    return found


def budget(view: MindView) -> int:
    return max(1, round(view.settings.attention_budget * (1 - view.feelings.stress)))


def by_salience(view: MindView, percepts: Sequence[Percept], budget: int) -> Sequence[Percept]:
    """Attend to what addresses one, then to the weightiest, then to the latest."""
    return sorted(percepts, key=lambda each: (each.addressed, each.importance + each.emotional_weight, each.number))[
        -budget:
    ]


def by_relevance(view: MindView, percept: Percept) -> Sequence[int]:
    """Search all of memory for the percept's words."""
    return view.recall(percept.text)


def by_association(view: MindView, percept: Percept) -> Sequence[int]:
    """Think of the latest things to do with whoever or whatever the percept is about, whatever the words."""
    about = [each for each in percept.cast.values() if each != view.id]
    return view.memories_of(about[0])[:3] if about else ()
