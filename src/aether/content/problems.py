"""Everything that is wrong with a scenario, gathered so that it can be told at once."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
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


@dataclass(eq=False)
class Part:
    """One of the files that a scenario is written in."""

    name: str = ""
    """From the scenario's folder. Empty if the scenario is all in one."""
    folder: Path | None = None
    """None for a scenario that was given as a mapping."""
    number: int = 0
    lines: Callable[[Collection[Place]], Mapping[Place, int]] | None = None
    """Finds the lines of some places. It runs only if there is something to tell."""


class Spot(NamedTuple):
    """Where something is written."""

    part: Part
    place: Place
    line: int = 0
    """0 if it is not known yet."""


class _Problem(NamedTuple):
    spot: Spot
    message: str
    other: Spot | None = None
    """What it clashes with."""


class Problems:
    def __init__(self, source: str) -> None:
        self.source = source
        self.main = self.parsing = Part()
        self.origin: Callable[[Place], Spot] | None = None
        """Once files have been merged, it says which of them a place in the whole came from."""
        self.notes: list[str] = []
        """What was changed or passed over in reading, and is no fault."""
        self.folders: list[Path] = []
        """Those that an `include` searched. A new file in one may change the scenario."""
        self._files: dict[Path, None] = {}
        self._found: list[_Problem] = []

    @property
    def files(self) -> list[Path]:
        """Every file that was read or was missed, the scenario first."""
        return list(self._files)

    def reading(self, path: Path) -> Path:
        self._files[path.absolute()] = None
        return path

    def __bool__(self) -> bool:
        return bool(self._found)

    def spot(self, place: Place) -> Spot:
        return self.origin(place) if self.origin else Spot(self.main, place)

    def add(self, place: Place, message: str, line: int | None = None, *, other: Place | None = None) -> None:
        """Only a parser knows the `line`, and its places are those of the file that it is parsing."""
        spot = Spot(self.parsing, place, line) if line else self.spot(place)
        self.add_at(spot, message, other=None if other is None else self.spot(other))

    def add_at(self, spot: Spot, message: str, *, other: Spot | None = None) -> None:
        self._found.append(_Problem(spot, message, other))
        if len(self._found) >= MOST_PROBLEMS_SOUGHT:
            raise self._error()

    def fatal(self, message: str, line: int | None = None) -> ScenarioLoadError:
        """The error for a problem past which nothing more can be read."""
        self._found.append(_Problem(Spot(self.main if line else Part(), (), line or 0), message))
        return self._error()

    def raise_any(self) -> None:
        if self._found:
            raise self._error()

    def located(self, places: Collection[Place]) -> dict[Place, str]:
        """Where each place is, as "line 12" or "cast.yaml, line 12". It reads files again, so ask for many at once."""
        found = _with_lines([_Problem(self.spot(place), "") for place in places])
        return {place: _file_and_line(each.spot) for place, each in zip(places, found, strict=True)}

    def worded(self, remarks: Iterable[tuple[Place, str, Place | None]]) -> list[str]:
        """Remarks that are no faults, each about a place and perhaps another, worded as problems are."""
        spotted = [_Problem(self.spot(at), text, self.spot(other) if other else None) for at, text, other in remarks]
        return list(map(_worded, _with_lines(spotted)))

    def _error(self) -> ScenarioLoadError:
        located = sorted(_with_lines(self._found), key=lambda each: (each.spot.part.number, each.spot.line))
        told = list(dict.fromkeys(map(_worded, located)))
        listing = [f"  {problem}" for problem in told[:MOST_PROBLEMS_TOLD]]
        if len(told) > MOST_PROBLEMS_TOLD:
            listing.append(f"  and {len(told) - MOST_PROBLEMS_TOLD:,} more")
        count = f"{'at least ' * (len(self._found) >= MOST_PROBLEMS_SOUGHT)}{len(told):,}"
        heading = f"{_printable(self.source)} has {count} problem{'s' * (len(told) > 1)}, and was not loaded:"
        return ScenarioLoadError("\n".join([heading, *listing]), told, self.files)


def did_you_mean(word: str, known: Iterable[str]) -> str:
    close = closest(word, known)
    return "" if close is None else f" Did you mean {quoted(close)}?"


def _with_lines(problems: Sequence[_Problem]) -> list[_Problem]:
    """Each file is gone through once, however many problems it has."""
    wanted: dict[Part, set[Place]] = {}
    for part, place, line in (spot for each in problems for spot in (each.spot, each.other) if spot):
        if place and not line:
            wanted.setdefault(part, set()).update(place[: end + 1] for end in range(len(place)))
    lines = {part: part.lines(places) for part, places in wanted.items() if part.lines}

    def with_line(spot: Spot) -> Spot:
        return spot._replace(line=spot.line or _nearest(lines.get(spot.part, {}), spot.place))

    return [_Problem(with_line(spot), message, other and with_line(other)) for spot, message, other in problems]


def _nearest(lines: Mapping[Place, int], place: Place) -> int:
    return next((lines[place[:end]] for end in range(len(place), 0, -1) if place[:end] in lines), 0)


def _file_and_line(spot: Spot) -> str:
    return ", ".join(filter(None, (spot.part.name, f"line {spot.line}" if spot.line else "")))


def _worded(problem: _Problem) -> str:
    spot, message, other = problem
    if other and (where := _file_and_line(other)):
        message += f" The other is {'in' if other.part.name else 'on'} {where}."
    path = "".join(f"[{step}]" if isinstance(step, int) else f".{step[:80]}" for step in spot.place).removeprefix(".")
    return _printable(": ".join(filter(None, (_file_and_line(spot), path, message))))


def _printable(text: str) -> str:
    return "".join(each if each.isprintable() else repr(each)[1:-1] for each in text)
