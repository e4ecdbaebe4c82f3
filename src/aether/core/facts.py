"""Facts, and the vocabulary of belief."""

from enum import StrEnum
from typing import Annotated, NamedTuple

from pydantic import (
    AfterValidator,
    AllowInfNan,
    BeforeValidator,
    PlainSerializer,
    StrictBool,
    StrictFloat,
    StrictInt,
    WithJsonSchema,
)

from aether.core.clock import MINUTE
from aether.core.patterns import ACTOR, filled

Value = StrictBool | StrictInt | Annotated[StrictFloat, AllowInfNan(False)] | str | None

At = int | tuple[int, int] | None
"""A world minute, the first and last of a span, or None for the present."""

LOCATION = "location"
OPEN = "open"
LOCKED = "locked"
HIDDEN = "hidden"
STATUS = "status"
MONEY = "money"
PRICE = "price"
BELONGS_TO = "belongs_to"
FACTION = "faction"
"""The attribute by which one believes another to be of a faction."""
IDENTITY = "identity"
"""Of a guise: who is behind it."""
GIVES_GUISE = "gives_guise"
"""Of a disguise: the guise that it gives."""
RESTS_ON = "rests_on"
SITTING_ON, SITTING_IN, LYING_ON, STANDING_ON = POSES = "sitting_on", "sitting_in", "lying_on", "standing_on"
RESTING = (RESTS_ON, *POSES)
"""The properties that say what a thing or a person is on. They lapse when either is moved."""
ACTIVE = "active"
"""The status of anyone who is up and about."""
UNCONSCIOUS = "unconscious"
DEAD = "dead"
FALLEN = (UNCONSCIOUS, DEAD)
"""The statuses that no shaking will end."""


class Fact(NamedTuple):
    """Something that may be so.

    The subject is an entity's id or any topic. `at` is a world minute, or the first and last of a span. With no
    subject, `attribute` is a free-text proposition. With no value, the fact is a question.
    """

    subject: str | None
    attribute: str
    value: Value = None
    at: int | tuple[int, int] | None = None
    denied: bool = False

    @classmethod
    def proposition(cls, text: str, value: str = "true") -> "Fact":
        return cls(None, text, value)

    def for_actor(self, actor_id: str) -> "Fact":
        """With an id wherever it has `?actor`."""
        return filled(self, {ACTOR: actor_id})


class WordedFact(Fact):
    """One that was drawn from somebody's free speech. Its terms are their words, so a mind keeps them erasable."""

    __slots__ = ()


def on_same_topic(one: Fact, other: Fact) -> bool:
    return one.subject == other.subject and one.attribute == other.attribute


def asserts_same(one: Fact, other: Fact) -> bool:
    """Whether two facts on one topic affirm, or deny, the same value. Their times may differ."""
    return one.value == other.value and one.denied == other.denied


def says_same(one: Fact, other: Fact) -> bool:
    """Whether two facts on one topic assert the same, and of the same time."""
    return one.value == other.value and one.denied == other.denied and one.at == other.at


def mentions(fact: Fact, entity_id: str) -> bool:
    return entity_id in (fact.subject, fact.value)


def _plain_parts(given: object) -> object:
    """A handle in an id's place is the usual slip, and Pydantic's own complaint would not say so."""
    for name, part in zip(("subject", "attribute", "value"), given, strict=False) if isinstance(given, Fact) else ():
        if not isinstance(part, str | int | float | None):
            hint = ". Give its `id`" if hasattr(part, "id") else ""
            raise ValueError(f"a fact's {name} cannot be of type {type(part).__name__}{hint}")
    return given


def _in_order(fact: Fact) -> Fact:
    if isinstance(fact.at, tuple) and fact.at[0] > fact.at[1]:
        raise ValueError(f"the span {fact.at} ends before it starts")
    if not fact.attribute.strip():
        raise ValueError("a fact needs an attribute")
    return fact


_MINUTES = {"type": ["integer", "array", "null"], "items": {"type": "integer"}, "minItems": 2, "maxItems": 2}
_AS_JSON = {
    "title": "Fact",
    "type": "object",
    "required": ["subject", "attribute"],
    "properties": {
        "subject": {"type": ["string", "null"]},
        "attribute": {"type": "string", "minLength": 1},
        "value": {"type": ["boolean", "number", "string", "null"]},
        "at": _MINUTES,
        "denied": {"type": "boolean"},
    },
}

FactField = Annotated[
    Fact,
    BeforeValidator(_plain_parts),
    AfterValidator(_in_order),
    PlainSerializer(Fact._asdict, when_used="json"),
    WithJsonSchema(_AS_JSON),
]
"""A fact as the field of a Pydantic model: checked on the way in, and an object in JSON."""

Topic = tuple[str | None, str]


def topic_of(subject: str | None, attribute: str) -> Topic:
    return (subject, attribute) if subject is not None else (None, " ".join(attribute.casefold().split()))


def span_of(at: int | tuple[int, int]) -> tuple[int, int]:
    """The first and last millisecond of a minute or a span of minutes."""
    first, last = (at, at) if isinstance(at, int) else at
    return first * MINUTE, (last + 1) * MINUTE - 1


def overlaps(at: int | tuple[int, int], first: int, last: int) -> bool:
    start, end = span_of(at)
    return start <= last and first <= end


class Attribute(NamedTuple):
    """How an attribute behaves. One that is not declared has one value, for all time."""

    many: bool = False
    changes: bool = False
    """Whether the value can change, so that old evidence fades and proves nothing about the present."""
    wording: str | None = None
    """A template with the slots `subject` and `value`."""
    denial: str | None = None


class Source(StrEnum):
    DIRECT_OBSERVATION = "direct_observation"
    TOLD_BY_TRUSTED = "told_by_trusted"
    TOLD_BY_UNTRUSTED = "told_by_untrusted"
    CULTURAL_TRADITION = "cultural_tradition"
    INFERRED = "inferred"
    ASSUMED = "assumed"


class BeliefStatus(StrEnum):
    ACTIVE = "active"
    WEAKENING = "weakening"
    CONTRADICTED = "contradicted"
    REVISED = "revised"
    ABANDONED = "abandoned"
