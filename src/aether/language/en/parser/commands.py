"""The words that frame, join and soften commands, and those that ask for a view."""

import re
from collections.abc import Sequence

from aether.language.en.parser.claims import ASKING, AUXILIARIES

_WAYS_TO_ASK = {
    "look": "look, l, look around, look round, look about, where am i, look at room, examine room, x room, look here, "
    "look around room, look round room, look at surroundings, describe room, x here, list people, look at everyone, "
    "who is here, who 's here",
    "inventory": "inventory, i, inv, take inventory, check inventory, money, check money, count money, "
    "check my inventory, show inventory, check my pockets, what am i carrying, what do i have, count my money, x money",
    "exits": "exits, ways, directions, map, where can i go, list exits",
    "time": "time, clock, what time is it, check time, what 's time, what is time",
    "notes": "notes, notebook, clues, think, recall, remember, goals, score, hint, hints, clue, journal, "
    "topics, objectives, "
    "suspects, list suspects, read notes, check notes, read my notes, check my notes, review notes, "
    "what should i do, what do i do, what now, what do i do now, what should i do now, what do i know",
    "again": "again, g",
    "help": "help, commands, about, info, instructions, verbs, how do i play",
    "saving": "save, restore, load, save game, load game, restart",
    "modes": "verbose, brief, superbrief, transcript, script, version, credits, pronouns, notify",
}
FREE = {tuple(way.split()): view for view, ways in _WAYS_TO_ASK.items() for way in ways.split(", ")}
LOOKING = ("look", "l")
THINKING = ("think", "recall", "remember", "notes")

TITLES = frozenset({"mr", "mrs", "ms", "dr", "st", "prof", "rev", "col", "capt", "lt", "sgt", "no", "mme", "jr"})
"""A full stop after one of these ends no command."""
BEFORE_A_THOUGHT = ("about", "of", "on")
IGNORED_IN_A_VIEW = "the"
_OPENING_A_VIEW = """
    look l inventory i inv money exits ways directions time clock notes notebook clues think recall remember goals
    again g help commands
"""
OPENING_A_VIEW = frozenset(_OPENING_A_VIEW.split())
"""The other words that ask for a view are too often part of something else to start a command in mid-line."""
OOPS = ("oops", "o")
ONLY_ALONE = frozenset({"i", "g", "z", "time", "again"})
"""After a joiner, these open a new command only if they are all of it."""

THEN = "then"
JOINERS = (",", "and", THEN)
SHORT_SPEECH = frozenset({"ask"})
"""Verbs of speech after which a comma or "and" can still start a new command."""
POLITE = ("please", ",")
LEAVING = re.compile(r"(?:leave|exit|get out(?: of)?|go out of|(?:go )?out$)(?: (?:the |this )?(?:room|here))?")
OUT, GETTING_OUT = "out", "get out"
INTRODUCE = "introduce"
GREETING = frozenset({"hello", "hi"})
ANY_VERB = "do"
ABOUT = "about"

NO_TYPOS = frozenset(
    {
        "wake",
        "shot",
        "drip",
        "ready",
        "sing",
        "wave",
        "rub",
        "tie",
        "smell",
        "turn",
        "kick",
        "hint",
        "quit",
        "undo",
        "looks",
        "seems",
    }
)
"""Verbs that players try, which are one letter from a verb that they do not mean."""
SWALLOWING = ("eat", "drink")
USING_UP = (*SWALLOWING, "light", "turn", "switch", "activate", "operate")
"""Ways to use a thing, but only a thing that its use can change."""


def says_nothing(typed: Sequence[str]) -> bool:
    return list(typed) in ([ABOUT], ["that"]) or typed[0] == "'s"


def opens_an_order(word: str) -> bool:
    return word == "to"


def sounds_asked(typed: Sequence[str], raw: str) -> bool:
    return raw.endswith("?") or typed[0] in ASKING | AUXILIARIES | {ABOUT}


def is_a_question_by_itself(typed: Sequence[str], raw: str) -> bool:
    return len(typed) > 1 and (typed[0] in ASKING or (typed[0] in AUXILIARIES and raw.endswith("?")))


def can_follow_asking(word: str) -> bool:
    return word in ASKING | AUXILIARIES | {ABOUT, "if", "whether"}
