"""From motives to an intent: rank, plan and audit. Deciding changes nothing, so it can be done at any time."""

from collections.abc import Sequence
from typing import NamedTuple

from aether.agency import kept_intents
from aether.agency.audits import APPROVED, Verdict, audit
from aether.agency.changes import Change, EndGoal, Mark, Stall
from aether.agency.cooldowns import DEFERRED, LURKED, LURKING, STUMBLED
from aether.agency.intents import Intent, Motive, Plan, Step, Weighed, checked_plan
from aether.agency.view.mind_view import MindView
from aether.engine.faculties import MotiveSource
from aether.engine.roles import Role
from aether.errors import AetherValidationError
from aether.language.en import decisions as outcomes
from aether.language.templates import render
from aether.mind.records import GoalRow

REPLANS = 3


def decide(view: MindView) -> Intent:
    """What a character would do now, and why."""
    kept = kept_intents.resume(view)
    if kept is not None and kept.unrivalled:
        motive = kept.motive
        motive.plan()
        if audit(view, kept.plan[0]) is APPROVED:
            weighed = [Weighed(motive.label, motive.score, outcomes.CHOSEN)]
            return Intent(motive, kept.plan, weighed, view._beliefs_cited(), kept=True)
    try:
        return _Deliberation(view, kept).choose()
    finally:
        view._supposed.clear()


def motives_of(view: MindView) -> list[Motive]:
    """All that it would weigh, the strongest first."""
    try:
        return _Deliberation(view, None)._ranked()
    finally:
        view._supposed.clear()


def by_priority(view: MindView, motives: Sequence[Motive]) -> Sequence[Motive]:
    return sorted(motives, key=lambda motive: -motive.score) if len(motives) > 1 else motives


def _sources(view: MindView) -> list[MotiveSource]:
    tables, me, sources = view._tables, view.id, view._modules.motives.sources
    if me in tables.unaware:
        return sources["asleep"]
    return sources["owing" if me in tables.duties.rows or me in tables.questions.rows else "awake"]


def _withdraws(view: MindView, step: Step) -> bool:
    return view.has_role(step.action_type, Role.TRAVEL) or view.has_role(step.action_type, Role.GO_TO_SLEEP)


class _Attempt(NamedTuple):
    """What came of planning for one motive."""

    outcome: str
    plan: Plan = ()
    deferred: bool = False


