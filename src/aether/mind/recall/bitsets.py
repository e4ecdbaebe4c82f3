"""Sets of memory numbers held as the bits of an integer, and arithmetic on all of their members at once.

Intersecting two sets of 100,000 takes about a microsecond, and a shift moves every member to its neighbour.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator

DENSE_SPACING = 512  # a key on one number in this many is worth keeping as bits
DIGITS_SPACING = 32  # numbers closer than this are quickest written out as binary digits
CHUNK_BITS = 240
_DIGIT_ONE = ord("1")
_NONE = (0, 0)


def bits_of(numbers: Iterable[int]) -> int:
    ordered = sorted(numbers)
    if not ordered:
        return 0
    lowest, highest = ordered[0], ordered[-1]
    span = highest - lowest + 1
    if span == len(ordered):
        return ((1 << span) - 1) << lowest
    if span < len(ordered) * DIGITS_SPACING:
        digits = bytearray(b"0") * span
        for number in ordered:
            digits[highest - number] = _DIGIT_ONE
        return int(digits, 2) << lowest
    flags = bytearray(span // 8 + 1)
    for number in ordered:
        offset = number - lowest
        flags[offset >> 3] |= 1 << (offset & 7)
    return int.from_bytes(flags, "little") << lowest


def descending(bits: int) -> Iterator[int]:
    """The members, highest first. A chunk at a time, so that a large set is not copied for each."""
    while bits:
        base = max(0, bits.bit_length() - CHUNK_BITS)
        chunk = rest = bits >> base
        while rest:
            top = rest.bit_length() - 1
            yield base + top
            rest ^= 1 << top
        bits ^= chunk << base


class Postings:
    """The numbers filed under each key. They arrive in a list, and a common key's are folded into bits when read."""

    __slots__ = ("_folded", "_listed")

    def __init__(self) -> None:
        self._listed: defaultdict[str, list[int]] = defaultdict(list)
        self._folded: dict[str, tuple[int, int]] = {}  # key -> bits, and how many are set

    def add(self, number: int, keys: Iterable[str]) -> None:
        listed = self._listed
        for key in keys:
            listed[key].append(number)

    def remove(self, number: int, keys: Iterable[str]) -> None:
        for key in keys:
            if key not in self._listed or self._fold_if_common(key):
                bits, count = self._folded.pop(key)
                if count > 1:
                    self._folded[key] = bits ^ (1 << number), count - 1
            else:
                self._listed[key].remove(number)
                if not self._listed[key]:
                    del self._listed[key]

    def count(self, key: str) -> int:
        return len(self._listed.get(key, ())) + self._folded.get(key, _NONE)[1]

    def get(self, key: str) -> int:
        if key in self._listed and not self._fold_if_common(key):
            return bits_of(self._listed[key])
        return self._folded.get(key, _NONE)[0]

    def any_of(self, keys: Iterable[str]) -> int:
        bits = 0
        for key in keys:
            bits |= self.get(key)
        return bits

    def _fold_if_common(self, key: str) -> bool:
        numbers = self._listed[key]
        if key not in self._folded and len(numbers) * DENSE_SPACING < numbers[-1]:
            return False
        bits, count = self._folded.get(key, _NONE)
        self._folded[key] = bits | bits_of(numbers), count + len(numbers)
        del self._listed[key]
        return True


class Tally:
    """A whole-number score for every memory. Plane `i` is the set of memories whose score has bit `i`."""

    __slots__ = ("planes",)

    def __init__(self, planes: list[int]) -> None:
        self.planes = planes

    def award(self, *awards: tuple[int, int]) -> None:
        """Add points to each member of each set. The sets must not overlap."""
        addend = [0] * max([points for _, points in awards]).bit_length()
        for members, points in awards:
            if members:
                for place in range(points.bit_length()):
                    if points >> place & 1:
                        addend[place] |= members
        self.add(addend)

    def add(self, addend: list[int]) -> None:
        """Add another tally's planes, as a ripple-carry adder does."""
        planes = self.planes
        width = len(addend)
        planes += [0] * (width - len(planes))
        carry = 0
        for place, plane in enumerate(planes):
            if place < width and (other := addend[place]):
                either = plane ^ other
                planes[place] = either ^ carry
                carry = plane & other | either & carry
            elif carry:
                planes[place] = plane ^ carry
                carry &= plane
        if carry:
            planes.append(carry)


def tiers(planes: list[int], among: int) -> Iterator[tuple[int, int]]:
    """Each score that occurs, highest first, with the set of memories that have it."""
    waiting = [(len(planes), 0, among)] if among else []
    while waiting:
        place, score, members = waiting.pop()
        while place:
            place -= 1
            if higher := members & planes[place]:
                if higher != members:
                    waiting.append((place, score, members ^ higher))
                    members = higher
                score |= 1 << place
        yield score, members
