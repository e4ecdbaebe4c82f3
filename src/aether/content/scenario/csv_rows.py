"""A table as a spreadsheet saves it: the reading that edge lists and personas share."""

import csv
import math
import re
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from aether.content.files import UnreadableError
from aether.language.folding import caseless

MOST_COLUMNS = 20_000
"""More than a spreadsheet has."""
MOST_NAMED = 20
"""Of the columns or rooms that a note lists."""
DELIMITERS = "\t;|,"  # commas come last, because they may be decimal points between the others
LONGEST_SNIFFED = 1000

_DECIMAL_COMMA = re.compile(r"[-+]?\d*,\d+")


class Row(NamedTuple):
    line: int
    """The one on which it starts."""
    cells: list[str]


def delimiter_of(line: str, otherwise: str) -> str:
    """Found from one row, since rows may differ in length."""
    sniffer = csv.Sniffer()
    sniffer.preferred = list(DELIMITERS)
    try:
        return sniffer.sniff(line[:LONGEST_SNIFFED], DELIMITERS).delimiter
    except csv.Error:
        return otherwise


def rows_of(lines: Iterable[str], delimiter: str) -> list[Row]:
    """Without those that are empty."""
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    rows, line = [], 1
    try:
        for cells in reader:
            rows.append(Row(line, [cell.strip() for cell in cells]))
            line = reader.line_num + 1
    except csv.Error as error:
        raise UnreadableError(f"This is not valid CSV: {error}.", line) from None
    return [row for row in rows if any(row.cells)]


def check_width(header: Row) -> None:
    if len(header.cells) > MOST_COLUMNS:
        raise UnreadableError(f"The header has more columns than the limit of {MOST_COLUMNS:,}.", header.line)


def key_of(heading: str) -> str:
    """`First Name` is `first_name`."""
    return re.sub(r"[\s-]+", "_", caseless(heading))


def plain_number(cell: str) -> str:
    """`0,25` and `25%` as Python reads them. What is no number is left for validation to report."""
    digits = cell.replace("−", "-").removesuffix("%").strip()
    digits = digits.replace(",", ".") if _DECIMAL_COMMA.fullmatch(digits) else digits
    if cell.endswith("%"):
        return cell if (number := number_in(digits)) is None else f"{number / 100:.6f}"
    return digits


def number_in(cell: str | None) -> float | None:
    with suppress(ValueError):
        return number if cell and math.isfinite(number := float(cell)) else None
    return None
