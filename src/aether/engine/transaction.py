"""A step, a turn or a run of ticks: all that it does is stored in one write, or taken back."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, Self

from aether.domain.replies import REPLY
from aether.domain.session import Session, turns_key
from aether.domain.tables import tables_of
from aether.domain.world import World
from aether.errors import AetherValidationError
from aether.journal.commits import Cause
from aether.journal.guard import NOTHING_OPEN, is_interrupt
from aether.journal.ids import new_id
from aether.journal.values import Text
from aether.mind.atomic import atomic

LONGEST_KEY = 200


def check_session(world: World, session: Session, *, on_this_branch: bool = True) -> None:
    if not isinstance(session, Session) or session.world_id != world.id:
        raise AetherValidationError(f"{session!r} is not a session of the world {world.name!r}.")
    note = tables_of(world).journal.note(f"session/{session.id}")
    if note is None:
        raise AetherValidationError(f"{session!r} has not been saved. Save the world that it was created on.")
    if on_this_branch and note["branch_id"] != world.branch_id:
        raise AetherValidationError(
            f"The session is on branch {note['branch_id']!r}, and the world is on {world.branch_id!r}. "
            "Nothing was changed. Call aether.checkout(world, session, branch_id) first."
        )


def check_retry_key(key: object) -> None:
    if key is not None and not (isinstance(key, str) and 0 < len(key) <= LONGEST_KEY and key.isprintable()):
        raise AetherValidationError(f"An idempotency key is text of 1 to {LONGEST_KEY} printable characters.")


class Transaction:
    """Leaving it without `commit` takes back everything done in it. Authoring from before it stays pending.

    With a session, it is that session's next turn, or a reply to its last. Use it in an `atomic` function.
    """

    __slots__ = ("_keys", "_mark", "_session", "_world", "cause")

    def __init__(
        self, world: World, kind: str, detail: str = "", actor_id: str | None = None, session: Session | None = None
    ) -> None:
        self._world = world
        self._session = session
        self._keys: tuple[str, ...] = ()
        self.cause = Cause(kind, detail, actor_id)

    def __enter__(self) -> Self:
        journal = tables_of(self._world).journal
        assert journal.guard.active, "A transaction runs under the world's guard."
        if journal.cause is not None:
            raise AetherValidationError("A step is already under way in this world. A handler cannot start another.")
        world, session = self._world, self._session
        self._mark = journal.mark()
        if session is not None:
            check_session(world, session)
        if self._mark != NOTHING_OPEN and journal.unsealed:
            world.engine.settle(world)
            journal.seal(Cause("authoring", session_id=session.id if session else None))
        if session is not None and self.cause.kind == REPLY:
            self.cause = self.cause._replace(session_id=session.id)
        elif session is not None and self.cause.kind != "authoring":
            turns = tables_of(world).turns
            number, turn_id = turns.rows.get(session.id, 0) + 1, new_id("turn")
            turns.set(session.id, number)
            self.cause = self.cause._replace(session_id=session.id, turn_id=turn_id, turn_number=number)
            self._keys = turns_key(session.id), turn_id
        journal.cause = self.cause
        return self

    def seal(self, keys: Sequence[str] = ()) -> int:
        """End a commit here, without storing it yet, and return its number."""
        return tables_of(self._world).journal.seal(self.cause, (*self._keys, *keys))

    def commit(self, notes: Mapping[str, Any] | None = None, *, erased: Collection[Text] = ()) -> None:
        journal = tables_of(self._world).journal
        if journal.unsealed:
            journal.seal(self.cause, self._keys)
        if notes or erased or journal.is_open or journal.unsaved_notes:
            journal.flush(notes, erased=erased)
        self._mark = NOTHING_OPEN

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        if kind is not None and is_interrupt(kind):
            return  # the guard mends the world
        journal = tables_of(self._world).journal
        journal.cause = None
        if journal.mark() != self._mark:
            journal.rollback(self._mark)


@atomic
def save(world: World, session: Session | None = None) -> None:
    """Store pending authoring as a commit of its own."""
    with Transaction(world, "authoring", session=session) as transaction:
        transaction.commit()
