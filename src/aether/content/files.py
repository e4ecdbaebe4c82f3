"""A file's bytes as text, however an editor saved them."""

import codecs
import os
import re
from collections.abc import Iterable
from pathlib import Path

from aether.limits import TooLargeError

LARGEST_FILE = 32 * 1024 * 1024
MOST_VALUES_IN_A_FILE = 3_000_000

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
_AS_WINDOWS_1252 = {0xDC00 + byte: bytes([byte]).decode("cp1252", "ignore") or "\0" for byte in range(128, 256)}


class UnreadableError(Exception):
    """Nothing more can be read from a file."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line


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


def check_marks(text: str | bytes, marks: Iterable[str], limit: int = MOST_VALUES_IN_A_FILE) -> None:
    """Refuse a file of too many values before parsing pays for them, by counting the marks that begin one."""
    if sum(text.count(mark) if isinstance(text, str) else text.count(mark.encode()) for mark in marks) > limit:
        raise UnreadableError(f"The file holds more values than the limit of {limit:,}.")


def read_text(path: Path) -> str:
    """The text, with every line ending as a line feed."""
    data = read_bytes(path, LARGEST_FILE)
    try:
        text = _decoded(data)
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise UnreadableError("The file is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _decoded(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding)
    if b"\0" in data[:2]:
        return data.decode("utf-16-le" if data[0] else "utf-16-be")
    # Byte by byte, so that Windows-1252 pasted into UTF-8 spoils neither.
    text = data.decode("utf-8", "surrogateescape")
    return text.translate(_AS_WINDOWS_1252) if "\0" not in text and _STRAY_BYTE.search(text) else text
