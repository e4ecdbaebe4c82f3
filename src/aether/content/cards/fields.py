"""Reads the fields of a hand-made document, and notes each one that had to be coerced."""

import math
import re
from collections.abc import Iterator
from typing import Any

from aether.content.files import UnreadableError
from aether.content.problems import MOST_PROBLEMS_SOUGHT

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_KEY = re.compile(r"\s*(/.{1,500}?/[a-z]*(?=\s*(?:,|$))|[^,]+)")


def comma_separated(text: str) -> list[str]:
    """A comma within `/a pattern/` divides nothing."""
    return [each for found in _KEY.findall(text) if (each := found.strip())]


class Fields:
    """Where several names are given, they are what different programs call one field, and the first filled in wins."""

    def __init__(self, data: Any, place: str, warnings: list[str]) -> None:
        if not isinstance(data, dict):
            raise UnreadableError(f"{place.rstrip('.') or 'The document'} must be a JSON object.")
        self.data, self.place, self.warnings = data, place, warnings
        self._used: set[str] = set()
        self._inner: dict[str, Fields] = {}

    def use(self, *names: str) -> None:
        self._used.update(names)

    def ignore(self, *names: str) -> None:
        """Count fields as ignored, although they were read."""
        self._used.difference_update(names)

    def ignored(self) -> Iterator[str]:
        """The fields that hold something, and that nobody asked for."""
        for name, value in self.data.items():
            if name in self._inner:
                yield from (f"{name}.{each}" for each in self._inner[name].ignored())
            elif value and name not in self._used:
                yield name

    def warn(self, name: str, message: str) -> None:
        if len(self.warnings) < MOST_PROBLEMS_SOUGHT:
            self.warnings.append(f"{self.place}{name} {message}.")

    def inner(self, *names: str) -> "Fields":
        name, value = self._first(names, {})
        if not isinstance(value, dict):
            self.warn(name, "is not an object, and was read as empty")
        inner = Fields(value if isinstance(value, dict) else {}, f"{self.place}{name}.", self.warnings)
        if inner.data:
            self._inner[name] = inner
        return inner

    def text(self, *names: str, or_null: bool = False) -> str:
        name, value = self._first(names, "")
        if value is None and or_null:
            return ""
        if isinstance(value, list) and all(isinstance(each, str) for each in value):
            self.warn(name, "is a list, and was read as lines of text")
            value = "\n".join(value)
        return self._as_text(name, value)

    def texts(self, *names: str, commas: bool = True) -> list[str]:
        name, value = self._first(names, [])
        if value is None:
            self.warn(name, "is null, and was read as empty")
            return []
        if not isinstance(value, list):
            if value != "":
                self.warn(name, "is not a list, and was read as one")
            value = comma_separated(value) if commas and isinstance(value, str) else [value]
        return [text for each in value if (text := self._as_text(name, each))]

    def flag(self, *names: str, default: bool = False) -> bool:
        name, value = self._first(names, None)
        if value is None or isinstance(value, bool):  # null is how editors write "use the default"
            return default if value is None else value
        meant = {"true": True, "1": True, "false": False, "0": False}.get(str(value).lower(), default)
        self.warn(name, f"is not true or false, and was read as {str(meant).lower()}")
        return meant

    def number(self, *names: str, default: float) -> float:
        name, value = self._first(names, None)
        if value is None:
            return default
        try:
            number = float(value)
        except (TypeError, ValueError, OverflowError):
            number = math.nan
        if not math.isfinite(number):
            number = default
            self.warn(name, f"is not a number, and was read as {number:g}")
        return number

    def _first(self, names: tuple[str, ...], missing: Any) -> tuple[str, Any]:
        present = [(name, self.data[name]) for name in names if name in self.data]
        if not present:
            return names[0], missing
        self._used.update(names)
        return next((each for each in present if each[1] not in (None, "", [])), present[0])

    def _as_text(self, name: str, value: Any) -> str:
        if isinstance(value, str):
            return _UNSTORABLE.sub("\ufffd", value).replace("\r\n", "\n").strip()
        if isinstance(value, int | float):
            self.warn(name, "is not text, and was read as text")
            return str(value)
        self.warn(name, f"{'is null' if value is None else 'is not text'}, and was read as empty")
        return ""
