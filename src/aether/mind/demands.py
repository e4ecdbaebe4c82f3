"""What a character is asked, and where it stands on that."""

from collections.abc import Sequence
from typing import NamedTuple

from aether.core.facts import Fact


class Terms(NamedTuple):
    """How a request is put."""

    deed: str = ""
    """What is asked for, in the asker's words."""
    offer: float | None = None
    """What is offered for it, as a sum of money."""
    threat: bool = False

    @property
    def are_pressing(self) -> bool:
        return self.threat or self.offer is not None


class Weight(NamedTuple):
    """One thing that tells for a request, or with negative points against it."""

    name: str
    points: float


class Demand(NamedTuple):
    """A request to act, or with no `action_type` a question to answer."""

    asker: str
    priority: float = 0
    action_type: str = ""
    concerning: Sequence[str] = ()
    """The ids that it names."""
    claim: Fact | None = None
    """What the character is asked to say."""
    terms: Terms = Terms()


class Stance(NamedTuple):
    agrees: bool
    reason: str = "unwilling"
    """Why not. The asker hears the template `request_refused.<reason>`."""
    words: str = ""
    """What the asker hears, in place of the template."""
    rule: str | None = None
    """The rule that gave it, if one did."""
    beliefs: Sequence[Fact] = ()
    """What it rests on."""
    weighed: Sequence[Weight] = ()
    """What told for it and against it, for `aether why`."""


AGREED = Stance(agrees=True)
