"""Noticing that files have been saved. A poll of their sizes and dates sees a save by rename as it sees any other."""

import time
from collections.abc import Callable, Iterable
from pathlib import Path
from stat import S_ISDIR
from typing import NamedTuple

from aether.content.updating.fingerprints import hash_of

SECONDS_A_LOOK = 0.1
LOOKS_OF_QUIET = 2
"""How long files must stay as they are to count as saved."""
LOOKS_OF_QUIET_IF_CUT = 10
"""The same, for one that is gone or shorter. It may be half written, and half of a scenario is often a valid one."""
MOST_LOOKS = 50
"""A file that is never still is left for later, so that play goes on."""


class _State(NamedTuple):
    size: int
    mark: object


class Watch:
    def __init__(self, paths: Iterable[Path], pause: Callable[[float], None] = time.sleep) -> None:
        self._seen: dict[Path, _State | None] = {}
        self._pause = pause
        self.follow(paths)

    def follow(self, paths: Iterable[Path]) -> None:
        """These too."""
        for path in map(Path.absolute, paths):
            if path not in self._seen:
                self._seen[path] = _state(path)

    def was_saved(self) -> bool:
        """Since this was last true. If a save is under way, it waits for its end."""
        now, quiet = self._look(), 0
        for _ in range(MOST_LOOKS):
            if now == self._seen:
                return False
            if quiet >= (LOOKS_OF_QUIET_IF_CUT if self._is_cut(now) else LOOKS_OF_QUIET):
                self._seen = now
                return True
            self._pause(SECONDS_A_LOOK)
            before, now = now, self._look()
            quiet = quiet + 1 if now == before else 0
        return False

    def _look(self) -> dict[Path, _State | None]:
        return {path: _state(path) for path in self._seen}

    def _is_cut(self, now: dict[Path, _State | None]) -> bool:
        sizes = ((now[path], before) for path, before in self._seen.items() if before)
        return any(after is None or after.size < before.size for after, before in sizes)


def _state(path: Path) -> _State | None:
    try:
        found = path.stat()
    except (OSError, ValueError):
        return None
    if S_ISDIR(found.st_mode):  # its date moves for an editor's backup, or for the save itself
        return _State(0, hash_of(path))
    return _State(found.st_size, (found.st_mtime_ns, found.st_ctime_ns, found.st_ino))
