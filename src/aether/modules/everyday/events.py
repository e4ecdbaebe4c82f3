"""The event of an everyday deed, and how it is perceived."""

from collections.abc import Iterable

from aether.modules.base import ModuleRegistry, Viewpoint, World, WorldEvent
from aether.modules.everyday.doing import DeedParams
from aether.rules.rule import DEED_DONE


class DeedDone(DeedParams):
    deed: str
    wording: str
    otherwise: str
    """What a player who did it is told next, if no trigger fires."""


def seeing_a_deed(world: World, done: WorldEvent) -> Iterable[Viewpoint]:
    attributes = done.data.attributes
    named = {name: attributes[f"{name}_id"] for name in ("thing", "other")}
    slots = {name: each for name, each in named.items() if each and each not in world.locations}  # it is out of sight
    yield Viewpoint(template=attributes["wording"], slots={"deed": attributes["deed"], **slots})


def declare(registry: ModuleRegistry, module: str) -> None:
    registry.events.register(DEED_DONE, module, DeedDone, free_text=("setting",), viewpoints=seeing_a_deed)
