"""Everything that is wrong with a scenario, gathered so that it can be told at once."""

from collections.abc import Callable, Collection, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from aether.errors import ScenarioLoadError
from aether.language.suggestions import closest
from aether.limits import quoted

Place = tuple[str | int, ...]
"""The keys and positions that lead from the top of a file to one value."""

MOST_PROBLEMS_TOLD = 200
MOST_PROBLEMS_SOUGHT = 1000
"""Past this, reading stops. A large file that is wrong throughout would cost more to list than to load."""


class _Problem(NamedTuple):
    line: int
    """0 if it is not known."""
    place: Place
    message: str


class Problems:
    def __init__(self, source: str) -> None:
        self.source = source
        self.lines: Callable[[Collection[Place]], Mapping[Place, int]] | None = None
        """Finds the lines of some places. It runs only if there is something to tell."""
        self.notes: list[str] = []
        """What was changed or passed over in reading, and is no fault."""
        self._files: dict[Path, None] = {}
        self._found: list[_Problem] = []

    @property
    def files(self) -> list[Path]:
        """Every file that was read or was missed, the scenario first. While none changes, nor does the scenario."""
        return list(self._files)

    def reading(self, path: Path) -> Path:
        self._files[path.absolute()] = None
        return path

    def __bool__(self) -> bool:
        return bool(self._found)

    def add(self, place: Place, message: str, line: int | None = None) -> None:
        self._found.append(_Problem(line or 0, place, message))
        if len(self._found) >= MOST_PROBLEMS_SOUGHT:
            raise self._error()

    def fatal(self, message: str, line: int | None = None) -> ScenarioLoadError:
        """The error for a problem past which nothing more can be read."""
        self._found.append(_Problem(line or 0, (), message))
        return self._error()

    def raise_any(self) -> None:
        if self._found:
            raise self._error()

    def _error(self) -> ScenarioLoadError:
        wanted = {place[: end + 1] for line, place, _ in self._found if not line for end in range(len(place))}
        lines = self.lines(wanted) if self.lines and wanted else {}
        located = [each._replace(line=each.line or _nearest(lines, each.place)) for each in self._found]
        located.sort(key=lambda problem: problem.line)
        told = list(dict.fromkeys(_worded(*problem) for problem in located))
        listing = [f"  {problem}" for problem in told[:MOST_PROBLEMS_TOLD]]
        if len(told) > MOST_PROBLEMS_TOLD:
            listing.append(f"  and {len(told) - MOST_PROBLEMS_TOLD:,} more")
        count = f"{'at least ' * (len(self._found) >= MOST_PROBLEMS_SOUGHT)}{len(told):,}"
        heading = f"{_printable(self.source)} has {count} problem{'s' * (len(told) > 1)}, and was not loaded:"
        return ScenarioLoadError("\n".join([heading, *listing]), told, self.files)


def did_you_mean(word: str, known: Iterable[str]) -> str:
    close = closest(word, known)
    return "" if close is None else f" Did you mean {quoted(close)}?"


def _nearest(lines: Mapping[Place, int], place: Place) -> int:
    return next((lines[place[:end]] for end in range(len(place), 0, -1) if place[:end] in lines), 0)


def _worded(line: int, place: Place, message: str) -> str:
    path = "".join(f"[{step}]" if isinstance(step, int) else f".{step[:80]}" for step in place).removeprefix(".")
    return _printable(": ".join(part for part in (f"line {line}" if line else "", path, message) if part))


def _printable(text: str) -> str:
    return "".join(each if each.isprintable() else repr(each)[1:-1] for each in text)
