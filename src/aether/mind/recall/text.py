"""Text to search terms."""

import re
from functools import lru_cache

STOP_WORDS = frozenset("a an and are at did do for from in is it of on or the to was were what where who".split())


@lru_cache(maxsize=4096)
def words(text: str) -> tuple[str, ...]:
    """The text's terms: normalised, stemmed, and without stop words."""
    import snowballstemmer  # type: ignore[import-untyped]

    found = [word for word in re.findall(r"\w+", text.casefold()) if word not in STOP_WORDS]
    return tuple(snowballstemmer.stemmer("english").stemWords(found))


def forget_cached_text() -> None:
    """Drop every text and word that this process has cached."""
    words.cache_clear()
