"""Putting a step to the host, in place of taking it."""

from collections.abc import Sequence
from hashlib import blake2s

from aether.agency import changing
from aether.agency.aftermath import after_failure, marks_of, settling
from aether.agency.intentions.sealing import Deed, as_told, sealed, stored, unsealed
from aether.agency.intents import Intent, Motive, Step
from aether.agency.trace import label_of, trace
from aether.agency.view.mind_view import MindView
from aether.domain.actions import Action, action_of
from aether.domain.records import IntentionRow
from aether.domain.world import World
from aether.engine.aiming import aimed, as_far_as_known
from aether.engine.host_verbs import SPEAKING
from aether.engine.onlookers import named_in
from aether.engine.step import RuntimeEngine
from aether.engine.tick import Tick, report_of


def is_speech(view: MindView, step: Step) -> bool:
    return any(view.has_role(step.action_type, role) for role in SPEAKING)


def would_talk_over(view: MindView, step: Step) -> bool:
    """Whether the step is speech, while someone near is speaking to this character, to its listener or to all."""
    if not is_speech(view, step):
        return False
    tables = view._tables
    listeners = [*named_in(tables, action_for(view, step))]
    if any(map(tables.is_player, listeners)):  # a challenge is too urgent to wait
        return False
    rows = filter(None, map(tables.intentions.rows.get, tables.around(view.id)))
    deeds = (unsealed(row) for row in rows if not listeners or row.to in (None, view.id, *listeners))
    return any(deed and is_speech(view, Step(deed.action_type)) for deed in deeds)


def intend(world: World, tick: Tick, view: MindView, motive: Motive, intent: Intent, percepts: Sequence[int]) -> None:
    """What taking the step would do to the mind is worked out now, since a motive cannot be saved."""
    tables, step, who = view._tables, intent.plan[0], view.id
    action = action_for(view, step)
    settled = settling(motive) if len(intent.plan) == 1 else []
    deed = Deed(
        action.data.type,
        action.data.parameters,
        action.target_id,
        label_of(view, step),
        _words(world, view, step, action) if is_speech(view, step) else None,
        [*intent.beliefs],
        stored(step.changes),
        stored([*marks_of(view, step), *settled]),
        stored(
            [*marks_of(view, step), *after_failure(view, motive, step), *([] if motive.outlasts_failure else settled)]
        ),
        step.pause,
    )
    trace(view, motive, intent, percepts, None)
    text, number = sealed(deed), tables.next_number(who, "intention")
    # With its content in it, an id from a future that was abandoned names nothing.
    name = blake2s(ascii((who, number, view.minute, text)).encode(), digest_size=8).hexdigest()
    row = IntentionRow(
        id=f"intention_{name}",
        minute=view.minute,
        deed=tables.journal.text(text),
        motive=motive.label,
        score=float(motive.score),
        goal_id=motive.goal_id,
        to=next(iter(named_in(tables, action)), action.target_id),
        decision=tables.decisions.shelves[who].issued,
    )
    tables.intentions.set(who, row)
    report_of(tick).intentions.append(as_told(who, row))


def action_for(view: MindView, step: Step) -> Action:
    """With the bodies of those whom it sees, since the host deals in those."""
    tables, spec = view._tables, view._modules.actions.get(step.action_type)
    action = action_of(view.id, step.action_type, dict(step.parameters), step.target)
    return aimed(tables, spec, as_far_as_known(tables, spec, action)) if tables.guises.rows else action


def _words(world: World, view: MindView, step: Step, action: Action) -> str | None:
    """A claim or a question is worded as it is heard, so it is said, and taken back."""
    tables = view._tables
    mark, shelf = tables.journal.mark(), tables.episodes.shelves[view.id]
    changing.make(world, view, step.changes)
    first = shelf.issued + 1
    assert isinstance(world.engine, RuntimeEngine)
    world.engine.without_rules().execute(world, action)
    spoken = shelf.rows.get(first)
    words = dict(spoken.texts).get("words") if spoken else None
    tables.journal.rollback(mark)
    return None if words is None else str(words)
