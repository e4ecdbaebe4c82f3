"""What the parser could not read, put to a model as a choice among the things that the character could try."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from aether.ai.calls import NoReply, Prompt
from aether.ai.options import Option
from aether.ai.projection import clipped
from aether.ai.prose import without_reasoning
from aether.ai.scope import Scope
from aether.ai.words import words_of
from aether.mind.recall import words as stems

NONE = "none"
MOST_OFFERED = 24
LONGEST_LABEL = 80

_OPENING = (
    "You match what a player typed in a text adventure to the one command in a list that means the same. "
    f'If no command does what the player means, the choice is "{NONE}". '
    'Reply with JSON: {"choice": "<the command, exactly as listed>"}'
)


class Unread(NamedTuple):
    """A command that the parser could not read, and what could be tried at that point of the line."""

    place: int
    text: str
    menu: dict[str, Option]


Readings = dict[int, Option | None]
"""What the model made of the command at each place in a line."""


class NeedsReading(Exception):
    """Ends the attempt at a turn. It is taken back, so that nothing is held while the model is asked."""

    def __init__(self, unread: Unread) -> None:
        self.unread = unread


def menu(scope: Scope, text: str, options: Sequence[Option]) -> dict[str, Option]:
    """The options nearest to the text, with every verb given its chance. None puts a claim in the player's mouth."""
    typed, nth = set(stems(text)), Counter[str]()
    for entity in scope.in_view:  # "the butler" brings up the options that name Arthur
        if any(typed.intersection(stems(" ".join(name))) for name in scope.names(entity)):
            typed |= set(stems(scope.label(entity)))
    scored = []
    for option in options:
        if not option.action.data.parameters.get("claim"):
            own = set(stems(option.label))
            scored.append((len(typed & own), len(own - typed), option))
    ranked = []
    for shared, _, option in sorted(scored, key=lambda each: (-each[0], each[1])):
        ranked.append((nth[option.action.type] - 3 * shared, option))
        nth[option.action.type] += 1
    kept = {option.id for _, option in sorted(ranked, key=lambda each: each[0])[:MOST_OFFERED]}
    labels = ((clipped(each.label, LONGEST_LABEL), each) for each in options if each.id in kept)
    return {label[:1].lower() + label[1:]: option for label, option in labels}


def prompt(unread: Unread) -> Prompt:
    commands = "\n".join(f"- {label}" for label in (*unread.menu, NONE))
    typed = json.dumps(clipped(unread.text), ensure_ascii=False)
    return Prompt(_OPENING, f"Commands:\n{commands}\n\nThe player typed: {typed}\nWhich command means the same?")


def chosen(reply: str, labels: Sequence[str]) -> str | None:
    """The label that a reply gives, as JSON or not, or None for "none"."""
    reply = without_reasoning(reply)
    if quoted := re.search(r'"choice"\s*:\s*("(?:[^"\\]|\\["\\/nt]|\\u[0-9a-fA-F]{4})*")', reply):
        reply = json.loads(quoted[1], strict=False)
    said = " ".join(words_of(reply))
    if not said:
        raise NoReply("the reply was empty")
    if said.split()[0] == NONE:
        return None
    worded = {" ".join(words_of(label)): label for label in labels}
    found = [each for each in worded if f" {each} " in f" {said} "]
    longest = [each for each in found if not any(each != other and each in other for other in found)]
    if len(longest) != 1:
        raise NoReply("the reply was not one of the options")
    return worded[longest[0]]