class _Deliberation:
    def __init__(self, view: MindView, kept: kept_intents.Resumed | None) -> None:
        self._view, self._kept = view, kept
        self._weighed: list[Weighed] = []
        self._changes: list[Change] = []
        self._given_up: list[Motive] = []
        self._waiting = self._checked = self._staying = False
        self._detaining: list[Motive] = []

    def choose(self) -> Intent:
        """The strongest motive that has a plan, or else the strongest."""
        view, ranked = self._view, self._ranked()
        for place, motive in enumerate(ranked):
            view._begin_plan()
            attempt = self._attempt(motive)
            if self._detaining and attempt.plan and _withdraws(view, attempt.plan[0]):
                hold = max(self._detaining, key=lambda each: each.score)
                if hold.score > motive.score:
                    attempt = _Attempt(render(outcomes.DETAINED, {"motive": hold.label}, sentence=False))
                    self._waiting = self._checked = True
                elif (parting := hold.plan()) and self._may_take(parting[0]):
                    self._weighed.append(Weighed(motive.label, motive.score, outcomes.CHOSEN))
                    return self._intent(hold, parting)
            self._weighed.append(Weighed(motive.label, motive.score, attempt.outcome))
            if attempt.plan:
                for lesser in ranked[place + 1 :]:
                    self._weighed.append(Weighed(lesser.label, lesser.score, outcomes.OUTWEIGHED))
                return self._intent(motive, attempt.plan)
            self._staying |= motive.stays and attempt.outcome == outcomes.NOTHING_TO_DO
            # While it waits for its moment, it does not wander off and have to come back.
            if attempt.deferred and motive.goal_id and view.tried(LURKING):
                break
        return self._intent(ranked[0] if ranked else None, ())

    def _ranked(self) -> list[Motive]:
        view, motives = self._view, list[Motive]()
        for source in _sources(view):
            for found in source(view) or ():
                if isinstance(found, Motive):
                    (self._detaining if found.detains else motives).append(found)
                elif isinstance(found, Change):
                    self._change(found)
                else:
                    raise AetherValidationError(
                        f"A motive source gave {found!r:.100}, not a Motive or a change. Yield each, or give a list."
                    )
        return (view._think("decision", motives) or []) if motives else motives

    def _intent(self, motive: Motive | None, plan: Plan) -> Intent:
        view, kept = self._view, self._kept
        resumed = kept is not None and plan is kept.plan
        return Intent(
            motive,
            plan,
            self._weighed,
            view._beliefs_cited(),
            view._assumptions() if len(plan) > 1 else None,
            self._changes,
            self._given_up,
            resumed,
            self._waiting,
            self._checked,
        )

    def _attempt(self, motive: Motive) -> _Attempt:
        view = self._view
        goal = next((each for each in view.goals if each.id == motive.goal_id), None) if motive.goal_id else None
        if goal and self._is_put_off(goal):
            self._waiting = True
            return _Attempt(outcomes.PUT_OFF)
        outcome, plan = outcomes.NO_WAY, self._kept_plan(motive)
        for tries in range(REPLANS):
            plan = checked_plan(motive.plan(), "A motive's or a goal's plan") if tries or plan is None else plan
            if not plan or not view.can(plan[0].action_type) or view.tried(plan[0].signature):
                outcome = outcomes.NOTHING_TO_DO if plan is not None and not plan else outcome
                break
            if self._staying and any(view.has_role(step.action_type, Role.TRAVEL) for step in plan):
                return _Attempt(outcomes.MUST_STAY)
            verdict = audit(view, plan[0])
            if verdict.outcome == "approve":
                return self._approved(plan, goal)
            outcome = self._stopped(motive, plan[0], verdict)
            if verdict.outcome == "defer":
                return _Attempt(outcome, deferred=True)
            if verdict.outcome == "reject":
                if goal:
                    self._change(EndGoal(goal.id, met=False))
                goal = None
                break
        self._set_aside(motive, goal, nothing_to_do=plan is not None and not plan)
        return _Attempt(outcome)

    def _may_take(self, step: Step) -> bool:
        view = self._view
        return view.can(step.action_type) and not view.tried(step.signature) and audit(view, step) is APPROVED

    def _kept_plan(self, motive: Motive) -> Plan | None:
        kept = self._kept
        same = kept and (kept.motive.goal_id or kept.motive.label) == (motive.goal_id or motive.label)
        return kept.motive.plan() if kept and same else None

    def _is_put_off(self, goal: GoalRow) -> bool:
        view = self._view
        if not view.tried(DEFERRED.of(goal.id)):
            return False
        coast_is_clear = view.tried(DEFERRED.of(goal.id, view.here)) and view.alone
        return not coast_is_clear

    def _approved(self, plan: Plan, goal: GoalRow | None) -> _Attempt:
        if goal and not self._perseveres(goal, stalled=plan[0].searching or self._view.tried(STUMBLED.of(goal.id))):
            return _Attempt(outcomes.OUT_OF_PATIENCE)
        return _Attempt(outcomes.CHOSEN, plan)

    def _stopped(self, motive: Motive, step: Step, verdict: Verdict) -> str:
        """Take an audit's objection, and give the motive's outcome so far."""
        self._checked = True
        outcome = render(outcomes.AUDITED[verdict.outcome], {"reason": verdict.reason}, sentence=False)
        if verdict.outcome == "defer":
            self._waiting = True
            self._lurk(motive)
        elif verdict.outcome == "replan":
            self._weighed.append(Weighed(motive.label, motive.score, outcome))
            self._change(Mark(step.signature, self._view.settings.retry_after))
            return outcomes.NO_OTHER_WAY
        return outcome

    def _set_aside(self, motive: Motive, goal: GoalRow | None, *, nothing_to_do: bool) -> None:
        if goal:
            self._perseveres(goal, stalled=not (nothing_to_do and motive.stays))
        if motive.settle:
            self._given_up.append(motive)
        elif goal or not nothing_to_do:
            self._waiting = True

    def _lurk(self, motive: Motive) -> None:
        """Wait a while for the moment to come, and if it does not, put the goal off for longer."""
        view, settings = self._view, self._view.settings
        if view.tried(LURKING):
            return
        if view.tried(LURKED) and motive.goal_id:
            self._change(Mark(DEFERRED.of(motive.goal_id), settings.patience // 2))
            if not view.alone:
                self._change(Mark(DEFERRED.of(motive.goal_id, view.here), settings.patience // 2))
        else:
            self._change(Mark(LURKING, settings.retry_after))
            self._change(Mark(LURKED, settings.retry_after + settings.idle_minutes * 2))

    def _perseveres(self, goal: GoalRow, *, stalled: bool) -> bool:
        """Whether to go on. With no way forward, a goal fails once patience runs out; the confident last longer.

        One that has a deadline is only put aside for a while.
        """
        view = self._view
        since, kind = view._stalled_since(goal), view._kind_of(goal)
        if not (stalled and goal.want and kind and kind.gives_up):
            if since is not None:
                self._change(Stall(goal.id, None))
        elif since is None:
            self._change(Stall(goal.id, view.minute))
        elif view.minute - since >= view.settings.patience * (0.5 + view.feelings.confidence):
            if goal.deadline is None:
                self._change(EndGoal(goal.id, met=False))
            else:
                self._change(Stall(goal.id, None))
                self._change(Mark(DEFERRED.of(goal.id), view.settings.ask_again_after))
            return False
        return True

    def _change(self, change: Change) -> None:
        self._changes.append(change)
        if isinstance(change, Mark):  # the rest of this decision must reckon with it
            self._view._supposed[change.name] = change.minutes > 0
