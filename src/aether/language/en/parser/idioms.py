"""Ways of putting a command that no verb's phrases cover: "I accuse Mara", "thank Mara"."""

import re
from typing import NamedTuple

from aether.language.en.deeds import is_a_verb
from aether.language.words import words_of

_MEANING_TO = re.compile(
    r"(?:i(?:['’]ll|['’]d like to| want to| wanna| would like to| will| try to| need to|['’]m going to| am going to)?"
    r"|let me|let['’]s|let us|try(?: to| and)?|attempt to|now|just|ok(?:ay)?,?|go(?: and)?(?= (?:ask|talk|tell|find|see"
    r"|get|look|search|speak|check|examine|visit|question)\b)) (.+)",
    re.IGNORECASE,
)
_COURTESIES = r"good (?:morning|afternoon|evening|night|day)|good ?bye|bye|farewell|thanks?(?: you)?"
_COURTESY = re.compile(rf"({_COURTESIES})(?:,? (?:to )?([^.!]+))?[.!]*", re.I)
_ASKING_FOR = re.compile(r"(ask(?: (?!(?:about|to|if|whether|wh\w+|how)\b)\S+){1,3}) for (.+)", re.IGNORECASE)
_MANNER = "carefully|closely|quietly|slowly|quickly|gently|thoroughly|firmly|politely|cautiously|casually|harder"
_REWORDINGS = [
    (re.compile(pattern, re.IGNORECASE), plain)
    for pattern, plain in (
        (rf"(?:{_MANNER}) (.+)", r"\1"),
        (r"(?:take|have) a (?:\w+ )?(look|peek|sniff|listen)\b(.*)", r"\1\2"),
        (r"(?:see|check|look|find out) what(?:['’]s| is) (in|inside|behind|under) (.+)", r"look \1 \2"),
        (r"look (?:in|inside|closer)", "look in it"),
        (
            r"(?:(?:tell|talk to) me (?:more |everything |something )?|(?:talk|chat|inquire|enquire) )about (.+?)\W*",
            r"ask about \1",
        ),
        (r"(?:apologi[sz]e|say sorry) to (.+)", r'say "I am sorry." to \1'),
        (r"apologi[sz]e", 'say "I am sorry."'),
        (
            r"wait for (?!.*\b(?:\d|(?:minute|min|hour|day|week|month|year|second|while|ever|moment|bit)s?\b))[a-z' ]+",
            "wait",
        ),
        (r"ask (.+) (?:a few|some|a|several) questions?", r"greet \1"),
        (r"((?:ask|tell|talk to) .+?) (?:abuot|abotu|aobut|abut|abt|baout) (.+)", r"\1 about \2"),
        (r"introduce (?:myself|me|self)", "hello"),
        (r"(?:start|make|build) (?:an? |the )?fire", "light fire"),
        (r"introduce (?:myself|me|self) to (.+)", r"greet \1"),
    )
]
_WITH_A_MANNER = re.compile(rf"(.+?) (?:more |very )?(?:{_MANNER}|again)\b(.*)", re.IGNORECASE)
_NEGATED = re.compile(
    r"(?:please |i |i['’]d |i would )?(?:do not|don['’]?t|never|not|won['’]t|will not|rather not|refuse to)"
    r"(?: want to| ever)? (\w+)",
    re.IGNORECASE,
)
_PLEADING = re.compile(r"(?:ask|tell) ((?:\S+ ){0,2}?\S+) to ((\w+)( (?:me|us)\b)?[^\"]*?)[.!]*", re.IGNORECASE)
_A_PREDICATE = re.compile(
    r"(?:is|was|has|had|did|does|must|will|can|could|might|took|stole|and|\w+ed|\w+[^s\W]s)\b(?! you\b)", re.IGNORECASE
)
_PURPOSE = re.compile(
    r"(\w+ .+?),? (?:(?:in order )?to (?:see|find|check|look|reveal|test|make sure)"
    r"|so that|so i|because|in case|while|before|(?<=, )(?:it|i|we) |with me$|for me$).*",
    re.I,
)
_WONDERING = re.compile(
    r"(?:see|check|find out|look to see|check to see|wonder) (?:if|whether|what|who|where|how) ", re.IGNORECASE
)
_GREETING = r"(?:hello|hi|hey|good (?:morning|afternoon|evening|day)|excuse me|so|well|now|ok|okay)"
_HAILS = [
    re.compile(rf"{_GREETING},? (?P<name>[^,.!?]{{1,40}})[,.!] +(?P<words>.+)", re.IGNORECASE),
    re.compile(r"(?P<words>.+), (?P<name>[^,.!?]{1,40}|[DM]rs?\. [^,.!?]{1,40})(?P<stop>[.!?]*)", re.IGNORECASE),
]


