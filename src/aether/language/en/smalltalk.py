"""Everyday questions that ask for no fact in particular, and the words of courtesy."""

import re
from typing import Literal

Kind = Literal["self", "mood", "news", "sights"]

TITLES = frozenset({"the", "mr", "mrs", "ms", "miss", "dr", "doctor", "sir", "lord", "lady", "captain", "old"})
"""A name that starts with one of these does not start with a first name."""
ALIBI_WORDS = "alibi whereabouts night evening yesterday movements"
"""A topic with one of these words asks where someone was."""

_KINDS: dict[Kind, str] = {
    "self": r"yourself|who (are you|you are)|what (do )?you do|what('s| is) your name|(what )?your name( is)?",
    "mood": r"how (are you|you are|do you feel|you feel)( feeling| doing| today)?|are you (well|all right|ok|okay)",
    "news": r"what('s| is) (new|the news|going on)|(is there )?(any |the )?(news|gossip|rumou?rs)",
    "sights": r"what (did you (see|notice)|have you seen|you (saw|noticed|have seen))|(if |did )you (see|saw) anything",
}
_LEAD_IN = re.compile(r"^(what )?can you tell me (about )?")
_THANKS = re.compile(r"\W*(thank you|thanks)\b", re.IGNORECASE)
_FAREWELL = re.compile(r"\W*(good ?bye|bye|farewell|good ?night)\b", re.IGNORECASE)


def kind_of(question: str) -> Kind | None:
    plain = _LEAD_IN.sub("", question.casefold().replace("’", "'").strip(" ?.!"))
    return next((kind for kind, pattern in _KINDS.items() if re.fullmatch(pattern, plain)), None)


def courtesy(words: str) -> Literal["thanked", "farewell", "greeting"]:
    """What plain words that claim nothing call for in reply."""
    return "thanked" if _THANKS.match(words) else "farewell" if _FAREWELL.match(words) else "greeting"


def daytime(hour: int) -> str:
    """The part of the day, as in a greeting."""
    return "morning" if 4 <= hour < 12 else "afternoon" if 12 <= hour < 18 else "evening"


def as_addressed(name: str, *, familiar: bool) -> str:
    """What someone is called to their face. A friend who has just two names, and no title, goes by the first."""
    first, *rest = name.split()
    by_first_name = familiar and len(rest) == 1 and first.casefold().rstrip(".") not in TITLES
    return first if by_first_name else name.removeprefix("the ")


def hails(line: str, slot: str) -> bool:
    """Whether a line calls on whoever fills a slot, as "Stop, {x}!" does and "I saw {x}." does not."""
    return re.search(rf"(^|[,.!?] )\{{{slot}\}}([,.!?]|$)", line) is not None
