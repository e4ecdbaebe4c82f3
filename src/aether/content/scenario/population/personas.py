"""Personas in a CSV file, as the entries that `characters` would hold inline."""

import io
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from aether.content.files import Tally, UnreadableError, check_marks, read_text
from aether.content.problems import Part, Problems, Spot
from aether.content.scenario import csv_rows
from aether.content.scenario.csv_rows import MOST_NAMED, Row, key_of
from aether.content.scenario.population.cells import are_numbers, value_of
from aether.content.scenario.population.columns import META, NAME_PARTS, SPREADS, Column, Holds, column_meant, slip_for
from aether.core.facts import ACTIVE, FALLEN
from aether.language.suggestions import closest
from aether.limits import quoted

MOST_PEOPLE = 100_000
MOST_LINES = 500_000
"""A cell may take several, and a spreadsheet may save empty ones."""
HEADER_WITHIN = 100
"""Rows, of which those above the header are titles."""

_NAMING = {("name",), ("id",), ("card",), *((part,) for part in NAME_PARTS)}
_STATUSES = (ACTIVE, "asleep", *FALLEN)
_SUMS = ("total", "totals", "grand total", "average")
_BETWEEN_CELLS = re.compile(f'[{csv_rows.DELIMITERS}"]')

Persona = tuple[int, dict[str, Any]]
"""With its line."""


class PersonaReader:
    """Reads the personas files of one scenario, which share the limits on one."""

    def __init__(self, problems: Problems) -> None:
        self._problems, self._tally, self._lines, self._people = problems, Tally(), 0, 0

    def read(self, path: Path, file: Part) -> list[Persona]:
        """A bad row is noted and kept, so that the rest are checked and ties to it do not seem to dangle."""
        header, rows = _headed(self._rows(path))
        self._people += len(rows)
        if self._people > MOST_PEOPLE:
            raise UnreadableError(f"There are more personas than the limit of {MOST_PEOPLE:,}.")
        if not rows:
            raise UnreadableError("There is nobody below the header.", header.line)
        columns = self._columns(header, rows, file)
        return [(row.line, self._person(row, header, columns, file)) for row in rows]

    def _rows(self, path: Path) -> list[Row]:
        self._tally.weigh(path)
        text = read_text(path)
        self._lines += text.count("\n")
        if self._lines > MOST_LINES:
            raise UnreadableError(f"The personas take more lines than the limit of {MOST_LINES:,}.")
        top = (line[: csv_rows.LONGEST_SNIFFED] for line in islice(filter(str.strip, io.StringIO(text)), HEADER_WITHIN))
        header = max(top, key=lambda line: _known_headings(_BETWEEN_CELLS.split(line)), default="")
        delimiter = csv_rows.delimiter_of(header, otherwise="\t")
        check_marks(text, delimiter, tally=self._tally)
        return csv_rows.rows_of(io.StringIO(text), delimiter)

    def _columns(self, header: Row, rows: list[Row], file: Part) -> dict[int, Column]:
        """By position. One that the engine does not know goes under `meta`."""
        meant = {at: column_meant(heading) for at, heading in enumerate(header.cells) if heading}
        present = {column for column in meant.values() if column}
        cells = _by_column(rows)
        columns: dict[int, Column] = {}
        positions: dict[tuple[str, ...], int] = {}
        for at, known in meant.items():
            heading, spot = header.cells[at], Spot(file, (), header.line)
            if not known and (close := slip_for(heading, present)):
                slip = f"Unknown column {quoted(heading)}. Did you mean {close!r}? If not, {_as_meta(heading)}."
                self._problems.add_at(spot, slip)
            column = known or Column((META, key_of(heading)), Holds.ANYTHING)
            if (first := positions.setdefault(column.path, at)) != at:
                both = f"{quoted(header.cells[first])} and {quoted(heading)}"
                self._problems.add_at(spot, f"The columns {both} mean the same. Remove one.")
                continue
            if column.holds is Holds.ANYTHING and are_numbers(cells.get(at, ())):
                column = column._replace(holds=Holds.NUMBER)
            columns[at] = column
        if kept := [quoted(header.cells[at]) for at, known in meant.items() if not known]:
            self._problems.notes.append(f"{file.name}: These are kept under `meta`: {', '.join(kept[:MOST_NAMED])}.")
        return columns

    def _person(self, row: Row, header: Row, columns: dict[int, Column], file: Part) -> dict[str, Any]:
        person: dict[str, Any] = {}
        for at, cell in enumerate(row.cells):
            if at in columns:
                try:
                    _put(person, columns[at].path, value_of(cell, columns[at].holds))
                except ValueError as error:
                    self._problems.add_at(Spot(file, (header.cells[at],), row.line), str(error))
        for place, fault in _faults(row, header, person):
            self._problems.add_at(Spot(file, place, row.line), fault)
        return _completed(person)


