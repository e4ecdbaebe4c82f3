"""A player's goals in words: as they stand, and as they change."""

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from aether.agency.cycle import view_of
from aether.agency.quests import is_met
from aether.core.clock import MINUTE, MINUTES_A_DAY
from aether.domain.tables import tables_of
from aether.engine.step import RuntimeEngine
from aether.language.en.times import time_of_day
from aether.language.templates import sentence
from aether.mind.goals import goal_rows
from aether.mind.records import GoalRow
from aether.play.narration.wording import Wording


class Quest(NamedTuple):
    text: str
    status: Literal["active", "completed", "failed"]
    due: str


def states(say: Wording) -> dict[str, str]:
    """The status of each quest, by its id."""
    return {goal.id: goal.status for goal in _quests(say)}


def news(say: Wording, before: Mapping[str, str]) -> Iterator[str]:
    """A line for each quest that has been gained, done or failed since `states` gave `before`."""
    for goal in _quests(say):
        if before.get(goal.id) != goal.status:
            yield say(f"story.quest.{goal.status}", goal=sentence(str(goal.description)))


def standing(say: Wording) -> list[Quest]:
    """Those that are still open come first."""
    goals = sorted(_quests(say), key=lambda goal: goal.status != "active")
    return [Quest(sentence(str(goal.description)), _status(say, goal), _due(say, goal)) for goal in goals]


def listed(say: Wording) -> list[str]:
    closed = {"completed": say.part("notes.done"), "failed": say.part("notes.failed")}
    return [
        f"{text} ({remark})" if (remark := closed.get(status, due)) else text for text, status, due in standing(say)
    ]


def _quests(say: Wording) -> list[GoalRow]:
    """One whose time has not come is not given away."""
    tables = tables_of(say.world)
    return [goal for goal in goal_rows(tables, say.reader) if (goal.start or 0) <= tables.now // MINUTE]


def _status(say: Wording, goal: GoalRow) -> Literal["active", "completed", "failed"]:
    if goal.status == "failed":
        return "failed"
    engine = say.world.engine
    assert isinstance(engine, RuntimeEngine)
    # No tick follows the deed that ends a story, so a goal can be met and not yet closed.
    is_done = goal.status == "completed" or is_met(view_of(tables_of(say.world), engine.modules, say.reader), goal)
    return "completed" if is_done else "active"


def _due(say: Wording, goal: GoalRow) -> str:
    if goal.deadline is None:
        return ""
    is_far_off = goal.deadline - say.world.clock.minute >= MINUTES_A_DAY
    time, day = time_of_day(goal.deadline), goal.deadline // MINUTES_A_DAY + 1
    return say.part("notes.due.day", time=time, day=day) if is_far_off else say.part("notes.due", time=time)
