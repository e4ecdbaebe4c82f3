"""What the parser keeps from line to line, and how a line answers the question that it last put."""

from collections.abc import Container
from typing import NamedTuple

from pydantic import Field

from aether.core.deferred import DeferredModel, fresh
from aether.language.en.parser import answers as english
from aether.language.names import HEADED
from aether.language.words import name_words, words_of
from aether.play.scope import DIRECTIONS, Scope

WHICH, MORE, CONFIRM = QUESTIONS = "which", "more", "confirm"
"""What the parser can ask for: a choice, the rest of a command, or a yes."""


class Typed(DeferredModel):
    last: str = ""
    """The command that `again` repeats."""
    misread: str = ""
    """The last command, if it was not understood, for "oops" to correct."""
    waiting: list[str] = fresh(list)
    """The command that raised a question, and those after it."""


class Thread(DeferredModel):
    """What the parser keeps from line to line. It is stored as a note, with the player's words under `prose`."""

    actor: str = ""
    referents: dict[str, str] = fresh(dict)
    them: list[str] = fresh(list)
    asks: str = ""
    asked_at: int = 0
    """The turn count when the question was put. Once the story has moved, it has lapsed."""
    choices: list[str] = fresh(list)
    chosen: list[str] = fresh(list)
    prose: Typed = Field(default_factory=Typed)


class Resumed(NamedTuple):
    commands: list[str]
    confirmed: bool = False
    cancelled: bool = False


def resume(thread: Thread, commands: list[str], scope: Scope, first_words: Container[str]) -> Resumed:
    """The commands to play, given that the first may answer the thread's question. The question is then closed."""
    (first, *rest), words = commands, words_of(commands[0])
    asks, waiting, thread.asks = thread.asks, thread.prose.waiting, ""
    if asks == CONFIRM and words in english.YES:
        return Resumed(waiting + rest, confirmed=True)
    if asks == WHICH and (answer := _chosen(words, thread.choices, scope)):
        thread.chosen = [*(each for each in thread.chosen if each not in thread.choices), *answer]
        return Resumed(waiting + rest)
    thread.prose.waiting = []
    if (asks and words in english.CANCELLING) or (asks == CONFIRM and words == english.NO):
        return Resumed(rest, cancelled=True)
    if asks == MORE and words and (_completes(waiting[0], words[0], first_words) or _is_a_name(words, scope)):
        return Resumed([f"{waiting[0]} {_without_echo(waiting[0], first)}", *waiting[1:], *rest])
    return Resumed(commands)


def _completes(unfinished: str, word: str, first_words: Container[str]) -> bool:
    """Whether a line that opens with a word is the rest of a command, and not a new one."""
    return unfinished.lower() == english.TAKES_A_DIRECTION if word in DIRECTIONS else word not in first_words


def _is_a_name(words: tuple[str, ...], scope: Scope) -> bool:
    return any(not fit.slips and fit.looseness <= HEADED for fit in scope.matching(words, scope.items).values())


def _chosen(words: tuple[str, ...], choices: list[str], scope: Scope) -> list[str]:
    """By number, else by direction, else by name."""
    words = tuple(word for word in words if word not in english.AROUND_A_CHOICE) or words
    for place, choice in enumerate(choices):
        if words in (
            (str(place + 1),),
            english.ORDINALS[place : place + 1] or None,
            name_words(scope.told_apart(choice)),
        ):
            return [choice]
    rooms = [way.to for way in scope.exits if len(words) == 1 and way.direction == DIRECTIONS.get(words[0], "")]
    if that_way := [each for each in choices if scope.doors.get(each, each) in rooms]:
        return that_way
    found = scope.matching(words, choices) if words else {}
    return [each for each, fit in found.items() if fit.slips == min(found.values()).slips]


def _without_echo(question: str, answer: str) -> str:
    """Asked "Give it to whom?", a player may answer "to Mara"."""
    first, _, rest = answer.partition(" ")
    return rest if rest and first.casefold() == question.split()[-1].casefold() else answer
