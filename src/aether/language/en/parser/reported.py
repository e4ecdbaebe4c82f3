"""Reported speech, turned to face the listener: "what she's cooking" is put to her as "what you're cooking"."""

import re
from collections.abc import Collection, Mapping

from aether.language.en.pronouns import ADVERBS, STYLES, YOU, addresses_someone, agreeing, as_predicate_of
from aether.language.en.vocabulary import PRONOUNS
from aether.language.en.word_forms import PASTS

_FORMS = {word: form for word, form in PRONOUNS.items() if form != "it"}
_FORMS |= {"himself": "him", "herself": "her", "hers": "her", "themselves": "them", "theirs": "them"}
_SUBJECTS = ("he", "she", "they")
_PRONOUN = re.compile(
    rf"\b(?:(?P<verb>(?:is|was|has|does)(?:n['’]t)?) (?=s?he\b))?(?P<word>{'|'.join(_FORMS)})\b(?! {STYLES})"
    r"(?P<short>['’]s\b)?",
    re.IGNORECASE,
)
_AFTER_AN_OBJECT = re.compile(
    r"\W*$|[,.;]| (?:an?|the|to|for|in|on|at|with|and|but|that|from|of|so|about|if|when|where|why|what|how|up|out"
    r"|here|there|now|today|tonight|yesterday|this|last night|anything|any|some|my|it|go|do|come|leave|take)\b"
)
_NEXT_WORD = re.compile(rf"(?: (?:not|already|{ADVERBS})\b)* (\w+)(.*)")
_PARTICIPLES = "been got gotten seen done gone taken given known stolen written spoken eaten forgotten hidden broken"
_STATES = "tired worried scared frightened married engaged interested pleased bored ashamed related involved called"
_STATES += " named supposed allowed excited annoyed prepared concerned injured wounded armed employed retired hurt"


def to_the_listener(typed: str, listener: Collection[str], others: Mapping[str, Collection[str]]) -> str:
    """`listener` has the pronouns that fit them, as `PRONOUNS` keeps them, and `others` those of each first name."""
    if addresses_someone(typed):  # it faces them already, so "he" is someone else
        return typed
    said, position, subjects = "", 0, set[str]()
    while found := _PRONOUN.search(typed, position):
        word, after = found["word"].lower(), typed[found.end() :]
        form, is_an_object = _FORMS[word], word in ("him", "them") or (word == "her" and _AFTER_AN_OBJECT.match(after))
        named = re.findall(r"\w+", typed[: found.start()].lower())
        # The keys in "where Tom keeps his keys" are Tom's, and in "if he saw him", "him" is not the one who saw.
        is_anothers = form in subjects if is_an_object else any(form in others.get(name, ()) for name in named)
        said, position = said + typed[position : found.start()], found.end()
        # With no pronouns declared, "they" and "them" are more likely several people or things.
        if form not in listener or is_anothers or (form == "them" and len(set(listener)) > 1 and is_an_object):
            said += found[0]
        elif word not in _SUBJECTS:
            said += YOU.object if is_an_object else _other_form(word, after)
        elif found["verb"]:
            said += f"{agreeing(found['verb'].lower(), YOU)} you"
            subjects.add(form)
        else:
            said += "you" + (("'ve" if _is_perfect(after) else "'re") if found["short"] else "")
            clause, *rest = re.split(r"(?=\b(?:s?he|his|her|him)\b)", after, maxsplit=1)
            typed = typed[:position] + (clause if word == "they" else as_predicate_of(clause, YOU)) + "".join(rest)
            subjects.add(form)
    return said + typed[position:]


def _other_form(word: str, after: str) -> str:
    if "sel" in word:
        return YOU.reflexive
    return YOU.standing_alone if word in ("hers", "theirs") or not after.strip(" ?.!") else YOU.possessive


def _is_perfect(after: str) -> bool:
    """Whether the "'s" before these words is "has", as in "she's seen it", and not "is", as in "she's worried"."""
    found = _NEXT_WORD.match(after)
    word = found[1].lower() if found else ""
    return word in _PARTICIPLES.split() or (
        (word.endswith("ed") or word in PASTS.values()) and word not in _STATES.split()
    )
