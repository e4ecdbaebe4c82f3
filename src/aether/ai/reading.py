"""What the parser could not read, put to a model as a choice among the things that the character could try."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from aether.ai import choosing
from aether.ai.calls import Prompt
from aether.ai.choosing import NONE, Menu, Question
from aether.ai.options import Option
from aether.ai.projection import clipped
from aether.ai.scope import Scope

_OPENING = (
    "You match what a player typed in a text adventure to the one command in a list that means the same. "
    f'If no command does what the player means, the choice is "{NONE}". {choosing.REPLY_FORM}'
)


class Unread(NamedTuple):
    """A command that the parser could not read, and what could be tried at that point of the line."""

    place: int
    text: str
    menu: Menu
    minute: int


Readings = dict[int, Option | None]
"""What the model made of the command at each place in a line."""


class NeedsReading(Exception):
    """Ends the attempt at a turn. It is taken back, so that nothing is held while the model is asked."""

    def __init__(self, unread: Unread) -> None:
        self.unread = unread


def menu(scope: Scope, text: str, options: Sequence[Option]) -> Menu:
    """No option puts a claim in the player's mouth."""
    return choosing.nearest(scope, text, [each for each in options if not each.action.data.parameters.get("claim")])


def question(unread: Unread) -> Question:
    offered: Menu = {**unread.menu, NONE: None}
    typed = json.dumps(clipped(unread.text), ensure_ascii=False)
    body = f"{choosing.listing(offered)}\n\nThe player typed: {typed}\nWhich command means the same?"
    return Question(Prompt(_OPENING, body), offered, unread.minute)
