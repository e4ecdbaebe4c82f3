"""Lore that a character has by heart, and that comes to mind when its keys are mentioned."""

import time
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Literal, NamedTuple

from aether.journal.component import Component
from aether.language.folding import fold, is_unspaced

if TYPE_CHECKING:
    from regex import Pattern

DEFAULT_BUDGET = 1024
PATTERN_SECONDS = 0.1
ALL_PATTERNS_SECONDS = 1.0
"""Of processor time, for one text and all of a character's books."""
DEEPEST_RECURSION = 3

Logic = Literal["any", "not_all", "none", "all"]


class Key(NamedTuple):
    text: str
    is_pattern: bool = False


class LoreEntry(NamedTuple):
    content: str
    keys: tuple[Key, ...] = ()
    secondary_keys: tuple[Key, ...] = ()
    logic: Logic = "any"
    """How many of the secondary keys must be mentioned too."""
    constant: bool = False
    case_sensitive: bool = False
    enabled: bool = True
    order: float = 0
    priority: float = 0


class Tuning(NamedTuple):
    """The settings that few entries have."""

    whole_words: bool = True
    exclude_recursion: bool = False
    """Other entries cannot call it up."""
    prevent_recursion: bool = False
    """It calls up no others."""
    only_by_recursion: bool = False
    ignore_budget: bool = False
    groups: tuple[str, ...] = ()
    """Only one entry of a group comes to mind."""
    prioritised: bool = False
    group_weight: float = 100
    needs: tuple[Key, ...] = ()
    """One of these must be mentioned too."""
    unless: tuple[Key, ...] = ()

    @property
    def concerns_recursion(self) -> bool:
        return self.exclude_recursion or self.prevent_recursion or self.only_by_recursion


class TunedEntry(NamedTuple):
    """A record of its own, because a new field in `LoreEntry` would change the digest of every save that has lore."""

    entry: LoreEntry
    tuning: Tuning


_USUAL = Tuning()


def tuned(entry: LoreEntry, tuning: Tuning) -> LoreEntry | TunedEntry:
    return entry if tuning == _USUAL else TunedEntry(entry, tuning)


def with_tuning(stored: LoreEntry | TunedEntry) -> TunedEntry:
    return stored if isinstance(stored, TunedEntry) else TunedEntry(stored, _USUAL)


class Lore(NamedTuple):
    entries: tuple[LoreEntry | TunedEntry, ...]
    token_budget: int = DEFAULT_BUDGET
    recursive: bool = False


LOREBOOKS: Component[dict[str, Lore]] = Component("aether.lorebooks", dict[str, Lore])
"""Each character's books, by name."""


def recalled(books: dict[str, Lore], text: str) -> list[str]:
    """What a text brings to mind, each book within its own budget."""
    patterns = _Patterns()
    return list(dict.fromkeys(line for name in sorted(books) for line in _from_book(books[name], text, patterns)))


@lru_cache(maxsize=4096)
def compiled(pattern: str) -> "Pattern[str]":
    import regex  # not needed until a character has lore

    return regex.compile(pattern)


def pattern_finds(pattern: str, text: str) -> bool:
    """Raises `TimeoutError` or `MemoryError` if the search runs away."""
    return compiled(pattern).search(text, timeout=PATTERN_SECONDS) is not None


class _Patterns:
    """Searches that share one allowance of time, so that many slow ones cannot add up."""

    def __init__(self) -> None:
        self._seconds_left = ALL_PATTERNS_SECONDS

    def finds(self, pattern: str, text: str) -> bool:
        if self._seconds_left <= 0:
            return False
        compiled(pattern)  # not counted, or the first query would differ from the next
        began = time.thread_time()
        try:
            return pattern_finds(pattern, text)
        except (TimeoutError, MemoryError):
            _warn(f"The lore key {pattern!r} took too long, and was passed over.")
            return False
        finally:
            self._seconds_left -= time.thread_time() - began
            if self._seconds_left <= 0:
                _warn("The lore's regular expressions took too long together, and the rest were passed over.")


def _warn(message: str) -> None:
    import logging

    logging.getLogger("aether").warning("%s", message)


