"""A change made to a run at a set time."""

from collections.abc import Callable
from typing import Annotated, Any, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from aether import Aether, AetherValidationError, Settings, World
from aether.content.scenario.fields import day_and_minute
from aether.core.clock import MINUTES_A_DAY
from aether.core.facts import FactField
from aether.language.en.times import moment

_ONE_OR_MORE = BeforeValidator(lambda given: [given] if isinstance(given, str) else given)


class Intervention(BaseModel):
    """Its parts are applied in the order of these fields, after `tick` ticks or `at` a time. Names are ids."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    tick: int | None = Field(None, ge=0)
    at: int | str | None = None
    """The first "14:30" of the run, "day 2, 09:00", or a world minute."""
    settings: dict[str, Any] = {}
    sets: list[FactField] = Field([], fail_fast=True)
    remove: Annotated[list[str], Field(fail_fast=True), _ONE_OR_MORE] = []
    """Ids, or rules that pick people."""
    start: str | None = None
    """The name of a claim, which `by` comes to believe and sets out to spread."""
    correct: str | None = None
    """The name of a claim, which `by` learns to be false and sets out to deny."""
    by: str | None = None
    """An id or a rule. By default, `random`."""
    among: dict[str, bool | int | float | str] = {}
    """A rule picks from those who have these values in the table of people."""
    count: int = Field(1, ge=1)
    """How many a rule picks."""
    actor: str | None = None
    action: str | None = None
    target: str | None = None
    parameters: dict[str, Any] = {}
    call: Callable[[Aether, World], object] | None = None

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if (self.tick is None) == (self.at is None):
            raise ValueError("give either a `tick` or a time, as `at`")
        if self.at is not None:
            day_and_minute(self.at)
        if (self.actor is None) != (self.action is None):
            raise ValueError("an action needs both `actor` and `action`")
        if not (self.settings or self.sets or self.remove or self.start or self.correct or self.action or self.call):
            raise ValueError("give `settings`, `sets`, `remove`, `start`, `correct`, an `action` or a `call`")
        if self.by and not (self.start or self.correct):
            raise ValueError("`by` goes with `start` or `correct`")
        if (self.among or self.count > 1) and not (self.start or self.correct or self.remove):
            raise ValueError("`among` and `count` go with `start`, `correct` or `remove`")
        Settings.model_validate(self.settings)
        return self

    def _tick_in(self, began: int, ticks: int) -> int:
        """Of a run that began at that world minute."""
        if self.tick is not None:
            return self.tick
        day, minute = day_and_minute(self.at)
        if day is None and ":" in str(self.at):
            tick = (minute - began) % MINUTES_A_DAY
        else:
            tick = ((day or 1) - 1) * MINUTES_A_DAY + minute - began
        if not 0 <= tick <= ticks:
            span = f"{moment(began)} to {moment(began + ticks)}"
            raise AetherValidationError(f"An intervention is at {self.at}, and the run is from {span}.")
        return tick
