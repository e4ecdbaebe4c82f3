"""Times and lengths of time, as people say them."""

import re
from collections.abc import Sequence

from aether.core.clock import MINUTES_A_DAY
from aether.core.facts import At
from aether.language.en.money import NUMBER_WORDS
from aether.language.en.times import minute_of_day

_NUMBERS = {word: number for word, number in NUMBER_WORDS.items() if 1 <= number <= 60}
_UNITS = {"m": 1, "t": 1, "h": 60, "d": MINUTES_A_DAY}
_LENGTH = re.compile(r"(\d{1,6}(?:\.\d+)?) ?(m|mins?|minutes?|turns?|h|hrs?|hours?|d|days?)?(?: and)?(?: |$)")
_SOME_MINUTES = r"(?:a )?(?:(?:20 )?\d\d? minutes?|quarter|half|5|10|20 5|20|25)"
_OFF_THE_HOUR = rf"{_SOME_MINUTES} (?:past|to) "
_ON_THE_DIAL = r"\d{1,2}(?:[:.]\d\d| [2-5]0 [1-9]| [0-5]\d)?(?: ?o'?clock)?(?: ?[ap] ?m)?"
_CLOCK = rf"(?:{_OFF_THE_HOUR})?(?:noon|midday|midnight|{_ON_THE_DIAL})(?![\w:])"
_PAST_THAT_HOUR = rf"{_SOME_MINUTES} past\b(?! {_CLOCK})"
_MOMENT = re.compile(rf"\b(?:at about|at around|at|around) ({_CLOCK})")
_SPAN = re.compile(rf"\b(?:between|from) ({_CLOCK}) (?:and |to |until |till )?({_PAST_THAT_HOUR}|{_CLOCK})")
_AGO = re.compile(r"\b((?:half )?(?:\d+|an?) (?:minute|hour|day)s?) ago\b")
_DAY = re.compile(r"\bon day (\d{1,6})\b")
PERIODS = {  # the first and last hour, counted from the start of today
    "last night": (-4, 6),
    "last evening": (-6, 0),
    "yesterday evening": (-6, 0),
    "yesterday afternoon": (-12, -6),
    "yesterday morning": (-18, -12),
    "yesterday": (-24, 0),
    "this morning": (5, 12),
    "this afternoon": (12, 18),
    "this evening": (18, 24),
    "tonight": (18, 30),
    "today": (0, 24),
}
_PERIOD = re.compile(rf"\b(?:all )?({'|'.join(PERIODS)})\b")
_DUE_AT = {  # the hour by which a thing is promised, counted from the start of today
    **dict.fromkeys(("today", "tonight"), 24),
    **dict.fromkeys(("evening", "this evening", "nightfall", "dusk", "sunset"), 20),
    **dict.fromkeys(("morning", "the morning"), 9),
    "dawn": 6,
    "tomorrow morning": 36,
    "tomorrow": 48,
}
_DAWN = 6 * 60


def _in_figures(words: Sequence[str]) -> str:
    return " ".join(str(_NUMBERS.get(word, word)) for word in words)


def duration(words: Sequence[str], now: int) -> int | None:
    """Minutes, from "10", "half an hour", "1 hour 30 minutes" or "until 9 pm". No words at all mean one."""
    text = _in_figures(words)
    if until := re.fullmatch(rf"(?:until|till|til) ({_CLOCK})", text):
        return min(((each - now - 1) % MINUTES_A_DAY + 1 for each in _readings(until[1])), default=None)
    text = {"": "1", "a moment": "1", "a bit": "5", "a while": "10"}.get(text, text)
    text = re.sub(r"\ban? ", "1 ", re.sub(r"\bhalf an? hour", "30 m", text))
    if _LENGTH.sub("", text):
        return None
    return round(sum(float(count) * _UNITS[(unit or "m")[0]] for count, unit in _LENGTH.findall(text)))


