"""Sessions, turns and branches: views on the journal's commits and notes."""

from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import islice
from typing import Any

from aether.core.checks import Words, checked
from aether.core.clock import MINUTE
from aether.core.deferred import DeferredModel
from aether.core.frozen import FrozenDict, FrozenList
from aether.domain.events import events_of
from aether.domain.handles import Handle
from aether.domain.interactions import Interaction, InteractionResult, OpenQuestion, unanswered_questions
from aether.domain.presentation import SceneSummary
from aether.domain.replies import AWAITS_REPLIES, replies_to, with_reply
from aether.domain.tables import WorldTables
from aether.errors import NotFoundError
from aether.journal.commits import Commit
from aether.mind.atomic import atomic
from aether.mind.memory.memory import pinned_facts, with_pin, without_pin
from aether.mind.records import Agent
from aether.mind.views import PinnedFact, View

TURN_NOTES = "turn/"

PLAY_BEGINS = "play_begins"
"""The key of the note that holds the world minute at which a prologue ends."""


class Branch(DeferredModel):
    id: str
    parent_branch_id: str | None = None
    fork_turn_id: str | None = None
    created_at: datetime


class Turn(DeferredModel):
    id: str
    branch_id: str
    number: int
    interaction_id: str | None = None
    created_at: datetime

    @classmethod
    def of(cls, commit: Commit) -> "Turn":
        cause = commit.cause
        return cls(
            id=cause.turn_id or "",
            branch_id=commit.branch_id,
            number=cause.turn_number,
            interaction_id=cause.turn_id if cause.kind == "turn" else None,
            created_at=datetime.fromtimestamp(commit.created_at, UTC),
        )


class RuntimeContext(View):
    """Where a session stands, as a copy. Like a turn's report, it is the author's view."""

    _changed_by = "session.pin_fact, or take a turn"

    branch_id: str
    actor_id: str | None
    location_id: str | None
    """Where the actor is now."""
    scene_summary: SceneSummary
    pinned_facts: list[PinnedFact]
    unanswered_questions: list[OpenQuestion]


def turns_key(session_id: str) -> str:
    return f"turns/{session_id}"


def interaction_note(message: str, result: InteractionResult) -> dict[str, Any]:
    """What is stored of a turn, as the note `TURN_NOTES + commit number`. All free text stands under `prose`."""
    shown = result.model_dump(mode="json", exclude={"events", "status", "interaction_id"})
    return {"status": result.status.value, "prose": {"message": message, "result": shown}}


def stored_interaction(
    tables: WorldTables, number: int, head: int | None = None, *, with_replies: bool = True
) -> Interaction | None:
    """The replies are those in the lineage of `head`, by default the present one."""
    note = tables.journal.note(f"{TURN_NOTES}{number}")
    if note is None:
        return None
    commit = tables.history.commit(number)
    events = events_of(commit, tables.journal.world_id)
    turn_id = commit.cause.turn_id or ""
    shown = note.get("paraphrase", note["prose"])["result"]
    result = InteractionResult.model_validate(
        {**shown, "interaction_id": turn_id, "status": note["status"], "events": events}
    )
    for reply in replies_to(tables, turn_id, head) if with_replies and AWAITS_REPLIES in note else ():
        added = tables.journal.note(f"{TURN_NOTES}{reply}")["prose"]["result"]
        result = with_reply(result, added, events_of(tables.history.commit(reply), tables.journal.world_id))
    return Interaction(
        id=turn_id,
        session_id=commit.cause.session_id or "",
        branch_id=commit.branch_id,
        message=note["prose"]["message"],
        result=result,
    )


class Timeline(Handle):
    __slots__ = ()
    _dumped = ("branches", "turns")

    @property
    def branches(self) -> dict[str, Branch]:
        """Every branch of the world, oldest first."""
        notes = self._tables.journal.notes("branch/").values()
        found = sorted((Branch.model_validate(note) for note in notes), key=lambda branch: branch.created_at)
        return FrozenDict({branch.id: branch for branch in found}, "call aether.fork")

    @property
    def turns(self) -> list[Turn]:
        """The session's turns that stand on any branch, oldest first."""
        heads = [self._head(branch_id) for branch_id in self.branches]
        return self._turns(self._tables.history.find_on_any(turns_key(self._id), heads))

    def turns_for_branch(self, branch_id: str) -> list[Turn]:
        """The turns that lead to a branch's tip, those before its fork included."""
        return self._turns(list(self._numbers(branch_id))[::-1])

    def _turns(self, numbers: list[int]) -> list[Turn]:
        return FrozenList((Turn.of(self._tables.history.commit(number)) for number in numbers), "take a turn")

    def _numbers(self, branch_id: str) -> Iterator[int]:
        if self._tables.journal.note(f"branch/{branch_id}") is None:
            raise NotFoundError(f"There is no branch {branch_id!r}. The branches are: {', '.join(self.branches)}.")
        return self._tables.history.find(turns_key(self._id), self._head(branch_id))

    def _head(self, branch_id: str) -> int:
        # The stored pointer of this world's own branch may be another writer's, and ahead of what this world holds.
        if branch_id == self._tables.journal.branch_id:
            return self._tables.journal.position.head
        return self._tables.history.position_of(branch_id).head


