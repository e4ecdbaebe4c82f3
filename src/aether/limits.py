"""The limits that all kinds of input share, and how to show a value that is past them. See docs/limits.md.

They are checked where input comes in, and never where a save is read.
"""

import reprlib
import sys
from collections.abc import Mapping
from typing import Any

from aether.errors import AetherValidationError

LARGEST_NUMBER = int(sys.float_info.max)
"""Past this, a whole number overflows wherever it meets a fraction. Well past it, Python refuses even to print it."""
DEEPEST_NESTING = 64
MOST_VALUES = 12_000_000
MOST_CHARACTERS = 200_000_000
LAST_MINUTE = 10**12
"""Of a world's clock. In milliseconds, it still fits a store's 64-bit column."""
MOST_MONEY = 10**12
MOST_RULES = 30_000
LONGEST_CHAIN_OF_RULES = 32
"""How many rounds of rules one step may set off."""
DEFAULT_TOKEN_BUDGET = 1000
"""Of one mind put in words."""
MOST_TICKS = 10_000_000

TOO_DEEP = f"Lists and mappings are nested deeper than the limit of {DEEPEST_NESTING}, or one holds itself."
TOO_MANY_DIGITS = "A number has too many digits: the limit is about 1.8e308."

_FEW = 20
_LONGEST_QUOTATION = 80
_NESTS = (dict, list, tuple, set, frozenset, range, Mapping)


class TooLargeError(AetherValidationError):
    """The input is past a limit."""


def check_size(data: object) -> None:
    """Refuse data that is too deep or too large, or that holds too large a number.

    A list that appears in many places counts each time, as it would in a copy, but is walked once for each depth.
    """
    if data is None or (type(data) is dict and _is_a_few_words(data)):
        return
    values = characters = 0
    level: list[tuple[Any, int]] = [((data,), 1)]  # each list or mapping at this depth, and how often it appears
    for _ in range(DEEPEST_NESTING + 1):
        below: dict[int, tuple[Any, int]] = {}
        for nest, times in level:
            values += times * len(nest[: MOST_VALUES + 1] if isinstance(nest, range) else nest)
            if values > MOST_VALUES:
                raise TooLargeError(f"There are more values than the limit of {MOST_VALUES:,}.")
            for each in (*nest, *nest.values()) if hasattr(nest, "values") else nest:
                if isinstance(each, str):
                    characters += times * len(each)
                elif isinstance(each, int):
                    if abs(each) > LARGEST_NUMBER:
                        raise TooLargeError(TOO_MANY_DIGITS)
                elif each is not None and not isinstance(each, float) and isinstance(each, _NESTS):
                    seen = below.get(id(each))
                    below[id(each)] = each, times + (seen[1] if seen else 0)
        if characters > MOST_CHARACTERS:
            raise TooLargeError(f"There is more text than the limit of {MOST_CHARACTERS:,} characters.")
        if not below:
            return
        level = list(below.values())
    raise TooLargeError(TOO_DEEP)


def _is_a_few_words(data: dict[Any, Any]) -> bool:
    """As the parameters of most actions are."""
    try:
        return len(data) < _FEW and sum(map(str.__len__, (*data, *data.values()))) < MOST_CHARACTERS
    except TypeError:
        return False


class _Abridged(reprlib.Repr):
    def repr_int(self, x: int, level: int) -> str:
        return repr(x) if abs(x) <= LARGEST_NUMBER else "a number of over 308 digits"


_ABRIDGED = _Abridged()
_ABRIDGED.maxlevel, _ABRIDGED.maxother = 3, _LONGEST_QUOTATION


def quoted(value: object) -> str:
    """A value as an error shows it: short, and safe to ask for, however large the value is."""
    text = repr(str(value)[:_LONGEST_QUOTATION]) if isinstance(value, str) else _ABRIDGED.repr(value)
    return text if len(text) <= _LONGEST_QUOTATION else f"{text[: _LONGEST_QUOTATION - 3]}..."