def deadline(words: Sequence[str], now: int) -> int | None:
    """Minutes from now, from "by noon", "within the hour", "in two days" or "tomorrow"."""
    lead, *rest = words
    if lead in ("in", "within"):
        return (duration(["an" if word == "the" else word for word in rest], now) or None) if rest else None
    when = rest if lead in ("by", "before", "until", "till", "at") else list(words)
    if (hour := _DUE_AT.get(" ".join(when))) is not None:
        left = hour * 60 - (hour % 24 == 0) - now % MINUTES_A_DAY  # a day's last minute, and not the next one's first
        return left if left > 0 else left + MINUTES_A_DAY
    if when == list(words):
        return None
    if "tomorrow" not in when:
        return duration(["until", *when], now)
    to_midnight = MINUTES_A_DAY - now % MINUTES_A_DAY
    after_dawn = duration(["until", *(word for word in when if word not in ("tomorrow", "at"))], _DAWN)
    return after_dawn and to_midnight + (_DAWN + after_dawn) % MINUTES_A_DAY


def take_time(words: Sequence[str], now: int, *, past: bool) -> tuple[list[str], At]:
    """The words less any time that they name, and that time. A time of day is the latest such, or else the next."""
    text = _in_figures(words)
    ago, day, period = _AGO.search(text), _DAY.search(text), _PERIOD.search(text)
    clock = _SPAN.search(text) or _MOMENT.search(text)
    window = None
    if day:
        window = (int(day[1]) - 1) * MINUTES_A_DAY, int(day[1]) * MINUTES_A_DAY - 1
    elif period:
        today = now - now % MINUTES_A_DAY
        first, last = (today + hour * 60 for hour in PERIODS[period[1]])
        back = MINUTES_A_DAY if past and first > now else 0  # in the small hours, "tonight" began yesterday
        window = first - back, min(now, last - back - 1) if past else last - 1
    at: At = window
    if clock:
        at = _on_the_clock(_ends(*clock.groups()), now, window, past)
    elif ago:
        at = now - (duration(ago[1].split(), now) or 0)
    if at is None:
        return list(words), None
    spent: set[int] = set()
    for match in filter(None, (ago, day, period, clock)):
        spent.update(range(text.count(" ", 0, match.start()), text.count(" ", 0, match.end()) + 1))
    return [word for place, word in enumerate(words) if place not in spent], at


def _ends(first: str, last: str | None = None) -> list[list[int]]:
    """The readings of each. In "from nine until half past", the second is in the hour of the first."""
    starts = _readings(first)
    if last is None:
        return [starts]
    if not last.endswith("past"):
        return [starts, _readings(last)]
    return [starts, [start - start % 60 + past for start in starts for past in _readings(f"{last} midnight")]]


def _on_the_clock(ends: list[list[int]], now: int, window: tuple[int, int] | None, past: bool) -> At:
    if not all(ends):
        return None
    # "Between 10 and 11 pm" is the shortest span that the words allow.
    spans = [(first, (last - first) % MINUTES_A_DAY) for first in ends[0] for last in (ends[1:] or [[first]])[0]]
    length = min(length for _, length in spans)
    centre = now if window is None else sum(window) // 2
    midnight = centre - centre % MINUTES_A_DAY
    starts = [midnight + day * MINUTES_A_DAY + first for first, each in spans if each == length for day in (-1, 0, 1)]
    if window is None:
        starts = [start for start in starts if (start <= now if past else start >= now)]
    start = min(starts, key=lambda each: abs(each - centre))
    return (start, start + length) if length else start


def _readings(clock: str) -> list[int]:
    """The minutes of the day that a time can mean: "at 11" has two."""
    if off := re.match(_OFF_THE_HOUR, clock):
        shift = sum(
            int({"quarter": 15, "half": 30}.get(each, each)) for each in re.findall(r"\d+|quarter|half", off[0])
        )
        shift = -shift if off[0].endswith("to ") else shift
        return [(each + shift) % MINUTES_A_DAY for each in _readings(clock[off.end() :])]
    if not (match := re.match(r"(\d+)(?:[:. ](\d\d)(?: (\d))?)?", clock)):
        return [0 if clock == "midnight" else 720]
    hour, minute = int(match[1]), int(match[2] or 0) + int(match[3] or 0)
    half = re.search(r"([ap]) ?m$", clock)
    if hour > 24 or minute > 59:
        return []
    if hour > 12 or match[1].startswith("0"):
        return [minute_of_day(hour % 24, minute)]
    return [minute_of_day(hour, minute, each) for each in ([half[1]] if half else ["a", "p"])]
