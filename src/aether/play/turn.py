"""A turn: one line or one action from a player, played, stored in one write, and only then told."""

from typing import Any, NamedTuple

from aether.agency.floor import Floor, anyone_is_free, floor_given
from aether.domain.actions import Action
from aether.domain.interactions import (
    DialogueLine,
    InteractionResult,
    InteractionStatus,
    ModelUsage,
    RuntimeTrace,
    TurnReport,
)
from aether.domain.presentation import InteractOptions
from aether.domain.replies import AWAITS_REPLIES, replies_to
from aether.domain.session import TURN_NOTES, Session, interaction_note, stored_interaction, turns_key
from aether.domain.tables import tables_of
from aether.domain.world import World
from aether.engine.step import RuntimeEngine
from aether.engine.transaction import Transaction, check_retry_key, check_session, save
from aether.errors import AetherValidationError, RepositoryError
from aether.journal.ids import new_id
from aether.language.catalogue import worded
from aether.language.en.grammar import listed
from aether.language.en.narration import TEMPLATES
from aether.language.en.times import time_of_day
from aether.mind.atomic import atomic
from aether.play.commands import Playing, Reader
from aether.play.narration.story import Beat, Story
from aether.play.parser.typed_line import LONGEST_MESSAGE
from aether.play.reports import sum_up
from aether.play.role_play.playing import RolePlaying, is_role_play
from aether.play.scope import Scope
from aether.play.thread import Thread
from aether.play.transcript import asides
from aether.play.transcript.opening import opening_note

PLAYER = "player"


class Request(NamedTuple):
    world: World
    session: Session
    message: str | Action
    actor_id: str = PLAYER
    options: InteractOptions = InteractOptions()
    idempotency_key: str | None = None


class Outcome(NamedTuple):
    result: InteractionResult
    beats: list[Beat]
    number: int = 0
    """Its commit, or 0 if it took no turn."""
    note: Any = None
    retried: bool = False

    @property
    def pov(self) -> str:
        return str(self.note["pov"])


def play(request: Request, reader: Reader | None = None, usage: ModelUsage | None = None) -> Outcome:
    """With the world's lock held. `reader` and `usage` are a model's, and with one, free voices have the floor."""
    check_session(request.world, request.session)
    return played_before(request) or _answered_before(request) or _play(request, _retry_keys(request), reader, usage)


def played_before(request: Request) -> Outcome | None:
    world = request.world
    for number in (number for each in _retry_keys(request) for number in tables_of(world).history.find(each)):
        if stored := _stored(world, number, retold=True):
            if request.actor_id not in (PLAYER, tables_of(world).history.commit(number).cause.actor_id):
                raise AetherValidationError("This idempotency key was used for another character's turn.")
            return stored._replace(retried=True)
    return None


def _answered_before(request: Request) -> Outcome | None:
    """A line that took no turn leaves its key free for another line, but is not itself answered twice."""
    aside = request.idempotency_key and asides.latest(tables_of(request.world), request.session.id)
    if not aside or (aside.retry_key, aside.prose.line) != (request.idempotency_key, request.message):
        return None
    story, status = Story(), InteractionStatus.COMPLETED if aside.understood else InteractionStatus.FAILED
    story.tell(aside.prose.text)
    reasons = [] if aside.understood else [aside.prose.text]
    result = InteractionResult(
        interaction_id=new_id("reply"),
        status=status,
        took_turn=False,
        report=TurnReport(reject_reasons=reasons),
        trace=RuntimeTrace(reject_reasons=reasons),
    )
    return Outcome(_told(result, story, "story", "", None), story.beats, retried=True)


def _retry_keys(request: Request) -> list[str]:
    return [] if request.idempotency_key is None else [retry_key(request.session.id, request.idempotency_key)]


def latest_commit(world: World, session: Session) -> int:
    """That of the session's last turn on this branch, or 0."""
    return next(tables_of(world).history.find(turns_key(session.id)), 0)


def retry_key(session_id: str, idempotency_key: str) -> str:
    """What the store finds a turn by when it is asked for again."""
    return f"retry/{session_id}/{idempotency_key}"


def latest(world: World, session: Session) -> Outcome:
    """The session's last turn, as the templates told it."""
    check_session(world, session)
    if (stored := _stored(world, latest_commit(world, session), retold=False)) is None:
        raise AetherValidationError("There is nothing to reroll: no typed turn has just been played.")
    return stored


@atomic
def as_stored(world: World, outcome: Outcome) -> InteractionResult:
    stored = _stored(world, outcome.number, retold=True)
    return (stored or outcome).result


