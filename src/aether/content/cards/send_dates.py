"""When a message was sent, in each of the forms that SillyTavern has written."""

import re
from contextlib import suppress
from datetime import UTC, datetime

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_SPELLED = re.compile(r"([a-z]{3})[a-z]* (\d\d?), (\d{4}),? (\d\d?):(\d\d?)\s?([ap])m")
"""As in "June 19, 2023 2:20pm". Not `strptime`, whose months follow the machine's language."""
_LETTERED = re.compile(r"(\d{4})-(\d\d?)-(\d\d?) ?@(\d\d?)h ?(\d\d?)m ?(\d\d?)s(?: ?\d{1,3}ms)?")
_YEARS = range(1971, 2200)
_SECONDS_BELOW = 10**11
"""A larger number counts milliseconds."""


def sent_at(written: object) -> datetime | None:
    """It has a time zone only if one was written. None if it is no date."""
    with suppress(ValueError, OverflowError, OSError):
        moment = _parsed(str(written).strip())
        return moment if moment.year in _YEARS else None
    return None


def _parsed(text: str) -> datetime:
    if re.fullmatch(r"\d+(\.\d+)?", text):
        number = float(text)
        return datetime.fromtimestamp(number if number < _SECONDS_BELOW else number / 1000, UTC)
    if lettered := _LETTERED.fullmatch(text):
        year, month, day, hour, minute, second = map(int, lettered.groups())
        return datetime(year, month, day, hour, minute, second)
    if spelled := _SPELLED.fullmatch(text.lower()):
        day, year, hour, minute = map(int, spelled.groups()[1:5])
        return datetime(year, _MONTHS.index(spelled[1]) + 1, day, hour % 12 + 12 * (spelled[6] == "p"), minute)
    return datetime.fromisoformat(text)
