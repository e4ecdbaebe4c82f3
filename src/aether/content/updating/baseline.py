"""The scenario as a game last knew it: the mark of each part.

That of the opening is one note, which a game reads only when the file has changed. An update's commit holds the marks
that it changed, so they are undone and forked with it.
"""

import json
import zlib
from base64 import b64decode, b64encode
from collections.abc import Callable, Mapping
from typing import Any

from aether.content.scenario import models
from aether.content.updating.fingerprints import EDITION, LAST_READ, OPENING, Fingerprint, edition_of, last_read
from aether.content.updating.outline import outline_of
from aether.content.updating.parts import ABSENT, Address
from aether.domain.tables import tables_of
from aether.domain.world import World
from aether.journal.component import Component
from aether.journal.ids import new_id

REVISED: Component[str] = Component("aether.baseline", str, digested=False, per_entity=False)

Marks = dict[Address, str]


def remembering(scenario: models.Scenario, fingerprint: Fingerprint | None) -> Callable[[World], None]:
    """What gives a world that has just been built its baseline."""

    def remember(world: World) -> None:
        marks = {address: part.mark for address, part in outline_of(scenario, world).items()}
        read = {"edition": "", "fingerprint": fingerprint}
        tables_of(world).journal.unsaved_notes.update({OPENING: _packed(marks), LAST_READ: read})

    return remember


class Baseline:
    def __init__(self, world: World) -> None:
        self._world, journal = world, tables_of(world).journal
        self._revised = journal.state.table(REVISED)
        opening, read = journal.note(OPENING), last_read(world)
        self.is_missing = opening is None
        self.marks = _unpacked(opening) | {tuple(json.loads(key)): mark for key, mark in self._revised.rows.items()}
        self.settled = _unpacked(read.get("settled"))
        """Changes that were weighed and not made. They are neither tried nor named again."""
        self.waiting = _unpacked(read.get("waiting"))
        """Changes that were refused. They are tried again at each update, and not named again."""
        self._notes: dict[str, Any] = {}

    def latest(self, address: Address) -> str:
        """The mark that a part had when the file was last read."""
        return self.settled.get(address, self.marks.get(address, ABSENT))

    def begin_with(self, opening: Marks) -> None:
        self._notes[OPENING] = _packed(opening)

    def revise(self, marks: Marks) -> None:
        """In the update's transaction."""
        for address, mark in marks.items():
            self._revised.set(json.dumps(address), mark)
        tables_of(self._world).journal.state.table(EDITION).set("", new_id("edition"))

    def notes(self, fingerprint: Fingerprint | None) -> dict[str, Any]:
        passed_over = {"settled": _packed(self.settled), "waiting": _packed(self.waiting)}
        return self._notes | {
            LAST_READ: {"edition": edition_of(self._world), "fingerprint": fingerprint, **passed_over}
        }


def _packed(marks: Mapping[Address, str]) -> str:
    rows = json.dumps([(*address, mark) for address, mark in marks.items()], separators=(",", ":"))
    return b64encode(zlib.compress(rows.encode(), 1)).decode()


def _unpacked(packed: str | None) -> Marks:
    return {tuple(row[:-1]): row[-1] for row in json.loads(zlib.decompress(b64decode(packed)))} if packed else {}
