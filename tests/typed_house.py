"""Model-written commands for the manor, each played just after its room's screen, and then taken back."""

from pathlib import Path
from typing import NamedTuple

from aether import Aether, PresentationStyle
from aether.content import load_scenario
from aether.domain.interactions import InteractionResult, InteractionStatus

TYPED = Path(__file__).parent / "play/typed"
ROOMS = ("hall", "porch", "library", "study", "conservatory", "kitchen", "cellar", "guest_room")
STYLE = PresentationStyle(pov="second")


class Line(NamedTuple):
    room: str
    typed: str
    meant: str


def lines(name):
    return [Line(*each.split("\t")[:3]) for each in (TYPED / f"{name}.tsv").read_text(encoding="utf-8").splitlines()]


def played(commands):
    """Each line with its result, room by room. The player has been shown the rooms in this order."""
    aether = Aether()
    world = load_scenario(aether, "manor")
    for room in ROOMS:
        world.characters["player"].state.location_id = room
        aether.save(world)
        for line in (each for each in commands if each.room == room):
            session = world.create_session()
            result = aether.interact(world, session, line.typed, style=STYLE)
            yield line, result
            if result.took_turn:
                aether.undo(world, session)


def is_understood(result: InteractionResult):
    return result.status is not InteractionStatus.FAILED
