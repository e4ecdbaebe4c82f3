"""The option `--seeds`."""

import re

from aether import AetherValidationError

_SEEDS = re.compile(r"([0-9]{1,15})(?:-([0-9]{1,15}))?")


def seeds_meant(typed: str) -> int | range | list[int]:
    parts = [_SEEDS.fullmatch(each.strip()) for each in typed.rstrip(",").split(",")]
    if len(parts) == 1 and parts[0] and parts[0][2]:
        return range(int(parts[0][1]), int(parts[0][2]) + 1)
    if not all(each and not each[2] for each in parts):
        raise AetherValidationError(f"--seeds is a count (100), a range (0-99) or a list (3,5,8), not {typed!r}.")
    numbers = [int(each[1]) for each in parts if each]
    return numbers if "," in typed else numbers[0]
