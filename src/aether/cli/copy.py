"""`aether copy`: one world, with its whole history, from one store to another."""

from typing import Annotated

import typer

from aether import DuplicateError
from aether.cli import saves, screen, stores
from aether.cli.options import Save, WorldNumber


def copy(
    save: Save,
    target: Annotated[str, typer.Argument(metavar="TARGET", help="A save file or a URL. It is set up if it is new.")],
    world_number: WorldNumber = None,
) -> None:
    """Copy a world, with its branches and sessions, to another file or database."""
    with saves.existing_store(save) as source:
        world = saves.world_meant(source, world_number)
        with stores.opened(target) as store:
            try:
                source.copy_to(store, world.id)
            except DuplicateError:
                raise DuplicateError(f"The save {store.name} already holds this world. Nothing was changed.") from None
            number = [each.id for each in saves.worlds_in(store)].index(world.id) + 1
            branches = screen.counted(len(store.notes(world.id, "branch/")), "branch", "branches")
    screen.say(f"Copied {world.name}, with {branches}, to {store.name}. It is world {number} there.")
