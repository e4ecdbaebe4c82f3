"""The tables as they stood a while ago, for the length of a `with` block."""

from collections.abc import Callable, Iterator
from itertools import chain, islice

from aether.journal.commits import Change
from aether.journal.guard import ORDERLY, is_interrupt
from aether.journal.journal import Journal


class Rewound:
    """What the block itself writes is taken back at its end."""

    def __init__(
        self, journal: Journal, stored: Iterator[Change], far_enough: Callable[[], bool], under_way: list["Rewound"]
    ) -> None:
        """`stored` are the stored changes, newest first. `under_way` are the world's rewinds, outermost first."""
        self._journal, self._stored, self._far_enough = journal, stored, far_enough
        self._under_way, self._depth = under_way, len(under_way)
        self._mark, self._open = journal.mark(), len(journal.changes)
        self._undone: list[Change] = []
        self._repairing = journal.guard.repairing(self._return)

    def __enter__(self) -> None:
        self._repairing.__enter__()
        newest_first = self._in_force()
        self._under_way.append(self)
        try:
            while not self._far_enough() and (change := next(newest_first, None)):
                self._undone.append(change)
                self._journal.state.revert((change,))
        except ORDERLY:
            self.__exit__(None)
            raise

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        if not is_interrupt(kind):
            self._return()
        self._repairing.__exit__(kind)

    def _in_force(self) -> Iterator[Change]:
        """Every change that an outer rewind has not taken back, newest first."""
        changes, opened, start = self._stored, self._journal.changes, 0
        for outer in self._under_way:
            before_it = chain(reversed(opened[start : outer._open]), changes)
            changes, start = islice(before_it, len(outer._undone), None), outer._open
        return chain(reversed(opened[start:]), changes)

    def _return(self) -> None:
        self._journal.rollback(self._mark)
        self._journal.state.apply(self._undone[::-1])
        del self._under_way[self._depth :]
