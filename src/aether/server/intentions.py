"""Intentions as replies have them, and what has become of them since a stream last looked."""

from collections.abc import Iterator
from typing import Any, Literal, Self

from aether import Aether, Fact, TickReport, World
from aether import Intention as Meant
from aether.agency.intentions.sealing import as_told
from aether.core.facts import FactField
from aether.domain.hosted import require_a_host
from aether.domain.tables import INTENTIONS, WITHDRAWN, tables_of
from aether.journal.commits import Commit
from aether.journal.journal import EPOCH
from aether.server.actions import TypedAction
from aether.server.shapes import Shape
from aether.server.streaming import Event


class Intention(Shape):
    """What a character means to do. Nothing has happened until it is resolved."""

    id: str
    """The same on any worker, and after a slot is loaded."""
    actor_id: str
    action: TypedAction
    label: str
    """The action in a few words."""
    to: str | None
    """Whom it is said or done to."""
    words: str | None
    """What is to be said, if it is speech."""
    why: str
    """The goal, rule or motive behind it."""
    beliefs: list[FactField]
    """What it rests on."""
    goal_id: str | None
    minute: int
    """The world minute at which it was formed."""
    withdrawn: str | None
    """Why it is no longer meant, if it is not."""

    @classmethod
    def of(cls, meant: Meant) -> Self:
        parameters = _with_facts_as_objects(meant.action.data.parameters)
        action = TypedAction.model_construct(
            type=meant.action.type, target_id=meant.action.target_id, parameters=parameters
        )
        return cls(**{**dict(meant), "action": action})


def _with_facts_as_objects(value: Any) -> Any:
    """A fact is a tuple, which would be sent as an array."""
    if isinstance(value, Fact):
        return value._asdict()
    if isinstance(value, dict):
        return {name: _with_facts_as_objects(each) for name, each in value.items()}
    return [*map(_with_facts_as_objects, value)] if isinstance(value, list) else value


class Thought(Shape):
    intentions: list[Intention]
    """Those that were formed."""
    withdrawn: list[Intention]
    """Those that were given up, which the host should stop playing out."""
    still_to_think: int
    """How many characters wait for their turn to think."""

    @classmethod
    def of(cls, report: TickReport) -> Self:
        return cls(
            intentions=[*map(Intention.of, report.intentions)],
            withdrawn=[*map(Intention.of, report.withdrawn)],
            still_to_think=report.still_to_think,
        )


class PendingIntentions(Shape):
    items: list[Intention]
    """All that are pending, oldest first. Any other is over."""


class EndedIntention(Shape):
    id: str
    actor_id: str
    cause: Literal["resolved", "withdrawn", "rewound"]
    """`rewound` if a slot was loaded, or the story was otherwise taken back or rewritten."""
    reason: str | None = None
    """Why it was withdrawn."""


class IntentionWatch:
    """One stream's place in a world. It reads the journal, so that it misses nothing that came and went between
    two looks, whichever worker or program wrote it.
    """

    def __init__(self) -> None:
        self.revision: int | None = None
        self._epoch: str | None = None
        self._seen_head = self._last_commit = 0
        self._actors: dict[str, str] = {}
        """Of the intentions that were pending, by id."""

    def news(self, aether: Aether, world: World) -> list[Event]:
        """Work for `Host.read`, which may run it again: so it moves on only once nothing more can fail."""
        tables = tables_of(world)
        require_a_host(tables, "follow intentions")
        journal, epoch = tables.journal, tables.journal.note(EPOCH)
        actors = {row.id: who for who, row in tables.intentions.rows.items()}
        written = range(self._last_commit + 1, journal.last_commit + 1)
        is_known = self.revision is not None and epoch == self._epoch
        if is_known and tables.history.lineage(journal.position.head, since=self._seen_head) == [
            self._seen_head,
            *written,
        ]:
            events = [event for number in written for event in _news_in(world, tables.history.commit(number))]
        else:
            gone = [(each, who) for each, who in self._actors.items() if each not in actors]
            events = [("ended", EndedIntention(id=each, actor_id=who, cause="rewound")) for each, who in gone]
            events.append(("pending", PendingIntentions(items=[*map(Intention.of, aether.intentions(world))])))
        self.revision, self._epoch, self._actors = journal.revision, epoch, actors
        self._seen_head, self._last_commit = journal.position.head, journal.last_commit
        return events


def _news_in(world: World, commit: Commit) -> Iterator[Event]:
    state = tables_of(world).journal.state
    withdrawals = state.adopt_only(commit.changes, WITHDRAWN)
    reasons = {row.id: str(row.withdrawn) for *_, rows in withdrawals for row in rows or ()}
    for _, who, before, after in state.adopt_only(commit.changes, INTENTIONS):
        if before is not None and (commit.cause.kind, commit.cause.actor_id) == ("step", who):
            yield "ended", EndedIntention(id=before.id, actor_id=who, cause="resolved")
        elif before is not None:  # there is no reason if the character was taken out of the world
            yield "ended", EndedIntention(id=before.id, actor_id=who, cause="withdrawn", reason=reasons.get(before.id))
        if after is not None:
            yield "intention", Intention.of(as_told(who, after))
