"""The words that frame, join and soften commands, and those that ask for a view."""

from collections.abc import Sequence

from aether.language.en.parser.claims import ASKING, AUXILIARIES

_WAYS_TO_ASK = {
    "look": "look, l, look around, look round, look about, where am i, look at room, examine room, x room, look here",
    "inventory": "inventory, i, inv, take inventory, check inventory, money, check money, count money",
    "exits": "exits, ways, directions",
    "time": "time, clock, what time is it",
    "notes": "notes, notebook, clues, think, recall, remember, goals",
    "again": "again, g",
    "help": "help, commands",
}
FREE = {tuple(way.split()): view for view, ways in _WAYS_TO_ASK.items() for way in ways.split(", ")}
THINKING = ("think", "recall", "remember", "notes")

TITLES = frozenset({"mr", "mrs", "ms", "dr", "st", "prof", "rev", "col", "capt", "lt", "sgt", "no", "mme", "jr"})
"""A full stop after one of these ends no command."""
BEFORE_A_THOUGHT = ("about", "of", "on")
IGNORED_IN_A_VIEW = "the"
NEVER_FIRST = frozenset({"where", "what"})
"""They open questions more often than the views that begin with them."""
ONLY_ALONE = frozenset({"i", "g", "z", "time", "again"})
"""After a joiner, these open a new command only if they are all of it."""

THEN = "then"
JOINERS = (",", "and", THEN)
SHORT_SPEECH = frozenset({"ask"})
"""Verbs of speech after which a comma or "and" can still start a new command."""
POLITE = ("please", ",")
LEAVING, OUT = ("leave", "exit"), "out"
ANY_VERB = "do"
ABOUT = "about"

NO_TYPOS = frozenset({"lick", "sing", "wake", "wave", "shoot", "shot", "drip", "ready", "swear", "rub", "tie", "wash"})
"""Verbs that players try, which are one letter from a verb that they do not mean."""
USING_UP = ("eat", "drink", "light")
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
