"""One cell of a personas file, as the value that a scenario would hold."""

import ast
import re
from collections.abc import Iterable
from contextlib import suppress

from aether.content.json_syntax import Bare, typed
from aether.content.scenario.csv_rows import LONGEST_SNIFFED, plain_number
from aether.content.scenario.population.columns import Holds
from aether.limits import quoted

_NOT_AVAILABLE = {"na", "n/a", "#n/a", "nan", "null", "-"}
_THOUSANDS_OR_DECIMALS = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")
_DIVIDERS = {Holds.WORDS: re.compile(r"[;|\n,]"), Holds.SENTENCES: re.compile(r"[;|\n]")}


def value_of(cell: str, holds: Holds) -> object:
    """None for a cell that gives nothing. It raises ValueError for one that could be read in two ways."""
    if holds in _DIVIDERS:
        return _listed(cell, _DIVIDERS[holds]) or None
    if holds in (Holds.TEXT, Holds.ANYTHING):
        return cell or None
    if not cell or cell.casefold() in _NOT_AVAILABLE:
        return None
    if holds is Holds.CHOICE:
        return {"yes": True, "no": False}.get(cell.casefold(), typed(Bare(cell.casefold())))
    if _THOUSANDS_OR_DECIMALS.fullmatch(cell) and ("," in cell or cell.endswith("000")):
        whole = re.sub("[.,]", "", cell)
        raise ValueError(f"{quoted(cell)} could be {whole}, or have decimals. Write it with no thousands separator.")
    number = typed(Bare(plain_number(cell)))
    return int(number) if isinstance(number, float) and number.is_integer() else number


def are_numbers(cells: Iterable[str]) -> bool:
    """Whether a column of no set kind holds numbers. With one such as `007` or `1,200`, it all stays text."""
    try:
        kinds = {type(value_of(cell, Holds.NUMBER)) for cell in cells} - {type(None)}
    except ValueError:
        return False
    return bool(kinds) and kinds <= {int, float}


def _listed(cell: str, divider: re.Pattern[str]) -> list[str]:
    if cell.startswith("[") and cell.endswith("]"):
        if len(cell) <= LONGEST_SNIFFED:
            with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
                return [str(each) for each in ast.literal_eval(cell)]  # as pandas saves a list
        cell = cell[1:-1]
    return [each for each in map(str.strip, divider.split(cell)) if each]
