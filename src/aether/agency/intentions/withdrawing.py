"""Giving up an intention that has been overtaken, and telling the host why."""

from aether.agency.intentions.forming import action_for, is_speech
from aether.agency.intentions.sealing import Deed, as_told, unsealed
from aether.agency.intents import Intent, Step
from aether.agency.view.mind_view import MindView
from aether.core.clock import MINUTE
from aether.domain.records import IntentionRow
from aether.domain.tables import WorldTables
from aether.engine.aiming import FREE_WORDS
from aether.engine.roles import Role
from aether.engine.tick import Tick, report_of
from aether.journal.tables import pair
from aether.language.catalogue import worded
from aether.language.en.decisions import OUTWEIGHED

WITHDRAWN_KEPT = 4
"""For each character, so that a host which resolves one late is told what became of it."""


def still_stands(tick: Tick, view: MindView, intent: Intent) -> bool:
    """Whether a character keeps to its intention, given what it would decide afresh. If not, that is withdrawn."""
    row = view._tables.intentions.rows.get(view.id)
    if row is None:
        return False
    deed = unsealed(row)
    reason = _overtaken(view, row, deed, intent) if deed else worded("withdrawn.no_longer")
    if reason is not None:
        _withdraw(view._tables, tick, view.id, reason)
    return reason is None


def withdraw_the_void(tables: WorldTables, tick: Tick) -> None:
    """Those that end with no thought: the character has fallen or is played, or the host has ended its goal."""
    played = set(tables.actors.rows.values())
    for who, row in sorted(tables.intentions.rows.items()):
        goal = tables.goals.rows.get(pair(who, row.goal_id)) if row.goal_id else None
        if who in tables.unaware:
            _withdraw(tables, tick, who, worded("withdrawn.senseless", status=tables.statuses.rows[who]))
        elif who in played:
            _withdraw(tables, tick, who, worded("withdrawn.played"))
        elif row.goal_id and (goal is None or goal.status != "active"):
            _withdraw(tables, tick, who, worded("withdrawn.goal"))
        else:
            continue
        tables.agents.set(who, tables.agents.rows[who]._replace(alarm=tables.now // MINUTE))


def _overtaken(view: MindView, row: IntentionRow, deed: Deed, intent: Intent) -> str | None:
    step = Step(deed.action_type)
    is_face_to_face = is_speech(view, step) and not view.has_role(deed.action_type, Role.WRITE_TO)
    if is_face_to_face and row.to and row.to not in view._tables.around(view.id):
        return worded("withdrawn.parted", person=view.name(row.to))
    if row.goal_id and all(goal.id != row.goal_id for goal in view.goals):
        return worded("withdrawn.goal")
    motive = intent.motive if intent.plan else None
    if motive and (motive.goal_id or str(motive.label)) == (row.goal_id or str(row.motive)):
        return None if _is_the_same(view, intent.plan[0], deed) else worded("withdrawn.another_way")
    if motive and motive.score > row.score:
        return worded("withdrawn.outweighed", motive=str(motive.label))
    if all(str(each.motive) != str(row.motive) for each in intent.weighed):
        return worded("withdrawn.no_longer")
    # Any other motive may only have been unlucky with the dice, as gossip can be.
    return worded("withdrawn.no_way") if row.goal_id and not _was_outranked(row, intent) else None


def _was_outranked(row: IntentionRow, intent: Intent) -> bool:
    """By one that is no stronger than it was, which is no reason to stop half way."""
    own = next(each for each in intent.weighed if str(each.motive) == str(row.motive))
    return own.outcome == OUTWEIGHED


def _is_the_same(view: MindView, step: Step, deed: Deed) -> bool:
    """Its words may differ, since they are drawn afresh each minute."""
    action = action_for(view, step)
    now, then = (
        {name: each for name, each in parameters.items() if name not in FREE_WORDS}
        for parameters in (action.data.parameters, deed.parameters)
    )
    return (action.data.type, action.target_id, now) == (deed.action_type, deed.target, then)


def _withdraw(tables: WorldTables, tick: Tick, who: str, reason: str) -> None:
    row = tables.intentions.rows[who]._replace(withdrawn=tables.journal.text(reason))
    tables.intentions.set(who, None)
    tables.withdrawn.set(who, (*tables.withdrawn.rows.get(who, ()), row)[-WITHDRAWN_KEPT:])
    if decision := tables.decisions.shelves[who].rows.get(row.decision):
        tables.decisions.put(who, row.decision, decision._replace(rejection=worded("withdrawn.plainly")))
    report_of(tick).withdrawn.append(as_told(who, row))
