"""The two values that records may hold besides JSON, and how records become JSON."""

import json
import os
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from typing import Any

from pydantic import BaseModel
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


# Tells our own tags from an author's keys while encoding. It is never stored.
_TAG = os.urandom(12).hex()


def _opaque(value: object) -> _Opaque:
    if not isinstance(value, _Opaque):
        raise TypeError(f"A record cannot hold a value of type {type(value).__name__}")
    return value


def _jsonable(value: object, fallback: Callable[[object], object]) -> object:
    """A set's order depends on the hash seed, so it is sorted, however deep in a model it lies."""
    if isinstance(value, set | frozenset):
        return sorted(value, key=canonical)
    named = _fields_of(value)
    return named if _holds_a_set(named) else to_jsonable_python(value, fallback=fallback)


def _fields_of(value: object) -> dict[str, Any]:
    if isinstance(value, BaseModel):
        declared = type(value).model_fields
        return {(name in declared and declared[name].alias) or name: each for name, each in value}
    return {each.name: getattr(value, each.name) for each in fields(value)} if is_dataclass(value) else {}


def _holds_a_set(value: object) -> bool:
    if isinstance(value, set | frozenset):
        return True
    parts = (
        value if isinstance(value, list | tuple) else (value if isinstance(value, dict) else _fields_of(value)).values()
    )
    return any(map(_holds_a_set, parts))


def _stored_form(value: object) -> object:
    if isinstance(value, Text):
        return {f"{_TAG}text": value.key}
    if isinstance(value, Stamp):
        return {f"{_TAG}stamp": [float(value.seconds), *value.event_ids]}
    return _jsonable(value, _stored_opaque)


def _stored_opaque(value: object) -> object:
    return _stored_form(_opaque(value))


def _digested_form(value: object) -> object:
    if isinstance(value, Text):
        return value.value
    return None if isinstance(value, Stamp) else _jsonable(value, _digested_opaque)


def _digested_opaque(value: object) -> object:
    return _digested_form(_opaque(value))


_tagged = json.JSONEncoder(separators=(",", ":"), default=_stored_form).encode

canonical: Callable[[object], str] = json.JSONEncoder(
    separators=(",", ":"), sort_keys=True, default=_digested_form
).encode
"""A record as the digest sees it."""


def encode(value: object) -> str:
    """A record as ASCII JSON. Named tuples become arrays, and a text becomes its key."""
    # An author's object whose first key starts with $ gets a decoy before it, so that it cannot pass for a tag.
    return _tagged(value).replace('{"$', '{"$plain":0,"$').replace(_TAG, "$")


def plain(value: object) -> Any:
    """A record as a store that serialises would hand it back, holding the same texts and stamps."""
    held: list[_Opaque] = []

    def hold(item: object) -> object:
        held.append(_opaque(item))
        return {_TAG: len(held) - 1}

    data = json.dumps(value, default=lambda item: hold(item) if isinstance(item, _Opaque) else _jsonable(item, hold))
    return json.loads(data, object_hook=lambda mapping: held[mapping[_TAG]] if _TAG in mapping else mapping)


def texts_in(value: object) -> list[Text]:
    """Every text that a record holds, however deep."""
    found: list[Text] = []

    def note(item: object) -> None:
        if isinstance(item, Text):
            found.append(item)

    json.dumps(value, default=lambda item: note(item) if isinstance(item, _Opaque) else _jsonable(item, note))
    return found


def decode(data: str, text_for: Callable[[TextKey], Text]) -> Any:
    """The inverse of `encode`, as far as plain JSON, texts and stamps."""

    def revive(pairs: list[tuple[str, Any]]) -> object:
        match pairs:
            case [("$text", [commit, position])]:
                return text_for((commit, position))
            case [("$stamp", [seconds, *event_ids])]:
                return Stamp(seconds, tuple(event_ids))
            case [("$plain", _), *authored]:
                return dict(authored)
        return dict(pairs)

    return json.loads(data, object_pairs_hook=revive)
