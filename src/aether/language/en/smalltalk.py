"""Everyday questions that ask for no fact in particular, and the words of courtesy."""

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

from aether.language.en.search import STOP_WORDS

Kind = Literal["self", "mood", "news", "sights"]

TITLES = frozenset({"the", "mr", "mrs", "ms", "miss", "dr", "doctor", "sir", "lord", "lady", "captain", "old"})
"""A name that starts with one of these does not start with a first name."""
ALIBI_WORDS = "alibi whereabouts night evening yesterday movements"
"""A topic with one of these words asks where someone was."""
WHERE_WERE_YOU, WHEREABOUTS = "Where were you?", "your whereabouts"
"""A question that has none of those words, and the topic that it stands for."""

TAKING_WORDS = "take pick grab pocket get move remove steal"
"""Any of these asks after a thing's coming into someone's hands."""

_KINDS: dict[Kind, str] = {
    "self": r"yourself|who (are you|you are)|what (do )?you do|what('s| is) your name|(what )?your name( is)?",
    "mood": r"how (are you|you are|do you feel|you feel)( feeling| doing| today)?|are you (well|all right|ok|okay)",
    "news": r"what('s| is) (new|the news|going on)|(is there )?(any |the )?(news|gossip|rumou?rs)",
    "sights": r"what (did you (see|notice)|have you seen|you (saw|noticed|have seen))|(if |did )you (see|saw) anything"
    r"|what('s| has)? (just )?happened( here)?",
}
_LEAD_IN = re.compile(r"^(what )?can you tell me (about )?")
_THANKS = re.compile(r"\W*(thank you|thanks)\b", re.IGNORECASE)
_FAREWELL = re.compile(r"\W*(good ?bye|bye|farewell|good ?night)\b", re.IGNORECASE)
_GREETING = re.compile(
    r"\W*((oh|ah|well|why)\W+)?(h[aeu]llo|hi|hiya|hey|howdy|ahoy|hail|greetings|well met|how (do you do|are you)"
    r"|(pleased|nice|good|glad) to (meet|see) you|(good )?(morning|afternoon|evening)|good day)\b",
    re.IGNORECASE,
)
_PERSONAL = re.compile(r"\W*you(['’]re|['’]ve| (?!(know|see|can|may|should|must|will)\b)\w+)", re.IGNORECASE)
_FRAME = re.compile(
    r"^((what )?can you tell me|tell me|(what )?do you know|what do you (think|make)|did you see)( about| of)? ",
    re.IGNORECASE,
)
_WHO_DID = re.compile(r"who (?!is\b|are\b|was\b|were\b)(?:just )?(.+?)(?: just now)?")
_WHAT_DID = re.compile(r"what (?:did (.+?) (?:just )?(say|do)|(.+?) (?:just )?(said|did))(?: just now)?")
_IN_A_HAIL = TITLES | {"my", "dear", "good", "well", "so", "now", "oh", "hey"}
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\b[DM]r\.)(?<!\bMrs\.)\s+")


class Doings(NamedTuple):
    who: str
    spoken: bool
    """Whether it is their words that are asked for, and not their deeds."""


def kind_of(question: str) -> Kind | None:
    plain = _LEAD_IN.sub("", question.casefold().replace("’", "'").strip(" ?.!"))
    return next((kind for kind, pattern in _KINDS.items() if re.fullmatch(pattern, plain)), None)


def courtesy(words: str) -> Literal["thanked", "farewell", "greeting"] | None:
    """What plain words call for in reply, if they open with a courtesy."""
    if _GREETING.match(words):
        return "greeting"
    return "thanked" if _THANKS.match(words) else "farewell" if _FAREWELL.match(words) else None


def is_a_remark(words: str) -> bool:
    """And not a question or a mere call, to which "is that so?" would be no answer."""
    return len(words.split()) > 1 and not words.rstrip().endswith("?")


def is_personal(words: str) -> bool:
    """Whether they tell the listener what it is or did, as "you are a thief" does."""
    return _PERSONAL.match(words) is not None and not words.rstrip().endswith("?")


def without_hail(words: str, names: Iterable[str]) -> str:
    """Without the listener's name where it only calls on them: "Arthur, is it late?" or "Is it late, Arthur?"."""
    if "," not in words:
        return words
    own = {word for name in names for word in re.findall(r"\w+", name.casefold())}

    def is_a_hail(clause: str) -> bool:
        said = set(re.findall(r"\w+", clause.casefold()))
        return not said.isdisjoint(own) and said <= own | _IN_A_HAIL

    body = words.rstrip(".!? ")
    return ",".join(each for each in body.split(",") if not is_a_hail(each)).strip() + words[len(body) :]


def gist(question: str) -> str:
    """Without the words that only frame it, such as "can you tell me"."""
    return _FRAME.sub("", question).strip(" ?.!")


def deed_asked_for(gist: str) -> str | None:
    """From "who took the key", "took the key"."""
    found = _WHO_DID.fullmatch(gist.casefold())
    return found[1] if found else None


def doings_asked_for(gist: str) -> Doings | None:
    found = _WHAT_DID.fullmatch(gist.casefold())
    return Doings(found[1] or found[3], (found[2] or found[4]) in ("say", "said")) if found else None


def unqualified(words: str) -> str:
    """Only the words that no other stands before to narrow them: "iron" of "the iron key", and not "key"."""
    each = re.findall(r"\w+", words.casefold())
    free = STOP_WORDS | TITLES
    return " ".join(word for before, word in zip(["the", *each], each, strict=False) if before in free)


def sentences(speech: str) -> list[str]:
    return _SENTENCE_END.split(speech.strip())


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
