"""What someone is called by those who do not know who it is."""

import re

from aether.language.en import grammar, pronouns
from aether.language.en.smalltalk import TITLES

A_STRANGER = "stranger"
"""What such a one is called to their face."""
IMPOSTOR = ("impostor", "imposter", "fake", "fraud")

_ARTICLE = re.compile(r"(an?|the) ", re.IGNORECASE)
_OWN_NAME = "(?:I am|I['’]m|my name is|the name is|call me)"
_ANOTHERS_NAME = "(?:this is|that is|that['’]s|meet|may I present)"
_COMPLETE = re.compile(r"(one of|some|[^a-z])")
"""Looks that take no article: "one of the watch", "someone in grey", or a proper name."""


def usual_looks(passes_as: str | None, faction: str | None) -> str:
    return f"someone dressed as {passes_as}" if passes_as else f"one of {grammar.with_the(faction or '')}"


def stem_of_an_id(looks: str, passes_as: str | None) -> str:
    return f"false {passes_as}" if passes_as else bare(looks)


def a_stranger(declared: str) -> str:
    pronoun = pronouns.of_a_person(declared)
    return {"him": "a man", "her": "a woman"}.get(pronoun.object if pronoun else "", f"a {A_STRANGER}")


def bare(looks: str) -> str:
    article = _ARTICLE.match(looks)
    return looks[article.end() :] if article else looks


def definite(looks: str) -> str:
    return f"the {bare(looks)}" if _ARTICLE.match(looks) or not _COMPLETE.match(looks) else looks


def at_first_sight(looks: str) -> str:
    if _ARTICLE.match(looks):
        return looks[0].lower() + looks[1:]
    return looks if _COMPLETE.match(looks) else grammar.indefinite(looks)


def _any_part_of(name: str) -> str:
    parts = [part for part in name.split() if part.casefold().rstrip(".") not in TITLES]
    return f"(?:{'|'.join(map(re.escape, [name, *parts]))})"


def with_name_replaced(description: str, name: str, called: str) -> str:
    """ "Oda is tall", for someone who knows her only as the woman."""

    def in_its_place(found: re.Match[str]) -> str:
        opens_a_sentence = description[: found.start()].rstrip()[-1:] in ("", ".", "!", "?")
        return called[:1].upper() + called[1:] if opens_a_sentence else called

    return re.sub(rf"\b(?:[Tt]he )?{_any_part_of(name)}\b", in_its_place, description)


def introduces(words: str, name: str, *, is_own: bool, is_addressed: bool) -> bool:
    """Whether some words show whom a name belongs to."""
    called = rf"(?:the |\w+\.? )?{_any_part_of(name)}\b(?!['’]s)"
    hailed = rf"(?:^|[,.!?] ){called}(?:[,.!?]|$)"
    shape = rf"\b{_OWN_NAME} {called}" if is_own else hailed if is_addressed else rf"\b{_ANOTHERS_NAME} {called}"
    return re.search(shape, words, re.IGNORECASE) is not None


def who_wore_what(words: list[str]) -> tuple[list[str], list[str]] | None:
    """From the levelled words of "Pip wore the mask", the wearer and the thing."""
    found = re.fullmatch(r"(.+?) (?:wore|is wearing|is in|is behind|is under) (.+)", " ".join(words))
    return (found[1].split(), found[2].split()) if found else None


def who_is_who(words: list[str]) -> tuple[list[str], list[str]] | None:
    """From the levelled words of "the masked figure is Pip" or "my name is Pip", the two who are said to be one."""
    if words[:2] == ["call", "me"]:
        return ["i"], words[2:]
    if "is" not in words[1:-1]:
        return None
    subject, name = words[: words.index("is")], words[words.index("is") + 1 :]
    return [word for word in subject if word != "name"], [word for word in name if word not in ("called", "named")]
