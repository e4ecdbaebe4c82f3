"""Where each character stands with the people in its life. Each keeps its own account."""

from typing import Any, NamedTuple

from aether.agency import MindView
from aether.modules.base import Component, World
from aether.modules.shared.dealings import rows_of

QUARRELLED_WITH, MADE_UP_WITH = "quarrelled_with", "made_up_with"
SWEET_ON, COURTING, TURNED_DOWN, BROKE_WITH = "sweet_on", "courting", "turned_down", "broke_with"
JEALOUS_OF, CALLED_A_FOOL, SLANDERED = "jealous_of", "called_a_fool", "slandered"


class Rift(NamedTuple):
    other: str
    since: int


class Heart(NamedTuple):
    """Times are world minutes."""

    talked: int = 0
    """When it last had company."""
    reflected: int | None = None
    """When it last thought its ties over."""
    close: tuple[str, ...] = ()
    foes: tuple[str, ...] = ()
    rifts: tuple[Rift, ...] = ()
    """The quarrels that have not been made up."""
    fancy: str | None = None
    is_courting: bool = False
    """Whether its fancy has said yes."""
    moved: int = 0
    """When either of those last changed."""


HEARTS: Component[Heart] = Component("bonds.hearts", Heart)


def heart_of(view: MindView) -> Heart:
    return view.record(HEARTS) or Heart()


def change_heart(world: World, who: str, **changes: Any) -> None:
    hearts = rows_of(world, HEARTS)
    hearts.set(who, hearts.rows.get(who, Heart())._replace(**changes))


def chemistry(view: MindView, other: str) -> float:
    """How well two people get on, from -1 to 1. The seed settles it, and it is the same for both."""
    return 2 * view.lot("chemistry", *sorted((view.id, other))) - 1


def is_at_odds(view: MindView, other: str) -> bool:
    """Whether a quarrel with someone is still to be made up."""
    return any(rift.other == other for rift in heart_of(view).rifts)
