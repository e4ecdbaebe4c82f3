"""What each column of a personas file means. The columns are the keys of a character, so a new key needs none here."""

from collections.abc import Iterator, Mapping
from enum import Enum, auto
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

from pydantic import BaseModel

from aether.content.scenario.csv_rows import key_of
from aether.content.scenario.fields import Entry
from aether.content.scenario.models.people import Character, Personality
from aether.core.settings import Settings
from aether.language.suggestions import closest

META = "meta"
NAME_PARTS = ("first_name", "middle_name", "last_name")
SPREADS = "spreads"

_SYNONYMS = {"full_name": "name", "room": "location", "faction": "factions", "trait": "traits", "alias": "aliases"}
_SYNONYMS |= dict.fromkeys(("first", "firstname", "forename", "given_name"), "first_name")
_SYNONYMS |= dict.fromkeys(("last", "lastname", "surname", "family_name"), "last_name")


class Holds(Enum):
    TEXT = auto()
    NUMBER = auto()
    CHOICE = auto()
    """True or false, or one of a few words."""
    WORDS = auto()
    """A list, which commas may divide."""
    SENTENCES = auto()
    """A list whose entries may have commas in them."""
    ANYTHING = auto()
    """Numbers, if the whole column is of numbers, and otherwise text."""


class Column(NamedTuple):
    path: tuple[str, ...]
    """The keys that lead from a character to the value."""
    holds: Holds


def column_meant(heading: str) -> Column | None:
    """None for a heading that means nothing to the engine."""
    key = key_of(heading)
    if found := _known().get(_SYNONYMS.get(key, key)):
        return found
    outer, _, inner = key.partition(".")
    if inner and outer in _open_mappings():
        return Column((outer, inner), Holds.ANYTHING)
    return None


def slip_for(heading: str, present: set[Column]) -> str | None:
    """The missing column that a heading nearly spells. Slips keep the first letter: `wage` is no slip for `age`."""
    key = key_of(heading)
    missing = (name for name, column in _known().items() if column not in present and name[:1] == key[:1])
    return closest(key, missing, likeness=80)


def value_in(person: Character, heading: str) -> object:
    """What a character has in a column, whether it came from a table or was written by hand."""
    column = column_meant(heading)
    value: object = person
    for key in column.path if column else (META, key_of(heading)):
        holder = vars(value) if isinstance(value, BaseModel) else value if isinstance(value, Mapping) else {}
        value = next((each for name, each in holder.items() if key_of(name) == key), None)
    return value


@cache
def _known() -> dict[str, Column]:
    columns = {name: Column((name,), Holds.TEXT) for name in NAME_PARTS}
    columns[SPREADS] = Column((SPREADS,), Holds.SENTENCES)
    for column in (*_columns_of(Settings, "settings"), *_columns_of(Personality, "personality")):
        columns[column.path[-1]] = columns[".".join(column.path)] = column
    for name, field in Character.model_fields.items():
        for kind in _kinds(field.annotation):
            if isinstance(kind, type) and issubclass(kind, Entry):
                columns |= {".".join(column.path): column for column in _columns_of(kind, name)}
    return columns | {column.path[0]: column for column in _columns_of(Character)}


@cache
def _open_mappings() -> set[str]:
    """The keys under which any name may stand, such as `properties`."""
    fields = Character.model_fields.items()
    return {META, *(name for name, field in fields if get_origin(_kinds(field.annotation)[0]) is dict)}


def _columns_of(model: type[BaseModel], *above: str) -> Iterator[Column]:
    for name, field in model.model_fields.items():
        if name != META and (holds := _holds(field.annotation)):
            yield Column((*above, field.alias or name), holds)


def _holds(annotation: object) -> Holds | None:
    """None for what one cell cannot hold."""
    kind = _kinds(annotation)[0]
    if get_origin(kind) is list:
        entry = _kinds(get_args(kind)[0])[0]
        return Holds.WORDS if entry is str else Holds.SENTENCES if _holds(entry) else None
    if kind is bool or get_origin(kind) is Literal:
        return Holds.CHOICE
    if kind in (int, float):
        return Holds.NUMBER
    return Holds.TEXT if kind is str or getattr(kind, "text_means", None) else None


def _kinds(annotation: object) -> list[Any]:
    """The types that a field allows, less None and the checks on them."""
    if get_origin(annotation) is Annotated:
        return _kinds(get_args(annotation)[0])
    if get_origin(annotation) in (Union, UnionType):
        return [kind for each in get_args(annotation) if each is not NoneType for kind in _kinds(each)]
    return [annotation]
