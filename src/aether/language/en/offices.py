"""The words by which an author makes someone a keeper of the peace."""

from collections.abc import Iterable
from functools import lru_cache

from aether.language.words import words_of

KEEPER = "keeper of the peace"
"""As a role, a value or a trait it makes one; and it is the `nature` that rules ask for."""

_ROLES = frozenset(
    {
        *("guard", "guardsman", "guardswoman", "watchman", "watchwoman", "sentry"),
        *("constable", "sheriff", "marshal", "bailiff", "beadle", "magistrate"),
        *("police", "policeman", "policewoman"),
    }
)
_FACTIONS = frozenset({"watch", "guard", "guards", "police", "constabulary"})


@lru_cache(maxsize=1024)
def _has_one_of(text: str, words: frozenset[str]) -> bool:
    return text.casefold() == KEEPER or not words.isdisjoint(words_of(text))


def keeps_the_peace(role: str, factions: Iterable[str], nature: Iterable[str]) -> bool:
    """One word is enough, so "Captain of the Guard" and the faction "Night Watch" both count."""
    by_faction = any(_has_one_of(faction, _FACTIONS) for faction in factions)
    return _has_one_of(role, _ROLES) or by_faction or KEEPER in map(str.casefold, nature)
