"""Arguments and options that several commands share."""

from typing import Annotated

import typer

Save = Annotated[str, typer.Argument(metavar="SAVE", help="A save file, a URL, or a scenario that `play` has saved.")]
Who = Annotated[str, typer.Argument(metavar="CHARACTER", help="A character's id or name.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Last = Annotated[int | None, typer.Option("--last", min=1, max=10**9, metavar="N", help="Only the latest N.")]
WorldNumber = Annotated[
    int | None,
    typer.Option("--world", min=1, metavar="N", help="Which of the save's worlds, from 1. By default, the newest."),
]
New = Annotated[bool, typer.Option("--new", help="Start afresh. What the save holds stays in it: see --world.")]
Played = Annotated[
    str | None,
    typer.Argument(
        metavar="[SCENARIO]", help="A bundled scenario (manor, heist or town) or a file. By default, manor."
    ),
]
SavedIn = Annotated[str | None, typer.Option(metavar="FILE|URL", help="By default, a file for each scenario.")]
PlayedAs = Annotated[
    str | None, typer.Option("--as", metavar="CHARACTER", help="Whom to play. By default, the role 'player'.")
]
