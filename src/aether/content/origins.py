"""What a world was made from, so that it is not carried on under other rules."""

import os
from collections.abc import Sequence
from pathlib import Path

from aether.content.worlds import FOLDER
from aether.domain.tables import tables_of
from aether.domain.world import World
from aether.errors import AetherValidationError
from aether.modules import rules_for
from aether.modules.base import AetherModule

ORIGIN = "cli/origin"
"""The note that names a world's scenario, and the modules that it was given besides the scenario's own."""


def name_of(file: Path) -> str:
    """The same however the scenario was typed: a bundled name, or an absolute path."""
    return file.stem if file.parent == FOLDER else os.path.realpath(file)


def rules_to_resume(world: World, given: Sequence[AetherModule]) -> list[AetherModule]:
    origin = tables_of(world).journal.note(ORIGIN) or {}
    if missing := set(origin.get("modules", ())).difference(each.name for each in given):
        raise AetherValidationError(
            f"The world {world.name!r} was begun with the module {min(missing)!r}. Nothing was changed. "
            "Give its file with --module."
        )
    return rules_for(world.metadata.modules, given)
