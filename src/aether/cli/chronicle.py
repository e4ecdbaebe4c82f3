"""`aether chronicle`: the stories in a save."""

from collections.abc import Sequence
from typing import Annotated

import typer

from aether.cli import saves, screen
from aether.cli.options import Json, Save, WorldNumber
from aether.cli.screen import styled
from aether.insight import names
from aether.insight.stories import chronicling
from aether.insight.stories.chronicling import Story

TOLD = 12


def chronicle(
    save: Save,
    about: Annotated[str | None, typer.Option(metavar="CHARACTER", help="Only the stories that name them.")] = None,
    most: Annotated[int, typer.Option(min=1, metavar="N", help="How many of the best to tell.")] = TOLD,
    world_number: WorldNumber = None,
    as_json: Json = False,
) -> None:
    """Tell the best stories in a world's history."""
    with saves.existing(save, world_number) as (_, world):
        who = None if about is None else names.character(world, screen.decoded(about)).id
        found = [each for each in chronicling.chronicle(world) if who in (None, *(person.id for person in each.people))]
        if as_json:
            screen.data(found[:most])
        elif found:
            screen.say(styled((f"The chronicle of {world.name}", "bold")))
            show_stories(found, most)
        else:
            screen.say("No story has come to its end yet. Let more time pass, or read `aether log`.")


def show_stories(ranked: Sequence[Story], most: int = TOLD) -> None:
    """The best, in the order in which they began."""
    for story in sorted(ranked[:most], key=lambda each: each.first_minute):
        screen.heading(story.title)
        screen.prose(story.text)
    if len(ranked) > most:
        screen.say()
        screen.note(f"These are the best {most:,} of {len(ranked):,} stories.")
