"""The kinds of value in a scenario: entries, references, times and facts."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from itertools import takewhile
from typing import Annotated, Any, ClassVar, NamedTuple, Self, TypeVar

from pydantic import (
    AfterValidator,
    BeforeValidator,
    ConfigDict,
    GetCoreSchemaHandler,
    GetJsonSchemaHandler,
    GetPydanticSchema,
    JsonValue,
    PlainValidator,
    ValidationError,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    WithJsonSchema,
    field_validator,
    model_validator,
)
from pydantic_core import CoreSchema, core_schema

from aether.content.json_syntax import typed
from aether.content.problems import MOST_PROBLEMS_SOUGHT, did_you_mean
from aether.content.scenario.directory import KINDS, Directory
from aether.core.checks import Prose, Words
from aether.core.clock import MINUTES_A_DAY
from aether.core.deferred import DocumentedModel
from aether.core.facts import LOCATION, Fact, Value
from aether.domain.handles import meta_json
from aether.domain.records import OPPOSITE, Direction
from aether.language.en.times import read_time
from aether.language.suggestions import closest
from aether.limits import quoted

T = TypeVar("T")

LAST_DAY = 100_000
MOST_KEYS = 10_000

_TIME_SCHEMA = {"type": ["integer", "string"], "examples": [1350, "22:30"]}
_BLANK_MEANS_NONE = {"location", "owner", "inside", "key", "transform_name"}
_SHORT_DIRECTIONS = {"n": "north", "s": "south", "e": "east", "w": "west", "u": "up", "d": "down"}
_SHORT_DIRECTIONS |= {"ne": "northeast", "nw": "northwest", "se": "southeast", "sw": "southwest"}


@dataclass
class Context:
    """What reading one value needs to know about the whole file."""

    directory: Directory
    start_day: int
    mistakes: int = 0
    """How many have been found so far in the entries of lists."""


def context(info: ValidationInfo) -> Context:
    assert isinstance(info.context, Context)
    return info.context


def _counting_mistakes(given: object, validate: ValidatorFunctionWrapHandler, info: ValidationInfo) -> object:
    whole = context(info)
    before = whole.mistakes
    try:
        return validate(given)
    except ValidationError as error:
        whole.mistakes = before + error.error_count()
        raise


def _until_too_many_mistakes(given: object, info: ValidationInfo) -> object:
    if not isinstance(given, list | tuple) or len(given) <= 1:
        return given
    whole = context(info)
    return takewhile(lambda _: whole.mistakes < MOST_PROBLEMS_SOUGHT, given)


def _giving_up(kind: object, handler: GetCoreSchemaHandler) -> CoreSchema:
    """Not `WrapValidator` and `BeforeValidator`, which would inspect these functions again for each of fifty lists."""
    entries = handler(kind)
    each = core_schema.with_info_wrap_validator_function(_counting_mistakes, entries["items_schema"])
    return core_schema.with_info_before_validator_function(_until_too_many_mistakes, {**entries, "items_schema": each})


ListOf = Annotated[list[T], GetPydanticSchema(_giving_up)]
"""A list that is given up once the file has too many problems. Pydantic alone would gather millions."""


def _few_keys(given: object) -> object:
    if isinstance(given, Mapping) and len(given) > MOST_KEYS:
        raise ValueError(f"has {len(given):,} keys, and the limit is {MOST_KEYS:,}")
    return given


FEW_KEYS = BeforeValidator(_few_keys)


class UnknownKey(NamedTuple):
    """Stands in for the value of an unknown key, to carry a suggestion into the error."""

    suggestion: str | None
    known: tuple[str, ...]
    has_value: bool


def _json_data(value: object) -> object:
    data = typed(value)
    meta_json(data)
    return data


Data = Annotated[JsonValue, BeforeValidator(_json_data), WithJsonSchema({})]
Name = Annotated[Words, AfterValidator(lambda text: text.strip())]  # Pydantic is slow to inspect `str.strip` itself


class Entry(DocumentedModel):
    """A mapping in the file. A key with no value counts as left out."""

    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True, allow_inf_nan=False)
    text_means: ClassVar[str | None] = None
    """The key that text written in place of the whole entry stands for."""
    list_means: ClassVar[tuple[str, ...]] = ()
    """The keys that a list written in place of the whole entry stands for."""

    meta: Data = None
    """Your own data. The engine never reads it."""

    @model_validator(mode="before")
    @classmethod
    def _spelled_out(cls, given: Any) -> Any:
        if cls.text_means and isinstance(given, str | int):
            return {cls.text_means: given}
        if cls.list_means and isinstance(given, list | tuple):
            if len(given) > len(cls.list_means):
                raise ValueError(f"As a list, this holds at most: {', '.join(cls.list_means)}.")
            given = dict(zip(cls.list_means, given, strict=False))
        if not isinstance(given, Mapping):
            return given
        _few_keys(given)
        known = _keys_of(cls)
        spelled: dict[str, object] = {}
        for key, value in given.items():
            if key not in known:
                spelled[str(key)] = UnknownKey(closest(str(key), known), known, value is not None)
            elif value is not None and not (value == "" and key in _BLANK_MEANS_NONE):
                spelled[key] = value
        return spelled

    @classmethod
    def __get_pydantic_json_schema__(cls, core: Any, handler: GetJsonSchemaHandler) -> dict[str, Any]:
        schema = super().__get_pydantic_json_schema__(core, handler)
        shorthands = ["string"] * bool(cls.text_means) + ["array"] * bool(cls.list_means)
        if shorthands:
            handler.resolve_ref_schema(schema)["type"] = ["object", *shorthands]
        return schema


@cache
def _keys_of(entry: type[Entry]) -> tuple[str, ...]:
    return tuple(field.alias or name for name, field in entry.model_fields.items())


def _reference(*kinds: str) -> AfterValidator:
    return AfterValidator(lambda text, info: context(info).directory.require(text.strip(), kinds))


def _character_or_guise(text: str, info: ValidationInfo) -> str:
    directory, word = context(info).directory, text.strip()
    return directory.find(word, ["character"]) or directory.guise(word) or directory.require(word, ["character"])


def _place(text: str, info: ValidationInfo) -> str:
    directory, word = context(info).directory, text.strip()
    return directory.subject(word) if directory.is_hosted else directory.require(word, ["location"])


LocationRef = Annotated[str, _reference("location")]
PlaceRef = Annotated[str, AfterValidator(_place)]
"""A location, or in a hosted world any name."""
CharacterRef = Annotated[str, _reference("character")]
ItemRef = Annotated[str, _reference("item")]
AccusedRef = Annotated[str, AfterValidator(_character_or_guise)]
EntityRef = Annotated[str, _reference(*KINDS)]


def _not_a_truth(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError(f"Expected a number, not {str(value).lower()}.")
    return value


NUMERIC = BeforeValidator(_not_a_truth)
Number = Annotated[float, NUMERIC]


def day_and_minute(value: object) -> tuple[int | None, int]:
    """A written time. A plain number has no day, and may be past the end of one."""
    text = str(value).strip()
    if re.fullmatch(r"\+?\d{1,9}(\.0*)?", text):
        return None, int(float(text))
    written = read_time(text)
    if written and written.minute is not None and (written.day is None or 1 <= written.day <= LAST_DAY):
        return written.day, written.minute
    earlier = re.match(r"\s*(yesterday|last night|day\s*(0\b|-))", str(value), re.IGNORECASE)
    hint = " Nothing comes before day 1: to tell of the night before, set `start_day: 2`." * bool(earlier)
    raise ValueError(
        f'{quoted(value)} is not a time. Write "22:30", "day 2, 09:00", or a whole number of minutes.{hint}'
    )


def _time_of_day(value: object) -> int:
    day, minute = day_and_minute(value)
    if day is not None or minute > MINUTES_A_DAY:
        raise ValueError(f'{quoted(value)} is not a time of day. Write "22:30", or minutes from 0 to 1440.')
    return minute


def _world_minute(value: object, info: ValidationInfo) -> int:
    day, minute = day_and_minute(value)
    return ((day or context(info).start_day) - 1) * MINUTES_A_DAY + minute if ":" in str(value) else minute


def _moment_or_span(value: object, info: ValidationInfo) -> int | tuple[int, int]:
    if not isinstance(value, list | tuple):
        return _world_minute(value, info)
    if len(value) != 2:
        raise ValueError("A span is a list of two times: the first and the last.")
    first, last = (_world_minute(each, info) for each in value)
    if first > last:
        raise ValueError('The span ends before it starts. Past midnight, give the day: "day 2, 00:30".')
    return first, last


TimeOfDay = Annotated[int, PlainValidator(_time_of_day), WithJsonSchema(_TIME_SCHEMA)]
Time = Annotated[int, PlainValidator(_world_minute), WithJsonSchema(_TIME_SCHEMA)]
When = Annotated[
    int | tuple[int, int],
    BeforeValidator(_moment_or_span),
    WithJsonSchema({"anyOf": [_TIME_SCHEMA, {"type": "array", "items": _TIME_SCHEMA, "minItems": 2, "maxItems": 2}]}),
]


def _direction(value: object) -> str:
    word = re.sub(r"[\s_-]", "", str(value).casefold())
    word = _SHORT_DIRECTIONS.get(word, word)
    if word not in OPPOSITE:
        hint = did_you_mean(word, OPPOSITE) or f" The directions are {', '.join(OPPOSITE)}."
        raise ValueError(f"{quoted(value)} is not a direction.{hint}")
    return word


Compass = Annotated[Direction, BeforeValidator(_direction)]
LOWER_CASE = BeforeValidator(lambda word: word.strip().casefold() if isinstance(word, str) else word)


def _scalar(value: object) -> object:
    value = typed(value)
    if not isinstance(value, str | int | float | None) or (isinstance(value, float) and not math.isfinite(value)):
        raise ValueError("Expected text, a number, true or false.")
    return value


Scalar = Annotated[Value, BeforeValidator(_scalar)]


def value_named(directory: Directory, attribute: str | None, value: Value) -> Value:
    """The id of the entity that a fact's value names, if it names one."""
    if attribute == LOCATION and value is not None:
        if directory.is_hosted:
            return directory.subject(str(value).strip())
        holders = ("location", "item", "character")
        return directory.topic(str(value)) or directory.require(str(value).strip(), holders)
    if not isinstance(value, str) or attribute in (None, "name", "description", "status", "emotion"):
        return value
    return directory.find(value, KINDS) or directory.guise(value) or value


