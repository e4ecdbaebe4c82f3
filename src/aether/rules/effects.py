"""What a rule can do. Any term, and any slot of a text, is filled from the rule's variables."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from aether.core.facts import Fact


class Say(NamedTuple):
    who: str
    variants: tuple[str, ...]
    """Said in turn. With none, the claim words itself."""
    to: str | None
    claim: Fact | None
    whisper: bool


class Try(NamedTuple):
    who: str
    action: str
    target: str | None
    parameters: Mapping[str, Any]


class Conclude(NamedTuple):
    who: str
    fact: Fact
    confidence: float
    lasts: bool
    """Whether it outlives the beliefs that it was drawn from."""


class Stir(NamedTuple):
    who: str
    feelings: Mapping[str, float]


class MoveTie(NamedTuple):
    who: str
    to: str
    amounts: Mapping[str, float]


class TakeUp(NamedTuple):
    who: str
    description: str
    want: Fact | None
    kind: str | None
    priority: int
    within: int | None


class Drop(NamedTuple):
    """Give up the goals that have this description, or else this want."""

    who: str
    description: str | None
    want: Fact | None


class Respond(NamedTuple):
    """Agree to what is requested, or refuse it."""

    agrees: bool
    variants: tuple[str, ...]


class Tell(NamedTuple):
    """Narrate to one character, to a room, or with neither to the players."""

    text: str
    to: str | None
    room: str | None
    facts: tuple[Fact, ...]


class Set(NamedTuple):
    fact: Fact


class Give(NamedTuple):
    item: str
    to: str


class Schedule(NamedTuple):
    effects: "tuple[Effect, ...]"
    after: int | None
    at: int | None


class End(NamedTuple):
    text: str
    won: bool


MindEffect = Say | Try | Conclude | Stir | MoveTie | TakeUp | Drop
WorldEffect = Tell | Set | Give | Schedule | End
Effect = MindEffect | WorldEffect | Respond
