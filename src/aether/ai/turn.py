"""A turn: one line or one action from a player, played, stored in one write, and only then told."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from aether.ai import scene
from aether.ai.lines import LONGEST_MESSAGE
from aether.ai.playing import Playing, Thread
from aether.ai.scope import Scope
from aether.ai.templates import Wording
from aether.domain.actions import Action
from aether.domain.interactions import InteractionResult, InteractionStatus, RuntimeTrace
from aether.domain.presentation import InteractOptions, PresentationCallbacks, PresentationChunk, SceneSummary
from aether.domain.session import TURN_NOTES, Session, interaction_note, stored_interaction
from aether.domain.world import World
from aether.engine.runtime import RuntimeEngine
from aether.engine.transaction import Transaction, check_session
from aether.errors import AetherValidationError
from aether.journal.ids import new_id
from aether.mind import wording

PLAYER = "player"
LONGEST_KEY = 200


class _Outcome(NamedTuple):
    result: InteractionResult
    order: list[str | None]
    retried: bool = False


def interact(
    engine: RuntimeEngine,
    world: World,
    session: Session,
    message: str | Action,
    actor_id: str = PLAYER,
    options: InteractOptions | None = None,
    idempotency_key: str | None = None,
    callbacks: PresentationCallbacks | None = None,
) -> InteractionResult:
    """Play a line or an action, and tell what the actor perceived."""
    *_, last = interact_stream(engine, world, session, message, actor_id, options, idempotency_key, callbacks)
    assert last.result is not None
    return last.result


def interact_stream(
    engine: RuntimeEngine,
    world: World,
    session: Session,
    message: str | Action,
    actor_id: str = PLAYER,
    options: InteractOptions | None = None,
    idempotency_key: str | None = None,
    callbacks: PresentationCallbacks | None = None,
) -> Iterator[PresentationChunk]:
    """As `interact`, in chunks. The turn is played and stored by this call, whether or not the chunks are read."""
    _check(message, idempotency_key)
    with world._lock:
        check_session(world, session)
        keys = [] if idempotency_key is None else [f"retry/{session.id}/{idempotency_key}"]
        outcome = _stored(world, keys) or _play(
            engine, world, session, message, actor_id, options or InteractOptions(), keys
        )
    return _chunks(outcome, None if outcome.retried else callbacks)


def _check(message: object, key: object) -> None:
    if not isinstance(message, str | Action):
        raise AetherValidationError(f"A message is text or an Action, not {type(message).__name__}.")
    if isinstance(message, str) and len(message) > LONGEST_MESSAGE:
        raise AetherValidationError(
            f"The message has {len(message):,} characters, and the limit is {LONGEST_MESSAGE:,}. Nothing was played."
        )
    if key is not None and not (isinstance(key, str) and 0 < len(key) <= LONGEST_KEY and key.isprintable()):
        raise AetherValidationError(f"An idempotency key is text of 1 to {LONGEST_KEY} printable characters.")


def _stored(world: World, keys: list[str]) -> _Outcome | None:
    tables = world._tables
    for number in (number for key in keys for number in tables.history.find(key)):
        if interaction := stored_interaction(tables, number):
            return _Outcome(interaction.result, tables.journal.note(f"{TURN_NOTES}{number}")["prose"]["order"], True)
    return None


def _play(
    engine: RuntimeEngine,
    world: World,
    session: Session,
    message: str | Action,
    actor_id: str,
    options: InteractOptions,
    keys: list[str],
) -> _Outcome:
    tables, thread_key = world._tables, f"{TURN_NOTES}thread/{session.id}"
    kept = tables.journal.note(thread_key)
    thread = Thread.model_validate(kept or {})
    actor = _actor(world, session.actor_id or thread.actor, message, actor_id)
    if thread.actor != actor:
        thread = Thread(actor=actor)
    if thread.asked_at != session.turn_count:
        thread.asks = ""
    if isinstance(message, str):
        message = message.encode(errors="replace").decode()  # a lone surrogate cannot be stored

    def thread_note() -> dict[str, Any]:
        thread.asked_at = session.turn_count if thread.asks else 0
        return {} if (note := thread.model_dump()) == kept else {thread_key: note}

    with Transaction(world, "turn", actor_id=actor, session=session) as transaction:
        if session.actor_id != actor:
            tables.actors.set(session.id, actor)
        playing = Playing(engine, world, thread, options)
        if isinstance(message, str):
            playing.line(message)
        else:
            playing.action(message)
        order = playing.narrator.story.order
        result = _result(engine, world, playing, (playing.steps and transaction.cause.turn_id) or new_id("reply"))
        if playing.steps:
            note = interaction_note(message if isinstance(message, str) else message.type, result)
            note["prose"]["order"] = order
            transaction.commit({f"{TURN_NOTES}{transaction.seal(keys)}": note, **thread_note()})
            return _Outcome(result, order)
    with Transaction(world, "authoring", session=session) as transaction:
        transaction.commit(thread_note())
    return _Outcome(result, order)


def _actor(world: World, last: str, message: str | Action, actor_id: str) -> str:
    if isinstance(message, Action):
        if actor_id not in (PLAYER, message.actor_id):
            raise AetherValidationError(f"The action is by {message.actor_id!r}, but actor_id is {actor_id!r}.")
        return world.characters[message.actor_id].id
    if actor_id != PLAYER or actor_id in world.characters:
        return world.characters[actor_id].id
    if last in world.characters:
        return last
    rows = world._tables.characters.rows
    players = sorted(who for who, row in rows.items() if row.role.strip().casefold() == PLAYER)
    if len(players) != 1:
        found = f"{wording.listed(players)} all have" if players else "no character has"
        raise AetherValidationError(f"Cannot tell who is playing: {found} the role 'player'. Pass actor_id.")
    return players[0]


def _result(engine: RuntimeEngine, world: World, playing: Playing, interaction_id: str) -> InteractionResult:
    story, report, actor = playing.narrator.story, playing.report, playing.say.reader
    spoken = {name for name, spec in engine.modules.events.specs.items() if spec.sense == "sound"}
    report.event_types = [event.type for event in playing.events]
    report.speaking_event_types = [each for each in report.event_types if each in spoken]
    report.dialogue_line_count = len(story.dialogue)
    report.npc_action_types = [
        each.action_type
        for each in report.decisions
        if each.source == "npc_react" and each.accepted and each.action_type
    ]
    report.open_questions = world.open_questions
    report.open_question_ids = [question.event_id for question in report.open_questions]
    scope = Scope(Wording(world, actor, wording.TOLD))
    unanswered = [each.topic for each in report.open_questions if actor in (each.speaker_id, *each.listener_ids)]
    report.scene_summary = SceneSummary(
        text=" ".join([scene.where(scope), *scene.people(scope), scene.clock(scope)]),
        location_id=scope.room,
        character_ids=[actor, *scope.people],
        tension=scene.tension(scope),
        open_threads=unanswered,
    )
    return InteractionResult(
        interaction_id=interaction_id,
        status=InteractionStatus.COMPLETED if playing.steps or playing.understood else InteractionStatus.FAILED,
        took_turn=bool(playing.steps),
        dialogue=story.dialogue,
        narrative=story.narrative,
        text=story.text,
        events=playing.events,
        report=report,
        trace=RuntimeTrace(steps=playing.steps, reject_reasons=report.reject_reasons),
    )


def _chunks(outcome: _Outcome, callbacks: PresentationCallbacks | None) -> Iterator[PresentationChunk]:
    result, calls = outcome.result, callbacks or PresentationCallbacks()
    for event in result.events:
        if calls.on_event:
            calls.on_event(event)
        yield PresentationChunk("event", event=event)
    dialogue = iter(result.dialogue)
    for delta in outcome.order:
        if delta is None:
            line = next(dialogue)
            if calls.on_dialogue_line:
                calls.on_dialogue_line(line)
            yield PresentationChunk("dialogue_line", text=line.text, dialogue=line)
        else:
            if calls.on_narrative_delta:
                calls.on_narrative_delta(delta)
            yield PresentationChunk("narrative_delta", text=delta)
    yield PresentationChunk("result", result=result)
