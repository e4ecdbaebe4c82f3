"""A patrol's round of rooms, written as a fact so that it can be a goal's `want`."""

from collections.abc import Sequence

from aether.core.facts import Fact
from aether.errors import AetherValidationError

PATROL = "patrol"
ROUND = "round"
"""The attribute of a patrol's `want`. Its value lists the ids of the rooms."""
_THEN = ", then "


def as_round(walker: str, rooms: Sequence[str]) -> Fact:
    """The `want` of a patrol through these rooms."""
    if len(set(rooms)) < 2:
        raise AetherValidationError("A patrol needs at least two different `rooms`. To keep to one, use `guard`.")
    return Fact(walker, ROUND, _THEN.join(rooms))


def rooms_of(want: Fact | None) -> list[str]:
    return str(want.value).split(_THEN) if want and want.attribute == ROUND else []
