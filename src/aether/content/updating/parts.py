"""A part is the least of a scenario that can change by itself. A game keeps only its mark, which holds no words."""

from collections import Counter
from collections.abc import Iterable, Iterator
from hashlib import blake2s
from typing import Any, NamedTuple

from aether.content.problems import Place
from aether.journal.values import canonical

Address = tuple[str, ...]
"""A section, then whose the part is, and then which. It stays the same when the file is rearranged."""

ABSENT = ""
"""The mark of what is not there, or has its default."""
UNKNOWN = "?"
"""The mark of what a save from before baselines may or may not have been given."""


class Part(NamedTuple):
    place: Place
    mark: str
    value: Any = None


def mark_of(value: object) -> str:
    if value is None:
        return ABSENT
    if type(value) in (bool, int, float):
        return repr(value)
    return blake2s(canonical(value).encode(), digest_size=6).hexdigest()


def mark_unless(default: object, value: object) -> str:
    is_empty = isinstance(value, list | tuple | dict | frozenset) and not value
    return ABSENT if is_empty or value == default else mark_of(value)


def marks_of(entries: Iterable[object]) -> str:
    """Of a list whose entries can be told apart later."""
    return " ".join(map(mark_of, entries))


def numbered(marks: Iterable[str]) -> Iterator[str]:
    """So that entries which are alike still have an address each."""
    seen: Counter[str] = Counter()
    for mark in marks:
        seen[mark] += 1
        yield mark if seen[mark] == 1 else f"{mark}/{seen[mark]}"
