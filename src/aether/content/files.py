"""A file's bytes as text, however an editor saved them."""

import codecs
import re
from pathlib import Path

LARGEST_FILE = 32 * 1024 * 1024

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_STRAY_BYTE = re.compile("[\udc80-\udcff]")


class UnreadableError(Exception):
    """Nothing more can be read from a file."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except (OSError, ValueError) as error:
        raise UnreadableError(f"The file cannot be read: {getattr(error, 'strerror', None) or error}.") from None
    if len(data) > limit:
        raise UnreadableError(f"The file is larger than the limit of {limit // 2**20} MiB.")
    return data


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
    return _STRAY_BYTE.sub(lambda stray: bytes([ord(stray[0]) - 0xDC00]).decode("cp1252"), text)
