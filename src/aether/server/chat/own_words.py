"""What the player typed, out of all that a client sends in the user's name."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from aether.language.en import chat_clients as english
from aether.language.words import words_of
from aether.server.chat.transcript import ASSISTANT, Post, Transcript, label_of, looks_like_a_name, without_label

_BREAK = re.compile(r"\n[ \t]*\n|\n(?=\[)")
_OPENING_TAG = re.compile(r"<([A-Za-z][\w -]{0,40})>")
_CLOSING_TAG = re.compile(r"</([A-Za-z][\w -]{0,40})>")


class Setting(NamedTuple):
    """What the story has to say on the question."""

    player: str = ""
    meaningful: frozenset[str] = frozenset()
    """Verbs, and the names of others. Before a colon, such a word is part of the line: "say: hello"."""
    is_open: bool = False


class OwnWords:
    def __init__(self, transcript: Transcript, setting: Setting) -> None:
        self._transcript, self._setting = transcript, setting
        self._names = (transcript.user, transcript.user.replace(" ", "_"), setting.player)
        replies = [post.text for post in transcript.posts if post.role == ASSISTANT]
        self._is_always_named = (
            transcript.is_merged
            and any(self._is_named(line) for post in transcript.posts for line in post.text.split("\n"))
            and bool(replies)
            and all(label_of(each, transcript.character) for each in replies)
        )
        """If the client gives every speaker's name, what has none is its own."""

    def lines_in(self, posts: Sequence[Post]) -> list[str]:
        """Of the user's messages between one reply and the next."""
        lines = [line for post in posts if (line := self._line_in(post))]
        named = [line for line in lines if self._is_named(line)]
        lines = named or _preferring(lines, lambda line: not english.may_be_an_instruction(line))
        if self._transcript.is_from_tavern and not named:
            lines = _preferring(lines, english.sounds_like_a_player)
        # The client may give the name twice: once as it is, and once as it was in the message's `name`.
        bare = (self._unlabelled(self._unlabelled(line)) for line in lines)
        return [line for line in bare if line and not english.asks_for_more(line)]

    def _line_in(self, post: Post) -> str:
        text = without_sources(post.text)
        if post.name and self._transcript.user and not self._is_named(text):
            text = f"{self._transcript.user}: {text}"
        paragraphs = list(_paragraphs(text))
        named = [place for place, each in enumerate(paragraphs) if self._is_named(each)]
        is_continuing = self._transcript.is_merged and any(map(english.is_a_nudge, paragraphs))
        if not named and (self._is_always_named or is_continuing):
            return ""
        kept = self._players_among(paragraphs[max(named, default=0) :])
        return text if kept == paragraphs else "\n\n".join(kept)

    def _players_among(self, paragraphs: list[str]) -> list[str]:
        possible = [each for each in paragraphs if not self._is_an_instruction(each)]
        likely = _preferring(possible, lambda each: self._is_named(each) or not english.may_be_an_instruction(each))
        if not (self._transcript.is_merged and likely):
            return likely
        # The player's paragraphs stand together, between the notes that came before and those that come after.
        own = {each for each in likely if self._label(each) or english.sounds_like_a_player(each)} or {likely[0]}
        start = next(place for place, each in enumerate(paragraphs) if each in own)
        end = next((place for place in range(start, len(paragraphs)) if paragraphs[place] not in own), None)
        return paragraphs[start:end]

    def _is_an_instruction(self, paragraph: str) -> bool:
        bare = self._unlabelled(paragraph)
        return english.is_an_instruction(bare) and not (self._setting.is_open and english.steers_a_scene(bare))

    def _is_named(self, text: str) -> bool:
        return any(name and text.startswith(f"{name}:") for name in self._names)

    def _label(self, text: str) -> str:
        label = label_of(text, *self._names)
        is_a_name = looks_like_a_name(label) and self._setting.meaningful.isdisjoint(words_of(label)[:1])
        return label if is_a_name or label in self._names else ""

    def _unlabelled(self, text: str) -> str:
        return without_label(text, self._label(text))


def without_sources(text: str) -> str:
    """Open WebUI puts attached files and search results before the player's line, under a task's heading."""
    if not (english.TASK_HEADING.match(text) and "</context>" in text) or "<chat_history>" in text:
        return text
    query, _, line = text.rpartition("</context>")[2].rpartition("</user_query>")
    return line.strip() or query.replace("<user_query>", "").strip()


def _preferring(texts: list[str], is_better: Callable[[str], bool]) -> list[str]:
    return list(filter(is_better, texts)) or texts


def _paragraphs(text: str) -> Iterator[str]:
    """Whatever is in square brackets or between tags is one paragraph, even if it has blank lines in it."""
    pieces = list(filter(None, map(str.strip, _BREAK.split(text))))
    last_closed = {tag: place for place, piece in enumerate(pieces) for tag in _CLOSING_TAG.findall(piece)}
    last_bracket = max((place for place, piece in enumerate(pieces) if "]" in piece), default=-1)
    start = 0
    while start < len(pieces):
        tag, closer, end = _OPENING_TAG.match(pieces[start]), "", start
        if tag and last_closed.get(tag[1], -1) >= start:
            closer = f"</{tag[1]}>"
        elif pieces[start].startswith("[") and last_bracket >= start:
            closer = "]"
        while closer not in pieces[end]:
            end += 1
        yield "\n\n".join(pieces[start : end + 1])
        start = end + 1