class AskingFor(NamedTuple):
    """The two things that "ask Mara for the key" can mean."""

    as_request: str
    as_question: str


class Hail(NamedTuple):
    name: str
    """Whatever stands where a name would."""
    addressed: str
    """The line, with that in front."""


def asking_for(text: str) -> AskingFor | None:
    wish = _ASKING_FOR.fullmatch(text)
    return AskingFor(f"{wish[1]} to give me {wish[2]}", f"{wish[1]} about {wish[2]}") if wish else None


def said_plainly(text: str, verbs: frozenset[str], speech_verbs: frozenset[str] = frozenset()) -> str | None:
    """The plain command that the words stand for, if they are such an idiom. `verbs` open the known commands."""
    first = "".join(words_of(text)[:1])
    reworded = (found.expand(plain) for pattern, plain in _REWORDINGS if (found := pattern.fullmatch(text)))
    if plainer := next(reworded, None):
        return plainer
    if (wish := _MEANING_TO.fullmatch(text)) and (
        not verbs.isdisjoint(words_of(wish[1])[:1]) or said_plainly(wish[1], verbs)
    ):
        return wish[1]
    if first in verbs - speech_verbs and (mannered := _WITH_A_MANNER.fullmatch(text)):
        return mannered[1] + mannered[2]
    courtesy = _COURTESY.fullmatch(text)
    if courtesy and "say" in verbs and first not in verbs:
        said = "Thank you" if courtesy[1].lower().startswith("thank") else courtesy[1].capitalize()
        return f'tell {courtesy[2]} "{said}."' if courtesy[2] else f'say "{said}."'
    return None


def as_a_plea(text: str, verbs: frozenset[str]) -> str | None:
    """The words of a request that no verb covers, such as "ask Arthur to show me round"."""
    plea = _PLEADING.fullmatch(text)
    is_sensible = plea and (plea[4] or (is_a_verb(plea[3].lower()) and plea[3].lower() not in verbs))
    return f'tell {plea[1]} "Please {plea[2]}."' if plea and is_sensible else None


def hailed_bare(text: str) -> list[Hail]:
    """For "Mara open the door" and "Dr Lucian where were you", which lack their comma."""
    words = text.split()
    found = (Hail(name := " ".join(words[:cut]), f"{name}, {' '.join(words[cut:])}") for cut in (2, 1) if words[cut:])
    return [each for each in found if not _A_PREDICATE.match(each.addressed.partition(", ")[2])]


def without_its_purpose(text: str) -> str | None:
    """From "pull the books to find a passage"."""
    found = _PURPOSE.fullmatch(text)
    return found[1] if found else None


def wonders(text: str) -> bool:
    return _WONDERING.match(text) is not None


def negated_verb(text: str) -> str | None:
    """The word after "don't" or "never", if the text opens so."""
    found = _NEGATED.match(text)
    return found[1].lower() if found else None


def hails_in(text: str) -> list[Hail]:
    """For "Hello Arthur, how are you?" and "Who took it, Arthur?"."""
    found = filter(None, (each.fullmatch(text) for each in _HAILS))
    return [Hail(each["name"], f"{each['name']}, {each['words']}{each.groupdict().get('stop', '')}") for each in found]
