"""The line that ends each reply. It comes back in the history, and is all that says where a chat stands."""

import re

from aether.server.text_seat import TextSeat

SCENE_ID = re.compile(r"scene:[0-9a-f]{12}")
"""The id of a world that was made from a client's card."""
STATUS = re.compile(r"· turn ([0-9]{1,9})[^\w\n]*$", re.MULTILINE)


def status_of(seat: TextSeat) -> str:
    """A scene's names its world too, since a client changes its prompt and trims its history as a chat goes on."""
    return f"{seat.world.id} · {seat.status()}" if SCENE_ID.fullmatch(seat.world.id) else seat.status()


def through_status(reply: str) -> str:
    """Without whatever a client has joined on to it. Empty if it has no status line."""
    return reply[: max((found.end() for found in STATUS.finditer(reply)), default=0)].strip()


def scene_named_in(text: str) -> str | None:
    """The world that its last status line names."""
    found = re.findall(rf"({SCENE_ID.pattern}) · ", text)
    return found[-1] if found else None
