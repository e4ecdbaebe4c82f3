"""Letting go of history. A dropped commit keeps its number and its parent, so what points at one stays true."""

from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

from aether.journal.commits import DROPPED, SUMMED, Cause, Commit, Pruning
from aether.journal.history import History
from aether.journal.journal import Journal
from aether.journal.values import TextKey, texts_in

_COMMITS_A_MOVE = 100


class Outline(NamedTuple):
    """As much of a commit as deciding its fate takes."""

    parent: int
    branch_id: str
    kind: str
    text_count: int


class Tree:
    """Every commit of a world, on any branch or none."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._commit = History(journal).commit
        self.outlines = {
            each.number: Outline(each.parent, each.branch_id, each.cause.kind, len(each.texts))
            for each in map(self._commit, range(1, journal.last_commit + 1))
        }

    def with_ancestors(self, numbers: Collection[int]) -> set[int]:
        found = set(numbers)
        for number in reversed(self.outlines):
            if number in found:
                found.add(self.outlines[number].parent)
        return found - {0}

    def with_descendants(self, root: int) -> set[int]:
        found = {root}
        for number, outline in self.outlines.items():
            if outline.parent in found:
                found.add(number)
        return found

    def where(self, wanted: Callable[[Outline], bool]) -> set[int]:
        return {number for number, outline in self.outlines.items() if outline.kind != DROPPED and wanted(outline)}

    def pruning(self, kept: set[int], summed: int | None) -> Pruning:
        """Keep only these commits. The one that is `summed` is to stand for all that led to it."""
        emptied = sorted(self.where(lambda _: True) - kept)
        return Pruning(emptied, None if summed is None else self._summary(summed), ())

    def orphaned_texts(self, pruning: Pruning) -> list[TextKey]:
        """Words that only dropped history holds. They must go with it, or no later erasing could find them."""
        summary = pruning.summary
        losing = {*pruning.emptied, *([summary.number] if summary else ())}
        losing |= {number for number, outline in self.outlines.items() if outline.kind in (DROPPED, SUMMED)}
        orphans = {(number, at) for number in losing for at in range(self.outlines[number].text_count)}
        for commit in self._after(pruning) if orphans else ():
            records = [[change[2:] for change in commit.changes], [event.texts for event in commit.events]]
            orphans.difference_update(text.key for text in texts_in(records))
        return sorted(orphans)

    def _after(self, pruning: Pruning) -> Iterator[Commit]:
        """The commits that will have anything in them."""
        summary = pruning.summary
        for number in sorted(self.where(lambda _: True).difference(pruning.emptied)):
            yield summary if summary and summary.number == number else self._commit(number)

    def _summary(self, number: int) -> Commit:
        """Replayed in a journal of its own, which declares no component, and so keeps every record as it is."""
        replay = Journal(self._journal.store, self._journal.world_id)
        history, commit = History(replay), self._commit(number)
        for stop in (*history.lineage(number)[::_COMMITS_A_MOVE], number):
            history.visit(commit.branch_id, stop)
        return commit._replace(cause=Cause(SUMMED), changes=replay.state.snapshot(), events=(), keys=())
