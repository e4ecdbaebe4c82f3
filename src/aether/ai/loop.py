"""The nodes of a turn, and the order in which they run. `aether.ai.graph` runs the same ones in LangGraph.

The parser goes first, inside `execute_action`. A command that it cannot read takes the attempt back, the model is
asked with no lock held, and the line is played again with that reading. So a turn is still one commit.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from aether.ai import reading, turn
from aether.ai.calls import Caller, ModelInUse, NoReply, Prompt
from aether.ai.retelling import Retelling
from aether.ai.story import Beat
from aether.domain.interactions import InteractionResult
from aether.domain.presentation import InteractOptions, PresentationCallbacks, PresentationChunk
from aether.domain.session import Session
from aether.domain.world import World
from aether.errors import AetherValidationError


@dataclass
class TurnState:
    request: turn.Request
    caller: Caller | None
    callbacks: PresentationCallbacks | None = None
    readings: reading.Readings = field(default_factory=dict)
    unread: reading.Unread | None = None
    asked_at: tuple[str, int] | None = None
    """Where the story stood when the model was first asked."""
    prompt: Prompt | None = None
    reply: str | None = None
    outcome: turn.Outcome | None = None
    retelling: Retelling | None = None
    result: InteractionResult | None = None


def begin(request: turn.Request, model: ModelInUse | None, callbacks: PresentationCallbacks | None) -> TurnState:
    turn.check(request)
    return TurnState(request, model and Caller(model, request.world), callbacks)


def execute_action(state: TurnState) -> None:
    """Play the line, with the reactions of others, and store it; or find a command that the model must read."""
    request, caller, world = state.request, state.caller, state.request.world
    with world._lock:
        here = world.branch_id, world._tables.journal.position.head
        if caller and state.asked_at not in (None, here):
            caller.fell_back("reading", "the story moved on before the reply came")
            state.outcome = turn.overtaken(request, caller.usage)
            return
        try:
            outcome = turn.play(request, state.readings, caller.usage) if caller else turn.play(request, None, None)
        except reading.NeedsReading as need:
            state.unread, state.asked_at = need.unread, here
            return
        state.outcome = outcome
        if caller and outcome.number and not outcome.retried:
            state.retelling = Retelling(caller, world, request.session, outcome.beats, request.options.style)


def gather_context(state: TurnState) -> None:
    assert state.unread is not None
    state.prompt = reading.prompt(state.unread)


def decide_next_action(state: TurnState) -> None:
    assert state.caller and state.unread and state.prompt
    try:
        state.reply = state.caller.choose(state.prompt, [*state.unread.menu, reading.NONE])
    except NoReply as error:
        state.reply = None
        state.caller.fell_back("reading", error)


def validate_action(state: TurnState) -> None:
    """Only an option that was offered gets through. The rules judge it after that, like any action."""
    assert state.caller and state.unread
    menu, label = state.unread.menu, None
    try:
        label = None if state.reply is None else reading.chosen(state.reply, list(menu))
    except NoReply as error:
        state.caller.fell_back("reading", error)
    state.readings[state.unread.place] = None if label is None else menu[label]


def generate_dialogue(state: TurnState) -> None:
    for _ in chunks(state):
        pass


NODES: dict[str, Callable[[TurnState], None]] = {
    node.__name__: node
    for node in (execute_action, gather_context, decide_next_action, validate_action, generate_dialogue)
}
FIRST, ASKING, LAST = "execute_action", "gather_context", "generate_dialogue"
EDGES = {ASKING: "decide_next_action", "decide_next_action": "validate_action", "validate_action": FIRST}


def after_executing(state: TurnState) -> str:
    return LAST if state.outcome else ASKING


def stream(state: TurnState) -> Iterator[PresentationChunk]:
    """The turn is played and stored by this call, whether or not the chunks are read."""
    node = FIRST
    while node != LAST:
        NODES[node](state)
        node = EDGES.get(node) or after_executing(state)
    return chunks(state)


def finished(chunks: Iterator[PresentationChunk]) -> InteractionResult:
    *_, last = chunks
    assert last.result is not None
    return last.result


def reroll(
    world: World,
    session: Session,
    model: ModelInUse | None,
    options: InteractOptions,
    callbacks: PresentationCallbacks | None,
) -> InteractionResult:
    if model is None:
        raise AetherValidationError("Rerolling needs a model: templates always give the same words.")
    with world._lock:
        outcome = turn.latest(world, session)
        state = TurnState(turn.Request(world, session, "", options=options), Caller(model, world), callbacks)
        assert state.caller is not None
        style = options.style.model_copy(update={"pov": outcome.pov})
        state.outcome, state.retelling = outcome, Retelling(state.caller, world, session, outcome.beats, style)
    return finished(chunks(state, with_events=False))


def chunks(state: TurnState, *, with_events: bool = True) -> Iterator[PresentationChunk]:
    outcome, world, mode = state.outcome, state.request.world, state.request.options.style.mode
    assert outcome is not None
    calls = (None if outcome.retried else state.callbacks) or PresentationCallbacks()
    for event in outcome.result.events if with_events else ():
        if calls.on_event:
            calls.on_event(event)
        yield PresentationChunk("event", event=event)
    told: list[Beat] = []
    for beat in state.retelling.beats(lambda: turn.stands(world, outcome)) if state.retelling else outcome.beats:
        told.append(beat)
        if calls.on_narrative_delta:
            calls.on_narrative_delta(beat.gap + beat.text)
        yield PresentationChunk("narrative_delta", text=beat.gap + beat.text)
        if beat.line:
            if calls.on_dialogue_line:
                calls.on_dialogue_line(beat.line)
            yield PresentationChunk("dialogue_line", text=beat.line.text, dialogue=beat.line)
    state.result = outcome.result
    if state.retelling and state.caller:
        state.result = turn.keep_retold(world, outcome, told, mode, state.caller.usage)
    yield PresentationChunk("result", result=state.result)
