"""What a character has learned of the map and of names, where that may differ from what is so."""

from typing import NamedTuple

from aether.journal.component import Component


class ChartedWay(NamedTuple):
    to: str
    direction: str | None
    door: str | None


CHARTS: Component[tuple[ChartedWay, ...]] = Component("aether.charts", tuple[ChartedWay, ...])
"""By character and room: its ways out, as someone who does not know the map last saw them."""
NAMES_LEARNED: Component[int] = Component("aether.names_learned", int)
"""By character and entity: the `seq` of the name that it was charted under, or first heard of by."""
