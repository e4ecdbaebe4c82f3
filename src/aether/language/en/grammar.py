"""English grammar: pronouns, verbs, plurals, articles, possessives and lists."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Literal

from aether.language.en import word_forms
from aether.language.folding import fold

Case = Literal["subject", "object", "possessive", "reflexive"]

UNFILLED = "something"
"""Stands for a slot that was given no value."""

_PRONOUNS: dict[int, dict[Case, str]] = {
    1: {"subject": "I", "object": "me", "possessive": "my", "reflexive": "myself"},
    2: {"subject": "you", "object": "you", "possessive": "your", "reflexive": "yourself"},
}
_THIRD_PERSON: dict[str, dict[Case, str]] = {
    "he": {"subject": "he", "object": "him", "possessive": "his"},
    "she": {"subject": "she", "object": "her", "possessive": "her"},
}
_OPENERS = """
    a an the this that these those there it its he she they his her their our we you your some no nobody nothing any
    anyone every everyone everything all somebody someone something one if when whoever
"""
_NEVER_NAMES = frozenset(_OPENERS.split())
_FRAMES = {"seen": "I saw ", "heard": "I heard ", "overheard": "I overheard ", "covert": "Unseen, I saw "}
_OPENS_WITH_A_DEED = re.compile(r"\{\w+\} \[(?!be\]|have\])")
_FIRST_PERSON = re.compile(r"\b(I|[Mm]y|me|mine|myself)\b")

_PREFIX = re.compile(r"(?:under|over|fore|with|out|mis|re|un|up)")
_Y_AFTER_CONSONANT = re.compile(r"(?<=[^aeiou])y$")
_TAKES_ES = re.compile(r"(?:[sxz]|[cs]h|[^aeiou]o)$")
# One short syllable, as in "stab", "squat" and "unpin"; or a short vowel and "l", as in "travel".
_DOUBLES = re.compile(r"(?:un|out|over)?(?:s?qu|[^aeiou]+)[aeiou][^aeiouwxy]|.*[^aeiou][aeiou]l")

_DETERMINER = (
    r"(?i:the|some|these|those|my|your|his|her|our|their|many|several|two|three|four|five|six|seven|eight|nine|ten)"
    r"|\S+['’]s?"
)
_AFTER_THE_NOUN = "(?:of|with|to|for|on|in|from|about|at|who|that) "
_NOUN_PHRASE = re.compile(
    rf"(?:(?P<determiner>{_DETERMINER}) )?(?:(?!{_AFTER_THE_NOUN})\S+ )*(?P<noun>[\w-]+)(?:$| {_AFTER_THE_NOUN})"
)
_PLURAL_IN_S = re.compile(r"[a-z][\w-]*[^\Wsui]s")

_NEEDS_NO_ARTICLE = re.compile(r"(?i:the|a|an|some|my|your|his|her|their)\s|(\S+ ){0,2}(?![a-z])\S+['’]s?\s|\w+ \d+$")
_SOUNDS_LIKE_A_CONSONANT = r"uni(?![nmd])|unanim|u[^aeiounp\W][aeiou]|u-|eu|ewe|one\b|once|ouija"
_TAKES_AN = re.compile(rf"(?!{_SOUNDS_LIKE_A_CONSONANT})[aeiou]|hour|honest|honou?r|heir|8|1[18]\b|[fhlmnrsx]-")


def pronoun(person: int, case: Case) -> str:
    """For the speaker or the reader."""
    return _PRONOUNS[person][case]


def conjugate(verb: str, person: int, *, plural: bool, past: bool) -> str:
    """`verb` is a stem, such as "take" or "pick up", or else the author's own `stem/third person/past`."""
    stem, *declared = verb.split("/")
    if verb.partition(" ")[0] == "be":
        return _be(person, plural=plural, past=past) + verb.removeprefix("be")
    word, space, particles = stem.partition(" ")
    # "[take/took/took]" is in the past, whoever did it.
    if past or (len(declared) > 1 and declared[0] == declared[1]):
        return declared[1] if len(declared) > 1 else _past(word) + space + particles
    if plural or person != 3:
        return stem
    return declared[0] if declared else (word_forms.PRESENTS.get(word) or _with_s(word)) + space + particles


def forms_of(verb: str) -> list[str]:
    """Each way in which someone may type a template's verb."""
    if "/" in verb:
        return verb.split("/")
    return [verb, *(conjugate(verb, 3, plural=False, past=past) for past in (False, True))]


def _be(person: int, *, plural: bool, past: bool) -> str:
    if plural or person == 2:
        return "were" if past else "are"
    return "was" if past else "am" if person == 1 else "is"


def _past(stem: str) -> str:
    if stem in word_forms.PASTS:
        return word_forms.PASTS[stem]
    if (prefix := _PREFIX.match(stem)) and (root := stem[prefix.end() :]) in word_forms.PASTS:
        return prefix[0] + word_forms.PASTS[root]
    if stem.endswith(("ic", "ac")):
        return f"{stem}ked"
    if stem in word_forms.DOUBLING or _DOUBLES.fullmatch(stem):
        return f"{stem}{stem[-1]}ed"
    return _Y_AFTER_CONSONANT.sub("i", stem).removesuffix("e") + "ed"


