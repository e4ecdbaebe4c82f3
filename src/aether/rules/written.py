"""A rule as it was written: plain data, read piece by piece, so that a mistake can say where it is.

Reading rewrites each name as its id and each time as its minute, which leaves the form in which a rule is stored.
"""

import math
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from aether.core.clock import MINUTES_A_DAY
from aether.core.facts import Fact, Value
from aether.core.patterns import is_variable
from aether.errors import AetherValidationError
from aether.language.en.times import read_time
from aether.language.suggestions import closest
from aether.limits import LAST_MINUTE, quoted

Place = tuple[str | int, ...]
KINDS = ("character", "location", "item", "passage")

LONGEST_LIST = 100
DEEPEST = 20
LONGEST_TEXT = 10_000
_SURROGATE = re.compile("[\ud800-\udfff]")


class BadRuleError(AetherValidationError):
    def __init__(self, place: Place, problem: str) -> None:
        path = "".join(f"[{step}]" if isinstance(step, int) else f".{step[:80]}" for step in place).removeprefix(".")
        super().__init__(f"Cannot read the rule{f' at {path}' if path else ''}: {problem}")
        self.place, self.problem = place, problem


class Names:
    """What the words of a rule refer to. This takes each as an id; a method raises ValueError if it cannot be one."""

    today = 1
    """The day of a time that names none."""

    def entity(self, word: str, kinds: Sequence[str]) -> str:
        return word

    def entity_or_word(self, word: str) -> str:
        return word

    def subject(self, word: str) -> str:
        return word

    def value(self, attribute: str, word: str) -> str:
        return word

    def character_or_faction(self, word: str) -> str:
        return word


def plain_data(given: object, place: Place = ()) -> Any:
    """A copy made of lists, dicts and scalars. A handle stands for its id, and a key with no value is left out."""
    if len(place) > DEEPEST:
        raise BadRuleError(place, f"A rule is nested at most {DEEPEST} deep.")
    if isinstance(given, Fact):
        text = {"proposition": given.attribute, "subject": None, "attribute": None} if given.subject is None else {}
        given = given._asdict() | text
    if isinstance(given, Mapping | list | tuple) and len(given) > LONGEST_LIST:
        raise BadRuleError(place, f"This has {len(given):,} entries, and the limit is {LONGEST_LIST}.")
    if isinstance(given, Mapping):
        named = {"on" if key is True else str(key): each for key, each in given.items()}  # as YAML 1.1 reads `on`
        return {key: plain_data(each, (*place, key)) for key, each in named.items() if each is not None}
    if isinstance(given, list | tuple):
        return [plain_data(each, (*place, position)) for position, each in enumerate(given)]
    return _scalar(getattr(given, "id", given), place)


def _scalar(given: object, place: Place) -> Value:
    if isinstance(given, str):
        if len(given) > LONGEST_TEXT or _SURROGATE.search(given):
            raise BadRuleError(place, f"Expected Unicode text of at most {LONGEST_TEXT:,} characters.")
        return str(given)
    if given is None or (isinstance(given, int | float) and abs(given) < 1e15 and math.isfinite(given)):
        return given
    raise BadRuleError(place, f"Expected text, a number, true or false, not {quoted(given)}.")


class Written:
    """One piece of a rule."""

    __slots__ = ("_holder", "_key", "names", "place")

    def __init__(self, holder: Any, key: str | int, place: Place, names: Names) -> None:
        self._holder, self._key, self.place, self.names = holder, key, place, names

    @property
    def value(self) -> Any:
        return self._holder[self._key]

    def __contains__(self, key: str) -> bool:
        return isinstance(self.value, dict) and key in self.value

    def __getitem__(self, key: str | int) -> "Written":
        if isinstance(key, str) and key not in self:
            raise self.wrong(f"This needs `{key}`.")
        return Written(self.value, key, (*self.place, key), self.names)

    def get(self, key: str) -> "Written | None":
        return self[key] if key in self else None  # noqa: SIM401

    def wrong(self, problem: str) -> BadRuleError:
        return BadRuleError(self.place, problem)

    def not_a(self, expected: str) -> BadRuleError:
        value = self.value
        shown = "a mapping" if isinstance(value, dict) else "a list" if isinstance(value, list) else quoted(value)
        return self.wrong(f"Expected {expected}, not {'nothing' if value is None else shown}.")

    def only(self, *keys: str) -> "Written":
        """Itself, if it is a mapping with no other keys."""
        if not isinstance(self.value, dict):
            raise self.not_a(f"a mapping with {_listed(keys)}")
        for key in self.value:
            if key not in keys:
                raise self[key].wrong(f"Unknown key {quoted(key)}. {_hint(key, keys)}")
        return self

    def which(self, keys: Collection[str], what: str) -> str:
        """The first of its keys that says what sort of thing it is."""
        if not isinstance(self.value, dict) or not self.value:
            raise self.not_a(f"{what}, which has one of {_listed(keys)}")
        found = next((key for key in self.value if key in keys), None)
        if found is None:
            first = next(iter(self.value))
            raise self[first].wrong(f"{quoted(first)} is not {what}. {_hint(first, keys)}")
        return str(found)

    def each(self) -> list["Written"]:
        """The entries of a list. Anything else is a list of one."""
        return [self[position] for position in range(len(self.value))] if isinstance(self.value, list) else [self]

    def text(self) -> str:
        if isinstance(self.value, bool) or not isinstance(self.value, str | int | float) or not str(self.value).strip():
            raise self.not_a("some text")
        return str(self.value).strip()

    def flag(self) -> bool:
        if not isinstance(self.value, bool):
            raise self.not_a("true or false")
        return self.value

    def number(self, least: float, most: float) -> float:
        if isinstance(self.value, bool) or not isinstance(self.value, int | float) or not least <= self.value <= most:
            raise self.not_a(f"a number from {least:,} to {most:,}")
        return self.value

    def whole(self, least: int, most: int = LAST_MINUTE) -> int:
        if self.number(least, most) % 1:
            raise self.not_a("a whole number")
        return int(self.value)

    def scalar(self) -> Value:
        if isinstance(self.value, list | dict) or self.value is None:
            raise self.not_a("text, a number, true or false")
        value: Value = self.value
        return value

    def entity(self, *kinds: str) -> str:
        """A variable, or the id of something of one of these kinds."""
        with self.resolving():
            return self.becomes(
                self.text() if is_variable(self.text()) else self.names.entity(self.text(), kinds or KINDS)
            )

    def day_and_minute(self) -> tuple[int | None, int]:
        """A written time. A plain number is a world minute."""
        if not isinstance(self.value, str):
            return 1, self.whole(0)
        time = read_time(self.value)
        if time is None or time.minute is None or time.day == 0:
            raise self.not_a('a time, such as "22:30" or "day 2, 09:00"')
        return time.day, time.minute

    def world_minute(self) -> int:
        day, minute = self.day_and_minute()
        self._holder[self._key] = ((day or self.names.today) - 1) * MINUTES_A_DAY + minute
        return int(self.value)

    def becomes(self, word: str) -> str:
        self._holder[self._key] = word
        return word

    @contextmanager
    def resolving(self) -> Iterator[None]:
        """Have what `names` or a check on a template refuses be a mistake at this place."""
        try:
            yield
        except BadRuleError:
            raise
        except ValueError as error:
            raise self.wrong(str(error)) from None


def _listed(keys: Collection[str]) -> str:
    return ", ".join(f"`{key}`" for key in keys)


def _hint(key: str, known: Collection[str]) -> str:
    close = closest(key, known)
    return f"Did you mean {close!r}?" if close else f"Known: {', '.join(known)}."
