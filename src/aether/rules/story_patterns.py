"""Story patterns as they are written: what a run of happenings must be to count as a story, and how it is told."""

# ruff: noqa: RUF012  (Pydantic copies a mutable default for each instance)

from typing import Annotated, Self

from pydantic import BeforeValidator, ConfigDict, Field, model_validator

from aether.core.clock import MINUTES_A_DAY
from aether.core.deferred import DocumentedModel
from aether.core.facts import Fact, FactField, Value
from aether.core.patterns import is_variable, variables_in
from aether.language.templates import check_slots

TOLD, CONCLUDED, MISREMEMBERED = "told", "concluded", "misremembered"
"""The happenings that are no event's type: any claim that is spoken, a conclusion, and a rumour changing."""
ALWAYS_GIVEN = ("when", "place", "claim", "because", "count", "who")
MOST_BEATS = 20

Pattern = Annotated[
    FactField,
    BeforeValidator(
        lambda given: (
            Fact(**given)
            if isinstance(given, dict) and {"subject", "attribute"} <= given.keys() <= set(Fact._fields)
            else given
        )
    ),
]
Line = Annotated[str, Field(max_length=2000)]


class StoryBeat(DocumentedModel):
    """One happening. Any other key is a part of it, such as `actor`, with the value or variable that it must have."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, Value]

    event: Annotated[str, Field(min_length=1, max_length=200)]
    """An event's type, a thought such as `noticed.lie`, or `told`, `concluded` or `misremembered`."""
    fact: Pattern | None = None
    """What is claimed or concluded."""
    because: Pattern | None = None
    """A belief that the deed or the conclusion rested on."""
    optional: bool = False
    every: bool = False
    """Whether it stands for all that fit. Such a beat is optional."""
    interest: Annotated[float, Field(ge=-100, le=100)] = 0
    """What it adds to the story's."""
    tell: Line = ""
    """Its sentences. `|` divides alternatives."""

    @property
    def parts(self) -> dict[str, Value]:
        return self.__pydantic_extra__

    @property
    def is_needed(self) -> bool:
        return not (self.optional or self.every)

    def variables(self) -> set[str]:
        of_facts = (term for each in (self.fact, self.because) if each for term in variables_in(each))
        return {*of_facts, *(str(term) for term in self.parts.values() if is_variable(term))}


class StoryPattern(DocumentedModel):
    """A kind of story."""

    model_config = ConfigDict(extra="forbid")

    name: Annotated[str, Field(pattern=r"\S", max_length=200)]
    kind: Line = ""
    """What sort of story it is. By default, its name."""
    title: Line = ""
    interest: Annotated[float, Field(ge=0, le=100)] = 5
    beats: Annotated[list[StoryBeat], Field(max_length=MOST_BEATS)] = []
    """What happens, in order."""
    within: Annotated[int, Field(ge=1)] = 7 * MINUTES_A_DAY
    """Minutes from the first beat in which the others that are needed must come."""
    outcomes: Annotated[list[StoryBeat], Field(max_length=MOST_BEATS)] = []
    """How it can end. The first to happen does."""
    otherwise: Line = ""
    """How it stands if none has, two days after the last beat. Without this, it is then no story."""
    enabled: bool = True

    @model_validator(mode="after")
    def _can_be_told(self) -> Self:
        if not self.enabled:
            return self
        if not (self.beats and self.beats[0].is_needed and (self.outcomes or self.otherwise)):
            raise ValueError(
                "A story needs `beats`, the first of which is not optional, and `outcomes` or `otherwise`."
            )
        bound = {each for beat in self.beats if beat.is_needed for each in beat.variables()}
        for line in (self.title, self.otherwise):
            check_slots(line, {each[1:] for each in bound}, f"The story {self.name!r}")
        for beat in (*self.beats, *self.outcomes):
            known = {*ALWAYS_GIVEN, *(each[1:] for each in bound | beat.variables())}
            check_slots(beat.tell, known, f"The beat {beat.event!r} of the story {self.name!r}")
        return self
