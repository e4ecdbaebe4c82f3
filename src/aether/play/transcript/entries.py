"""What a transcript is made of."""

from typing import Literal

from aether.core.deferred import DeferredModel

Kind = Literal["opening", "turn", "aside", "meanwhile", "notice", "ending"]


class TranscriptEntry(DeferredModel):
    id: str
    """The same whenever it is read."""
    kind: Kind
    """An `aside` is a line that took no turn. A `notice` is about the game, such as that it has been forked."""
    line: str | None = None
    """What the player typed, for a turn or an aside."""
    text: str


class Transcript(DeferredModel):
    entries: list[TranscriptEntry]
    """Oldest first."""
    earlier: str | None
    """Give it as `before` for the entries that come before these. None if there are none, or these only add."""
    cursor: str
    """Give it as `since` for what has been added."""
    adds: bool
    """Whether these follow on from `since`. One with an id that is already known replaces that entry.

    If not, the story was taken back or has gone a long way on, and these are its latest entries.
    """
