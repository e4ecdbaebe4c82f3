"""What was shown to a player and changed nothing: the opening, lines that took no turn, and notices.

No commit holds these, so each is a note beside the commit at which the story stood.
"""

from datetime import UTC, datetime
from typing import Any

from aether.core.deferred import DeferredModel
from aether.domain.session import TURN_NOTES, Branch
from aether.domain.tables import WorldTables
from aether.play.transcript.entries import Kind


class Words(DeferredModel):
    line: str | None = None
    text: str


class Aside(DeferredModel):
    kind: Kind
    prose: Words
    """Under this key, so that erasing a memory reaches it."""
    branch_id: str
    shown_at: datetime
    retry_key: str | None = None
    understood: bool = True


def notes_for(tables: WorldTables, session_id: str, kind: Kind, words: Words, **more: Any) -> dict[str, Any]:
    """The notes that add an aside where the story now stands."""
    journal = tables.journal
    head = journal.position.head
    aside = Aside(kind=kind, prose=words, branch_id=journal.branch_id, shown_at=datetime.now(UTC), **more)
    key, count = _key(session_id, head), _count(tables, session_id, head)
    return {key: {"count": count + 1, "prose": None}, f"{key}/{count}": aside.model_dump(mode="json")}


def at(tables: WorldTables, session_id: str, commit: int) -> dict[int, Aside]:
    """Those beside one commit that belong to the present branch, by number."""
    stored = (_read(tables, session_id, commit, number) for number in range(_count(tables, session_id, commit)))
    return {number: aside for number, aside in enumerate(stored) if _is_on_this_branch(tables, aside)}


def latest(tables: WorldTables, session_id: str) -> Aside | None:
    """The last, if the story has not moved since."""
    head = tables.journal.position.head
    count = _count(tables, session_id, head)
    return _read(tables, session_id, head, count - 1) if count else None


def _is_on_this_branch(tables: WorldTables, aside: Aside) -> bool:
    """Two branches can share a commit, and neither has what was shown on the other after they parted."""
    branch_id: str | None = tables.journal.branch_id
    while branch_id is not None and branch_id != aside.branch_id:
        branch = Branch.model_validate(tables.journal.note(f"branch/{branch_id}"))
        if branch.created_at < aside.shown_at:
            return False
        branch_id = branch.parent_branch_id
    return True


def _read(tables: WorldTables, session_id: str, commit: int, number: int) -> Aside:
    return Aside.model_validate(tables.journal.note(f"{_key(session_id, commit)}/{number}"))


def _count(tables: WorldTables, session_id: str, commit: int) -> int:
    return int((tables.journal.note(_key(session_id, commit)) or {}).get("count", 0))


def _key(session_id: str, commit: int) -> str:
    return f"{TURN_NOTES}{commit}/asides/{session_id}"
