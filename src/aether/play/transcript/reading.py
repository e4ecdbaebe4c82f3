"""Reading a transcript from the journal, newest first, at the cost of the part that is asked for."""

from collections.abc import Iterator
from itertools import islice, takewhile

from aether.domain.presentation import PresentationStyle
from aether.domain.replies import AWAITS_REPLIES, REPLY, replies_to
from aether.domain.session import TURN_NOTES, Session
from aether.domain.tables import tables_of
from aether.domain.world import World
from aether.engine.transaction import check_session
from aether.errors import AetherValidationError
from aether.journal.commits import SUMMED, Commit
from aether.limits import quoted
from aether.mind.atomic import atomic
from aether.play.narration import meanwhile
from aether.play.narration.introduction import introduction
from aether.play.narration.wording import VOICES, Wording
from aether.play.transcript import asides
from aether.play.transcript.entries import Transcript, TranscriptEntry
from aether.play.transcript.opening import opened_at, opening_text

COMMITS_A_PAGE = 2000
"""A character may perceive nothing for days. A page ends after this many commits, however few entries it has."""


@atomic
def transcript(
    world: World,
    session: Session,
    actor_id: str,
    style: PresentationStyle,
    *,
    before: str | None = None,
    since: str | None = None,
    limit: int = 100,
) -> Transcript:
    check_session(world, session)
    if type(limit) is not int or limit < 1:
        raise AetherValidationError(f"`limit` must be a whole number of 1 or more, not {quoted(limit)}.")
    if before is not None and since is not None:
        raise AetherValidationError("Give `before` or `since`, not both.")
    reader = _Reader(world, session, actor_id, style)
    if before is None:
        added = None if since is None else reader.since(_commit_of(since), limit)
        return added or reader.page(reader.head, limit)
    if not tables_of(world).history.reaches(top := _commit_of(before)):
        raise AetherValidationError("The story has been taken back past that point. Read it again from its end.")
    return reader.page(top, limit)


@atomic
def unseen(world: World, session: Session, actor_id: str, style: PresentationStyle, *, lines_back: int = 0) -> str:
    """What has come since the player's last line, or came between that and the one before if `lines_back` is 1."""
    reader, found = _Reader(world, session, actor_id, style), list[str]()
    for _, entries in islice(reader.backwards(reader.head), COMMITS_A_PAGE):
        for entry in reversed(entries):
            if entry.kind == "opening" or (entry.line is not None and (lines_back := lines_back - 1) < 0):
                return "\n\n".join(reversed(found))
            found += [entry.text] if entry.line is None and not lines_back else []
    return "\n\n".join(reversed(found))


def _commit_of(cursor: object) -> int:
    if not (isinstance(cursor, str) and cursor.isascii() and cursor.isdecimal() and len(cursor) < 16):
        raise AetherValidationError(f"{quoted(cursor)} is not a transcript's `cursor` or `earlier`.")
    return int(cursor)


