"""A day's work: what it makes, uses up and brings in, and how the worker then stands."""

from collections.abc import Iterator
from functools import partial

from aether.agency import MindView
from aether.domain.records import Work
from aether.limits import MOST_MONEY
from aether.modules.base import MINUTES_A_DAY, Action, ModuleRegistry, Refusal, World, WorldEvent, event
from aether.modules.livelihood import cash_box
from aether.modules.livelihood.means import BOXES, change_means, means_of
from aether.modules.shared.dealings import Nothing, rows_of, think
from aether.modules.trade.bargaining import mind_of

WORK = "do_a_days_work"
SPELL = 4
"""Days for which work stays lean, or does not."""
IN_POCKET = 12
"""Of what is more than this, two thirds go into the cash box."""
EXTRAVAGANCE = 20
"""For each such sum that someone has, they spend one more a day. So no purse grows without end."""
HARD_UP_BELOW, COMFORTABLE_FROM = 3, 10


def declare(registry: ModuleRegistry, module: str) -> None:
    work = partial(do_a_days_work, registry)
    registry.actions.register(WORK, module, Nothing, work, phrases=["earn a living"], roles={WORK: {}})
    registry.events.register("worked", module, Nothing, importance=0.1)


def has_worked_today(view: MindView) -> bool:
    worked = means_of(view).worked
    return worked is not None and worked // MINUTES_A_DAY == view.minute // MINUTES_A_DAY


def do_a_days_work(registry: ModuleRegistry, world: World, action: Action) -> Iterator[WorldEvent]:
    view = mind_of(registry, world, action.actor_id)
    work = view.work_of(view.id)
    if work is None or work.at != view.here:
        raise Refusal("work.not_here")
    if has_worked_today(view):
        raise Refusal("work.done")
    yield event(world, view.id, "worked")
    cash_box.count_it(world, view)
    is_lean = _is_lean(view)
    if is_lean and not means_of(view).is_lean:
        think(world, view.id, "lean_spell")
    _make(world, view, work, is_lean=is_lean)
    wealth = _settle_up(world, view, 0 if is_lean else round(work.wage * (0.75 + view.roll("wage") / 2)))
    change_means(world, view.id, worked=view.minute, is_lean=is_lean, mouths=_mouths(view))
    _take_stock(world, view, wealth)
    cash_box.search_the_conscience(world, view)


def _is_lean(view: MindView) -> bool:
    spell = int(view.minute // MINUTES_A_DAY / SPELL + view.lot("spells begin", view.id))
    return view.lot("lean", view.id, spell) < view.settings.lean_chance


def _make(world: World, view: MindView, work: Work, *, is_lean: bool) -> None:
    """A lean spell halves what is made, and so does a lack of supplies. What is unsold after two days spoils."""
    means = means_of(view)
    lacks_supplies = work.uses is not None and not means.supplies
    made = work.output // 2 ** (is_lean + lacks_supplies) if work.makes else 0
    stock = min(means.stock + made, 2 * work.output)
    kept = min(stock, max(0, 3 * means.mouths - means.meals)) if work.food else 0
    supplies = max(0, means.supplies - (work.uses is not None))
    change_means(world, view.id, stock=stock - kept, meals=means.meals + kept, supplies=supplies)


def _settle_up(world: World, view: MindView, earned: int) -> int:
    """Pay for the day, share out what is left between pocket and cash box, and return how much that is."""
    wealth = view.money + means_of(view).savings + earned
    wealth = min(max(0, wealth - view.settings.rent - wealth // EXTRAVAGANCE), MOST_MONEY)
    savings = max(0, wealth - IN_POCKET) * 2 // 3
    world.characters[view.id].money = wealth - savings
    rows_of(world, BOXES).set(view.id, savings or None)
    change_means(world, view.id, savings=savings)
    return wealth


def _mouths(view: MindView) -> int:
    home = view.home_of(view.id)
    return 1 + sum(view.work_of(who) is None and view.home_of(who) == home for who in view.friends() if home)


def _take_stock(world: World, view: MindView, wealth: int) -> None:
    was_hard_up = means_of(view).is_hard_up
    is_hard_up = wealth < (COMFORTABLE_FROM if was_hard_up else HARD_UP_BELOW)
    if is_hard_up != was_hard_up:
        change_means(world, view.id, is_hard_up=is_hard_up)
        think(world, view.id, "want" if is_hard_up else "relief")