def overtaken(request: Request, usage: ModelUsage) -> Outcome:
    story, reply = Story(), request.world.template("parser.overtaken") or TEMPLATES["parser.overtaken"]
    story.tell(reply)
    report = TurnReport(reject_reasons=[reply])
    result = InteractionResult(
        interaction_id=new_id("reply"), status=InteractionStatus.FAILED, took_turn=False, report=report
    )
    return Outcome(_told(result, story, "story", "", usage), story.beats)


@atomic
def stands(world: World, outcome: Outcome) -> bool:
    """Whether a turn is still part of the story, with none of its words erased."""
    on_branch = outcome.number in tables_of(world).history.find(outcome.result.interaction_id)
    return (
        on_branch and tables_of(world).journal.note(f"{TURN_NOTES}{outcome.number}")["prose"] == outcome.note["prose"]
    )


@atomic
def keep_retold(world: World, outcome: Outcome, beats: list[Beat], mode: str, usage: ModelUsage) -> InteractionResult:
    """Store a model's telling beside that of the templates. It is no part of the world or of any mind."""
    result = _told(outcome.result, Story(beats), mode, outcome.note["prose"]["heading"], usage)
    failed = usage.fallbacks and [beat.shown for beat in beats] == [beat.shown for beat in outcome.beats]
    is_told_alone = AWAITS_REPLIES not in outcome.note
    if (
        failed
        and is_told_alone
        and "paraphrase" in outcome.note
        and (kept := _stored(world, outcome.number, retold=True))
    ):
        # A reroll that came to nothing must not cost the telling that was there.
        return _told(outcome.result, Story(kept.beats), mode, outcome.note["prose"]["heading"], usage)
    if (usage.calls or usage.fallbacks) and stands(world, outcome):
        paraphrase = {"result": interaction_note("", result)["prose"]["result"], "beats": dumped(beats)}
        try:
            note = {**outcome.note, "paraphrase": paraphrase}
            tables_of(world).journal.write_notes({f"{TURN_NOTES}{outcome.number}": note})
        except RepositoryError as error:  # the turn itself is safe, so this must not look like its failure
            usage.fallbacks.append(f"storing: the save keeps the templates' words ({type(error).__name__})")
    return result


def thread_key(session: Session) -> str:
    """The note that holds the session's `Thread`."""
    return f"{TURN_NOTES}thread/{session.id}"


def check(request: Request) -> None:
    message, key = request.message, request.idempotency_key
    if not isinstance(message, str | Action):
        raise AetherValidationError(f"A message is text or an Action, not {type(message).__name__}.")
    if isinstance(message, str) and len(message) > LONGEST_MESSAGE:
        raise AetherValidationError(
            f"The message has {len(message):,} characters, and the limit is {LONGEST_MESSAGE:,}. Nothing was played."
        )
    check_retry_key(key)


def _stored(world: World, number: int, *, retold: bool) -> Outcome | None:
    """If `retold`, it is as it was last read, with a model's words and the replies."""
    interaction = stored_interaction(tables_of(world), number, with_replies=retold)
    if interaction is None:
        return None
    note = tables_of(world).journal.note(f"{TURN_NOTES}{number}")
    if "beats" not in note["prose"]:  # the earliest saves keep only the order of narrative and dialogue
        lines = iter(interaction.result.dialogue)
        pieces = [
            Beat("", each or "", each or "", line=None if each else next(lines)) for each in note["prose"]["order"]
        ]
        return Outcome(interaction.result, pieces, number, note) if retold else None
    rows = [*note["paraphrase" if retold and "paraphrase" in note else "prose"]["beats"]]
    for reply in replies_to(tables_of(world), interaction.id) if retold and AWAITS_REPLIES in note else ():
        rows += tables_of(world).journal.note(f"{TURN_NOTES}{reply}")["prose"]["beats"]
    beats = [
        Beat(gap, text, shown or text, names and tuple(names), line and DialogueLine.model_validate(line))
        for gap, text, shown, names, line in rows
    ]
    return Outcome(interaction.result, beats, number, note)


def dumped(beats: list[Beat]) -> list[list[Any]]:
    return [
        [gap, text, "" if shown == text else shown, None if names is None else list(names), line and line.model_dump()]
        for gap, text, shown, names, line in beats
    ]


def _told(
    result: InteractionResult, story: Story, mode: str, heading: str, usage: ModelUsage | None
) -> InteractionResult:
    """A view or a complaint is shown whole in any mode, and so is a refusal that would leave nothing to read."""
    assert result.report is not None
    text = story.in_mode(mode if result.took_turn else "story", heading)
    text = text or (story.text if result.report.reject_reasons else "")
    told = result.model_copy(update={"dialogue": story.dialogue, "narrative": story.narrative, "text": text})
    return with_usage(told, usage or ModelUsage())


