"""Text as it is compared, in any script."""

import re
import unicodedata

# Accents, and the vowel points that are optional in Hebrew and Arabic. The breve of "й" makes a letter of its own.
_MARKS = re.compile(r"(?<!и)\u0306|[\u0300-\u0305\u0307-\u036f\u05b0-\u05bd\u05c1\u05c2\u064b-\u0652]")
# What Unicode does not take apart.
_PLAIN = str.maketrans(
    {"’": "'", "ʼ": "'", "、": ",", "ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th", "ð": "d"}
)


def fold(text: str) -> str:
    """Without letter case, accents or invisible characters: "Søren" is "soren"."""
    if text.isascii():
        return text.lower()
    # Twice, because either step can give the other more to do: "℡" is "TEL".
    apart = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold())
    visible = "".join(each for each in _MARKS.sub("", apart) if unicodedata.category(each) != "Cf")
    return unicodedata.normalize("NFC", visible.translate(_PLAIN))


def caseless(text: str) -> str:
    """Without letter case or extra spaces, but with its accents. Scenarios derive ids from it, so it cannot change."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def slug(name: str) -> str:
    """An id made from a name: "Old Key" is "old_key"."""
    kept = (each if unicodedata.category(each)[0] in "LMN" else " " for each in re.sub("['’]", "", caseless(name)))
    return "_".join("".join(kept).split())


def is_unspaced(letter: str) -> bool:
    """Whether it is a wide character, as in the scripts that put no spaces between words."""
    return unicodedata.east_asian_width(letter) == "W"
