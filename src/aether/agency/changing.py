"""Making the changes that a mind has decided on."""

from collections.abc import Iterable

from aether.agency import feelings
from aether.agency.changes import (
    Change,
    Discharge,
    EndGoal,
    Feel,
    LetGo,
    Mark,
    Misremember,
    Owe,
    Regard,
    Spend,
    Stall,
    Want,
)
from aether.agency.view.mind_view import MindView
from aether.cognition.episodes import realise
from aether.cognition.misremembering import misremember
from aether.domain.tables import tables_of
from aether.domain.world import World
from aether.errors import AetherValidationError
from aether.journal.tables import pair
from aether.mind import duties
from aether.mind.goals import stall_key
from aether.mind.records import Duty, MemoryCategory, Tie


def make(world: World, view: MindView, changes: Iterable[Change]) -> None:
    tables, me = tables_of(world), view.id
    for change in changes:
        match change:
            case Mark(name, minutes):
                tables.tried.set(pair(me, name), view.minute + minutes if minutes else None)
            case Stall(goal_id, since):
                tables.numbers.set(stall_key(me, goal_id), since)
            case Feel():
                feelings.feel(view, [change])
            case Regard(other, trust, affinity, fear, suspicion, reason):
                tables.shift_tie(me, _someone(view, other), Tie(trust, affinity, fear, suspicion), reason)
            case Spend(priority):
                world.characters[me].energy.demand(priority)
            case Owe(kind, to, detail):
                duties.owe(tables, me, Duty(kind, _someone(view, to), detail, tables.now))
            case Discharge(duty):
                duties.discharge(tables, me, duty)
            case LetGo(question):
                duties.let_go(tables, me, question)
            case Misremember(heard, recalled, drift):
                misremember(tables, me, heard, recalled, drift)
            case _:
                _change_goals(world, view, change)


def _someone(view: MindView, who: str) -> str:
    if view.kind(who) != "character":
        raise AetherValidationError(f"A change to a mind names {who!r:.100}, which is no character's id.")
    return who


def _change_goals(world: World, view: MindView, change: object) -> None:
    character = world.characters[view.id]
    match change:
        case Want(description, want, priority, kind):
            if all((goal.kind, goal.want) != (kind, want) for goal in view.goals):
                character.add_goal(description, priority, want=want, kind=kind)
        case EndGoal(goal_id, met):
            aim = tables_of(world).goals.rows[pair(view.id, goal_id)].description
            (character.goals.complete if met else character.goals.fail)(goal_id)
            tables_of(world).numbers.set(stall_key(view.id, goal_id), None)
            key = "goal.completed" if met else "goal.failed"
            realise(world, view.id, key, {"goal": aim}, importance=0.45, category=MemoryCategory.QUEST)
            feelings.feel(view, [feelings.SUCCESS if met else feelings.DEFEAT])
        case _:
            raise AetherValidationError(
                f"Expected a change to a mind, such as Feel or Want, not {change!r:.100}. Yield each, or give a list."
            )
