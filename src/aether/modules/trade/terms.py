"""What a character will take or give for a thing, going by what it believes of the other party."""

from collections.abc import Sequence
from math import floor
from typing import NamedTuple

from aether.agency import MindView
from aether.modules.base import LOCATION, Fact
from aether.modules.trade.messages import FIRM_NATURES
from aether.modules.trade.records import DEALERS

MISDEEDS = ("stole", "struck", "killed", "bribed", "threatened", "cheated")

FRIENDS_DISCOUNT = 0.4
"""The share that is let off for someone who is wholly liked and trusted."""
MISDEED_SURCHARGE = 0.25
"""The share that is added for each sort of misdeed."""
HAGGLING_ROOM = 0.25
DEALERS_SHARE = 0.5
"""How much of a thing's worth is paid by someone who means to sell it on."""


class Terms(NamedTuple):
    opening: int
    """What it names first."""
    limit: int
    """The least that it will take, or the most that it will give."""
    beliefs: Sequence[Fact]


def selling(view: MindView, buyer: str, price: int) -> Terms:
    markup, beliefs = _markup(view, buyer)
    asked = max(min(price, 1), _rounded(price * markup))
    return Terms(asked, max(min(asked, 1), _rounded(asked * (1 - _room(view, markup)))), beliefs)


def buying(view: MindView, seller: str, item: str, worth: int) -> Terms:
    """A dealer never gives as much as it would take, or a friend could buy and sell back for ever."""
    markup, beliefs = _markup(view, seller)
    fair = worth / max(1, markup)
    if wants(view, item):
        opening, limit = _rounded(fair), _rounded(fair * (1 + _room(view, markup)))
    else:
        ceiling = selling(view, seller, worth).limit
        share = fair * DEALERS_SHARE
        opening, limit = (min(ceiling, max(1, floor(each))) for each in (share, share * (1 + _room(view, markup))))
    return Terms(min(opening, view.money), min(limit, view.money), beliefs)


def wants(view: MindView, item: str) -> bool:
    return any(goal.want == Fact(item, LOCATION, view.id) for goal in view.goals)


def keeps_shop(view: MindView) -> bool:
    return bool(view.record(DEALERS) or view.wares())


def _markup(view: MindView, other: str) -> tuple[float, list[Fact]]:
    tie = view.tie(other)
    warmth = (tie.trust + tie.affinity) / 2
    held = ((deed, view.holding(other, deed)) for deed in MISDEEDS)
    misdeeds = [Fact(other, deed, holding.value) for deed, holding in held if holding]
    by_tie = -warmth * FRIENDS_DISCOUNT if warmth > 0 else -warmth
    return 1 + by_tie + MISDEED_SURCHARGE * len(misdeeds), misdeeds


def _room(view: MindView, markup: float) -> float:
    """Nobody haggles with someone of whom it thinks ill."""
    is_firm = markup > 1.1 or not FIRM_NATURES.isdisjoint(trait.casefold() for trait in view.traits)
    return 0 if is_firm else HAGGLING_ROOM


def _rounded(amount: float) -> int:
    return floor(amount + 0.5)
