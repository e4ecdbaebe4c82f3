"""A player's lines from a terminal, with history and completion. It is slow to import, so a pipe does without it."""

import asyncio
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING

from prompt_toolkit import PromptSession
from prompt_toolkit.application import Application, in_terminal
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.shortcuts import CompleteStyle

from aether.cli import screen
from aether.language.names import plain_words

if TYPE_CHECKING:
    from aether.cli.player_input import Meanwhile

Words = Callable[[str], Iterable[str]]
"""What could be typed next, given the line so far."""

LONGEST_NAME = 6
"""In words."""


class Finisher(Completer):
    """Completes the longest end of the line that some name starts with, or else a word inside a name."""

    def __init__(self, words: Words) -> None:
        self._words = words

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        line = document.text_before_cursor
        offered = {screen.styled(each).plain: _key(each) for each in self._words(line)}
        starts = [at for at in range(len(line)) if line[at] != " " and line[at - 1 : at] in ("", " ")][-LONGEST_NAME:]
        tails = [line[at:] for at in starts] + [""] * (line[-1:] in ("", " "))
        for inside in (False, True):
            for tail in tails:
                typed = _key(tail) + " " * tail.endswith(" ")
                found = [
                    word for word, key in offered.items() if (f" {typed}" in key if inside else key.startswith(typed))
                ]
                if found:
                    yield from (Completion(word, -len(tail)) for word in found)
                    return


def from_terminal(words: Words, earlier: Iterable[str], meanwhile: "Meanwhile | None" = None) -> Iterator[str]:
    session: PromptSession[str] = PromptSession(
        history=InMemoryHistory(list(earlier)),
        completer=Finisher(words),
        complete_while_typing=False,
        include_default_pygments_style=False,
        complete_style=CompleteStyle.READLINE_LIKE,
    )

    def begin_waiting() -> None:
        if meanwhile:
            session.app.create_background_task(_attend(session.app, meanwhile))

    while True:
        screen.say()
        try:
            line = screen.decoded(session.prompt([("bold", "> ")], pre_run=begin_waiting))
            if meanwhile:
                meanwhile.run_if_due()
            yield line
        except KeyboardInterrupt:
            if not session.default_buffer.text:
                return
        except EOFError:
            return


async def _attend(prompt: Application[str], meanwhile: "Meanwhile") -> None:
    """What the work prints goes above the prompt, which is then drawn again with whatever was half typed."""
    try:
        while True:
            await asyncio.sleep(meanwhile.seconds_apart)
            if not prompt.is_done and meanwhile.is_due():
                async with in_terminal():
                    meanwhile.work()
                    screen.say()
    except Exception as error:
        prompt.exit(exception=error)


def _key(text: str) -> str:
    return plain_words(f"x {text}")[2:]  # a leading article is part of what is being completed
