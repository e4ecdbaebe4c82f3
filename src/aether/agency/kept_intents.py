"""An intent of several steps is kept in the journal, and followed until it ends or something interrupts it.

It is written once. A step takes a minute, so the character's alarm tells which step is next.
"""

from typing import NamedTuple

from aether.agency.intents import Intent, Motive, Plan, Step
from aether.agency.view.mind_view import MindView
from aether.agency.waking import commitments
from aether.core.clock import MINUTE
from aether.core.facts import Fact
from aether.domain.tables import WorldTables
from aether.engine.roles import Role
from aether.language.en.decisions import CHOSEN
from aether.mind.records import Assumption, IntentRow, KeptStep

STEPS_IN_VIEW = 8
"""How much of a kept plan is read at once, so that a step of a long walk costs no more than one of a short."""
BELIEFS_KEPT = 16
"""How many of the beliefs behind a plan its later steps cite."""


class Resumed(NamedTuple):
    motive: Motive
    plan: list[Step]
    """What the motive's `plan` gives."""
    unrivalled: bool
    """Whether nothing can have come to matter more, so that motives need not be weighed again."""


def keep(view: MindView, intent: Intent) -> None:
    """After its first step. A plan that cannot be kept is made afresh at the next thought."""
    tables, motive, plan = view._tables, intent.motive, intent.plan
    if motive is None or intent.assumptions is None or not _can_be_kept(view, plan):
        drop(tables, view.id)
        return
    steps, room = [], tables.whereabouts.rows.get(view.id)
    for step in plan[1:]:
        steps.append(_stored(step, room))
        room = view.part(step, Role.TRAVEL, "place") or room
    wait = view._minutes_to_next_commitment()
    row = IntentRow(
        began=view.minute,
        until=None if wait is None else view.minute + wait,
        motive=motive.label,
        score=motive.score,
        goal_id=motive.goal_id,
        rivalled=intent.weighed[0].outcome != CHOSEN or motive.settle is not None,
        steps=tuple(steps),
        beliefs=tuple(intent.beliefs[:BELIEFS_KEPT]),
        assumptions=tuple(intent.assumptions),
        first_achieved=plan[0].achieves,
    )
    tables.intents.set(view.id, row)


def drop(tables: WorldTables, who: str) -> None:
    if who in tables.intents.rows:
        tables.intents.set(who, None)


def resume(view: MindView) -> Resumed | None:
    """The intent that a character is in the middle of, unless something has interrupted it."""
    tables, me = view._tables, view.id
    row = tables.intents.rows.get(me)
    if row is None:
        return None
    agent = tables.agents.rows[me]
    if agent.alarm is None or agent.alarm < view.minute or agent.commitments != commitments(tables, me):
        return None
    done = agent.alarm - row.began - 1
    steps = row.steps[done : done + STEPS_IN_VIEW]
    if not steps or steps[0].room != view.here or not _still_stands(view, row, done):
        return None
    plan = [Step(*step[:-1]) for step in steps]
    if not view.can(plan[0].action_type) or view.tried(plan[0].signature):
        return None

    def rest_of_plan() -> list[Step]:
        """The plan rests on what it first did, less what its own steps have since changed."""
        view._begin_plan()
        for fact in row.beliefs:
            if view.believes(fact):
                view.cite(fact)
        return plan

    unrivalled = not (row.rivalled or me in tables.duties.rows or me in tables.questions.rows)
    return Resumed(Motive(row.motive, row.score, rest_of_plan, row.goal_id), plan, unrivalled)


def _stored(step: Step, room: str | None) -> KeptStep:
    return KeptStep(
        step.action_type,
        dict(step.parameters),
        step.target,
        step.nature,
        tuple(step.marks),
        step.mark_minutes,
        step.pause,
        step.searching,
        step.achieves,
        room,
    )


def _can_be_kept(view: MindView, plan: Plan) -> bool:
    if any(step.achieves and step.achieves.subject is None for step in plan):  # a proposition is free text
        return False
    return all(
        not (step.changes or step.at_once) and _holds_only_ids(view, [*step.parameters.values()]) for step in plan[1:]
    )


def _holds_only_ids(view: MindView, values: list[object]) -> bool:
    """Free text must not be copied where erasing cannot reach it."""
    for value in values:
        if isinstance(value, str):
            if value not in view._tables.names.rows and value not in view._modules.actions.specs:
                return False
        elif type(value) is list or type(value) is dict:
            values += value.values() if isinstance(value, dict) else value
        elif value is not None and type(value) not in (bool, int):
            return False
    return True


def _still_stands(view: MindView, row: IntentRow, done: int) -> bool:
    if row.until is not None and row.until <= view.minute:
        return False
    if row.goal_id and all(goal.id != row.goal_id for goal in view.goals):
        return False
    if not row.assumptions:
        return True
    reckoning = view._indexes.reckoning(view.id, row)
    in_doubt = {each for subject in _lately_learned_of(view) for each in reckoning.by_subject.get(subject, ())}
    return all(_holds(view, each) or reckoning.achieved.get(_now(view, each), done + 1) <= done for each in in_doubt)


def _holds(view: MindView, assumption: Assumption) -> bool:
    fact = assumption.fact
    if fact.value is None:
        return _now(view, assumption).value is None
    return view.believes(fact) == assumption.believed


def _now(view: MindView, assumption: Assumption) -> Fact:
    subject, attribute, _, at, _ = assumption.fact
    return Fact(subject, attribute, view.believed(subject or "", attribute, at))


def _lately_learned_of(view: MindView) -> set[object]:
    """All that it has had evidence of, or looked into, since its last step."""
    tables, since = view._tables, (view.minute - 1) * MINUTE
    subjects: set[object] = set()
    for evidence in tables.evidence.shelves[view.id].newest_first():
        if evidence.learned < since:
            break
        subjects.add(evidence.fact.subject)
    for look in tables.sightings.shelves[view.id].newest_first():
        if look.time < since:
            break
        subjects.update(look.places, look.states, look.covers)
    return subjects | {*map(tables.identities(view.id).of, subjects)} if tables.guises.rows else subjects
