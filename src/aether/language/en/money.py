"""Sums of money, written and read. A world names its currency by overriding the two templates."""

import re
from collections.abc import Callable, Sequence

from aether.language.templates import fill_line
from aether.language.words import words_of

SUMS = {"money.one": "1 coin", "money.many": "{amount} coins"}

Templates = Callable[[str], str | None]
"""Gives a world's template for a key."""

_ONES = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBER_WORDS = {word: number for number, word in enumerate(f"zero {_ONES} eighteen nineteen".split())}
NUMBER_WORDS |= {word: 10 * tens for tens, word in enumerate(_TENS.split(), 2)}
_MULTIPLES = {"dozen": 12, "hundred": 100, "thousand": 1000}
_ANY_CURRENCY = frozenset({"coin", "coins", "gold", "silver", "piece", "pieces", "of", "money"})
_IN_FIGURES = re.compile(r"[£$€]?([0-9]{1,12})[a-z]?")
_ONE = ("a", "an")


def sum_in_words(templates: Templates, amount: int) -> str:
    key = "money.one" if amount == 1 else "money.many"
    return fill_line(templates(key) or SUMS[key], {"amount": str(amount)})


def is_no_whole_sum(text: str) -> bool:
    """Whether it starts like "-3" or "1.5"."""
    return re.match(r"[£$€]?(-[£$€]?[0-9]|[0-9]*\.[0-9])", text) is not None


def read_sum(templates: Templates, words: Sequence[str]) -> int | None:
    """From "5", "five coins", "a crown" or "two hundred". None for anything else."""
    own = (word for key in SUMS for word in words_of((templates(key) or "").replace("{amount}", "")))
    currency = _ANY_CURRENCY.union(word for word in own if word not in _ONE and number([word]) is None)
    count = list(words)
    while count and count[-1] in currency:
        count.pop()
    if len(count) == 1 and count[0] in _ONE:
        return 1 if len(words) > 1 else None
    return number(count)


def number(words: Sequence[str]) -> int | None:
    if len(words) == 1 and (figures := _IN_FIGURES.fullmatch(words[0].replace(",", ""))):
        return int(figures[1])
    if len(words) == 2 and words[1] in _MULTIPLES:
        return (1 if words[0] in _ONE else NUMBER_WORDS.get(words[0], 0)) * _MULTIPLES[words[1]] or None
    if len(words) == 2 and words[0] in _TENS.split() and 0 < NUMBER_WORDS.get(words[1], 0) < 10:
        return NUMBER_WORDS[words[0]] + NUMBER_WORDS[words[1]]
    return NUMBER_WORDS.get(words[0]) if len(words) == 1 else None
