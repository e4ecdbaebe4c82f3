"""A character card of any version, read into one shape and kept whole for export."""

import json
import logging
from collections.abc import Mapping
from contextlib import suppress
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from aether.content.cards import formats
from aether.content.cards.fields import Fields
from aether.content.cards.formats import Package
from aether.content.cards.lorebook import Lorebook, is_a_lorebook
from aether.content.cards.macros import unfilled
from aether.content.files import UnreadableError, read_bytes
from aether.content.json_syntax import check_data
from aether.errors import AetherValidationError
from aether.limits import quoted

Origin = str | PathLike[str] | Mapping[str, Any]

MOST_ENTRIES = 100_000
MOST_NAMED = 100
LONGEST_NAME = 1000
"""It is written out wherever the card says {{char}}."""

_log = logging.getLogger("aether")
_VERSIONS = {"chara_card_v2": 2, "chara_card_v3": 3}
_TELLING_FIELDS = {"first_mes", "mes_example", "personality", "scenario", "char_name"}
_OTHER_ENDINGS = (".png", ".apng", ".charx", ".jpg", ".jpeg", ".webp", ".lorebook")
_TEXTS = ("name", "description", "personality", "scenario", "first_mes", "mes_example")
_LATER_TEXTS = ("creator", "creator_notes", "character_version", "system_prompt", "post_history_instructions")
_LISTS = ("tags", "alternate_greetings", "group_only_greetings")
_ABOUT_THE_CARD = ("creator", "creator_notes", "character_version", "tags")
_ICON = "assets/icon/images/main.png"


