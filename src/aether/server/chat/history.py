"""Where a chat stands in a story. A chat client sends its whole history each time, and says nothing of what is new."""

import hashlib
from typing import Any, NamedTuple, Self

from pydantic import BaseModel

from aether.language.en import chat_clients as english
from aether.server.chat.own_words import OwnWords, Setting
from aether.server.chat.status import STATUS, through_status
from aether.server.chat.transcript import ASSISTANT, USER, Post, Transcript


class Exchange(BaseModel):
    """What is kept of the last request. Lines and replies are kept as hashes."""

    line: str
    earlier_line: str | None
    earlier_count: int
    reply: str | None
    """The one that the line answered."""
    turns_before: int
    prose: Any = None
    """What the parser had in mind before the line."""


class Chat(NamedTuple):
    line: str | None
    """What the player asks for now. None if the request only wants more text."""
    earlier: list[str]
    reply: str | None
    """The last one before the line."""

    @classmethod
    def of(cls, transcript: Transcript, setting: Setting) -> Self:
        own_words, lines = OwnWords(transcript, setting), []
        reply, is_ours = None, False
        answered = 0
        """How many of the lines came before that reply."""
        waiting: list[Post] = []
        for post in _without_prefill(transcript.posts, own_words):
            if post.role == USER:
                waiting.append(post)
            elif post.role == ASSISTANT:
                lines += own_words.lines_in(waiting)
                ours, waiting = through_status(post.text), []
                # What follows one of our replies with no line between is a note, or the answer to a task.
                if ours or len(lines) > answered or not is_ours:
                    reply, is_ours, answered = ours or post.text, bool(ours), len(lines)
        lines += own_words.lines_in(waiting)
        return cls(lines.pop() if len(lines) > answered else None, lines, reply)

    @property
    def turns_seen(self) -> int | None:
        """From the status line that ends each of our replies."""
        found = STATUS.findall(self.reply or "")
        return int(found[-1]) if found else None

    @property
    def standing(self) -> str | None:
        """What tells this point of the story from the same turn of another version: its line and its status."""
        if self.reply is None or self.turns_seen is None or not self.earlier:
            return None
        return standing(_hashed(self.earlier[-1]) or "", self.reply.rpartition("\n")[2])

    def is_in_place_of(self, last: Exchange, turn_count: int) -> bool:
        """Whether the line stands where the last one did: sent again, or changed."""
        if self._shows(last) and (len(self.earlier) > last.earlier_count or last.line != last.earlier_line):
            return False
        if _hashed(self.reply) == last.reply:
            return True
        return _hashed(self.line) == last.line and not self._shows(last) and self.turns_seen != turn_count

    def turns_before(self, last: Exchange | None, turn_count: int) -> int:
        """How many turns lead up to the line. If it is fewer than were played, the rest were changed or deleted."""
        if last is not None and self.is_in_place_of(last, turn_count):
            return min(last.turns_before, turn_count)
        if last is None or self._shows(last) or self.turns_seen is None or self.turns_seen > last.turns_before:
            return turn_count
        return min(self.turns_seen, turn_count)

    def exchange(self, turns_before: int, thread: Any) -> Exchange:
        return Exchange(
            line=_hashed(self.line) or "",
            earlier_line=_hashed(self.earlier[-1] if self.earlier else None),
            earlier_count=len(self.earlier),
            reply=_hashed(self.reply),
            turns_before=turns_before,
            prose=thread,
        )

    def _shows(self, last: Exchange) -> bool:
        """Whether the last line has become history."""
        return bool(self.earlier) and _hashed(self.earlier[-1]) == last.line


def _without_prefill(posts: list[Post], own_words: OwnWords) -> list[Post]:
    """A client may begin the reply for us, after the player's line. Unlike a reply, that has no status line."""
    if posts and english.asks_for_more(posts[-1].text.rpartition("\n")[2]):
        return posts  # it is a reply that was cut short
    for place in reversed(range(len(posts))):
        post = posts[place]
        if post.role == ASSISTANT and STATUS.search(post.text):
            break
        if post.role == USER and own_words.lines_in([post]):
            return [*posts[: place + 1], *(each for each in posts[place + 1 :] if each.role != ASSISTANT)]
    return posts


def standing(hashed_line: str, status: str) -> str:
    return f"{hashed_line}{_hashed(status.strip('*_ '))}"


def _hashed(text: str | None) -> str | None:
    return None if text is None else hashlib.blake2s(text.encode(errors="replace"), digest_size=12).hexdigest()
