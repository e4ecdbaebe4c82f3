"""Running many ticks, and storing them as they go."""

from functools import partial

from aether.core.collector import with_collector_paused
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


@atomic
def run_ticks(world: World, engine: RuntimeEngine, count: int, session: Session | None) -> TickReport:
    """With a session the ticks are one turn. Without, each that something happens in is a commit of its own.

    Once the story has ended, no more are run.
    """
    check_count(count)
    report = TickReport()
    with Transaction(world, "tick", session=session) as transaction:
        if session is None:
            _run_and_store_as_they_go(engine, world, count, report, transaction)
        else:
            while report.ticks < count and world.ending is None:
                engine.tick(world, report)
        transaction.commit()
    return report


def _run_and_store_as_they_go(
    engine: RuntimeEngine, world: World, count: int, report: TickReport, transaction: Transaction
) -> None:
    for start in range(0, count, TICKS_A_WRITE):
        if world.ending is not None:
            return
        with_collector_paused(
            partial(_run_batch, engine, world, min(TICKS_A_WRITE, count - start), report, transaction)
        )


def _run_batch(engine: RuntimeEngine, world: World, count: int, report: TickReport, transaction: Transaction) -> None:
    journal, outcome = tables_of(world).journal, tables_of(world).outcome.rows
    for done in range(count):
        if outcome:
            break
        events, before = len(journal.events), journal.guard.savepoint()
        try:
            engine.tick(world, report)
        except BaseException as error:
            if done:  # the ticks before the failed one stand
                if is_interrupt(type(error)):
                    journal.guard.mend(before)
                transaction.commit()
            raise
        if len(journal.events) > events:
            transaction.seal()
    transaction.commit()