def with_usage(result: InteractionResult, usage: ModelUsage) -> InteractionResult:
    assert result.report is not None
    return result.model_copy(
        update={
            "report": result.report.model_copy(update={"model": usage}),
            "trace": result.trace.model_copy(update={"model_calls": usage.calls}),
        }
    )


def _play(request: Request, keys: list[str], reader: Reader | None, usage: ModelUsage | None) -> Outcome:
    world, session, message, actor_id, options, _ = request
    engine = world.engine
    assert isinstance(engine, RuntimeEngine)
    tables = tables_of(world)
    kept = tables.journal.note(thread_key(session))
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
        return {} if (note := thread.model_dump()) == kept else {thread_key(session): note}

    opening = opening_note(world, session, actor, options.style)
    floor = Floor(actor) if reader and anyone_is_free(tables) else None
    with Transaction(world, "turn", actor_id=actor, session=session) as transaction, floor_given(tables, floor):
        if session.actor_id != actor:
            tables.actors.set(session.id, actor)
        playing = Playing(engine, world, thread, options, reader)
        if is_role_play(world):
            playing = RolePlaying(engine, world, thread, options, reader, session)
        since = tables.counters.rows.get("seq", 0)
        if isinstance(message, str):
            playing.line(message)
        else:
            playing.action(message)
        story, scope = playing.narrator.story, Scope(playing.say)
        place = scope.label(scope.room) if scope.room else worded("game.nowhere")
        heading = f"{place}, {time_of_day(world.clock.minute)}".upper()
        result = _result(engine, world, playing, (playing.steps and transaction.cause.turn_id) or new_id("reply"))
        result = _told(result, story, options.style.mode, heading, usage)
        if playing.steps:
            note = interaction_note(message if isinstance(message, str) else message.type, result)
            note["prose"] |= {"beats": dumped(story.beats), "heading": heading}
            if floor:
                note[AWAITS_REPLIES] = since
            note["pov"], number = options.style.pov, transaction.seal(keys)
            transaction.commit({f"{TURN_NOTES}{number}": note, **thread_note(), **opening})
            return Outcome(result, story.beats, number, note)
    save(world, session)  # first, since an aside is kept beside the last commit
    with Transaction(world, "authoring", session=session) as transaction:
        transaction.commit(thread_note() | opening | _aside(request, message, result))
    return Outcome(result, story.beats)


def _aside(request: Request, message: str | Action, result: InteractionResult) -> dict[str, Any]:
    words = asides.Words(line=message if isinstance(message, str) else message.type, text=result.text)
    about = {"retry_key": request.idempotency_key, "understood": result.status is not InteractionStatus.FAILED}
    return asides.notes_for(tables_of(request.world), request.session.id, "aside", words, **about)


@atomic
def actor_of(world: World, session: Session, actor_id: str = PLAYER) -> str:
    """Whom a line from this session would play."""
    check_session(world, session)
    thread = tables_of(world).journal.note(thread_key(session)) or {}
    return _actor(world, session.actor_id or thread.get("actor", ""), "", actor_id)


def _actor(world: World, last: str, message: str | Action, actor_id: str) -> str:
    if isinstance(message, Action):
        if actor_id not in (PLAYER, message.actor_id):
            raise AetherValidationError(f"The action is by {message.actor_id!r}, but actor_id is {actor_id!r}.")
        return world.characters[message.actor_id].id
    if actor_id != PLAYER or actor_id in world.characters:
        return world.characters[actor_id].id
    if tables_of(world).is_removed(last):
        raise AetherValidationError(f"This session played {last!r}, who has been removed. Pass actor_id.")
    return last if last in world.characters else who_plays(world)


def who_plays(world: World, otherwise: str = "Pass actor_id.") -> str:
    """The one character whose role is "player"."""
    players = tables_of(world).protagonists()
    if len(players) != 1:
        found = f"{listed(players)} all have" if players else "no character has"
        raise AetherValidationError(f"Cannot tell who is playing: {found} the role 'player'. {otherwise}")
    return players[0]


def _result(engine: RuntimeEngine, world: World, playing: Playing, interaction_id: str) -> InteractionResult:
    story, report, actor = playing.narrator.story, playing.report, playing.say.reader
    sum_up(engine, world, actor, report, playing.events, len(story.dialogue))
    return InteractionResult(
        interaction_id=interaction_id,
        status=InteractionStatus.COMPLETED if playing.steps or playing.understood else InteractionStatus.FAILED,
        took_turn=bool(playing.steps),
        events=playing.events,
        report=report,
        trace=RuntimeTrace(steps=playing.steps, reject_reasons=report.reject_reasons),
    )
