"""What each character has to live on."""

from typing import Any, NamedTuple

from aether.agency import MindView
from aether.modules.base import Component, World
from aether.modules.shared.dealings import rows_of

HARD_UP, ROBBED, ROBBED_OF, PAID_BACK = "hard_up", "robbed", "robbed_of", "paid_back"


class Taking(NamedTuple):
    victim: str
    amount: int
    minute: int


class Means(NamedTuple):
    """All of it is known to its owner. Times are world minutes."""

    meals: int = 3
    ate: int | None = None
    stock: int = 0
    """Of the wares that it makes."""
    supplies: int = 2
    """Of those that its work uses."""
    worked: int | None = None
    savings: int = 0
    """What its cash box held when it last looked."""
    mouths: int = 1
    """How many it feeds."""
    is_lean: bool = False
    is_hard_up: bool = False
    takings: tuple[Taking, ...] = ()
    """What it has taken from others' cash boxes, and not owned up to."""


MEANS: Component[Means] = Component("livelihood.means", Means)
BOXES: Component[int] = Component("livelihood.boxes", int)
"""By owner: what a cash box really holds."""

_AT_FIRST = Means()


def means_of(view: MindView) -> Means:
    return view.record(MEANS) or _AT_FIRST


def means_in(world: World, who: str) -> Means:
    return rows_of(world, MEANS).rows.get(who, _AT_FIRST)


def change_means(world: World, who: str, **changes: Any) -> None:
    rows_of(world, MEANS).set(who, means_in(world, who)._replace(**changes))
