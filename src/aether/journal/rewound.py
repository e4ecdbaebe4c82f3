"""The tables as they stood a while ago, for the length of a `with` block."""

from collections.abc import Callable, Iterator

from aether.journal.commits import Change
from aether.journal.guard import ORDERLY, is_interrupt
from aether.journal.journal import Journal


class Rewound:
    """What the block itself writes is taken back at its end."""

    def __init__(self, journal: Journal, newest_first: Iterator[Change], far_enough: Callable[[], bool]) -> None:
        self._journal, self._newest_first, self._far_enough = journal, newest_first, far_enough
        self._mark = journal.mark()
        self._undone: list[Change] = []
        self._repairing = journal.guard.repairing(self._return)

    def __enter__(self) -> None:
        self._repairing.__enter__()
        try:
            while not self._far_enough() and (change := next(self._newest_first, None)):
                self._undone.append(change)
                self._journal.state.revert((change,))
        except ORDERLY:
            self.__exit__(None)
            raise

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        if not is_interrupt(kind):
            self._return()
        self._repairing.__exit__(kind)

    def _return(self) -> None:
        self._journal.rollback(self._mark)
        self._journal.state.apply(self._undone[::-1])
