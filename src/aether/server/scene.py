"""All that a screen shows a player, as data. It is the character's knowledge, whoever asks."""

from typing import Literal

from aether import Aether, Transcript, World
from aether.core.facts import LOCATION
from aether.domain.tables import tables_of
from aether.engine.undo import can_redo, can_undo
from aether.insight.maps import Picture, Room
from aether.insight.names import Named
from aether.language.en.grammar import without_the
from aether.language.en.money import sum_in_words
from aether.language.en.parser.answers import CONFIRMING
from aether.mind.beliefs.believer import Believer
from aether.play.narration import quests
from aether.play.narration.clues import Clue, clues
from aether.play.narration.guide import vocabulary
from aether.play.narration.introduction import secrets_kept
from aether.play.narration.wording import Wording
from aether.play.scope import TOPIC, Scope
from aether.play.suggesting import suggested
from aether.play.thread import CONFIRM, WHICH, Thread
from aether.play.turn import thread_key
from aether.server.seats import Seat, is_shared, seats_in
from aether.server.shapes import Shape
from aether.server.views import SECOND_PERSON, View, view_of

LINES_LATELY = 20


class Known(Named):
    kind: Literal["character", "item", "location", "passage"]
    in_view: bool
    last_seen: str | None
    """For a person who is not in view, where they are thought to be."""


class Quest(Shape):
    text: str
    status: Literal["active", "completed", "failed"]
    due: str
    """Such as "by 22:00", or empty."""


class Companion(Shape):
    """Someone else who is playing."""

    player: str | None
    character: str | None
    """None unless this character knows of theirs."""


class Scene(Shape):
    revision: int
    """The world's, to wait on with `pulse`."""
    world_name: str
    branch_id: str
    story: Transcript
    view: View
    is_protagonist: bool
    """Whether an ending's `won` is about this character."""
    money: str | None
    quests: list[Quest]
    secrets: list[str]
    known: list[Known]
    """Whom and what the character could name."""
    clues: list[Clue]
    rooms: list[Room]
    """The character's own map."""
    is_asking: bool
    """Whether the last line awaits an answer. If so, `suggestions` are the answers."""
    suggestions: list[str]
    words: list[str]
    """For completing what is typed."""
    company: list[Companion]
    can_undo: bool
    can_redo: bool


def scene_of(aether: Aether, world: World, seat: Seat, *, is_author: bool, since: str | None, limit: int) -> Scene:
    tables, (session, who, *_) = tables_of(world), seat
    scope, may_rewind = Scope(Wording(world, who)), is_author or not is_shared(world)
    answers, money = _answers(scope, seat), world.characters[who].money
    return Scene(
        revision=tables.journal.revision,
        world_name=world.name,
        branch_id=world.branch_id,
        story=aether.transcript(world, session, who, style=SECOND_PERSON, since=since, limit=limit),
        view=view_of(world, who),
        is_protagonist=tables.has_player_role(who),
        money=sum_in_words(world.template, money) if money else None,
        quests=[Quest(**each._asdict()) for each in quests.standing(scope.say)],
        secrets=secrets_kept(scope.say),
        known=_known(scope),
        clues=clues(scope),
        rooms=Picture(world, world.characters[who], author=False).drawn()[0],
        is_asking=bool(answers),
        suggestions=answers or suggested(aether.engine, world, who, lately=_lines_lately(aether, world, seat)),
        words=vocabulary(aether.engine, world, who),
        company=[_companion(scope, each) for each in seats_in(world) if each.session.id != session.id],
        can_undo=may_rewind and can_undo(world, session),
        can_redo=may_rewind and can_redo(world, session),
    )


def _known(scope: Scope) -> list[Known]:
    believer = Believer(scope.trail)

    def last_seen(who: str) -> str | None:
        held = believer.belief(who, LOCATION) if scope.kind(who) == "character" and who not in scope.in_view else None
        return without_the(scope.label(str(held.value))) if held else None

    return [
        Known(
            id=each,
            name=without_the(scope.told_apart(each)),
            kind=scope.kind(each),
            in_view=each in scope.in_view,
            last_seen=last_seen(each),
        )
        for each in sorted({*scope.known, *scope.rooms} - {scope.actor})
        if scope.kind(each) != TOPIC
    ]


def _answers(scope: Scope, seat: Seat) -> list[str]:
    thread = Thread.model_validate(scope.tables.journal.note(thread_key(seat.session)) or {})
    if thread.asked_at != seat.session.turn_count:
        return []
    return list(
        CONFIRMING if thread.asks == CONFIRM else map(scope.told_apart, thread.choices * (thread.asks == WHICH))
    )


def _lines_lately(aether: Aether, world: World, seat: Seat) -> list[str]:
    latest = aether.transcript(world, seat.session, seat.character_id, limit=LINES_LATELY).entries
    return [each.line for each in latest if each.line]


def _companion(scope: Scope, other: Seat) -> Companion:
    known = other.character_id in scope.known
    name = without_the(scope.label(other.character_id)) if known else None
    return Companion(player=other.session.external_player_id if other.is_invited else None, character=name)
