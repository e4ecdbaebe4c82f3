"""An edge list in a CSV file, as the entries that `ties` would hold inline."""

import ast
import io
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from aether.content.files import Tally, UnreadableError, check_marks, read_text
from aether.content.scenario import csv_rows
from aether.content.scenario.csv_rows import DELIMITERS, LONGEST_SNIFFED, MOST_NAMED, number_in
from aether.content.scenario.models import Tie
from aether.language.folding import caseless
from aether.language.suggestions import closest
from aether.limits import MOST_VALUES, quoted

MOST_ROWS = 1_000_000

_SYNONYMS = {"from": "source", "to": "target", "weight": "trust", "directed": "one_way"}
_SYNONYMS |= dict.fromkeys(("note", "notes", "comment", "comments", "remark", "remarks"), "meta")
_FEELINGS = ("trust", "affinity", "fear", "suspicion")
_DIRECTIONS = {"directed": "true", "undirected": "false", "mutual": "false"}
"""Gephi's `Type`, as `one_way`."""
_HEADER = re.compile(rf'(?i)(^|[{DELIMITERS}])[ "]*+(source|from)[ "]*+([{DELIMITERS}]|$)')
_ATTRIBUTES = re.compile(rf"[ {DELIMITERS}](\{{(?:'.{{1,{LONGEST_SNIFFED}}})?\}})\s*+$")
"""What networkx writes after an edge."""
_NUMPY_TYPE = re.compile(r"\bnp\.\w+(?=\()")


class _Row(NamedTuple):
    line: int
    cells: list[str]
    attributes: str = ""


class EdgeList(NamedTuple):
    edges: list[tuple[int, dict[str, str]]]
    """Each with its line."""
    notes: list[str]


class EdgeReader:
    """Reads the edge lists of one scenario, which share the limits on one."""

    def __init__(self, is_a_tie: Callable[[str, str], bool]) -> None:
        self._is_a_tie, self._tally, self._lines = is_a_tie, Tally(), 0

    def read(self, path: Path) -> EdgeList:
        self._tally.weigh(path)
        text, before = read_text(path), self._lines
        self._lines += text.count("\n")
        if self._lines > MOST_ROWS:
            whose = "Together, its edge lists have" if before else "The file has"
            raise UnreadableError(f"{whose} more lines than the limit of {MOST_ROWS:,}.")
        return _edges(_rows(text, self._tally), self._is_a_tie)


def _edges(rows: list[_Row], is_a_tie: Callable[[str, str], bool]) -> EdgeList:
    """Without a header, the columns are source, target, trust and affinity."""
    if not rows:
        raise UnreadableError("The file is empty.")
    headings, rows = _headed(rows, is_a_tie)
    remarks: dict[str, None] = {}
    edges = [(row.line, _edge(row, headings, remarks)) for row in rows]
    ties = [(line, edge) for line, edge in edges if "source" not in edge or edge["source"] != edge.get("target")]
    if not ties:
        raise UnreadableError("The file holds no tie between two characters.")
    notes = list(_scale([edge for _, edge in ties]))
    if remarks:
        notes.append(f"These are kept as remarks, and have no effect: {', '.join(map(quoted, remarks))}.")
    if loops := len(edges) - len(ties):
        notes.append(f"Rows that tie someone to themselves were passed over: {loops:,}.")
    return EdgeList(ties, notes)


def _column(heading: str) -> str:
    word = csv_rows.key_of(heading)
    return _SYNONYMS.get(word, word)


def _headed(rows: list[_Row], is_a_tie: Callable[[str, str], bool]) -> tuple[list[tuple[str, str]], list[_Row]]:
    """Each column as it is written and as it is meant, and the rows below them."""
    for position, header in enumerate(rows):
        names = list(map(_column, header.cells))
        if {"source", "target"} <= set(names):
            _check_header(names, header)
            ends = names.index("source"), names.index("target")
            for above in rows[:position]:  # anything else is a title
                if len(above.cells) > max(ends) and is_a_tie(above.cells[ends[0]], above.cells[ends[1]]):
                    raise UnreadableError("The header must come before every tie.", header.line)
            if not names[0]:
                names[0] = "index"  # as pandas writes its row numbers
            headings = [(cell or name, name) for cell, name in zip(header.cells, names, strict=True)]
            return headings, [row for row in rows[position + 1 :] if row.cells != header.cells]
    return [(name, name) for name in Tie.list_means], rows


