"""Carrying out an intent: the one place where a decision changes the world."""

from collections.abc import Iterator, Sequence

from aether.agency import changing, kept_intents
from aether.agency.changes import Change, Mark
from aether.agency.cooldowns import GREETED, RATTLED, STUMBLED
from aether.agency.intents import Intent, Motive, Step
from aether.agency.trace import trace
from aether.agency.view.mind_view import MindView
from aether.domain.actions import action_of
from aether.domain.world import World
from aether.engine.aiming import as_far_as_known
from aether.engine.roles import Role
from aether.engine.tick import Tick
from aether.engine.verbs import ActionRegistry

_ADDRESSING = (
    *(Role.TELL, Role.ASK, Role.REPLY, Role.DECLINE, Role.CONFIDE, Role.WRITE_TO),
    *(Role.OWN_UP, Role.ASK_TO_ACT, Role.ROUSE, Role.SHOW),
)


def carry_out(world: World, tick: Tick, view: MindView, intent: Intent, percepts: Sequence[int], source: str) -> None:
    """Make its changes, take its first step if it has one, and leave a trace."""
    if intent.changes:
        changing.make(world, view, intent.changes)
    for given_up in intent.given_up:
        _settle(world, view, given_up)
    motive, plan = intent.motive, intent.plan
    if motive is None or not plan:
        kept_intents.drop(view._tables, view.id)
        if motive and intent.checked:
            trace(view, motive, intent, percepts, None)
        return
    step = plan[0]
    if step.changes:
        changing.make(world, view, step.changes)
    action = action_of(view.id, step.action_type, dict(step.parameters), step.target)
    if view._tables.guises.rows:
        action = as_far_as_known(view._tables, view._modules.actions.specs.get(step.action_type), action)
    result = tick.act(action, source=source, why=str(motive.label))
    if view.id not in view._tables.characters.rows:
        return
    if marks := _marks(view, step) + ([] if result.accepted else [*_after_failure(view, motive, step)]):
        changing.make(world, view, marks)
    if len(plan) == 1 and (result.accepted or not motive.outlasts_failure):
        _settle(world, view, motive)
    if len(plan) == 1 or not result.accepted or step.pause != 1 or step.at_once:
        kept_intents.drop(view._tables, view.id)
    elif not intent.kept:
        kept_intents.keep(view, intent)
    trace(view, motive, intent, percepts, result)


def _settle(world: World, view: MindView, motive: Motive) -> None:
    if motive.settle and isinstance(changes := motive.settle(), list | tuple | Iterator):
        changing.make(world, view, changes)


def _marks(view: MindView, step: Step) -> list[Change]:
    usual = view.settings.ask_again_after
    marks: list[Change] = [Mark(mark, step.mark_minutes or usual) for mark in step.marks] if step.marks else []
    role = view._modules.actions.derived(_addressing_roles).get(step.action_type)
    if role and (person := view.part(step, role, "person")) and not view.tried(greeted := GREETED.of(person)):
        marks.append(Mark(greeted, usual))
    return marks


def _addressing_roles(verbs: ActionRegistry) -> dict[str, str]:
    return {spec.action_type: role for role in _ADDRESSING for spec in verbs.with_role(role)}


def _after_failure(view: MindView, motive: Motive, step: Step) -> Iterator[Mark]:
    """A lock teaches the planner something. Any other failure just should not be repeated at once."""
    settings = view.settings
    if door := view.part(step, Role.OPEN_DOOR, "door"):
        yield Mark(RATTLED.of(door), settings.patience)
    if motive.settle or not (door or view.has_role(step.action_type, Role.OPEN_BOX)):
        yield Mark(step.signature, settings.retry_after)
        if motive.goal_id:
            yield Mark(STUMBLED.of(motive.goal_id), settings.patience)
