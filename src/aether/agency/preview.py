"""What a character would do now, and what stands in the way of the rest. Nothing is changed.

A goal's kind may plan in any way that it likes. So a hindrance is found by supposing it gone, and planning again.
"""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from aether.agency import goals
from aether.agency.cooldowns import DEFERRED
from aether.agency.decide import decide, motives_of
from aether.agency.indexes import indexes_of
from aether.agency.intents import Intent, Motive, Plan, Step
from aether.agency.planner.obstacles import Obstacle, obstacle_to
from aether.agency.trace import label_of
from aether.agency.view.mind_view import MindView
from aether.core.facts import Fact
from aether.domain.tables import WorldTables
from aether.engine.registries import ModuleRegistry
from aether.journal.tables import pair
from aether.mind.records import GoalRow

WAITS_TRIED = 20


class Idle(Enum):
    """Why a goal gives no motive."""

    NOT_STARTED = auto()
    UNKNOWN_KIND = auto()
    DOES_NOT_APPLY = auto()
    NEVER_PLANNED = auto()


class Hindrances(NamedTuple):
    obstacle: Obstacle | None = None
    missing: Sequence[str] = ()
    """The capabilities with which it would have a plan."""
    waits_until: int | None = None
    """The minute at which it will have one, as cooldowns run out."""
    cooldowns: Sequence[str] = ()
    tied_down: bool = False
    """Whether it has a plan, and its agenda keeps it from setting out."""
    forbidden: tuple[str, str] | None = None
    """A later step of its plan, and the value that forbids it."""


class _Supposing(MindView):
    """With the cooldowns that end by `rested_at` over, and if `capable`, every verb. It notes what planning asks."""

    def __init__(self, actual: MindView, *, capable: bool = False, rested_at: int = 0) -> None:
        super().__init__(actual._tables, actual._modules, actual._indexes, actual.id)
        self._row = self._row._replace(capabilities=()) if capable else self._row
        self._rested_at = rested_at
        self.wants_planned: list[Fact] = []
        self.cooling: dict[str, int] = {}

    def tried(self, mark: str) -> bool:
        if not super().tried(mark):
            return False
        self.cooling[mark] = until = self._tables.tried.rows.get(pair(self.id, mark), 0)
        return until > self._rested_at

    def plan(self, want: Fact) -> Plan | None:
        self.wants_planned.append(want)
        return super().plan(want)

    def way_forward(self, like: Motive) -> Plan | None:
        """For the same motive as this view has it. None if its first step could not be taken."""
        same = (each for each in motives_of(self) if (each.label, each.goal_id) == (like.label, like.goal_id))
        motive = next(same, None)
        self.wants_planned.clear()
        self.cooling.clear()
        plan = motive.plan() if motive else None
        return None if plan and (not self.can(plan[0].action_type) or self.tried(plan[0].signature)) else plan


class Preview:
    def __init__(self, tables: WorldTables, modules: ModuleRegistry, who: str) -> None:
        self._tables, self._modules = tables, modules
        self.view = MindView(tables, modules, indexes_of(tables), who)
        self.intent: Intent = decide(self.view)
        self.motives = motives_of(self.view)

    def labelled(self, step: Step) -> str:
        return label_of(self.view, step)

    def idle(self, goal: GoalRow) -> Idle | None:
        view, kind = self.view, self.view._kind_of(goal)
        if kind is None:
            return Idle.UNKNOWN_KIND
        if kind.applies and not kind.applies(view, goal):
            return Idle.DOES_NOT_APPLY
        if not goals._has_started(view, goal):
            return Idle.NOT_STARTED
        return Idle.NEVER_PLANNED if kind.plan is None else None

    def is_lost(self, goal: GoalRow) -> bool:
        kind = self.view._kind_of(goal)
        return bool(kind and kind.lost and kind.lost(self.view, goal))

    def put_off_until(self, goal_id: str) -> int | None:
        return self._tables.tried.rows.get(pair(self.view.id, DEFERRED.of(goal_id)))

    def hindrances(self, motive: Motive) -> Hindrances:
        noting = _Supposing(self.view)
        plan = noting.way_forward(motive)
        if plan is None and self._is_tied_down(motive):
            return Hindrances(tied_down=True)
        obstacles = (obstacle_to(self.view, want) for want in noting.wants_planned)
        obstacle = next(filter(None, obstacles), None) if plan is None or (plan and plan[0].searching) else None
        if plan is not None:
            return Hindrances(obstacle, forbidden=self._forbidden(plan[1:]))
        return Hindrances(obstacle, self._missing(motive), *self._wait(motive, noting.cooling))

    def _is_tied_down(self, motive: Motive) -> bool:
        view = _Supposing(self.view)
        goal = next((each for each in view.goals if each.id == motive.goal_id), None)
        kind = goal and view._kind_of(goal)
        return bool(goal and kind and kind.plan and kind.plan(view, goal) and goals._plan(view, goal, kind) is None)

    def _forbidden(self, steps: Plan) -> tuple[str, str] | None:
        for step in steps:
            if value := self.view.forbids(step.action_type, step.nature):
                return self.labelled(step), value
        return None

    def _missing(self, motive: Motive) -> list[str]:
        view, is_limited = self.view, bool(self._tables.characters.rows[self.view.id].capabilities)
        plan = _Supposing(view, capable=True).way_forward(motive) if is_limited else None
        specs = self._modules.actions.specs
        verbs = (step.action_type for step in plan or () if step.action_type in specs)
        return list(dict.fromkeys(str(specs[each].required_capability) for each in verbs if not view.can(each)))

    def _wait(self, motive: Motive, cooling: dict[str, int]) -> tuple[int | None, list[str]]:
        for minute in sorted(set(cooling.values()))[:WAITS_TRIED]:
            if _Supposing(self.view, rested_at=minute).way_forward(motive):
                return minute, [mark for mark, until in cooling.items() if until == minute]
        return None, []