class InteractionHistory(Handle):
    __slots__ = ()
    _dumped = ("interactions",)

    @property
    def interactions(self) -> list[Interaction]:
        return self._on(None, None)

    def latest(self, limit: int = 10) -> list[Interaction]:
        return self._on(None, max(limit, 0))

    def _on(self, branch_id: str | None, limit: int | None) -> list[Interaction]:
        session = Session(self._tables, self._id)
        branch_id = branch_id or session.current_branch_id
        numbers, head = session.timeline._numbers(branch_id), session.timeline._head(branch_id)
        found = filter(None, (stored_interaction(self._tables, number, head) for number in numbers))
        return FrozenList(list(islice(found, limit))[::-1], "call aether.interact")


class Session(Handle):
    """One player's thread of turns through a world."""

    __slots__ = ()
    _dumped = (
        *("id", "world_id", "external_player_id", "actor_id", "current_branch_id"),
        *("timeline", "history", "scene_summary", "pinned_facts"),
    )

    @property
    def id(self) -> str:
        return self._id

    @property
    def world_id(self) -> str:
        return self._tables.journal.world_id

    @property
    def external_player_id(self) -> str | None:
        player: str | None = self._note["external_player_id"]
        return player

    @property
    def current_branch_id(self) -> str:
        return str(self._note["branch_id"])

    @property
    def actor_id(self) -> str | None:
        """Who the session last played with `interact`."""
        return self._tables.actors.rows.get(self._id)

    @property
    def turn_count(self) -> int:
        """How many of its turns stand on the branch that the world is on."""
        return self._tables.turns.rows.get(self._id, 0)

    @property
    def timeline(self) -> Timeline:
        return Timeline(self._tables, self._id)

    @property
    def history(self) -> InteractionHistory:
        return InteractionHistory(self._tables, self._id)

    def history_for_branch(self, branch_id: str | None = None) -> list[Interaction]:
        """The interactions that lead to a branch's tip, those before its fork included."""
        return self.history._on(branch_id, None)

    @property
    def scene_summary(self) -> SceneSummary:
        reports = (interaction.result.report for interaction in self.history.latest(1))
        return next((report.scene_summary for report in reports if report and report.scene_summary), SceneSummary())

    @property
    def context(self) -> RuntimeContext:
        return RuntimeContext(
            branch_id=self.current_branch_id,
            actor_id=self.actor_id,
            location_id=self._tables.whereabouts.rows.get(self.actor_id or ""),
            scene_summary=self.scene_summary,
            pinned_facts=self.pinned_facts,
            unanswered_questions=unanswered_questions(self),
        )

    @property
    def pinned_facts(self) -> list[PinnedFact]:
        return pinned_facts(self._tables.scene_pins.rows.get(self._id, ()))

    @atomic
    def hand_back(self) -> None:
        """Let the character that it plays act by itself again, unless its role is "player". A turn takes it back."""
        tables, who = self._tables, self.actor_id
        if who is None:
            return
        tables.actors.set(self._id, None)
        if who in tables.characters.rows:
            # What was said to its player is not for the character to answer now.
            tables.questions.set(who, None)
            tables.agents.set(who, Agent(tables.episodes.shelves[who].issued, tables.now // MINUTE + 1))

    @atomic
    @checked
    def pin_fact(self, text: Words, key: str = "", kind: Words = "host") -> PinnedFact:
        pins = self._tables.scene_pins
        pins.set(self._id, with_pin(self._tables, pins.rows.get(self._id, ()), text, key, kind))
        return self.pinned_facts[-1]

    @atomic
    def unpin_fact(self, key_or_id: str) -> None:
        pins = self._tables.scene_pins
        pins.set(self._id, without_pin(pins.rows.get(self._id, ()), key_or_id) or None)

    @property
    def _note(self) -> dict[str, Any]:
        note: dict[str, Any] = self._tables.journal.note(f"session/{self._id}")
        return note
