"""Tells a lore key that is a pattern from a word, and refuses a pattern that would run away."""

import math
import re
import time
from collections.abc import Iterable
from enum import Enum, auto

from aether.content.cards.fields import Fields
from aether.content.cards.macros import NAME_MACRO
from aether.content.files import UnreadableError
from aether.limits import quoted
from aether.mind.lorebooks import Key, compiled, pattern_finds

LONGEST_PATTERN = 1000
MOST_REPEATS = 10_000
TRIAL_SECONDS = 3
"""Of processor time, for all of a book's patterns."""

_SLASHED = re.compile(r"/(.+)/([dgimsuvy]*)", re.DOTALL)
_SYNTAX = re.compile(r"[\\^$|*+?()\[{]")
_AS_IN_A_NAME = re.compile(r"(?<=\w)\+\+|(?<= )\([\w '’.,-]+\)$")
"""As in "C++" and "Anna (the elder)"."""
_ATOM = r"(?:\\.|\[(?:\\.|[^\]\\])*\]|[^\\()\[|+*?])"
_REPEATED_REPEAT = re.compile(rf"(?<!\\)\((?:\?:)?(?:{_ATOM}[*?])*{_ATOM}[+*](?:{_ATOM}[*?])*\)(?:[+*]|\{{\d+,\}})")


class Syntax(Enum):
    """What a key means when it is not between slashes."""

    WORDS = auto()
    REGEX = auto()
    WILDCARDS = auto()
    """Agnai's `*` and `?`."""
    AMPERSANDS = auto()
    """NovelAI's `this & that`."""


class KeyReader:
    """Reads the keys of one book. Those of a `trusted` book have been tried before."""

    def __init__(self, *, trusted: bool) -> None:
        self._trusted = trusted
        self._seconds_left: float = TRIAL_SECONDS

    def read(self, entry: Fields, name: str, texts: Iterable[str], syntax: Syntax, exact: bool) -> tuple[Key, ...]:
        """`name` is the field that the texts came from."""
        import regex

        keys = []
        for text in texts:
            if (pattern := _pattern(text, syntax, exact)) is None:
                keys.append(Key(text))
                continue
            try:
                runaway = _is_unwieldy(pattern) or self._fails_its_trial(pattern)
            except (regex.error, RecursionError, ValueError, KeyError):
                is_a_word = not _SLASHED.fullmatch(text)
                outcome = "was read as a word" if is_a_word else "never matches"
                entry.warn(name, f"holds {quoted(text)}, which is not a valid regular expression and {outcome}")
                keys += [Key(text)] * is_a_word
                continue
            if runaway:
                raise UnreadableError(
                    f"{entry.place}{name} holds {quoted(text)}, a runaway regular expression: it could take too long "
                    "to match. Shorten it, or remove its nested repeats."
                )
            keys.append(Key(pattern, is_pattern=True))
        return tuple(keys)

    def _fails_its_trial(self, pattern: str) -> bool:
        began = time.thread_time()
        letters = dict.fromkeys("a1 " + "".join(filter(str.isalnum, pattern)))
        try:
            self._check_time(began)
            compiled(pattern)
            for letter in () if self._trusted else list(letters)[:40]:
                pattern_finds(pattern, letter * 48 + "\0")
                self._check_time(began)
        except (TimeoutError, MemoryError):
            return True
        finally:
            self._seconds_left -= time.thread_time() - began
        return False

    def _check_time(self, began: float) -> None:
        if not self._trusted and time.thread_time() - began >= self._seconds_left:
            raise UnreadableError(
                f"Its regular expressions together take longer to try than the limit of {TRIAL_SECONDS} seconds. "
                "Use fewer, or plain words."
            )


def _pattern(text: str, syntax: Syntax, exact: bool) -> str | None:
    if slashed := _SLASHED.fullmatch(text):
        return "".join(f"(?{flag})" for flag in "ims" if flag in slashed[2]) + slashed[1]
    flags = "" if exact else "(?i)"
    if syntax is Syntax.REGEX and _SYNTAX.search(_AS_IN_A_NAME.sub("", NAME_MACRO.sub("", text))):
        return flags + text
    if syntax is Syntax.WILDCARDS and ("*" in text or "?" in text):
        spelled = _escaped(re.sub(r"\*+", "*", text)).replace(r"\*", r"\w*").replace(r"\?", r"\w")
        return rf"{flags}(?<!\w){spelled}(?!\w)"
    if syntax is Syntax.AMPERSANDS and " & " in text:
        parts = (rf"(?=.*(?<!\w){_escaped(part.strip())}(?!\w))" for part in text.split(" & "))
        return rf"{flags}(?s)\A{''.join(parts)}"
    return None


def _escaped(words: str) -> str:
    """With its macros left to be filled in."""
    parts = NAME_MACRO.split(words)
    return "".join(f"{{{{{part}}}}}" if place % 2 else re.escape(part) for place, part in enumerate(parts))


def _is_unwieldy(pattern: str) -> bool:
    if len(pattern) > LONGEST_PATTERN or _REPEATED_REPEAT.search(pattern):
        return True
    # Compiling writes counted repeats out in full, and has no time limit.
    return math.prod(int(count) or 1 for count in re.findall(r"(?<!\\[uxN])\{\s*(\d+)", pattern)) > MOST_REPEATS
