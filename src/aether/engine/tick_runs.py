"""Running many ticks, and storing them as they go."""

from collections.abc import Callable
from functools import partial

from aether.core.collector import with_collector_paused
from aether.domain.hosted import require_a_host
from aether.domain.session import Session
from aether.domain.tables import tables_of
from aether.domain.world import World
from aether.engine.step import RuntimeEngine
from aether.engine.tick import TickReport
from aether.engine.transaction import Transaction
from aether.errors import AetherValidationError
from aether.journal.guard import is_interrupt
from aether.limits import MOST_TICKS, quoted
from aether.mind.atomic import atomic

TICKS_A_WRITE = 60


def check_count(count: int) -> None:
    if not isinstance(count, int) or isinstance(count, bool) or not 0 <= count <= MOST_TICKS:
        raise AetherValidationError(
            f"The number of ticks must be a whole number from 0 up to {MOST_TICKS:,}, not {quoted(count)}."
        )


def _check_minds(world: World, minds: int | None) -> None:
    require_a_host(tables_of(world), "think in slices")
    if minds is not None and (type(minds) is not int or minds < 0):
        raise AetherValidationError(f"`minds` must be a whole number from 0 up, not {quoted(minds)}.")


@atomic
def think(world: World, engine: RuntimeEngine, minds: int | None) -> TickReport:
    """With nobody waiting, it stores nothing."""
    _check_minds(world, minds)
    waiting = len(tables_of(world).thinkers.rows)
    report = TickReport(still_to_think=waiting)
    if waiting and minds != 0 and world.ending is None:
        with Transaction(world, "tick") as transaction:
            engine.think(world, report, minds)
            transaction.commit()
    return report


@atomic
def run_ticks(
    world: World, engine: RuntimeEngine, count: int, session: Session | None, minds: int | None = None
) -> TickReport:
    """With a session the ticks are one turn. Without, each that something happens in is a commit of its own.

    Once the story has ended, no more are run.
    """
    check_count(count)
    if minds is not None:
        _check_minds(world, minds)
    report = TickReport()
    tick = partial(engine.tick, world, report, None, 0, minds)
    with Transaction(world, "tick", session=session) as transaction:
        if session is None:
            _run_and_store_as_they_go(tick, world, count, transaction)
        else:
            while report.ticks < count and world.ending is None:
                tick()
        transaction.commit()
    return report


def _run_and_store_as_they_go(tick: Callable[[], None], world: World, count: int, transaction: Transaction) -> None:
    for start in range(0, count, TICKS_A_WRITE):
        if world.ending is not None:
            return
        with_collector_paused(partial(_run_batch, tick, world, min(TICKS_A_WRITE, count - start), transaction))


def _run_batch(tick: Callable[[], None], world: World, count: int, transaction: Transaction) -> None:
    journal, outcome = tables_of(world).journal, tables_of(world).outcome.rows
    for done in range(count):
        if outcome:
            break
        events, before = len(journal.events), journal.guard.savepoint()
        try:
            tick()
        except BaseException as error:
            if done:  # the ticks before the failed one stand
                if is_interrupt(type(error)):
                    journal.guard.mend(before)
                transaction.commit()
            raise
        if len(journal.events) > events:
            transaction.seal()
    transaction.commit()
