"""The record of a rumour having changed in one mind. Its owner knows nothing of it."""

from typing import Literal, NamedTuple

from aether.core.facts import Fact
from aether.journal.component import Component

Drift = Literal["name", "number", "source", "hedge"]
"""A name is taken for a like one, a number grows, the origin is dropped, or hearsay is told as known."""


class Slip(NamedTuple):
    drift: Drift
    seq: int
    """Of the evidence that was misremembered."""
    heard: Fact
    """Less any words, as in `Evidence.fact`."""
    tellers: tuple[str, ...]


SLIPS: Component[Slip] = Component("aether.slips", Slip)
"""By owner, and the `seq` of the evidence that took the place of what was heard."""
