"""A SillyTavern chat log: a header, and then a JSON object on each line for each message."""

import logging
import time
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime, tzinfo
from os import PathLike, fspath
from pathlib import Path
from typing import Any, NamedTuple

from aether.content.cards import formats
from aether.content.cards.avatars import is_avatar_of
from aether.content.cards.fields import Fields
from aether.content.cards.send_dates import sent_at
from aether.content.files import UnreadableError, check_marks, read_text
from aether.content.json_syntax import JSON_MARKS, check_data
from aether.core.checks import LONGEST_TEXT
from aether.errors import AetherValidationError
from aether.language.folding import fold

LogOrigin = str | PathLike[str] | Sequence[Mapping[str, Any]]
"""A file, or the objects on its lines."""

MOST_MESSAGES = 100_000
LONGEST_MESSAGE = LONGEST_TEXT // 2
LONGEST_NAME = 1000
NARRATOR = "narrator"
_EVERYONE = "presence_universal_tracker"
_NOTICES = ("comment", "help", "welcome", "empty", "generic", "group", "slash_commands", "formatting", "hotkeys")
"""Kinds of message in which the program speaks, or the user makes a note."""
_PLACEHOLDERS = ("", "unused", "You")
"""What a header may have in place of a name."""


class Message(NamedTuple):
    speaker: str
    text: str
    sent: datetime
    is_user: bool
    is_narration: bool
    avatar: str
    present: tuple[str, ...] | None
    """The avatars of those who were there, if the Presence extension noted them."""

    @property
    def is_a_characters(self) -> bool:
        return not (self.is_user or self.is_narration)

    def is_by(self, name: str) -> bool:
        is_hers = fold(self.speaker) == fold(name) or (bool(self.avatar) and is_avatar_of(self.avatar, name))
        return self.is_a_characters and is_hers


class ChatLog:
    """What `read_chat_log` returns. `ended` dates a log that has no dates of its own."""

    def __init__(self, lines: Sequence[tuple[int, Any]], ended: float) -> None:
        self.warnings: list[str] = []
        records = [Fields(record, f"line {number}: ", self.warnings) for number, record in lines]
        header = records[0] if records and "mes" not in records[0].data else Fields({}, "", self.warnings)
        story = _story([each for each in records if each is not header], header)
        if not story:
            raise UnreadableError("It holds no message: no line has any text under `mes`, as SillyTavern writes it.")
        dates = _dates(story, header, ended)
        self.messages = [_message(*each) for each in zip(story, dates, strict=True)]
        users = Counter(each.speaker for each in self.messages if each.is_user)
        named = [*(name for name, _ in users.most_common(1)), header.text("user_name", or_null=True)]
        self.user = next((name for name in named if name not in _PLACEHOLDERS), "")
        """The name under which the user wrote most. It may be empty."""
        self.speakers = list(dict.fromkeys(each.speaker for each in self.messages if each.is_a_characters))
        self.left_out = len(records) - len(story) - bool(header.data)
        """How many lines were the program's notices, the user's comments, or empty."""

    def times(self, zone: tzinfo | None = UTC) -> list[float]:
        """Unix time for each message, never going back. `zone` is for dates that name none; None is the machine's."""
        times: list[float] = []
        for sent in (each.sent for each in self.messages):
            seconds = sent.replace(tzinfo=sent.tzinfo or zone).timestamp()
            times.append(round(max(seconds, times[-1] + 0.001), 3) if times else seconds)
        return times

    def to_list(self) -> list[dict[str, Any]]:
        """What was read, as the lines of a log."""
        return [
            {"name": each.speaker, "is_user": each.is_user, "send_date": each.sent.isoformat(), "mes": each.text}
            | ({"extra": {"type": NARRATOR}} if each.is_narration else {})
            | ({"original_avatar": each.avatar} if each.avatar else {})
            | ({} if each.present is None else {"present": list(each.present)})
            for each in self.messages
        ]


