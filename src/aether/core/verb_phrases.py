"""How a verb's phrases are written. They are checked here, as it is declared; the parser reads lines by them."""

import re
from collections.abc import Iterable
from functools import lru_cache

from aether.errors import AetherValidationError

PEOPLE = ("person", "acquaintance")
SCENIC = ("anything", "scenery")
NOUNS = (*PEOPLE, "item", "held", "container", "place", "whereabouts", "door", "thing", "known", *SCENIC, "detail")
SPEECH = ("text", "statement", "question")
KINDS = (*NOUNS, *SPEECH, "duration", "number", "money", "deadline", "command")

PIECE = re.compile(r"(\[)?(?:\{(\w+):(\w+)\}|([^\s\[\]{},]+|,))(?(1)\])")


def slot_names(phrase: str) -> list[str]:
    """The parameters that a phrase fills. The slot `_` fills none."""
    return [name for _, name, kind, _ in PIECE.findall(phrase) if kind and name != "_"]


@lru_cache(maxsize=1024)
def check_phrase(phrase: str, parameters: frozenset[str] | None) -> None:
    """`parameters` is None for a verb that takes any."""
    if not re.search(r"\w", phrase) or PIECE.sub("", phrase).strip():
        raise AetherValidationError(
            f"Cannot read the phrase {phrase!r}. It may hold words, a|b, [one optional piece] and {{parameter:kind}}."
        )
    for _, name, kind, _ in PIECE.findall(phrase):
        if kind and kind not in KINDS:
            raise AetherValidationError(
                f"The phrase {phrase!r} has a slot of the kind {kind!r}. The kinds are: {', '.join(KINDS)}."
            )
        if kind and parameters is not None and name not in (*parameters, "target", "_"):
            takes = ", ".join(sorted(parameters)) or "none"
            raise AetherValidationError(
                f"The phrase {phrase!r} fills {name!r}, but the verb's parameters are: {takes}."
            )


def with_parameters(phrase: str) -> str:
    """An everyday deed's phrase in full. As an author writes one, `{thing}` stands for `{thing_id:anything}`."""
    return re.sub(r"\{(thing|other)(?::(\w+))?\}", lambda slot: f"{{{slot[1]}_id:{slot[2] or 'anything'}}}", phrase)


def first_words(phrases: Iterable[str]) -> list[str]:
    """The words that a command may start with: "wait" and "z", of "wait|z [for] {minutes:duration}"."""
    return [word for phrase in phrases for word in phrase.split()[0].split("|")]
