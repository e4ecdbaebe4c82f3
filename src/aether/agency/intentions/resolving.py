"""The host's side of an intention: reading it, and saying how it went."""

from collections.abc import Sequence

from aether.agency import changing
from aether.agency.cycle import view_of
from aether.agency.intentions.sealing import Deed, as_told, revived, unsealed
from aether.core.checks import Prose, checked
from aether.core.clock import MINUTE
from aether.core.facts import FactField
from aether.domain.actions import Action, Refusal
from aether.domain.hosted import MOST_FACTS, require_a_host
from aether.domain.intentions import Intention
from aether.domain.interactions import SimulationResult
from aether.domain.presence import check_onlookers
from aether.domain.records import IntentionRow
from aether.domain.tables import WorldTables, tables_of
from aether.domain.undeclared import note_things
from aether.domain.world import World
from aether.engine.step import RuntimeEngine
from aether.engine.transaction import Transaction
from aether.errors import AetherValidationError, NotFoundError
from aether.language.catalogue import worded
from aether.limits import quoted
from aether.mind.atomic import atomic
from aether.mind.tables import stamp


@atomic
def pending(world: World) -> list[Intention]:
    rows = tables_of(world).intentions.rows
    return [as_told(who, rows[who]) for who in sorted(rows, key=lambda who: (rows[who].minute, who))]


@atomic
def lately_withdrawn(world: World) -> list[Intention]:
    rows = tables_of(world).withdrawn.rows
    return [as_told(who, row) for who in sorted(rows) for row in rows[who]]


@atomic
@checked
def resolve(
    world: World,
    engine: RuntimeEngine,
    intention_id: str,
    *,
    succeeded: bool,
    reason: Prose,
    learned: Sequence[FactField],
    witnesses: Sequence[str] | None,
    unseen: Sequence[str],
    distracted: Sequence[str],
) -> SimulationResult:
    tables = tables_of(world)
    require_a_host(tables, "resolve intentions")
    who = next((who for who, row in tables.intentions.rows.items() if row.id == intention_id), None)
    if who is None:
        return _too_late(tables, intention_id)
    check_onlookers(tables.characters.rows, who, witnesses or (), unseen, distracted)
    if (succeeded and (reason or learned)) or len(learned) > MOST_FACTS:
        raise AetherValidationError(f"Only a failure has a `reason`, and up to {MOST_FACTS} facts `learned` from it.")
    row = tables.intentions.rows[who]
    deed = unsealed(row)
    with Transaction(world, "step", deed.action_type if deed else "", who) as transaction:
        tables.intentions.set(who, None)
        if deed is None:
            result = SimulationResult(accepted=False, reason=worded("withdrawn.no_longer"))
        else:
            _change(world, engine, who, deed.on_trying)
            if succeeded:
                action = _witnessed(tables, row, deed.action(who), witnesses, unseen, distracted)
                result = engine.execute(world, action, felt=True)
            else:
                note_things(tables, learned, ())
                result = engine.fail(world, deed.action(who), _failure(tables, deed, reason, learned))
            _take_stock(world, engine, who, row, deed, result)
        transaction.commit()
    return result


def _too_late(tables: WorldTables, intention_id: str) -> SimulationResult:
    for row in (row for rows in tables.withdrawn.rows.values() for row in rows if row.id == intention_id):
        return SimulationResult(
            accepted=False, reason=f"{worded('withdrawn.plainly')} {row.withdrawn}", action_id=row.id
        )
    raise NotFoundError(f"No intention {quoted(intention_id)} is pending. It may have been resolved already.")


def _witnessed(
    tables: WorldTables,
    row: IntentionRow,
    action: Action,
    witnesses: Sequence[str] | None,
    unseen: Sequence[str],
    distracted: Sequence[str],
) -> Action:
    """The host says that it was done, so whoever it was done to was there, even if they have since parted."""
    present = tables.around(action.actor_id) if witnesses is None else witnesses
    there = (action.actor_id, *[row.to] * (row.to in tables.characters.rows), *present)
    action.id, action.unseen, action.distracted = row.id, [*unseen], [*distracted]
    action.witnesses = [str(who) for who in dict.fromkeys(there) if who not in (*unseen, *distracted)]
    return action


def _failure(tables: WorldTables, deed: Deed, reason: str, learned: Sequence[FactField]) -> Refusal:
    slots = {"deed": tables.journal.text(deed.label), "reason": tables.journal.text(reason)}
    return Refusal("intention.failed.because" if reason else "intention.failed", learned=learned, **slots)


def _take_stock(
    world: World, engine: RuntimeEngine, who: str, row: IntentionRow, deed: Deed, result: SimulationResult
) -> None:
    tables = tables_of(world)
    if who not in tables.characters.rows:
        return
    since = len(tables.journal.changes)
    _change(world, engine, who, deed.on_success if result.accepted else deed.on_failure)
    if decision := tables.decisions.shelves[who].rows.get(row.decision):
        events = stamp(*[event.id for event in result.events])
        tables.decisions.put(who, row.decision, decision._replace(rejection=result.reason, stamp=events))
    agent, pause = tables.agents.rows[who], max(1, deed.pause) if result.accepted else 1
    tables.agents.set(who, agent._replace(alarm=tables.now // MINUTE + pause))
    result.events += engine.settle(world, since)


def _change(world: World, engine: RuntimeEngine, who: str, changes: Sequence[list[object]]) -> None:
    tables = tables_of(world)
    changing.make(world, view_of(tables, engine.modules, who), [*revived(tables, who, changes)])
