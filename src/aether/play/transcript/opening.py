"""Where a session's story begins, and what it is told first."""

from typing import Any

from aether.domain.presentation import PresentationStyle
from aether.domain.session import TURN_NOTES, Session
from aether.domain.tables import WorldTables, tables_of
from aether.domain.world import World
from aether.play.narration.introduction import introduction
from aether.play.narration.narrate import describe
from aether.play.narration.wording import VOICES, Wording


def opening_text(world: World, actor_id: str, style: PresentationStyle) -> str:
    intro = introduction(Wording(world, actor_id, VOICES[style.pov]))
    return "\n\n".join(filter(None, [intro, describe(world, actor_id, style)]))


def opening_note(world: World, session: Session, actor_id: str, style: PresentationStyle) -> dict[str, Any]:
    """The note that opens a session's story where the world now stands. Empty if it has begun already."""
    tables = tables_of(world)
    if session.turn_count or opened_at(tables, session.id):
        return {}
    texts = _openings(tables, session.id) | {str(tables.journal.position.head): opening_text(world, actor_id, style)}
    return {_key(session.id): {"prose": texts}}


def opened_at(tables: WorldTables, session_id: str) -> tuple[int, str] | None:
    """The commit and the text. A fork from before a player joined gives that player another opening."""
    openings = ((int(commit), text) for commit, text in _openings(tables, session_id).items())
    return max((each for each in openings if tables.history.reaches(each[0])), default=None)


def _openings(tables: WorldTables, session_id: str) -> dict[str, str]:
    return dict((tables.journal.note(_key(session_id)) or {}).get("prose", {}))


def _key(session_id: str) -> str:
    return f"{TURN_NOTES}opening/{session_id}"
