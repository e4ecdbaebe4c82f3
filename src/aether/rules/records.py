"""The records that rules keep in a world."""

from typing import NamedTuple

from aether.core.facts import Fact


class RuleRow(NamedTuple):
    number: int
    is_trigger: bool
    written: str
    """As JSON, in the syntax that authors use, so that a save needs no format of its own for rules."""


class Firing(NamedTuple):
    """How one rule has gone for one character, or a trigger for the world."""

    times: int = 0
    seq: int = 0
    """Of the last moment that it fired on."""
    holding: tuple[str, ...] = ()
    """The matches that have fired and still hold. Each fires again only after it has ceased to."""


class Postponed(NamedTuple):
    """A trigger's `schedule`, waiting for its minute."""

    trigger: str
    effect: int
    bindings: str
    """As JSON."""


class Grounds(NamedTuple):
    """What a conclusion was drawn from, where that is not among the premises that it would fall with."""

    rule: str
    memory: int | None
    beliefs: tuple[Fact, ...]