def _with_s(word: str) -> str:
    return f"{word}es" if _TAKES_ES.search(word) else _Y_AFTER_CONSONANT.sub("ie", word) + "s"


def witness_frame(template: str, manner: str) -> str:
    """The "I saw " of "I saw Ana open the door", if a template with one verb can be worded so."""
    return _FRAMES.get(manner, "") if _OPENS_WITH_A_DEED.match(template) else ""


def infinitive(verb: str) -> str:
    return verb.partition("/")[0]


def is_plural(label: str) -> bool:
    """Yes for "the ferns", "the men" and "the letters of credit"; no for "James", "the Three Bells" and "a sheep"."""
    found = None if label.startswith(("a ", "an ", "A ", "An ")) else _NOUN_PHRASE.match(label)
    if found is None or (noun := found["noun"]) in word_forms.SINGULARS:
        return False
    if not noun.islower():
        return noun.lower() in word_forms.PEOPLE
    if noun in word_forms.PLURALS:
        return True
    # With no determiner it may be a name in lower case, such as "james" or "carmen".
    return bool(found["determiner"] and (noun.endswith(word_forms.PLURAL_ENDINGS) or _PLURAL_IN_S.fullmatch(noun)))


def singular(noun: str) -> str:
    """Of a word in lower case. One that is no plural stays as it is."""
    if irregular := next((one for one, (many,) in word_forms.COMMON_NOUNS.items() if many == noun), None):
        return irregular
    if len(noun) < 4 or not is_plural(f"the {noun}") or not noun.endswith("s"):
        return noun
    return re.sub(
        r"(?<=[^aeiou])ies$",
        "y",
        re.sub(r"(?<=el)ves$", "f", re.sub(r"(?:(?<=sh|ch|ss|.x)e|(?<!ie)(?<!elve))s$", "", noun)),
    )


def counted(count: int, noun: str) -> str:
    """For a noun whose plural is regular: "1 hour", "2 hours"."""
    return f"{count} {noun if count == 1 else _with_s(noun)}"


def definite(name: str, article: str | None, *, proper: bool) -> str:
    """A name as it stands in a sentence. `article` is what the author declared, if anything."""
    if article is None:
        latin = unicodedata.name(name.lstrip()[0], "").startswith("LATIN")
        article = "the" if latin and not proper and not _NEEDS_NO_ARTICLE.match(name) else ""
    elif article in ("a", "an", "some"):
        article = "the"
    return f"{article} {name}" if article else name


def indefinite(name: str) -> str:
    """A thing at first sight: "a unicorn", "an hour", "some keys"."""
    plain = fold(name)
    article = "some" if is_plural(f"the {plain}") else "an" if _TAKES_AN.match(plain) else "a"
    return f"{article} {name}"


def with_the(name: str) -> str:
    return name if fold(name).startswith("the ") else f"the {name}"


def without_the(label: str) -> str:
    """A name as it stands alone, such as on a map."""
    return label.removeprefix("the ")


def is_in_first_person(clause: str) -> bool:
    return _FIRST_PERSON.search(clause) is not None


def possessive(name: str) -> str:
    return f"{name}'" if name.endswith("s") else f"{name}'s"


def mid_sentence(clause: str) -> str:
    """A clause that was written to open a sentence. Only a word that cannot be a name loses its capital."""
    return clause[:1].lower() + clause[1:] if clause.partition(" ")[0].lower() in _NEVER_NAMES else clause


def named_already(clause: str, name: str, pronouns: str) -> str:
    """A clause that starts or ends with someone just named, with "he" or "she" for the name."""
    forms = _THIRD_PERSON.get(pronouns.partition("/")[0].strip().casefold())
    if forms is None:
        return clause
    for start, form in ((f"{name} ", forms["subject"]), (f"{possessive(name)} ", forms["possessive"])):
        if clause.startswith(start):
            return f"{form} {clause.removeprefix(start)}"
    return clause.removesuffix(name) + forms["object"] if clause.endswith(f" by {name}") else clause


def listed(names: Iterable[str], conjunction: str = "and") -> str:
    *most, last = list(names) or [""]
    return f"{', '.join(most)} {conjunction} {last}" if most else last


def as_written_in(text: str, name: str) -> str:
    """A name with the article and the capitals that a text gives it: "the ambassador", "Tom"."""
    found = re.search(rf"\b(the )?({re.escape(name)})\b", text, re.IGNORECASE)
    if found is None or name != name.lower():
        return name
    opens_a_sentence = not found[1] and text[: found.start()].rstrip()[-1:] in ("", ".", "!", "?", "“")
    return "the " * bool(found[1]) + (name if opens_a_sentence else found[2])
