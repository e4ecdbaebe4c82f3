"""Carrying out an intent: the one place where a decision changes the world."""

from collections.abc import Sequence

from aether.agency import changing, kept_intents
from aether.agency.aftermath import after_failure, marks_of, settling
from aether.agency.intentions.forming import intend, is_speech
from aether.agency.intents import Intent, Motive
from aether.agency.trace import trace
from aether.agency.view.mind_view import MindView
from aether.domain.actions import action_of
from aether.domain.world import World
from aether.engine.aiming import as_far_as_known
from aether.engine.tick import Tick

ONSTAGE = "npc_react"
"""The source of what is done in front of a player, in its turn."""


def carry_out(world: World, tick: Tick, view: MindView, intent: Intent, percepts: Sequence[int], source: str) -> None:
    """Make its changes, take its first step if it has one, and leave a trace.

    In a hosted world the step is put to the host, unless it is speech in a player's turn.
    """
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
    if view._tables.is_hosted and not (source == ONSTAGE and is_speech(view, step)):
        intend(world, tick, view, motive, intent, percepts)
        return
    if step.changes:
        changing.make(world, view, step.changes)
    action = action_of(view.id, step.action_type, dict(step.parameters), step.target)
    if view._tables.guises.rows:
        action = as_far_as_known(view._tables, view._modules.actions.specs.get(step.action_type), action)
    result = tick.act(action, source=source, why=str(motive.label))
    if view.id not in view._tables.characters.rows:
        return
    if marks := marks_of(view, step) + ([] if result.accepted else [*after_failure(view, motive, step)]):
        changing.make(world, view, marks)
    if len(plan) == 1 and (result.accepted or not motive.outlasts_failure):
        _settle(world, view, motive)
    if len(plan) == 1 or not result.accepted or step.pause != 1 or step.at_once:
        kept_intents.drop(view._tables, view.id)
    elif not intent.kept:
        kept_intents.keep(view, intent)
    trace(view, motive, intent, percepts, result)


def _settle(world: World, view: MindView, motive: Motive) -> None:
    if motive.settle:
        changing.make(world, view, settling(motive))