class FactEntry(Entry):
    """A fact: a mapping, the list [subject, attribute, value, at], or a sentence."""

    text_means = "proposition"
    list_means = ("subject", "attribute", "value", "at")

    proposition: Words | None = None
    """Free text, in place of a subject and an attribute."""
    subject: Name | None = None
    """An entity, or any topic."""
    attribute: Name | None = None
    value: Scalar = None
    at: When | None = None
    """When it held: a time, or the first and last of a span."""
    denied: bool = False

    @field_validator("subject")
    @classmethod
    def _known_subject(cls, subject: str, info: ValidationInfo) -> str:
        return context(info).directory.subject(subject)

    @field_validator("value")
    @classmethod
    def _known_value(cls, value: Value, info: ValidationInfo) -> Value:
        return value_named(context(info).directory, info.data.get("attribute"), value)

    @model_validator(mode="after")
    def _has_one_form(self) -> Self:
        if (self.subject is None) != (self.attribute is None) or (self.subject is None) == (self.proposition is None):
            raise ValueError("A fact has either a `subject` and an `attribute`, or a `proposition`.")
        return self

    @property
    def fact(self) -> Fact:
        if self.proposition is None:
            return Fact(self.subject, self.attribute or "", self.value, self.at, self.denied)
        value = "true" if self.value is None else as_text(self.value)
        return Fact(None, self.proposition, value, self.at, self.denied)


def as_text(value: Any) -> Any:
    return str(value).lower() if isinstance(value, bool) else str(value) if isinstance(value, int | float) else value


def stated(entry: FactEntry) -> Any:
    if entry.fact.value is None:
        raise ValueError("This fact needs a `value`.")
    return entry


Statement = Annotated[FactEntry, AfterValidator(stated)]


def _about_the_world(entry: FactEntry, info: ValidationInfo) -> FactEntry:
    if entry.subject is None or entry.at is not None:
        raise ValueError("This must be a fact about an entity as it is now: [subject, attribute, value].")
    if entry.subject != "?actor":
        context(info).directory.require(entry.subject, KINDS)
    return entry


State = Annotated[FactEntry, AfterValidator(_about_the_world)]


def _can_be_made_true(entry: FactEntry) -> FactEntry:
    if entry.denied:
        raise ValueError("A denial cannot be made true. Give the new value.")
    return entry


Change = Annotated[State, AfterValidator(_can_be_made_true)]
Text = Annotated[Prose, AfterValidator(lambda text: text.rstrip("\n"))]
"""Prose, without the line feed that ends a YAML block."""
