"""The record that a decision leaves, which `character.decisions` and `aether why` read."""

from collections.abc import Sequence

from aether.agency.intents import Intent, Motive, Step
from aether.agency.kept_intents import STEPS_IN_VIEW
from aether.agency.view.mind_view import MindView
from aether.core.facts import Fact
from aether.domain.interactions import SimulationResult
from aether.engine.action_labels import label_action
from aether.journal.feeds import Shelf
from aether.language.en.decisions import CHOSEN, TOLD_AGAINST, TOLD_FOR
from aether.mind.demands import Demand, Stance
from aether.mind.records import DecisionRow
from aether.mind.tables import stamp

PARENT_WITHIN = 10
"""How many decisions back the same pursuit is looked for."""


def trace(
    view: MindView, motive: Motive, intent: Intent, percepts: Sequence[int], result: SimulationResult | None
) -> None:
    tables, plan, kept = view._tables, intent.plan, view.settings.decisions_kept
    shelf = tables.decisions.shelves[view.id]
    labels = [label_of(view, step) for step in plan[:STEPS_IN_VIEW] if step.action_type in view._modules.actions.specs]
    parent = _parent(shelf, motive, min(PARENT_WITHIN, kept))
    # A step of a kept plan weighs no rivals, so what it was chosen over is what the plan was.
    weighed = shelf.rows[parent].options if intent.kept and parent and len(intent.weighed) == 1 else intent.weighed
    row = DecisionRow(
        tables.now,
        tuple(percepts),
        tuple(weighed),
        motive.label,
        motive.goal_id,
        tuple(intent.beliefs),
        tuple(labels),
        plan[0].action_type if plan else None,
        parent,
        result.reason if result else None,
        stamp(*[event.id for event in result.events]) if result else stamp(),
    )
    _keep(view, row)


def note_decision(
    view: MindView,
    motive: str,
    choice: str,
    beliefs: Sequence[Fact],
    memory: int | None = None,
    goal_id: str | None = None,
    weighed: Sequence[tuple[str, float, str]] = (),
) -> None:
    """Of one that takes no action, such as to refuse, or to take up a goal."""
    memories, options = (
        () if memory is None else (memory,),
        ((motive, sum((each[1] for each in weighed), 0.0), CHOSEN), *weighed),
    )
    chose = motive, goal_id, tuple(beliefs), (choice,)
    _keep(view, DecisionRow(view._tables.now, memories, options, *chose, None, None, None, stamp()))


def note_stance(view: MindView, demand: Demand, stance: Stance) -> None:
    """What took no thought leaves no record here: obliging in a trifle, or being too tired to listen."""
    if stance.rule:
        motive = view.line("motive.rule", name=stance.rule)
    elif stance.weighed:
        motive = view.line("motive.weigh")
    elif demand.terms.deed and not stance.agrees and not view.is_spent(demand.priority):
        motive = view.line("motive.object", reason=stance.reason)
    else:
        return
    choice = view.line("rule.agree" if stance.agrees else "rule.refuse", name=view.name(demand.asker))
    choice += f" ({demand.terms.deed})" if demand.terms.deed else ""
    weighed = [(name, float(points), TOLD_FOR if points > 0 else TOLD_AGAINST) for name, points in stance.weighed]
    note_decision(view, motive, choice, stance.beliefs, weighed=weighed)


def _keep(view: MindView, row: DecisionRow) -> None:
    decisions, kept = view._tables.decisions, view.settings.decisions_kept
    decisions.append((view.id,), row)
    if len(rows := decisions.shelves[view.id].rows) >= 2 * kept:
        decisions.remove([(view.id, number) for number in sorted(rows)[:-kept]])


def label_of(view: MindView, step: Step) -> str:
    spec = view._modules.actions.specs[step.action_type]
    return label_action(spec, {**step.parameters, "target": step.target}, view.name)


def _parent(shelf: Shelf[DecisionRow], motive: Motive, within: int) -> int | None:
    pursuit, rows = motive.goal_id or motive.label, shelf.rows
    for number in range(shelf.issued, shelf.issued - within, -1):
        row = rows.get(number)
        if row and (row.goal_id or row.motive) == pursuit:
            return number
    return None
