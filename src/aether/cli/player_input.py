"""The lines that a player types, or pipes in."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import BinaryIO, NamedTuple

from aether.cli import startup
from aether.cli.screen import at_a_terminal, decoded, say

MOST_BYTES_OF_A_LINE = 2**19
"""The rest of a piped line is dropped. What is kept is already too long to be accepted."""


class Meanwhile(NamedTuple):
    """Work to be done as it falls due, while a line is awaited and before each is given out."""

    is_due: Callable[[], bool]
    work: Callable[[], None]
    seconds_apart: float = 0.2

    def run_if_due(self) -> None:
        if self.is_due():
            self.work()


def typed_lines(
    words: Callable[[str], Iterable[str]],
    earlier: Callable[[], Iterable[str]] = tuple,
    meanwhile: Meanwhile | None = None,
) -> Iterator[str]:
    """From a terminal, with completion and history, or else from a pipe."""
    if not at_a_terminal():
        return _echoed(_read(sys.stdin.buffer) if meanwhile is None else _read_aside(meanwhile))
    with startup.importing():
        from aether.cli import line_editor

    return line_editor.from_terminal(words, earlier(), meanwhile)


def _echoed(lines: Iterable[str]) -> Iterator[str]:
    """So that the output reads as a transcript."""
    for line in lines:
        say("", f"> {line}")
        yield line


def _read(stream: BinaryIO) -> Iterator[str]:
    while raw := stream.readline(MOST_BYTES_OF_A_LINE):
        rest = raw
        while len(rest) == MOST_BYTES_OF_A_LINE and not rest.endswith(b"\n"):
            rest = stream.readline(MOST_BYTES_OF_A_LINE)
        if line := decoded(raw).strip():
            yield line


def _read_aside(meanwhile: Meanwhile) -> Iterator[str]:
    """A thread waits on the pipe, so that the world is only ever touched from this one."""
    from queue import Empty, Queue
    from threading import Thread

    arrived: Queue[str | OSError | None] = Queue(maxsize=1)
    stream = sys.stdin.buffer
    with suppress(OSError):  # Python aborts if it must stop while a thread holds the lock of its own reader
        stream = open(stream.fileno(), "rb", closefd=False)  # noqa: SIM115

    def read() -> None:
        try:
            for line in _read(stream):
                arrived.put(line)
            arrived.put(None)
        except OSError as error:
            arrived.put(error)

    Thread(target=read, daemon=True).start()
    while True:
        try:
            line = arrived.get(timeout=meanwhile.seconds_apart)
        except Empty:
            line = ""
        if isinstance(line, OSError):
            raise line
        meanwhile.run_if_due()
        if line is None:
            return
        if line:
            yield line
