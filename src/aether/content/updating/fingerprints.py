"""Whether a scenario's files are as a game last read them. It parses none, because a resumed game asks at its start."""

import hashlib
import os
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from aether.content.files import LARGEST_FILE
from aether.domain.tables import tables_of
from aether.domain.world import World
from aether.journal.component import Component

UPDATE = "update"
"""The kind of an update's commit."""
OPENING = "scenario/opening"
"""The note that holds the baseline with which a game began."""
LAST_READ = "scenario/read"
"""The note of the last reading: the fingerprint, the edition that it was compared with, and what was passed over."""
EDITION: Component[str] = Component("aether.edition", str, digested=False, per_entity=False)
"""Names the latest update on this branch. Undo moves it and not the note, which then no longer counts."""

MOST_NAMES = 5000
"""How many are looked at in a folder that a scenario includes."""
_SUFFIXES = (".json", ".yaml", ".yml")


class Fingerprint(NamedTuple):
    main: str | None
    others: dict[str, str | None]
    """The other files that were read and the folders that were searched, by their paths from the scenario's folder."""


def fingerprint_of(files: Sequence[Path], folders: Sequence[Path] = ()) -> Fingerprint | None:
    """The scenario's own file comes first."""
    if not files:
        return None
    main, *others = *files, *folders
    return Fingerprint(hash_of(main), {os.path.relpath(each, main.parent): hash_of(each) for each in others})


def hash_of(path: str | Path) -> str | None:
    """Of a file's bytes, or of the names in a folder that could be parts of a scenario. None if it cannot be read."""
    try:
        if Path(path).is_dir():
            names = (each for each in islice(_below(path), MOST_NAMES) if each.lower().endswith(_SUFFIXES))
            return hashlib.sha256(os.fsencode("\n".join(names))).hexdigest()
        if not Path(path).is_file():
            return None
        with Path(path).open("rb") as file:
            return hashlib.sha256(file.read(LARGEST_FILE)).hexdigest()
    except OSError:
        return None


def _below(folder: str | Path) -> Iterator[str]:
    for at, folders, files in os.walk(folder):
        folders[:] = sorted(each for each in folders if not each.startswith("."))
        inner = os.path.relpath(at, folder)
        yield inner
        yield from (f"{inner}/{each}" for each in sorted(files) if not each.startswith("."))


def edition_of(world: World) -> str:
    return tables_of(world).journal.state.table(EDITION).rows.get("", "")


def last_read(world: World) -> dict[str, Any]:
    """Empty if the game has since gone back past an update, or to a branch with other ones."""
    note: dict[str, Any] = tables_of(world).journal.note(LAST_READ) or {}
    return note if note.get("edition") == edition_of(world) else {}


def is_as_last_read(world: World, main: str | None, folder: Path) -> bool:
    return matches(last_read(world).get("fingerprint"), main, folder)


def matches(then: Any, main: str | None, folder: Path) -> bool:
    """`then` is a fingerprint as it was stored. `main` is the hash of the scenario's own file, which is in `folder`."""
    return bool(then) and then[0] == main and all(hash_of(folder / name) == each for name, each in then[1].items())
