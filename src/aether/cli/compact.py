"""`aether compact`: make a save smaller."""

from typing import Annotated

import typer
from rich.filesize import decimal

from aether import Aether, AetherValidationError
from aether.cli import saves, screen
from aether.cli.options import Save, WorldNumber
from aether.insight import names


def compact(
    save: Save,
    drop_undone: Annotated[bool, typer.Option("--drop-undone", help="Drop the turns that were undone.")] = False,
    drop_branch: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Drop this branch. It may be given again.")
    ] = None,
    drop_before: Annotated[
        str | None, typer.Option(metavar="TIME", help="Drop the history before a time, such as 'day 20'.")
    ] = None,
    world_number: WorldNumber = None,
) -> None:
    """Make a save smaller. It drops history only when told what to drop."""
    dropping = drop_undone or bool(drop_branch) or drop_before is not None
    if world_number and not dropping:
        raise AetherValidationError("--world says whose history to drop. Give a --drop option too, or leave it out.")
    with saves.existing_store(save, writing=True) as store:
        aether, meant = Aether(store), saves.world_meant(store, world_number)
        if dropping:
            world = aether.load_world(meant.id)
            before = names.minute(world, drop_before)
            done = aether.compact(world, drop_undone=drop_undone, drop_branches=drop_branch or (), drop_before=before)
        else:
            done = aether.compact()
    screen.say(f"Compacted {store.name} from {decimal(done.bytes_before or 0)} to {decimal(done.bytes_after or 0)}.")
    if done.commits_dropped:
        screen.say(f"Dropped {screen.counted(done.commits_dropped, 'commit')} from the history of {meant.name}.")
    else:
        screen.say("No history was dropped.")