class Card:
    """What `read_card` returns. Its text has the specification's field names, and macros are not yet filled in."""

    def __init__(self, package: Package, *, trusted: bool = False) -> None:
        self._json = formats.as_json(package.document)
        self._image, self._files = package.image, package.files
        self.warnings: list[str] = []
        data = top = Fields(self.to_dict(), "", self.warnings)
        spec = top.text("spec")
        if spec and spec not in _VERSIONS:
            raise UnreadableError(f"Its `spec` is {spec[:40]!r}, and a card's is {' or '.join(_VERSIONS)}.")
        self.version = _VERSIONS.get(spec, 2 if isinstance(top.data.get("data"), dict) else 1)
        if self.version > 1:
            data = Fields(top.data.get("data"), "data.", self.warnings)
            top.use("data", *data.data)  # editors repeat the fields at the top, for programs that know only V1
            if top.number("spec_version", default=self.version) != self.version:
                top.warn("spec_version", f"is unknown, and was read as {self.version}.0")
        self.name = " ".join(data.text("name", "char_name").split())
        if not self.name:
            raise UnreadableError("It has no `name`, so it is not a character card.")
        self.nickname = data.text("nickname")
        self.description = data.text("description", "char_persona")
        self.personality = data.text("personality")
        self.scenario = data.text("scenario", "world_scenario")
        self.first_mes = data.text("first_mes", "char_greeting")
        self.mes_example = data.text("mes_example", "example_dialogue")
        self.creator = data.text("creator")
        self.creator_notes = data.text("creator_notes")
        self.character_version = data.text("character_version")
        self.system_prompt = data.text("system_prompt")
        self.post_history_instructions = data.text("post_history_instructions")
        self.tags = data.texts("tags")
        self.alternate_greetings = data.texts("alternate_greetings", commas=False)
        self.group_only_greetings = data.texts("group_only_greetings", commas=False)
        book = data.inner("character_book")
        self.character_book = Lorebook(book.data, book.place, trusted=trusted) if book.data else None
        self.warnings += self.character_book.warnings if self.character_book is not None else []
        if self.character_book and not self.character_book._holds_lore:
            data.warn("character_book", "has no entry with any text")
        self.ignored = self._ignored(top, data)
        """The fields, decorators and macros that are kept for export, and have no effect."""

    @property
    def _prose_fields(self) -> list[str]:
        """All that can reach a character."""
        own = [self.description, self.personality, self.scenario, self.first_mes, self.mes_example]
        direction = f"{self.system_prompt}{self.post_history_instructions}".replace("{{original}}", "")
        return [*own, direction, *self.alternate_greetings, *self.group_only_greetings]

    def _ignored(self, top: Fields, data: Fields) -> list[str]:
        data.ignore(*_ABOUT_THE_CARD)
        if isinstance(data.data.get("extensions"), dict):
            data.inner("extensions")  # so that each is named
        fields = {name for name in (*top.ignored(), *data.ignored()) if not name.startswith("character_book.")}
        macros = {name for text in self._prose_fields for name in unfilled(text)}
        in_book = [] if self.character_book is None else self.character_book.ignored
        in_book = [name if name.startswith(("@@", "{{")) else f"character_book.{name}" for name in in_book]
        return list(dict.fromkeys([*sorted(fields), *sorted(macros), *in_book]))

    def to_dict(self) -> Any:
        """The document as it came, unknown fields and all."""
        return json.loads(self._json)

    def normal_form(self) -> dict[str, Any]:
        """What was read from it."""
        fields = {name: getattr(self, name) for name in ("version", *_TEXTS, "nickname", *_LATER_TEXTS, *_LISTS)}
        book = None if self.character_book is None else self.character_book.normal_form()
        rest = {"character_book": book, "files": sorted(self._files), "warnings": list(self.warnings)}
        return {"kind": "card", **fields, **rest, "ignored": list(self.ignored)}

    def save(self, path: str | PathLike[str]) -> None:
        """Write it as JSON, PNG or CHARX, as the name's ending says."""
        suffix, document = Path(path).suffix.lower(), self.to_dict()
        if suffix == ".json":
            data = formats.json_bytes(document)
        elif suffix == ".png":
            older = document | {"spec": "chara_card_v2", "spec_version": "2.0"}
            chunks = {"chara": older, "ccv3": document} if self.version == 3 else {"chara": document}
            data = formats.png_bytes(self._picture(Path(path)), chunks)
        elif suffix == ".charx":
            data = self._charx()
        else:
            raise AetherValidationError(f"Cannot write {path}: a card's name ends in .json, .png or .charx.")
        formats.write(Path(path), data)
        if self._files and suffix != ".charx":
            _log.warning("%s does not hold the card's assets. Save it as .charx to keep them.", path)

    def _picture(self, replaced: Path) -> bytes | None:
        """Its own, or its archive's main icon, or else that of the file which it is about to replace."""
        data = self.to_dict().get("data")
        assets = data.get("assets") if isinstance(data, dict) else None
        icons = [each for each in assets if isinstance(each, dict)] if isinstance(assets, list) else []
        icons = sorted(
            (each for each in icons if each.get("type") == "icon"), key=lambda each: each.get("name") != "main"
        )
        embedded = (self._files.get(str(each.get("uri")).partition("://")[2], b"") for each in icons)
        found = self._image or next(filter(None, map(formats.picture_in, embedded)), None)
        if found is None and replaced.is_file():
            with suppress(UnreadableError):
                return formats.picture_in(read_bytes(replaced, formats.LARGEST_PACKAGE))
        return found

    def _charx(self) -> bytes:
        """An archive holds only V3, so an older card gains the fields that it lacks."""
        document, files = self.to_dict(), dict(self._files)
        if self.version < 3:
            document = document if self.version == 2 else {"data": document}
            required: dict[str, Any] = {name: getattr(self, name) for name in (*_TEXTS, *_LATER_TEXTS)}
            required |= {name: [] for name in _LISTS} | {"extensions": {}}
            document |= {"spec": "chara_card_v3", "spec_version": "3.0", "data": required | document["data"]}
        if self._image is not None:
            files[_ICON] = self._image
            icon = {"type": "icon", "uri": f"embeded://{_ICON}", "name": "main", "ext": "png"}  # the spec's spelling
            document["data"].setdefault("assets", [icon])
        return formats.charx_bytes(document, files)


