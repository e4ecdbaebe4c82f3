"""Following `include` from file to file."""

import os
from collections.abc import Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import Any

from aether.content.files import Tally, TooMuchError, UnreadableError, within
from aether.content.problems import Part, Problems, Spot, did_you_mean
from aether.content.scenario.parts.parsing import PARSERS, names_beside, parsed
from aether.limits import DEEPEST_NESTING, quoted

INCLUDE = "include"
MOST_FILES = 1000

_TOO_MANY_FILES = f"It is in more files than the limit of {MOST_FILES:,}."
_TABLE_ENDINGS = (".csv", ".tsv", ".tab", ".txt")
_WILDCARDS = frozenset("*?[")


class Includes:
    """Reads what a scenario includes: each file, then the files that that one includes, and then the next."""

    def __init__(self, path: Path, problems: Problems, tally: Tally) -> None:
        self._folder, self._problems, self._tally = path.parent, problems, tally
        self._named_at: dict[str, Spot | None] = {os.path.realpath(path): None}
        self._leading_here = {os.path.realpath(path): path.name}
        """The files that lead to the one being read, each with its name."""
        self.is_whole = True
        """False if one could not be read, so that references into it would seem to dangle."""
        problems.main.name = path.name

    def of(self, part: Part, data: Mapping[str, Any]) -> Iterator[tuple[Part, dict[str, Any]]]:
        given = data.get(INCLUDE)
        names = given if isinstance(given, list) else [given]
        if len(names) > MOST_FILES:
            raise TooMuchError(_TOO_MANY_FILES)
        for position, name in enumerate(names):
            spot = Spot(part, (INCLUDE, position) if isinstance(given, list) else (INCLUDE,))
            try:
                paths, was_searched = ([], False) if name is None else self._paths(part, name)
            except TooMuchError:
                raise
            except UnreadableError as error:
                self._fail(spot, str(error))
                continue
            for path in paths:
                if os.path.realpath(path) not in self._named_at:
                    yield from self._read(path, spot, was_searched=was_searched)
                elif not was_searched:  # a search passes over what has been read, so "*.yaml" will do
                    self._repeated(path, spot)

    def _paths(self, part: Part, name: object) -> tuple[list[Path], bool]:
        """The files that one entry stands for, and whether they were searched for."""
        if not isinstance(name, str) or not name.strip():
            raise UnreadableError("Expected the name of a file or a folder, or a pattern such as 'rooms/*.yaml'.")
        assert part.folder is not None
        written = name.strip().replace("\\", "/")
        path = within(self._folder, part.folder / written)
        if os.path.isfile(path):  # noqa: PTH113  (Path's raise on an overlong name)
            return [path], False
        if os.path.isdir(path):  # noqa: PTH112
            return self._search(path, "*", name), True
        steps = Path(written).parts
        first_wild = next((at for at, step in enumerate(steps) if not _WILDCARDS.isdisjoint(step)), None)
        if first_wild is not None and ".." not in steps[first_wild:]:
            folder = within(self._folder, part.folder.joinpath(*steps[:first_wild]))
            return self._search(folder, "/".join(steps[first_wild:]), name), True
        self._problems.reading(path)
        raise UnreadableError(f"There is no file {quoted(name)}.{did_you_mean(path.name, names_beside(path))}")

    def _search(self, folder: Path, pattern: str, name: str) -> list[Path]:
        self._problems.folders.append(folder.absolute())
        try:
            matches = folder.glob(f"{pattern}/*" if pattern.endswith("**") else pattern)
            found = list(islice((each for each in matches if _is_a_part(each, folder)), MOST_FILES + 1))
        except (OSError, ValueError, RecursionError) as error:
            reason = getattr(error, "strerror", None) or error
            raise UnreadableError(f"{quoted(name)} cannot be searched for: {reason}.") from None
        if len(found) > MOST_FILES:
            raise TooMuchError(_TOO_MANY_FILES)
        if not found:
            raise UnreadableError(f"No .yaml, .yml or .json file is found by {quoted(name)}.")
        # Not as paths, whose order differs from one system to another.
        return [within(self._folder, each) for each in sorted(found, key=lambda each: each.parts)]

    def _read(self, path: Path, named_at: Spot, *, was_searched: bool) -> Iterator[tuple[Part, dict[str, Any]]]:
        if len(self._named_at) >= MOST_FILES:
            raise TooMuchError(_TOO_MANY_FILES)
        if len(self._leading_here) > DEEPEST_NESTING:
            raise TooMuchError(f"Its files include one another deeper than the limit of {DEEPEST_NESTING}.")
        problems, real = self._problems, os.path.realpath(path)
        part = problems.parsing = Part(name_from(self._folder, path), path.parent, len(self._named_at))
        self._named_at[real] = named_at
        try:
            data = parsed(problems.reading(path), problems, self._tally)
        except TooMuchError:
            raise
        except UnreadableError as error:
            self._fail(Spot(part, (), error.line or 0), str(error))
            return
        if was_searched and _is_a_card(path, data):
            return
        yield part, data
        self._leading_here[real] = part.name
        yield from self.of(part, data)
        del self._leading_here[real]

    def _repeated(self, path: Path, spot: Spot) -> None:
        real, name = os.path.realpath(path), name_from(self._folder, path)
        if real in self._leading_here:
            first, *rest = [*self._leading_here.values(), name][list(self._leading_here).index(real) :]
            self._problems.add_at(spot, f"Files form a cycle: {first} includes {', which includes '.join(rest)}.")
        else:
            self._problems.add_at(spot, f"{quoted(name)} is included twice.", other=self._named_at[real])

    def _fail(self, spot: Spot, message: str) -> None:
        self.is_whole = False
        self._problems.add_at(spot, message)


def name_from(folder: Path, path: Path) -> str:
    return Path(os.path.relpath(path, folder)).as_posix()


def is_a_table(entry: object) -> bool:
    """Whether an entry of `characters` is the name of a file of personas."""
    return isinstance(entry, str) and entry.lower().endswith(_TABLE_ENDINGS)


def table_path(named_in: Part, name: str, problems: Problems, section: str) -> tuple[Path, Path]:
    """The scenario's folder, and a CSV file beside the part that names it."""
    root = problems.main.folder
    if root is None or named_in.folder is None:
        raise UnreadableError(
            f"A scenario given as a mapping has no folder to find this in. List the {section} inline."
        )
    return root, problems.reading(within(root, named_in.folder / name))


def _is_a_part(path: Path, folder: Path) -> bool:
    """Editors and file managers leave hidden files about, whose names end as the real ones do."""
    is_hidden = any(step.startswith(".") for step in path.relative_to(folder).parts)
    return path.suffix.lower() in PARSERS and not is_hidden and path.is_file()


def _is_a_card(path: Path, data: Mapping[str, Any]) -> bool:
    """Cards and lorebooks are JSON too, and are apt to lie beside the file that names them."""
    if path.suffix.lower() != ".json":
        return False
    from aether.content.cards.card import is_card_or_lorebook

    return is_card_or_lorebook(data)
