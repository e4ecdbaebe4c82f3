"""Everyday questions that ask for no fact in particular. Like the parser, this reads English only."""

import re
from typing import Literal

Kind = Literal["self", "mood", "news", "sights"]

LINES = {
    "line.self": "I am {name}.",
    "line.self.role": "I am {name}, the {role}.",
    "line.mood": "Well enough, thank you.|I cannot complain.",
    "line.mood.other": "A little {emotion}, since you ask.",
    "line.no_news": "Nothing that you have not heard, I expect.",
    "line.no_sights": "Nothing worth the telling.",
    "line.thanks": "Thank you.|That is kind of you.",
    "line.thanked": "Not at all.|You are welcome.",
    "line.farewell": "Goodbye.|Until next time.",
}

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