def _edge(row: _Row, headings: list[tuple[str, str]], remarks: dict[str, None]) -> dict[str, str]:
    """The headings that only give remarks are added to `remarks`."""
    if any(cell for at, cell in enumerate(row.cells) if at >= len(headings) or not headings[at][1]):
        columns = ", ".join(name for _, name in headings if name)
        raise UnreadableError(f"This row has a value outside the columns {columns}.", row.line)
    edge: dict[str, str] = {}
    remarked = []
    for (heading, column), cell in (*zip(headings, row.cells, strict=False), *_attributes(row)):
        if not cell:
            continue
        if column == "type" and (direction := _DIRECTIONS.get(caseless(cell).rstrip("."))):
            edge.setdefault("one_way", direction)
        elif column == "meta":
            remarked.append(cell)
        elif column in Tie.model_fields:
            edge[column] = csv_rows.plain_number(cell) if column in _FEELINGS else cell
        else:
            remarked.append(f"{heading}: {cell}")
            if len(remarks) < MOST_NAMED:
                remarks[heading] = None
    return edge | {"meta": "; ".join(remarked)} if remarked else edge


def _attributes(row: _Row) -> list[tuple[tuple[str, str], str]]:
    if row.attributes in ("", "{}"):
        return []
    try:
        written = ast.literal_eval(_NUMPY_TYPE.sub("", row.attributes)).items()
        return [((str(key), _column(str(key))), str(value)) for key, value in written if value is not None]
    except (ValueError, SyntaxError, TypeError, AttributeError, RecursionError, MemoryError):
        raise UnreadableError(f"{quoted(row.attributes)} is not a dictionary of plain values.", row.line) from None


def _scale(edges: list[dict[str, str]]) -> Iterator[str]:
    """Bring each feeling within -1 to 1, and say how."""
    for feeling in _FEELINGS:
        numbers = [(edge, number) for edge in edges if (number := number_in(edge.get(feeling))) is not None]
        if (largest := max((abs(number) for _, number in numbers), default=0)) > 1:
            for edge, number in numbers:
                edge[feeling] = f"{number / largest:.6f}"
            yield f"Its weights reach {largest:g}, so each was scaled: {feeling} is the weight divided by {largest:g}."


def _rows(text: str, tally: Tally) -> list[_Row]:
    lines = ["\n" if line.lstrip().startswith(("#", "sep=")) else line for line in io.StringIO(text)]
    attributes = {}
    for number, line in enumerate(lines, 1):
        if (brace := line.find("{")) > 0 and (found := _ATTRIBUTES.match(line, brace - 1)):
            lines[number - 1], attributes[number] = f"{line[: brace - 1]}\n", found[1]
    delimiter = _delimiter(lines)
    check_marks(text, delimiter, MOST_VALUES, tally)
    return [_Row(*row, attributes.get(row.line, "")) for row in csv_rows.rows_of(lines, delimiter)]


def _delimiter(lines: list[str]) -> str:
    """That of the header, which holds no notes, or else of the last row."""
    last = next((line for line in reversed(lines) if line.strip()), "")
    return csv_rows.delimiter_of(next(filter(_HEADER.search, lines), last), otherwise=" ")


def _check_header(names: list[str], header: _Row) -> None:
    """A column that is unknown holds remarks, unless it looks like a slip for one that is missing."""
    csv_rows.check_width(csv_rows.Row(header.line, header.cells))
    missing = [each for each in (*_FEELINGS, "one_way", "weight") if _column(each) not in names]
    written: dict[str, str] = {}
    for name, cell in zip(names, header.cells, strict=True):
        if name not in Tie.model_fields:
            if close := closest(name, missing, likeness=80):
                raise UnreadableError(f"Unknown column {quoted(name)}. Did you mean {close!r}?", header.line)
        elif name in written and name != "meta":
            both = f"{quoted(written[name])} and {quoted(cell)}"
            raise UnreadableError(f"The columns {both} mean the same. Remove one.", header.line)
        written[name] = cell
