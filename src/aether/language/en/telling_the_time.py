"""Times as a character says them. `times` writes the exact ones of notes and logs, and `spoken_times` reads these."""

from functools import lru_cache

from aether.core.clock import MINUTES_A_DAY
from aether.language.en.money import NUMBER_WORDS
from aether.language.en.spoken_times import PERIODS

HALF_A_DAY = MINUTES_A_DAY // 2

_WORD_FOR = {number: word for word, number in NUMBER_WORDS.items()}
_DAYBREAK = 5 * 60
"""The small hours before this belong to the night of the day before."""
_PARTS_OF_THE_DAY = ((7 * 60, "morning"), (13 * 60, "afternoon"), (15 * 60, "evening"), (MINUTES_A_DAY, "night"))
"""Each with when it ends, counted from daybreak."""
_SHORT_SPAN = 3 * 60
"""Its day is named once, even if it runs from one part of the day into the next."""
_NEAR_DAYS = {-1: "yesterday", 0: "today", 1: "tomorrow"}
_LENGTHS = {
    **{minutes: f"{_WORD_FOR[minutes]} minutes" for minutes in (5, 10, 20)},
    15: "a quarter of an hour",
    30: "half an hour",
    45: "three quarters of an hour",
    60: "an hour",
    90: "an hour and a half",
    **{60 * hours: f"{_WORD_FOR[hours]} hours" for hours in range(2, 13)},
}


def when(at: int | tuple[int, int], now: int, *, exact: bool = True) -> str:
    """Such as "at nine", or "from nine until half past". A span is always exact, and a moment need not be."""
    first, last = (at, at) if isinstance(at, int) else at
    if first == last:
        said = first if exact else (first + 2) // 5 * 5
        return _joined("at" if said == first else "at about", _on_the_dial(said), _day_of(said, now))
    today = now - now % MINUTES_A_DAY
    for name, (start, end) in PERIODS.items():
        if first == today + start * 60 and last in (today + end * 60 - 1, min(now, today + end * 60 - 1)):
            return name
    first_day, last_day = _day_of(first, now), _day_of(last, now)
    if not (first_day or last_day) and first // 60 == last // 60 and last % 60 <= 30:
        return f"from {_on_the_dial(first)} until {_minutes(last % 60)} past"
    if first_day == last_day or last - first <= _SHORT_SPAN:
        first_day, last_day = "", last_day or first_day
    return _joined("from", _on_the_dial(first), first_day, "until", _on_the_dial(last), last_day)


def ago(then: int, now: int) -> str:
    """Such as "just now", "half an hour ago" or "last night"."""
    minutes = now - then
    if minutes < HALF_A_DAY:
        return _lately(minutes)
    days, part = _day_and_part(then, now)
    return _part_of_a_day(days, part) if days >= -1 else f"{_count(-days)} days ago"


@lru_cache(maxsize=HALF_A_DAY)
def _lately(minutes: int) -> str:
    if minutes < 5:
        return "just now" if minutes < 2 else "a few minutes ago"
    nearest = min(_LENGTHS, key=lambda length: abs(length - minutes))
    return f"{'about ' * (abs(nearest - minutes) > 2)}{_LENGTHS[nearest]} ago"


def _on_the_dial(minute: int) -> str:
    hour, past = divmod(minute % MINUTES_A_DAY, 60)
    if not past:
        return {0: "midnight", 12: "noon"}.get(hour) or _count(hour % 12)
    if past <= 30:
        return f"{_minutes(past)} past {_count(hour % 12 or 12)}"
    # "From ten to eleven" would be heard as two times.
    return f"{_minutes(60 - past, in_full=past != 45)} to {_count((hour + 1) % 12 or 12)}"


def _minutes(count: int, *, in_full: bool = False) -> str:
    if count % 5 or in_full:
        return f"{_count(count)} minute{'s' * (count > 1)}"
    return {15: "a quarter", 30: "half"}.get(count) or _count(count)


def _count(number: int) -> str:
    if number >= 100:
        return str(number)
    return _WORD_FOR.get(number) or f"{_WORD_FOR[number - number % 10]}-{_WORD_FOR[number % 10]}"


def _day_of(minute: int, now: int) -> str:
    """Nothing for earlier today, if the hands have not been there since."""
    if now - HALF_A_DAY < minute <= now and minute // MINUTES_A_DAY == now // MINUTES_A_DAY:
        return ""
    days, part = _day_and_part(minute, now)
    if minute % MINUTES_A_DAY == HALF_A_DAY:
        part = ""  # noon is in neither
    if part == "night" and minute > now:
        days = max(days, 0)
    if days in _NEAR_DAYS:
        return _part_of_a_day(days, part)
    if part == "night" and days < 0:
        return f"{_count(-days)} nights ago"
    part = "at night" if part == "night" else part and f"in the {part}"
    return _joined(part, _count(abs(days)), "days ago" if days < 0 else "days from now")


def _day_and_part(minute: int, now: int) -> tuple[int, str]:
    day, since_daybreak = divmod(minute - _DAYBREAK, MINUTES_A_DAY)
    return day - now // MINUTES_A_DAY, next(part for end, part in _PARTS_OF_THE_DAY if since_daybreak < end)


def _part_of_a_day(days: int, part: str) -> str:
    if part == "night" and days <= 0:
        return "last night" if days else "tonight"
    return f"this {part}" if part and not days else _joined(_NEAR_DAYS[days], part)


def _joined(*words: str) -> str:
    return " ".join(filter(None, words))
