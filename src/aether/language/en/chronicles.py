"""The English of a chronicle: when a thing happened, how many people, and who they are."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from aether.core.clock import MINUTES_A_DAY
from aether.language.en import pronouns
from aether.language.en.money import NUMBER_WORDS
from aether.language.en.smalltalk import TITLES

UNKNOWN = "something"
_IN_WORDS = {number: word for word, number in NUMBER_WORDS.items()}
_SAME_DAY = ((3, "there and then"), (15, "minutes later"), (60, "within the hour"), (120, "soon afterwards"))
_QUOTED = re.compile("(“[^”]*”)")


class Person(NamedTuple):
    name: str
    role: str
    pronouns: str


def when(minute: int, before: int | None, *, follows_on: bool) -> str:
    """To open a sentence. `before` is the last moment that was dated, and `follows_on` if that was the last told."""
    hour, day = minute // 60 % 24, minute // MINUTES_A_DAY
    part = "morning" if hour < 12 else "afternoon" if hour < 18 else "evening"
    if before is None:
        return f"on the {part} of day {day + 1}"
    days = day - before // MINUTES_A_DAY
    if days == 0:
        gaps = _SAME_DAY if follows_on else _SAME_DAY[-1:]
        return next((words for within, words in gaps if minute - before < within), f"that {part}")
    return f"the next {part}" if days == 1 else "a week later" if days == 7 else f"{_in_words(days)} days later"


def people(count: int) -> str:
    return "one person" if count == 1 else f"{_in_words(count)} people"


def others(count: int) -> list[str]:
    return [f"{_in_words(count)} others"] if count else []


def _in_words(number: int) -> str:
    if 20 < number < 100 and number % 10:
        return f"{_IN_WORDS[number - number % 10]}-{_IN_WORDS[number % 10]}"
    return _IN_WORDS.get(number, f"{number:,}")


def with_people_introduced(sentences: Sequence[str], cast: Sequence[Person]) -> list[str]:
    """Each is named in full once, with their trade, and then by their first name. Speech is left as it was spoken."""
    if not cast:
        return list(sentences)
    by_name, short = {each.name: each for each in cast}, _short_names(cast)
    names = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, sorted(by_name, key=len, reverse=True)))})(?!\w)")
    met: set[str] = set()

    def called(found: re.Match[str]) -> str:
        person = by_name[found[0]]
        if person.name in met:
            return short[person.name]
        met.add(person.name)
        is_plain = person.role and person.name[0].isupper() and person.role.casefold() not in person.name.casefold()
        opens = re.search(r"(^|[.!?] )$", found.string[: found.start()])
        return f"{'The' if opens else 'the'} {person.role.lower()} {person.name}" if is_plain else person.name

    told = [
        "".join(part if place % 2 else names.sub(called, part) for place, part in enumerate(_QUOTED.split(each)))
        for each in sentences
    ]
    return [_with_own_things(each, cast, short) for each in told]


def _short_names(cast: Sequence[Person]) -> dict[str, str]:
    firsts = [each.name.split()[0] for each in cast]
    will_do = [
        name[0].isupper() and firsts.count(name) == 1 and name.casefold().rstrip(".") not in TITLES for name in firsts
    ]
    return {each.name: name if fits else each.name for each, name, fits in zip(cast, firsts, will_do, strict=True)}


def _with_own_things(text: str, cast: Sequence[Person], short: dict[str, str]) -> str:
    """ "Nell gave up Nell's supper" becomes "Nell gave up her supper", if nobody else is named in between."""
    anyone = "|".join(map(re.escape, short.values()))
    for person in cast:
        name, pronoun = re.escape(short[person.name]), pronouns.of_a_person(person.pronouns) or pronouns.THEY
        text = re.sub(rf"(\b{name}\b(?:(?!\b(?:{anyone})\b)[^.“])*? ){name}'s\b", rf"\g<1>{pronoun.possessive}", text)
    return text
