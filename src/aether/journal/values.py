"""The two values that records may hold besides JSON, and how records become JSON."""

import json
from collections.abc import Callable
from typing import Any

from pydantic_core import CoreSchema, core_schema, to_jsonable_python

ERASED = "[erased]"

TextKey = tuple[int, int]
"""The number of the commit that first held a text, and its position there."""


class _Opaque:
    """Passes through validation as it is."""

    __slots__ = ()

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: object) -> CoreSchema:
        return core_schema.is_instance_schema(cls)


class Text(_Opaque):
    """Free text, stored once under a key so that it can be blanked everywhere. `value` is None once erased."""

    __slots__ = ("__weakref__", "key", "value")

    def __init__(self, value: str | None, key: TextKey = (0, 0)) -> None:
        self.value = value
        self.key = key

    def __str__(self) -> str:
        return ERASED if self.value is None else self.value

    def __repr__(self) -> str:
        return f"Text({self.value!r})"


class Stamp(_Opaque):
    """Wall-clock time and event ids: kept with a record, but left out of the digest."""

    __slots__ = ("event_ids", "seconds")

    def __init__(self, seconds: float, event_ids: tuple[str, ...] = ()) -> None:
        self.seconds = seconds
        self.event_ids = event_ids


def _stored_form(value: object) -> object:
    if isinstance(value, Text):
        return {"$text": value.key}
    if isinstance(value, Stamp):
        return {"$stamp": [value.seconds, *value.event_ids]}
    return to_jsonable_python(value)


def _digested_form(value: object) -> object:
    if isinstance(value, Text):
        return value.value
    return None if isinstance(value, Stamp) else to_jsonable_python(value)


encode: Callable[[object], str] = json.JSONEncoder(separators=(",", ":"), default=_stored_form).encode
"""A record as ASCII JSON. Named tuples become arrays, and a text becomes its key."""

canonical: Callable[[object], str] = json.JSONEncoder(
    separators=(",", ":"), sort_keys=True, default=_digested_form
).encode
"""A record as the digest sees it."""


def decode(data: str, text_for: Callable[[TextKey], Text]) -> Any:
    """The inverse of `encode`, as far as plain JSON, texts and stamps."""

    def revive(mapping: dict[str, Any]) -> object:
        if len(mapping) == 1:
            match mapping:
                case {"$text": [int(commit), int(position)]}:
                    return text_for((commit, position))
                case {"$stamp": [float(seconds), *event_ids]}:
                    return Stamp(seconds, tuple(event_ids))
        return mapping

    return json.loads(data, object_hook=revive)