def _known_headings(cells: list[str]) -> int:
    return len({column_meant(cell.strip()) for cell in cells[: csv_rows.MOST_COLUMNS] if cell} - {None})


def _headed(rows: list[Row]) -> tuple[Row, list[Row]]:
    """The header is the row with the most headings that mean something, since a title may hold one by chance."""
    if not rows:
        raise UnreadableError("The file is empty.")
    header = max(rows[:HEADER_WITHIN], key=lambda row: _known_headings(row.cells))
    csv_rows.check_width(header)
    if not any(column and column.path in _NAMING for column in map(column_meant, header.cells)):
        close = closest("name", header.cells)
        hint = f"Is {quoted(close)} meant for it?" if close else "The first row must name the columns."
        raise UnreadableError(f"There is no column `name`, `first name` or `id`. {hint}", header.line)
    below = (row for row in rows if row.line > header.line and row.cells != header.cells)
    return header, [row for row in below if not (row.cells[0].startswith(("# ", "```")) and not any(row.cells[1:]))]


def _by_column(rows: list[Row]) -> dict[int, set[str]]:
    cells: dict[int, set[str]] = {}
    for row in rows:
        for at, cell in enumerate(row.cells):
            cells.setdefault(at, set()).add(cell)
    return cells


def _put(person: dict[str, Any], path: tuple[str, ...], value: object) -> None:
    if value is None:
        return
    holder = person.setdefault(path[0], {}) if len(path) > 1 else person
    if not isinstance(holder, dict) or path[-1] in holder:
        raise ValueError(f"Another column of this row already gives `{path[0]}`.")
    holder[path[-1]] = value


def _faults(row: Row, header: Row, person: dict[str, Any]) -> Iterator[tuple[tuple[str, ...], str]]:
    # A first column with no heading is how pandas writes its row numbers.
    stray = (cell for at, cell in enumerate(row.cells) if at and (at >= len(header.cells) or not header.cells[at]))
    if cell := next(filter(None, stray), None):
        yield (), f"{quoted(cell)} is under no heading. Put quotes round a cell that holds the separator."
    if person.get("name", row.cells[0]).casefold().rstrip(":") in _SUMS:
        yield (), "This row seems to sum up the others, and to be nobody. Remove it."
    # A survey's "married" or "retired" would leave them lying senseless, with no word said.
    if person.get("status", ACTIVE).casefold() not in _STATUSES:
        known = f"A status is one of {', '.join(_STATUSES)}, not {quoted(person['status'])}."
        yield ("status",), f"{known} If the column means something else, {_as_meta('status')}."


def _as_meta(heading: str) -> str:
    return f"call it {quoted(f'{META}.{heading}')}"


def _completed(person: dict[str, Any]) -> dict[str, Any]:
    """With the columns that are no keys of a character turned into those that are."""
    in_parts = " ".join(person.pop(part) for part in NAME_PARTS if part in person)
    if name := person.get("name") or in_parts or ("card" not in person and person.get("id")):
        person["name"] = " ".join(name.split())
    if "status" in person:
        person["status"] = person["status"].casefold()
    for claim in person.pop(SPREADS, ()):
        person.setdefault("beliefs", []).append(claim)
        person.setdefault("goals", []).append({"description": f"Pass it on: {claim}", "kind": "spread", "want": claim})
    return person
