"""Running many ticks, and storing them as they go."""

from aether.domain.session import Session
from aether.domain.world import World
from aether.engine.runtime import RuntimeEngine
from aether.engine.scheduler import TickReport
from aether.engine.transaction import Transaction
from aether.errors import AetherValidationError
from aether.limits import MOST_TICKS, quoted

TICKS_A_WRITE = 60


def check_count(count: int) -> None:
    if not isinstance(count, int) or isinstance(count, bool) or not 0 <= count <= MOST_TICKS:
        raise AetherValidationError(
            f"The number of ticks must be a whole number from 0 up to {MOST_TICKS:,}, not {quoted(count)}."
        )


def run_ticks(engine: RuntimeEngine, world: World, count: int, session: Session | None) -> TickReport:
    """With a session the ticks are one turn. Without, each that something happens in is a commit of its own."""
    check_count(count)
    report, journal = TickReport(), world._tables.journal
    with Transaction(world, "tick", session=session) as transaction:
        for done in range(1, count + 1):
            events = len(journal.events)
            try:
                engine.tick(world, report)
            except BaseException:
                if session is None and done > 1:  # the ticks before the failed one stand
                    transaction.commit()
                raise
            if session is None:
                if done % TICKS_A_WRITE == 0:
                    transaction.commit()
                elif len(journal.events) > events:
                    transaction.seal()
        transaction.commit()
    return report
