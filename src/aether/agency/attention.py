"""Taking things in: which percepts are attended to, and which memories they call to mind."""

from collections.abc import Sequence

from aether.agency.view.mind_view import MindView
from aether.agency.waking import BACKLOG
from aether.mind.memory.memory import call_to_mind
from aether.mind.records import Episode, MemoryType


class Percept:
    """A new episode, as a strategy or a response sees it."""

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
        self.addressed = episode.addresses(owner)

    @property
    def text(self) -> str:
        return self._episode.summary()

    @property
    def words(self) -> str:
        """What was spoken, if anything."""
        return str(dict(self._episode.texts).get("words", ""))

    @property
    def teaches(self) -> bool:
        """Whether it came with a claim, or with something to read."""
        return self._episode.type is MemoryType.LEARNED

    @property
    def room(self) -> str | None:
        return self._episode.place


def attend(view: MindView, after: int) -> list[Percept]:
    """Of the episodes after this number, those that the character attends to, in order."""
    noticed = _noticed(view, after)
    if not noticed:
        return noticed
    budget = max(1, round(view.settings.attention_budget * (1 - view.feelings.stress)))
    return sorted((view._think("attention", noticed, budget) or [])[:budget], key=lambda each: each.number)


def _noticed(view: MindView, after: int) -> list[Percept]:
    """What is new and could matter. One's own deeds, and idle comings and goings, are not."""
    shelf, me, notable = view._tables.episodes.shelves[view.id], view.id, view.settings.notice_above
    found = []
    for number in range(max(after, shelf.issued - BACKLOG) + 1, shelf.issued + 1):
        episode = shelf.rows.get(number)
        if episode is None or not episode.kind:
            continue
        matters = episode.importance > notable or episode.type is MemoryType.EXPERIENCED
        if (matters or (len(episode.participants) > 1 and episode.addresses(me))) and not episode.is_deed_of(me):
            found.append(Percept(me, number, episode))
    if found and (identities := view._tables.identities(me)):  # it may have learned who that was in the same breath
        for percept in found:
            if not percept.kind.startswith("noticed."):
                percept.cast = {slot: identities.of(each) for slot, each in percept.cast.items()}
    return found


def echo(view: MindView, percept: Percept) -> float:
    """Bring related memories into working memory, rehearse the best, and return their emotional weight."""
    if percept.importance < view.settings.startle_above:
        return 0.0
    rows = view._tables.episodes.shelves[view.id].rows
    found = [each for each in view._think("retrieval", percept) or () if each in rows and each < percept.number]
    if not found:
        return 0.0
    call_to_mind(view._tables, view.id, found)
    return max(rows[each].emotional_weight for each in found)


def by_salience(view: MindView, percepts: Sequence[Percept], budget: int) -> Sequence[Percept]:
    """Attend to what addresses one, then to the weightiest, then to the latest."""
    ranked = sorted(percepts, key=lambda each: (each.addressed, each.importance + each.emotional_weight, each.number))
    return ranked[-budget:]


def by_relevance(view: MindView, percept: Percept) -> Sequence[int]:
    """Search all of memory for the percept's words."""
    return view.recall(percept.text)


def by_association(view: MindView, percept: Percept) -> Sequence[int]:
    """Think of the latest things to do with whoever or whatever the percept is about, whatever the words."""
    about = [each for each in percept.cast.values() if each != view.id]
    return view.memories_of(about[0])[:3] if about else ()
