"""Where the search for a plan came to a stop. It watches the real planner, so it cannot disagree with it."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from aether.agency.planner.buying import seller_to_pay
from aether.agency.planner.drafts import Draft
from aether.agency.planner.means_ends import Planner
from aether.agency.view.mind_view import MindView
from aether.core.facts import LOCATION, Fact
from aether.core.patterns import ACTOR, unified
from aether.engine.faculties import NEAR


class Lack(Enum):
    KNOWLEDGE = auto()
    """It does not know the value of the fact."""
    ROUTE = auto()
    MONEY = auto()
    CONSENT = auto()
    """Someone else has the thing."""
    TOOL = auto()
    """Using something would do it, but it has not placed that thing."""
    PATIENCE = auto()
    """The search ran past `plan_budget`."""
    MEANS = auto()


class Obstacle(NamedTuple):
    needs: list[Fact]
    """From what is wanted down to what cannot be had. Each is needed for the one before."""
    lack: Lack
    about: Fact
    searching: bool
    """Whether it is still looking for a way."""


@dataclass
class _Need:
    fact: Fact
    draft: Draft | None = None
    below: "list[_Need]" = field(default_factory=list)

    @property
    def is_met(self) -> bool:
        return self.draft is not None and not self.draft.open_ended


class _Watched(Planner):
    def __init__(self, view: MindView, root: _Need) -> None:
        super().__init__(view)
        self._under_way = [root]

    @property
    def ran_out(self) -> bool:
        return self._budget < 0

    def achieve(self, fact: Fact, draft: Draft) -> Draft | None:
        need = _Need(fact)
        # A need that leads back to itself, or asks only what sort of thing something is, rules a verb out.
        if fact not in self._pursuing and fact.attribute != "kind" and not draft.open_ended:
            self._under_way[-1].below.append(need)
        self._under_way.append(need)
        need.draft = super().achieve(fact, draft)
        self._under_way.pop()
        return need.draft


def obstacle_to(view: MindView, want: Fact) -> Obstacle | None:
    """None if it has a whole plan."""
    root = _Need(want)
    planner = _Watched(view, root)
    plan = planner.plan(want)
    searching = bool(plan and plan[0].searching)
    if plan is not None and not searching:
        return None
    if want.value is None or not root.below or root.below[0].fact != want:
        return Obstacle([], Lack.KNOWLEDGE, want._replace(value=None, denied=False), searching)
    if planner.ran_out and not searching:
        return Obstacle([want], Lack.PATIENCE, want, searching)
    need, needs = root.below[0], []
    while True:
        needs += [need.fact] if need.fact.attribute != NEAR else []
        unmet = sorted((each for each in need.below if not each.is_met), key=lambda each: each.draft is None)
        if (found := _lack_of(view, need.fact)) or not unmet:
            return Obstacle(needs, *(found or _lack_of_means(view, need.fact)), searching)
        need = unmet[0]


def _lack_of(view: MindView, need: Fact) -> tuple[Lack, Fact] | None:
    """What stops this very need. All that was tried below it, such as looking in other rooms, comes of that."""
    thing = str(need.value if need.attribute == NEAR else need.subject)
    if need.attribute == NEAR and view.kind(thing) in ("item", "character"):
        holder = view.believed(thing, LOCATION)
        if holder is None or (holder == view.here and not view.sees(thing)):
            return Lack.KNOWLEDGE, Fact(thing, LOCATION)
        if holder != view.id and view.kind(holder) == "character":
            return Lack.CONSENT, Fact(thing, LOCATION, holder)
    elif need.attribute == LOCATION and not need.denied:
        if thing == view.id and view.route(view.here or "", str(need.value)) is None:
            return Lack.ROUTE, need
        if need.value == view.id and seller_to_pay(view, thing) and (view.price_of(thing) or 0) > view.money:
            return Lack.MONEY, need
    return None


def _lack_of_means(view: MindView, need: Fact) -> tuple[Lack, Fact]:
    for item in sorted(view._indexes.tools.get(need.attribute, ())):
        outcomes = (fact for effect in view._tables.items.rows[item].effects for fact in effect.sets)
        would_do = any(unified(each, need, {ACTOR: view.id}) is not None for each in outcomes)
        if would_do and view.believed(item, LOCATION) is None:
            return Lack.TOOL, Fact(item, LOCATION)
    return Lack.MEANS, need