def is_a_chat_log(source: object) -> bool:
    if isinstance(source, str | PathLike):
        return Path(source).suffix.lower() == ".jsonl"
    return isinstance(source, ChatLog | list | tuple)


def read_chat_log(source: LogOrigin | ChatLog) -> ChatLog:
    """A chat as SillyTavern exports it, from a `.jsonl` file or a list of the objects in one."""
    if isinstance(source, ChatLog):
        return source
    if not isinstance(source, str | PathLike | list | tuple):
        raise AetherValidationError(f"A chat log is a path or a list of messages, not {type(source).__name__}.")
    called = fspath(source) if isinstance(source, str | PathLike) else "The chat log"
    try:
        if isinstance(source, str | PathLike):
            lines, ended = list(_lines(read_text(Path(source)))), Path(source).stat().st_mtime
        else:
            _check_length(len(source))
            lines, ended = list(enumerate(source, 1)), time.time()
        check_data([record for _, record in lines])
        log = ChatLog(lines, ended)
    except UnreadableError as error:
        raise AetherValidationError(f"{called} was not loaded. {error}") from None
    for warning in log.warnings:
        logging.getLogger("aether").warning("%s: %s", called, warning)
    return log


def _check_length(lines: int) -> None:
    if lines > MOST_MESSAGES:
        raise UnreadableError(f"It has more lines than the limit of {MOST_MESSAGES:,}.")


def _lines(text: str) -> Iterator[tuple[int, Any]]:
    _check_length(text.count("\n"))
    check_marks(text, JSON_MARKS)
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            try:
                yield number, formats.parsed(line)
            except UnreadableError as error:
                raise UnreadableError(f"Line {number}: {error}") from None


def _kind(record: Fields) -> object:
    extra = record.data.get("extra")
    return extra.get("type") if isinstance(extra, dict) else None


def _story(records: list[Fields], header: Fields) -> list[Fields]:
    """`is_system` marks the program's notices, but also the old messages that a long story hides to save room."""
    speakers = {str(each.data.get("name")) for each in records if not each.data.get("is_system")}
    speakers.add(str(header.data.get("character_name")))

    def belongs(record: Fields) -> bool:
        if _kind(record) in _NOTICES:
            return False
        is_someones = record.data.get("is_user") or record.data.get("original_avatar") or _kind(record) == NARRATOR
        return bool(not record.data.get("is_system") or is_someones or str(record.data.get("name")) in speakers)

    return [each for each in records if belongs(each) and each.text("mes", or_null=True)]


def _dates(story: list[Fields], header: Fields, ended: float) -> Iterator[datetime]:
    """A message with no date takes that of the one before."""
    dates = [sent_at(each.data.get("send_date")) for each in story]
    if undated := [each for each, date in zip(story, dates, strict=True) if date is None]:
        undated[0].warn("send_date", f"is missing or is no date. Dates were guessed for {len(undated):,} of the lines")
    latest = next(filter(None, dates), None) or sent_at(header.data.get("create_date"))
    latest = latest or datetime.fromtimestamp(int(ended), UTC)
    for date in dates:
        yield (latest := date or latest)


def _message(record: Fields, sent: datetime) -> Message:
    speaker, text = " ".join(record.text("name", or_null=True).split()), record.text("mes")
    for field, length, limit in (("name", len(speaker), LONGEST_NAME), ("mes", len(text), LONGEST_MESSAGE)):
        if length > limit:
            raise UnreadableError(f"On {record.place}`{field}` is longer than the limit of {limit:,} characters.")
    is_user, present = record.flag("is_user"), record.data.get("present")
    # Early versions of the extension wrote places in a list that the log does not hold.
    is_noted = isinstance(present, list) and any(isinstance(each, str) for each in present) and _EVERYONE not in present
    return Message(
        speaker,
        text,
        sent,
        is_user,
        is_narration=not is_user and (_kind(record) == NARRATOR or not speaker),
        avatar=record.text("original_avatar", or_null=True)[:LONGEST_NAME],
        present=tuple(record.texts("present")) if is_noted else None,
    )
