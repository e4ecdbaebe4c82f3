"""The text chunks of a PNG, through Pillow's chunk stream.

`Image.open` is not used: it decodes every pixel to reach text after the image data, and saving encodes them anew.
Nor is its reading of compressed text, whose limit of 1 MiB is global, and less than a card with a long lorebook takes.
"""

import io
import struct
import zlib
from collections.abc import Container, Iterable, Iterator, Mapping
from typing import NamedTuple

from aether.content.files import UnreadableError

SIGNATURE = b"\x89PNG\r\n\x1a\n"
MOST_CHUNKS = 20_000
"""Enough for the largest file allowed, in the chunks of 8 KiB that libpng writes."""

_TEXT, _COMPRESSED, _INTERNATIONAL, _END = b"tEXt", b"zTXt", b"iTXt", b"IEND"
_CHECKSUM_BYTES = 4


class StoredText(NamedTuple):
    data: bytes
    is_compressed: bool

    def read(self, limit: int) -> bytes:
        """It is unpacked no further than one byte past the limit."""
        if not self.is_compressed:
            return self.data
        try:
            return zlib.decompressobj().decompress(self.data, limit + 1)
        except zlib.error:
            raise UnreadableError("The PNG's compressed text is damaged.") from None


class Parts(NamedTuple):
    texts: dict[str, StoredText]
    image: bytes
    """The PNG without those texts."""


class _Chunk(NamedTuple):
    kind: bytes
    body: bytes


def take_texts(data: bytes, keywords: Container[str]) -> Parts:
    """Take out the texts that have one of these lower-case keywords."""
    texts, rest = {}, []
    for chunk in _chunks(data):
        is_text = chunk.kind in (_TEXT, _COMPRESSED, _INTERNATIONAL)
        written, _, text = chunk.body.partition(b"\0") if is_text else (b"", b"", b"")
        if (keyword := written.decode("latin-1").lower()) in keywords:
            texts[keyword] = _stored(chunk.kind, text)
        else:
            rest.append(chunk)
    return Parts(texts, _joined(rest))


def _stored(kind: bytes, after_keyword: bytes) -> StoredText:
    if kind == _COMPRESSED:  # the method comes first
        return StoredText(after_keyword[1:], True)
    if kind == _INTERNATIONAL:  # whether it is compressed, the method, the language and the keyword in that language
        return StoredText(after_keyword[2:].split(b"\0", 2)[-1], after_keyword.startswith(b"\1"))
    return StoredText(after_keyword, False)


def with_texts(image: bytes | None, texts: Mapping[str, bytes]) -> bytes:
    """Without an image, the picture is one grey pixel."""
    *picture, end = _chunks(image or _grey_pixel())
    added = (_Chunk(_TEXT, keyword.encode("latin-1") + b"\0" + text) for keyword, text in texts.items())
    return _joined([*picture, *added, end])


def _chunks(data: bytes) -> Iterator[_Chunk]:
    from PIL.PngImagePlugin import ChunkStream

    file = io.BytesIO(data)
    file.seek(len(SIGNATURE))
    stream = ChunkStream(file)
    for _ in range(MOST_CHUNKS):
        try:
            kind, start, length = stream.read()
        except (struct.error, SyntaxError):
            raise UnreadableError("The PNG is cut off, or damaged.") from None
        if start + length + _CHECKSUM_BYTES > len(data):
            raise UnreadableError("The PNG is cut off.")
        chunk = _Chunk(kind, file.read(length))
        stream.crc_skip(*chunk)  # a card with a wrong checksum can still be read
        yield chunk
        if kind == _END:
            return
    raise UnreadableError(f"The PNG has more chunks than the limit of {MOST_CHUNKS:,}.")


def _joined(chunks: Iterable[_Chunk]) -> bytes:
    from PIL.PngImagePlugin import putchunk

    file = io.BytesIO()
    file.write(SIGNATURE)
    for chunk in chunks:
        putchunk(file, chunk.kind, chunk.body)
    return file.getvalue()


def _grey_pixel() -> bytes:
    from PIL import Image

    file = io.BytesIO()
    Image.new("L", (1, 1), "grey").save(file, "PNG")
    return file.getvalue()