def read_card(source: Origin | Card) -> Card:
    """A V1, V2 or V3 card, from a JSON, PNG or CHARX file or from a mapping."""
    found = source if isinstance(source, Card) else read_either(source)
    if not isinstance(found, Card):
        raise AetherValidationError(f"{_called(source)} is a lorebook, not a character card.")
    return found


def read_lorebook(source: Origin | Lorebook) -> Lorebook:
    """A lorebook from a file or a mapping, or the one inside a card."""
    found = source if isinstance(source, Lorebook) else read_either(source)
    book = found.character_book if isinstance(found, Card) else found
    if book is None or (book is not found and isinstance(source, str | PathLike) and not book._holds_lore):
        raise AetherValidationError(f"{_called(source)} is a character card with no lorebook.")
    return book


def read_either(source: Origin) -> Card | Lorebook:
    if not isinstance(source, str | PathLike | Mapping):
        raise AetherValidationError(f"A card or a lorebook is a path or a mapping, not {type(source).__name__}.")
    try:
        found = understood(Package(dict(source)) if isinstance(source, Mapping) else formats.unpack(Path(source)))
        _check_it_yields_something(found, is_a_file=not isinstance(source, Mapping))
    except UnreadableError as error:
        raise AetherValidationError(f"{_called(source)} was not loaded. {error}") from None
    for warning in found.warnings:
        _log.warning("%s: %s", _called(source), warning)
    return found


def understood(package: Package) -> Card | Lorebook:
    """What comes from outside passes here, and meets the limits. A card that a save holds does not."""
    document = package.document
    _check_entry_count(document)
    check_data(document)
    if is_a_lorebook(document):
        return Lorebook(document)
    card = Card(package)
    if max(len(card.name), len(card.nickname)) > LONGEST_NAME:
        raise UnreadableError(f"Its name is longer than the limit of {LONGEST_NAME:,} characters.")
    return card


def _check_it_yields_something(found: Card | Lorebook, *, is_a_file: bool) -> None:
    """A program may mean to hand over an empty book, or a bare name. Nobody means to load a file for nothing."""
    unread = f" These fields were not understood: {named(found.ignored)}." if found.ignored else ""
    if isinstance(found, Lorebook):
        if not found._holds_lore and (is_a_file or len(found)):
            raise UnreadableError(f"It holds no lore: no entry has any `content`, `text` or `entry`.{unread}")
    elif (
        is_a_file
        and not (any(found._prose_fields) or found.character_book)
        and set(found.ignored) - set(_ABOUT_THE_CARD)
    ):
        raise UnreadableError(f"It holds a name, but no description, greeting or lore.{unread}")


def named(ignored: list[str]) -> str:
    """Ignored fields, fit to print."""
    shown = [name if name.isprintable() and len(name) < 80 else quoted(name) for name in ignored[:MOST_NAMED]]
    return ", ".join(shown) + (f" and {len(ignored) - MOST_NAMED:,} more" if len(ignored) > MOST_NAMED else "")


def _check_entry_count(document: Any) -> None:
    """The entries are at the top of a document, or further down under `data`, `character_book` or both."""
    for key in ("data", "character_book", "entries"):
        document = document.get(key, document) if isinstance(document, dict) else document
    if isinstance(document, list | tuple | dict) and len(document) > MOST_ENTRIES:
        raise UnreadableError(f"It has {len(document):,} entries, and the limit is {MOST_ENTRIES:,}.")


def holds_card_or_lorebook(path: str) -> bool:
    """As opposed to a scenario, which may be JSON too."""
    suffix = Path(path).suffix.lower()
    if suffix != ".json":
        return suffix in _OTHER_ENDINGS
    try:
        document = formats.unpack(Path(path)).document
    except UnreadableError:
        return False
    return is_card_or_lorebook(document)


def is_card_or_lorebook(document: object) -> bool:
    if not isinstance(document, dict) or {"locations", "characters", "include"} & set(document):
        return False
    return bool({"spec", "data", "entries", *_TELLING_FIELDS} & set(document))


def _called(source: object) -> str:
    return fspath(source) if isinstance(source, str | PathLike) else "The document"
