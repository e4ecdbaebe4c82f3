"""The scenario that a command names: a bundled one, a file, or a generated town.

What reads a scenario is imported late, because resuming a game reads none.
"""

import hashlib
import json
import os
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from aether import Aether, AetherValidationError, World, content
from aether.cli.urls import refuse_as_scenario
from aether.content.updating.fingerprints import hash_of
from aether.content.worlds import bundled_files
from aether.modules import standard_modules
from aether.modules.base import AetherModule

if TYPE_CHECKING:
    from aether.content.problems import Problems
    from aether.content.scenario.models import Scenario

DEFAULT_SCENARIO = "manor"
CAST = "--cast "

Read = tuple["Scenario", "Problems"]


class Source(NamedTuple):
    typed: str
    name: str
    """The same however it was typed: a bundled name, or an absolute path."""
    fingerprint: str | None = None
    """Of a file's bytes, if it can be read."""
    size: int | None = None
    cast: tuple[str, ...] = ()
    """For a scene made of cards: the player's name, and then their files."""

    @classmethod
    def named(cls, typed: str, *, size: int | None = None) -> Self:
        refuse_as_scenario(typed)
        if size is not None:
            from aether.content.worlds.town_generator import LARGEST_TOWN

            if typed.casefold() != "town":
                raise AetherValidationError(f"--size generates a town, so it goes with `town`, not with {typed!r}.")
            if not 1 <= size <= LARGEST_TOWN:
                raise AetherValidationError(f"--size is from 1 to {LARGEST_TOWN:,} people, not {size:,}.")
            return cls(typed, f"town --size {size}", size=size)
        if typed.casefold() in content.bundled_scenarios() and not os.path.isfile(typed):  # noqa: PTH113
            return cls(typed, typed.casefold())
        if "\0" in typed:
            raise AetherValidationError(f"{typed!r} cannot be the name of a file.")
        return cls(typed, os.path.realpath(typed), None if os.path.isdir(typed) else hash_of(typed))  # noqa: PTH112

    @classmethod
    def of_cast(cls, files: list[str], user: str | None) -> Self:
        from aether.content.cards.importing import DEFAULT_USER

        if not files:
            raise AetherValidationError("Name at least one character card: aether play --cast CARD...")
        cards, user = [cls.named(each) for each in files], DEFAULT_USER if user is None else user
        name = CAST + json.dumps([user, *sorted(each.name for each in cards)])
        fingerprint = json.dumps([user, *sorted(each.fingerprint or each.name for each in cards)])
        return cls(name, name, fingerprint, cast=(user, *files))

    @property
    def default_save(self) -> Path:
        folder = saves_folder()
        if self.is_bundled:
            return folder / f"{self.name}.db"
        # Two folders may each have a `scenario.yaml`.
        place = hashlib.sha256(os.fsencode(self.name)).hexdigest()[:8]
        return folder / f"{re.sub('[^A-Za-z0-9]+', '-', Path(self.name).stem)[:40]}-{place}.db"

    @property
    def is_bundled(self) -> bool:
        return self.name in content.bundled_scenarios()

    @property
    def files(self) -> list[Path]:
        """Those that were named. A generated town has none."""
        if self.is_bundled:
            return [bundled_files()[self.name]]
        return [] if self.size is not None else list(map(Path, self.cast[1:] or [self.typed]))

    @property
    def folder(self) -> Path:
        return self.files[0].parent

    @property
    def hash(self) -> str | None:
        return hash_of(self.files[0]) if self.is_bundled else self.fingerprint

    @property
    def label(self) -> str:
        return "The cast" if self.cast else self.typed

    def afresh(self) -> "Source":
        """With the fingerprint that its files have now."""
        return self.of_cast(list(self.cast[1:]), self.cast[0]) if self.cast else self.named(self.typed, size=self.size)

    def title(self) -> str:
        """The name of the world that it makes."""
        return self.read(0)[0].name

    def read(self, seed: int) -> Read:
        from aether.content.scenario.reader import read_scenario

        return read_scenario(self.document(seed))

    def document(self, seed: int) -> str | dict[str, Any]:
        if self.cast:
            from aether.content.cards.cast import cast_scenario

            return cast_scenario(self.cast[1:], user=self.cast[0])
        return self.typed if self.size is None else content.generate_town(self.size, seed)


def saves_folder() -> Path:
    from platformdirs import user_data_path

    return user_data_path("aether", appauthor=False) / "saves"


def built(
    aether: Aether,
    read: Read,
    modules: Sequence[AetherModule],
    notes: dict[str, Any] | None = None,
    finish: Callable[[World], None] | None = None,
) -> World:
    """A scenario that lists modules gets those alone, and any other gets the standard ones. All get `modules`."""
    from aether.content.scenario.builder import build

    if not read[0].modules:
        aether.use(*standard_modules())
    return build(aether.use(*modules), *read, notes, finish)
