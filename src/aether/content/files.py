"""A file's bytes as text, however an editor saved them."""

import math
import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from aether.limits import TooLargeError

Source = str | os.PathLike[str] | Mapping[str, Any]
"""A file, or what it would hold."""

LARGEST_FILE = 32 * 1024 * 1024
MOST_VALUES_IN_A_FILE = 3_000_000

# By preference. Bytes that fit an earlier one often fit a later one too, as nonsense.
_ENCODINGS = {"utf_8": 0, "utf_16": 0, "utf_32": 0, "cp1252": 1, "utf_16_le": 2, "utf_16_be": 2}
_AS_WINDOWS_1252 = {0xDC00 + byte: bytes([byte]).decode("cp1252", "ignore") or "\0" for byte in range(128, 256)}


class UnreadableError(Exception):
    """Nothing more can be read from a file."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line


class TooMuchError(UnreadableError):
    """Files that are read together are past a limit, though the last of them may be sound."""


@dataclass
class Tally:
    """How much the files of one scenario have held so far. A limit on a file is a limit on them all."""

    size: int = 0
    values: int = 0
    aliased_values: int = 0
    aliased_characters: int = 0
    read_slowly: int = 0

    def weigh(self, path: Path) -> None:
        """Before a file is read. What is wrong with that one alone is left for its reader to say."""
        before = self.size
        with suppress(OSError, ValueError):
            self.size += path.stat().st_size
        if before and self.size > LARGEST_FILE:
            raise TooMuchError(f"Together, its files are larger than the limit of {LARGEST_FILE // 2**20} MiB.")


def within(folder: Path, path: Path) -> Path:
    """A file that a scenario names. It may be a stranger's scenario, so no link or `..` may lead out of its folder."""
    if "\0" in str(path) or not Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder)):
        raise UnreadableError("The file must be in the scenario's folder, or below it.")
    return path


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        return read_at_most(path, limit)
    except TooLargeError as error:
        raise UnreadableError(str(error)) from None
    except (OSError, ValueError) as error:
        raise UnreadableError(f"The file cannot be read: {getattr(error, 'strerror', None) or error}.") from None


def read_at_most(path: Path, limit: int) -> bytes:
    with path.open("rb") as file:
        size = os.fstat(file.fileno()).st_size  # 0 for a pipe or a device, which may never end
        if size <= limit and len(data := file.read() if size else file.read(limit + 1)) <= limit:
            return data
    raise TooLargeError(f"The file is larger than the limit of {limit // 2**20} MiB.")


def check_marks(
    text: str | bytes, marks: Iterable[str], limit: int = MOST_VALUES_IN_A_FILE, tally: Tally | None = None
) -> None:
    """Refuse a file of too many values before parsing pays for them, by counting the marks that begin one."""
    count = sum(text.count(mark) if isinstance(text, str) else text.count(mark.encode()) for mark in marks)
    if count > limit:
        raise UnreadableError(f"The file holds more values than the limit of {limit:,}.")
    if tally:
        tally.values += count
        if tally.values > limit:
            raise TooMuchError(f"Together, its files hold more values than the limit of {limit:,}.")


def read_text(path: Path) -> str:
    """The text, with every line ending as a line feed."""
    from charset_normalizer import from_bytes

    data = read_bytes(path, LARGEST_FILE)
    # No threshold: a story may be full of symbols, and may itself mention an encoding.
    matches = from_bytes(data, cp_isolation=list(_ENCODINGS), threshold=math.inf, preemptive_behaviour=False)
    texts = [match for match in matches if _is_text(str(match), match.encoding)]
    if not texts:
        raise UnreadableError("The file is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    best = min(texts, key=lambda match: _ENCODINGS[match.encoding])
    text = _keeping_pasted_utf_8(data) if best.encoding == "cp1252" else str(best)
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _is_text(decoded: str, encoding: str) -> bool:
    """Nearly any bytes pass for UTF-16 with no byte order mark, so it must begin as a key or a bracket does."""
    return "\0" not in decoded and (not encoding.startswith("utf_16_") or decoded[:1] <= "ÿ")


def _keeping_pasted_utf_8(data: bytes) -> str:
    """A file that two editors have saved may be partly UTF-8, which Windows-1252 alone would garble in silence."""
    return data.decode("utf-8", "surrogateescape").translate(_AS_WINDOWS_1252)