def _from_book(book: Lore, text: str, patterns: _Patterns) -> list[str]:
    entries = enumerate(map(with_tuning, book.entries))
    waiting = {position: each for position, each in entries if each.entry.enabled and each.entry.content}
    chosen: list[tuple[float, int, str]] = []
    room, groups_taken = book.token_budget, set[str]()
    for depth in range(1 + DEEPEST_RECURSION * book.recursive):
        scan = _Scan(text, patterns, is_recursive=depth > 0)
        fired = {position: each for position, each in waiting.items() if scan.fires(*each)}
        if not fired:
            break
        waiting = {position: each for position, each in waiting.items() if position not in fired}
        winners = _one_of_each_group(fired, groups_taken)
        for position in sorted(winners, key=lambda it: (not fired[it].entry.constant, -fired[it].entry.priority, it)):
            entry, tuning = fired[position]
            if (cost := 0 if tuning.ignore_budget else _tokens(entry.content)) <= room:
                room -= cost
                chosen.append((entry.order, position, entry.content))
                if not tuning.prevent_recursion:
                    text += f"\n\0{entry.content}"  # the NUL keeps a key of several words from spanning two texts
    return [content for _, _, content in sorted(chosen)]


def _one_of_each_group(fired: dict[int, TunedEntry], taken: set[str]) -> Iterator[int]:
    """A prioritised entry wins by its order. Where SillyTavern would throw dice, the likeliest wins."""

    def claim(position: int) -> tuple[bool, float]:
        entry, tuning = fired[position]
        return tuning.prioritised, entry.order if tuning.prioritised else tuning.group_weight

    for position in sorted(fired, key=claim, reverse=True):
        if taken.isdisjoint(groups := fired[position].tuning.groups):
            taken.update(groups)
            yield position


def _tokens(text: str) -> int:
    return (sum(4 if is_unspaced(each) else 1 for each in text) + 3) // 4


class _Scan:
    def __init__(self, text: str, patterns: _Patterns, *, is_recursive: bool) -> None:
        self._text, self._patterns, self._is_recursive = text, patterns, is_recursive
        self._forms = {exact: _normal(text, exact) for exact in (True, False)}

    def fires(self, entry: LoreEntry, tuning: Tuning) -> bool:
        def mentioned(keys: tuple[Key, ...]) -> Iterator[bool]:
            return (self._mentions(key, entry.case_sensitive, tuning.whole_words) for key in keys)

        if tuning.exclude_recursion if self._is_recursive else tuning.only_by_recursion:
            return False
        if not (entry.constant or any(mentioned(entry.keys))):
            return False
        if any(mentioned(tuning.unless)) or (tuning.needs and not any(mentioned(tuning.needs))):
            return False
        return entry.constant or not entry.secondary_keys or _holds(entry.logic, [*mentioned(entry.secondary_keys)])

    def _mentions(self, key: Key, exact: bool, whole_words: bool) -> bool:
        if key.is_pattern:
            return self._patterns.finds(key.text, self._text)
        text, word = self._forms[exact], _normal(key.text, exact)
        return _has_word(text, word) if whole_words else bool(word) and word in text


def _holds(logic: Logic, found: Sequence[bool]) -> bool:
    return {"any": any(found), "all": all(found), "none": not any(found), "not_all": not all(found)}[logic]


def _normal(text: str, exact: bool) -> str:
    plain = unicodedata.normalize("NFKC", text).replace("’", "'") if exact else fold(text)
    return " ".join(plain.split())


def _has_word(text: str, word: str) -> bool:
    start = text.find(word) if word else -1
    while start >= 0:
        end = start + len(word)
        if not (_joined(text[max(start - 1, 0) : start], word[0]) or _joined(word[-1], text[end : end + 1])):
            return True
        start = text.find(word, start + 1)
    return False


def _joined(left: str, right: str) -> bool:
    return _spaced_letters().fullmatch(left + right) is not None


@cache
def _spaced_letters() -> "Pattern[str]":
    """Two letters of scripts that put spaces round words. Korean does, but it joins particles to them."""
    import regex

    unspaced = "".join(rf"\p{{scx={name}}}" for name in ("Hani", "Hira", "Kana", "Hang"))
    unspaced += "".join(rf"\p{{sc={name}}}" for name in ("Thai", "Laoo", "Khmr", "Mymr"))
    return regex.compile(rf"(?:(?![{unspaced}])[\p{{L}}\p{{M}}\p{{N}}]){{2}}")
