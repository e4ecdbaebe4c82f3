"""Things that may come to happen. Each is tried again only when what it waits for has changed."""

from collections import deque
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from aether.content.problems import Place

Sign = Hashable
"""Stands for one kind of progress, such as a certain room being reached."""


class Obstacle(NamedTuple):
    """Why something cannot happen, so far."""

    reason: str
    """A clause: "nobody can get the seal"."""
    cause: Place | None = None
    """The entry of the scenario that may be to blame."""
    until: tuple[Sign, ...] = ()
    """After any of these, it may be gone."""
    unknown: str | None = None
    """An attribute or a name that may be misspelt."""


def first(obstacles: Iterable[Obstacle | None]) -> Obstacle | None:
    return next(filter(None, obstacles), None)


@dataclass(eq=False)
class _Task:
    obstacle: Callable[[], Obstacle | None]
    outcome: Callable[[], object]
    is_queued: bool = True
    is_done: bool = False


class Worklist:
    def __init__(self) -> None:
        self._queue: deque[_Task] = deque()
        self._waiting: dict[Sign, dict[_Task, None]] = {}

    def once_clear(self, obstacle: Callable[[], Obstacle | None], outcome: Callable[[], object]) -> None:
        self._queue.append(_Task(obstacle, outcome))

    def announce(self, sign: Sign) -> None:
        for task in self._waiting.pop(sign, ()):
            if not (task.is_queued or task.is_done):
                task.is_queued = True
                self._queue.append(task)

    def run(self) -> bool:
        """Whether there was anything to try."""
        was_busy = bool(self._queue)
        while self._queue:
            task = self._queue.popleft()
            task.is_queued = False
            if obstacle := task.obstacle():
                for sign in obstacle.until:
                    self._waiting.setdefault(sign, {})[task] = None
            else:
                task.is_done = True
                task.outcome()
        return was_busy
