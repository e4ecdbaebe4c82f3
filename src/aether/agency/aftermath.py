"""What trying a step does to the mind that tried it."""

from collections.abc import Iterator

from aether.agency.changes import Change, Mark
from aether.agency.cooldowns import GREETED, RATTLED, STUMBLED
from aether.agency.intents import Motive, Step
from aether.agency.view.mind_view import MindView
from aether.engine.roles import Role
from aether.engine.verbs import ActionRegistry

_ADDRESSING = (
    *(Role.TELL, Role.ASK, Role.REPLY, Role.DECLINE, Role.CONFIDE, Role.WRITE_TO),
    *(Role.OWN_UP, Role.ASK_TO_ACT, Role.ROUSE, Role.SHOW),
)


def settling(motive: Motive) -> list[Change]:
    """What keeps a motive from arising again."""
    changes = motive.settle() if motive.settle else None
    return [*changes] if isinstance(changes, list | tuple | Iterator) else []


def marks_of(view: MindView, step: Step) -> list[Change]:
    usual = view.settings.ask_again_after
    marks: list[Change] = [Mark(mark, step.mark_minutes or usual) for mark in step.marks] if step.marks else []
    role = view._modules.actions.derived(_addressing_roles).get(step.action_type)
    if role and (person := view.part(step, role, "person")) and not view.tried(greeted := GREETED.of(person)):
        marks.append(Mark(greeted, usual))
    return marks


def _addressing_roles(verbs: ActionRegistry) -> dict[str, str]:
    return {spec.action_type: role for role in _ADDRESSING for spec in verbs.with_role(role)}


def after_failure(view: MindView, motive: Motive, step: Step) -> Iterator[Mark]:
    """A lock teaches the planner something. Any other failure just should not be repeated at once."""
    settings = view.settings
    if door := view.part(step, Role.OPEN_DOOR, "door"):
        yield Mark(RATTLED.of(door), settings.patience)
    if motive.settle or not (door or view.has_role(step.action_type, Role.OPEN_BOX)):
        yield Mark(step.signature, settings.retry_after)
        if motive.goal_id:
            yield Mark(STUMBLED.of(motive.goal_id), settings.patience)
