"""`aether why`: the evidence behind a belief."""

from typing import Annotated

import typer

from aether import Character, World
from aether.cli import evidence, names, saves, screen, topics
from aether.cli.options import Json, Save, Who, WorldNumber

EARLIER_SHOWN = 3
TOPICS_SHOWN = 8


def why(
    save: Save,
    character: Who,
    topic: Annotated[
        list[str], typer.Argument(metavar="TOPIC...", help="A person or thing, a belief's id, or words of a belief.")
    ],
    whole: Annotated[bool, typer.Option("--all", help="Leave out no evidence and no earlier belief.")] = False,
    world_number: WorldNumber = None,
    as_json: Json = False,
) -> None:
    """Show why a character believes something."""
    with saves.existing(save, world_number) as (_, world):
        _why_believed(world, names.character(world, character), topic, whole, as_json)


def _why_believed(world: World, who: Character, words: list[str], whole: bool, as_json: bool) -> None:
    histories = list(filter(None, (who.belief_history(*each) for each in topics.topics_meant(world, who, words))))
    held, earlier, left_out = [], [], 0
    for number, history in enumerate(histories):
        ended = [each for each in reversed(history) if each.status not in topics.HELD]
        if whole or number < TOPICS_SHOWN:
            held += [each for each in history if each.status in topics.HELD]
            earlier += ended if whole else ended[:EARLIER_SHOWN]
        left_out += len(history)
    left_out -= len(held) + len(earlier)
    explainer = evidence.Explainer(world, whole=whole)
    now, before = ([explainer.explain(who, each) for each in group] for group in (held, earlier))
    if as_json:
        screen.data({"character_id": who.id, "beliefs": now, "earlier": before, "left_out": left_out})
        return
    if not now:
        screen.say(f"{who.name} believes nothing about {screen.decoded(' '.join(words))!r}{' now' if before else ''}.")
    for title, group in ((f"{who.name} believes", now), (f"{who.name} used to believe", before)):
        if group:
            screen.heading(title)
        for explained in group:
            screen.tree(evidence.drawn(world, explained))
    if left_out:
        screen.say()
        screen.note(f"{screen.counted(left_out, 'more belief')}; --all shows them.")
