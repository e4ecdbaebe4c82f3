"""Narrowing a search to the stretches of a mind that overlap a window of time."""

from collections.abc import Mapping
from math import inf

from aether.mind.recall.entries import Entry

BLOCK = 256
_WHOLE, _EMPTY = b"\xff" * (BLOCK // 8), bytes(BLOCK // 8)


class Periods:
    """The earliest and latest time in each block of numbers, worked out when a window is first asked for."""

    __slots__ = ("_held", "spans")

    def __init__(self, held: Mapping[int, Entry]) -> None:
        self._held = held
        self.spans: dict[int, tuple[float, float]] = {}

    def note_arrival(self, number: int) -> None:
        """A removal needs no such call: it leaves a span too wide, which costs time but changes no result."""
        self.spans.pop(number // BLOCK, None)

    def narrow(self, candidates: int, since: int | None, until: int | None) -> int:
        """Drop the blocks that lie wholly outside the window. What is left must still be checked one by one."""
        start, end = -inf if since is None else since, inf if until is None else until
        spans = (self.spans.get(block) or self._span(block) for block in range(candidates.bit_length() // BLOCK + 1))
        flags = b"".join([_WHOLE if earliest <= end and start <= latest else _EMPTY for earliest, latest in spans])
        return candidates & int.from_bytes(flags, "little")

    def _span(self, block: int) -> tuple[float, float]:
        entries = filter(None, map(self._held.get, range(block * BLOCK, (block + 1) * BLOCK)))
        times = [entry.record.time for entry in entries]
        span = self.spans[block] = min(times, default=inf), max(times, default=-inf)
        return span
