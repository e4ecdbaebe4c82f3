"""The files that a card travels in: JSON, PNG and CHARX. Nothing is ever unpacked to disk."""

import base64
import io
import json
import os
import struct
import uuid
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path, PureWindowsPath
from typing import Any, NamedTuple

from aether.content.cards import png
from aether.content.files import LARGEST_FILE, UnreadableError, check_marks, read_bytes, read_text
from aether.content.json_syntax import JSON_MARKS, likely_cause
from aether.errors import AetherValidationError
from aether.limits import quoted

LARGEST_PACKAGE = 128 * 2**20
MOST_FILES = 10_000
_ZIP_ENTRY = b"PK\1\2"
_KEYWORDS = ("ccv3", "chara", "naidata")
"""By preference. The last is NovelAI's, for a lorebook."""
_LONGEST_CHUNK = LARGEST_FILE * 4 // 3
_JPEG, _WEBP = b"\xff\xd8\xff", b"RIFF"


class Package(NamedTuple):
    document: Any
    image: bytes | None = None
    """The PNG, without its card."""
    files: Mapping[str, bytes] = {}
    """The rest of a CHARX archive."""


def unpack(path: Path) -> Package:
    data = read_bytes(path, LARGEST_PACKAGE)
    if data.startswith(png.SIGNATURE):
        return _from_png(data)
    is_a_picture = data.startswith((_JPEG, _WEBP))  # RisuAI puts one in front of an archive
    if data.startswith(b"PK") or (is_a_picture and _ZIP_ENTRY in data) or path.suffix.lower() == ".charx":
        return _from_charx(data)
    if path.suffix.lower() in (".png", ".apng"):
        raise UnreadableError("The file is not a PNG. It may be cut off, or a JPEG or WebP image under that name.")
    if is_a_picture:
        raise UnreadableError("The picture holds no card: no CHARX archive follows it. Image hosts often strip them.")
    return Package(parsed(read_text(path)))


def as_json(document: Any) -> str:
    try:
        return json.dumps(document, allow_nan=False)
    except (TypeError, ValueError) as error:
        raise UnreadableError(f"It holds something that JSON cannot, such as NaN: {error}.") from None


def parsed(text: str | bytes) -> Any:
    check_marks(text, JSON_MARKS)
    try:
        return json.loads(text, strict=False)
    except RecursionError:
        raise UnreadableError("The JSON is nested too deeply.") from None
    except ValueError as error:
        hint = likely_cause(error) if isinstance(error, json.JSONDecodeError) else ""
        raise UnreadableError(f"It is not valid JSON, or is cut off: {error}.{hint}") from None


def picture_in(data: bytes) -> bytes | None:
    """A PNG without any card that it holds. None if it is no whole PNG."""
    try:
        return png.take_texts(data, _KEYWORDS).image if data.startswith(png.SIGNATURE) else None
    except UnreadableError:
        return None


def _from_png(data: bytes) -> Package:
    cards, image = png.take_texts(data, _KEYWORDS)
    if not cards:
        raise UnreadableError("The PNG holds no card: it has no `chara` or `ccv3` chunk. Image hosts often strip them.")
    keyword = next(each for each in _KEYWORDS if each in cards)
    text = cards[keyword].read(_LONGEST_CHUNK)
    is_plain = text.lstrip().startswith(b"{")
    if len(text) > (LARGEST_FILE if is_plain else _LONGEST_CHUNK):
        raise UnreadableError(f"The PNG's card is larger than the limit of {LARGEST_FILE // 2**20} MiB.")
    try:
        decoded = text if is_plain else base64.b64decode(text + b"==")
    except ValueError:
        raise UnreadableError(f"The PNG's `{keyword}` chunk is not base64.") from None
    return Package(parsed(decoded), image=image)


def _from_charx(data: bytes) -> Package:
    if data.count(_ZIP_ENTRY) > MOST_FILES:  # zipfile would read the whole list of files before it could be asked
        raise _too_large()
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check_members(archive.infolist())
            files = {}
            for member in archive.infolist():
                if not member.is_dir():
                    with archive.open(member) as file:
                        files[member.filename] = file.read(member.file_size + 1)  # the stated size may be false
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, struct.error) as error:
        raise UnreadableError(f"The archive is damaged or cut off: {error}.") from None
    if "card.json" not in files:
        raise UnreadableError("The archive has no card.json at its root.")
    return Package(parsed(files.pop("card.json")), files=files)


def _too_large() -> UnreadableError:
    limit = f"{LARGEST_PACKAGE // 2**20} MiB or {MOST_FILES:,} files"
    return UnreadableError(f"The archive unpacks too large: the limit is {limit}.")


def _check_members(members: list[zipfile.ZipInfo]) -> None:
    if sum(each.file_size for each in members) > LARGEST_PACKAGE:
        raise _too_large()
    for member in members:
        if member.filename == "card.json" and member.file_size > LARGEST_FILE:
            raise UnreadableError(f"Its card.json unpacks to more than the limit of {LARGEST_FILE // 2**20} MiB.")
        place = PureWindowsPath(member.filename)  # it knows both kinds of slash, and drives
        if place.anchor or ".." in place.parts:
            raise UnreadableError(f"The archive's file {quoted(member.filename)} would unpack outside its folder.")
        if member.flag_bits & 1 or member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise UnreadableError(f"The archive's file {quoted(member.filename)} is encrypted, or is not deflated.")


def json_bytes(document: Any) -> bytes:
    # Half of a surrogate pair becomes the escape that JSON has for it.
    return (json.dumps(document, ensure_ascii=False, indent=2) + "\n").encode(errors="backslashreplace")


def png_bytes(image: bytes | None, documents: Mapping[str, Any]) -> bytes:
    return png.with_texts(image, {key: base64.b64encode(json_bytes(each)) for key, each in documents.items()})


def charx_bytes(document: Any, files: Mapping[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in {"card.json": json_bytes(document), **files}.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def write(path: Path, data: bytes) -> None:
    """Replace a file whole, or not at all."""
    temporary = path.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        with temporary.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(path)
    except OSError as error:
        if temporary.exists():
            temporary.unlink()
        raise AetherValidationError(f"Cannot write {path}: {error.strerror}. Nothing was changed.") from None
