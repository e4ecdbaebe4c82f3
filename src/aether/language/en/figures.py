"""Numbers and clock times that a speaker has put into words, turned back into the figures that they stand for."""

import re
from collections.abc import Sequence

from aether.language.en.money import NUMBER_WORDS

FIGURE = re.compile(r"\d+(?::\d\d)?")

_WORD_FOR = {number: word for word, number in NUMBER_WORDS.items()}
_COUNTING = "|".join(word for word in NUMBER_WORDS if word != "one")
# Most often "one" counts nothing, as in "no one".
_COUNT = rf"\b(?:{_COUNTING}|dozen|hundred|thousand|million)\b|(?<=\d[ -])one\b|\bone(?= (?:past|to|minute)\b)"
_OF_THE_CLOCK = r"\b(?:half(?= past| \d)|quarter(?= past| to)|noon|midday|midnight)\b"
_BY_A_FIGURE = (
    r"(?<=\d) ?(?:[ap]\.?m\b|(?:in the|this) (?:morning|afternoon|evening)|at night)|\b(?:nearly|almost)(?= \d)"
)
# Without these, "ten past nine" would pass for "ten to nine", and "half an hour ago" for "a day ago".
_PAST_THE_HOUR = r"(?:(?<=\d)|(?<=five|half|utes|nute|rter|enty)|(?<=ten)) past\b"
_OF_AN_AGE = r"\b(?:half(?= an hour| ago)|quarters?(?= of an hour)|(?:minute|hour|day|night)(?=s? ago))"
_QUANTITY = re.compile(
    f"{FIGURE.pattern}|{_COUNT}|{_OF_THE_CLOCK}|{_BY_A_FIGURE}|{_PAST_THE_HOUR}|{_OF_AN_AGE}", re.IGNORECASE
)


def quantities(text: str) -> list[str]:
    """Every figure, and every word that gives or shifts one. In order, since "from 9 to 10" is not "from 10 to 9"."""
    return list(dict.fromkeys(each.strip().casefold() for each in _QUANTITY.findall(text)))


def in_figures(text: str, figures: Sequence[str]) -> str:
    """The text with each of `figures`, in turn, in place of the first words that can mean it.

    Words alone are ambiguous: "ten to eleven" is one time or two. Knowing what to look for settles that.
    """
    start, last_hour = 0, None
    for figure in figures:
        if len(figure) > 6:
            continue
        whole, colon, minute = figure.partition(":")
        ways = _times(int(whole), int(minute), last_hour) if colon else _counts(int(whole))
        last_hour = int(whole) if colon else None
        pattern = re.compile(rf"(?<![\w:])(?:{ways}|{figure})(?!\w|[:.]\d)", re.IGNORECASE)
        if found := pattern.search(text, start):
            text, start = text[: found.start()] + figure + text[found.end() :], found.start() + len(figure)
    return text


def _counts(number: int) -> str:
    """A pattern for the ways to say a number."""
    for size, name in ((1000, "thousand"), (100, "hundred")):
        many, rest = divmod(number, size)
        if many:
            return f"(?:{_counts(many)}{'|a' * (many == 1)}) {name}" + (f",? (?:and )?{_counts(rest)}" if rest else "")
    words = _WORD_FOR.get(number) or f"{_WORD_FOR[number - number % 10]}[ -]{_WORD_FOR[number % 10]}"
    return f"(?:{words}|{number}{'|a dozen' * (number == 12)})"


def _times(hour: int, minute: int, last_hour: int | None) -> str:
    """A pattern for the ways to say a time of day. After a time in the same hour, the hour may go unsaid."""
    dial, half_of_day = _counts(hour % 12 or 12), _half_of_day(hour)
    exactly = rf"(?:{hour}|{hour % 12 or 12})[:.]{minute:02}{half_of_day}"
    if not minute:
        return rf"{exactly}|(?!(?<=\bat ){dial} to \w+\b(?<!the)){_hour(hour)}"
    past, to = _minutes(minute), _minutes(60 - minute)
    ways = [
        exactly,
        f"{past} (?:past|after) {_hour(hour)}",
        f"{dial}[ -]{'oh?[ -]' * (minute < 10)}{_counts(minute)}{half_of_day}",
    ]
    ways += [f"{to} (?:to|before) {_hour(hour + 1)}"] if minute > 30 else []
    ways += [f"half {_hour(hour)}"] if minute == 30 else []
    ways += [f"{past} past"] if hour == last_hour else []
    return "|".join(ways)


def _hour(hour: int) -> str:
    named = {0: "(?:twelve )?midnight|", 12: "(?:twelve )?noon|midday|"}.get(hour % 24, "")
    return f"(?:{named}{_counts(hour % 12 or 12)}(?: o['’]clock)?{_half_of_day(hour)})"


def _minutes(count: int) -> str:
    named = {15: "(?:a )?quarter|", 30: "half|"}.get(count, "")
    return f"(?:{named}{_counts(count)}(?: minutes?)?)"


def _half_of_day(hour: int) -> str:
    hour %= 24
    part = "morning" if hour < 12 else "afternoon" if hour < 17 else "(?:afternoon|evening)" if hour < 19 else "evening"
    night = "" if 5 <= hour < 19 else "| at night"
    return rf"(?: ?{'a' if hour < 12 else 'p'}\.?m| in the {part}{night})?"