class _Reader:
    def __init__(self, world: World, session: Session, actor_id: str, style: PresentationStyle) -> None:
        self._world, self._tables, self._session, self._style = world, tables_of(world), session, style
        self._say = Wording(world, actor_id, VOICES[style.pov])
        self._opening = opened_at(self._tables, session.id)
        self.head = self._tables.journal.position.head

    def page(self, top: int, limit: int) -> Transcript:
        found: list[TranscriptEntry] = []
        earlier = None
        for count, (commit, entries) in enumerate(self.backwards(top), 1):
            found += reversed(entries)
            if len(found) >= limit or count == COMMITS_A_PAGE:
                earlier = None if self._is_first(commit) else str(commit.parent)
                break
        return Transcript(entries=found[::-1], earlier=earlier, cursor=str(self.head), adds=False)

    def since(self, cursor: int, limit: int) -> Transcript | None:
        """None if the reader had better start afresh. The cursor's own commit may have gained asides."""
        if not self._tables.history.reaches(cursor):
            return None
        found: dict[str, TranscriptEntry] = {}
        later = takewhile(lambda each: each[0].number >= cursor, self.backwards(self.head))
        for count, (commit, entries) in enumerate(later, 1):
            found |= {each.id: each for each in reversed([*self._answered_by(commit, cursor), *entries])}
            if (len(found) > limit and commit.number > cursor) or count == COMMITS_A_PAGE:
                return None
        return Transcript(entries=[*found.values()][::-1], earlier=None, cursor=str(self.head), adds=True)

    def backwards(self, top: int) -> Iterator[tuple[Commit, list[TranscriptEntry]]]:
        """Each commit of the session's story, with its entries in the order that they are read."""
        for commit in self._tables.history.backwards(top):
            yield commit, [*self._beginning(commit), *self._told(commit), *self._asides(commit)]
            if self._is_first(commit):
                return

    def _is_first(self, commit: Commit) -> bool:
        if commit.cause.kind == SUMMED or not commit.parent:
            return True
        if self._opening:
            return commit.number == self._opening[0]
        # No opening is stored before a session's first line, nor in a save from before there were transcripts.
        return not self._session.turn_count or (self._is_own(commit) and commit.cause.turn_number == 1)

    def _beginning(self, commit: Commit) -> list[TranscriptEntry]:
        if not self._is_first(commit):
            return []
        if commit.cause.kind == SUMMED and self._session.turn_count:
            return [TranscriptEntry(id="dropped", kind="notice", text=self._say("story.dropped"))]
        if self._opening:
            text = self._opening[1]
        elif self._session.turn_count:
            text = introduction(self._say)
        else:
            text = opening_text(self._world, self._say.reader, self._style)
        return [TranscriptEntry(id="opening", kind="opening", text=text)] if text else []

    def _told(self, commit: Commit) -> list[TranscriptEntry]:
        """A player's own turn is kept as it was told. All else is told from what the commit gave the character."""
        is_own = self._is_own(commit)
        if commit.cause.kind == SUMMED or (is_own and commit.cause.kind == REPLY):
            return []
        if self._is_first(commit) and (self._opening or not commit.cause.turn_id or not is_own):
            return []  # the story opens after it
        if is_own and (turn := self._turn(commit.number, commit.cause.turn_id)):
            return [turn]
        text, ending = meanwhile.told(self._say, commit, self._style), meanwhile.ending(self._tables, commit)
        return [
            *([TranscriptEntry(id=str(commit.number), kind="meanwhile", text=text)] if text else []),
            *([TranscriptEntry(id=f"{commit.number}.end", kind="ending", text=ending)] if ending else []),
        ]

    def _turn(self, number: int, turn_id: str | None) -> TranscriptEntry | None:
        journal = self._tables.journal
        note = journal.note(f"{TURN_NOTES}{number}") if turn_id else None
        if note is None or turn_id is None:
            return None
        replies = replies_to(self._tables, turn_id) if AWAITS_REPLIES in note else []
        parts = [note.get("paraphrase", note["prose"]), *(journal.note(f"{TURN_NOTES}{n}")["prose"] for n in replies)]
        text = "".join(each["result"].get("text", "") for each in parts)
        return TranscriptEntry(id=turn_id, kind="turn", line=note["prose"]["message"], text=text)

    def _answered_by(self, commit: Commit, cursor: int) -> list[TranscriptEntry]:
        """A reply makes its turn longer, and that may be one that the reader already has."""
        if not (self._is_own(commit) and commit.cause.kind == REPLY):
            return []
        number = next(self._tables.history.find(commit.cause.detail), cursor)
        return list(filter(None, [self._turn(number, commit.cause.detail)])) if number < cursor else []

    def _asides(self, commit: Commit) -> list[TranscriptEntry]:
        return [
            TranscriptEntry(id=f"{commit.number}.{number}", kind=each.kind, **dict(each.prose))
            for number, each in asides.at(self._tables, self._session.id, commit.number).items()
        ]

    def _is_own(self, commit: Commit) -> bool:
        return commit.cause.session_id == self._session.id
