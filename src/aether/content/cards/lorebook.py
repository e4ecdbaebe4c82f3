"""A lorebook: a card's own, a `lorebook_v3` file, or one from SillyTavern, NovelAI, Agnai or RisuAI."""

import json
from os import PathLike
from pathlib import Path
from typing import Any

from aether.content.cards import formats
from aether.content.cards.fields import Fields
from aether.content.cards.keys import KeyReader
from aether.content.cards.lore_entries import ReadEntry, read_entry
from aether.content.files import UnreadableError
from aether.errors import AetherValidationError
from aether.mind.lorebooks import DEFAULT_BUDGET, Key, Lore, Tuning, tuned


def is_a_lorebook(document: Any) -> bool:
    if not isinstance(document, dict):
        return False
    return "entries" in document or document.get("spec") == "lorebook_v3" or _is_risus(document)


def _is_risus(document: dict[str, Any]) -> bool:
    return document.get("type") == "risu" and isinstance(document.get("data"), list)


class Lorebook:
    """What `read_lorebook` returns. The patterns of a `trusted` document have been tried before."""

    def __init__(self, document: Any, place: str = "", *, trusted: bool = False) -> None:
        self._json = formats.as_json(document)
        self.warnings: list[str] = []
        book = top = Fields(self.to_dict(), place, self.warnings)
        top.use("spec", "spec_version", "kind", "type", "ver", "lorebookVersion")  # these only say what the file is
        if top.data.get("spec") == "lorebook_v3":
            book = top.inner("data")
        self.name = book.text("name")
        budget = int(book.number("token_budget", "tokenBudget", default=0))
        self._budget = budget if budget > 0 else DEFAULT_BUDGET
        reader, fields = KeyReader(trusted=trusted), _entries(book)
        self._entries = [read_entry(each, reader) for each in fields]
        # World info cannot say that it is recursive, but only a recursive book has a use for these switches.
        implied = any(each.tuning.concerns_recursion for each in self._entries)
        self._recursive = book.flag("recursive_scanning", "recursiveScanning", default=implied)
        in_entries = {f"entries[].{name}" for each in fields for name in each.ignored()}
        in_text = {name for each in self._entries for name in each.ignored}
        self.ignored = [*sorted(top.ignored()), *sorted(in_entries), *sorted(in_text)]
        """The fields, decorators and macros that are kept for export, and have no effect."""

    @property
    def _holds_lore(self) -> bool:
        return any(each.entry.content for each in self._entries)

    def _lore_for(self, known_as: set[str]) -> Lore:
        """What is meant for a character with these names."""
        entries = (tuned(each.entry, each.tuning) for each in self._entries if each.audience.includes(known_as))
        return Lore(tuple(entries), self._budget, self._recursive)

    def __len__(self) -> int:
        return len(self._entries)

    def to_dict(self) -> Any:
        """The document as it came, unknown fields and all."""
        return json.loads(self._json)

    def normal_form(self) -> dict[str, Any]:
        """What was read from it."""
        facts: dict[str, Any] = {
            "kind": "lorebook",
            "name": self.name,
            "entries": list(map(_normal_entry, self._entries)),
        }
        facts |= {"token_budget": self._budget, "recursive": self._recursive}
        return facts | {"warnings": list(self.warnings), "ignored": list(self.ignored)}

    def save(self, path: str | PathLike[str]) -> None:
        if Path(path).suffix.lower() != ".json":
            raise AetherValidationError(f"Cannot write {path}: a lorebook's name ends in .json.")
        formats.write(Path(path), formats.json_bytes(self.to_dict()))


def _normal_entry(read: ReadEntry) -> dict[str, Any]:
    entry, tuning = read.entry, read.tuning
    normal = entry._asdict() | {"keys": _shown(entry.keys), "secondary_keys": _shown(entry.secondary_keys)}
    if tuning != Tuning():
        normal |= tuning._asdict() | {"needs": _shown(tuning.needs), "unless": _shown(tuning.unless)}
    if read.audience.names:
        normal["not_for" if read.audience.excluded else "only_for"] = list(read.audience.names)
    return normal


def _shown(keys: tuple[Key, ...]) -> list[str]:
    return [f"/{key.text}/" if key.is_pattern else key.text for key in keys]


def _entries(book: Fields) -> list[Fields]:
    name = "data" if _is_risus(book.data) else "entries"
    book.use(name)
    entries = book.data.get(name)
    if entries is None:
        book.warn("entries", "is missing or null, and was read as empty")
        return []
    if not isinstance(entries, dict | list):
        raise UnreadableError(f"{book.place}entries must be a list or an object.")
    found = []
    for position, entry in enumerate(entries.values() if isinstance(entries, dict) else entries):
        if isinstance(entry, dict):
            found.append(Fields(entry, f"{book.place}{name}[{position}].", book.warnings))
        else:
            book.warn(f"{name}[{position}]", "is not an object, and was passed over")
    return found
