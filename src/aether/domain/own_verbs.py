"""The verbs that a world declares for itself, with no module."""

import re
from collections.abc import Sequence

from aether.core.checks import Prose, Words, checked
from aether.core.verb_phrases import PIECE, check_phrase, with_parameters
from aether.domain.records import OwnVerb
from aether.domain.ruled import Ruled
from aether.errors import AetherValidationError
from aether.language.templates import check_slots
from aether.limits import quoted
from aether.mind.atomic import atomic

MOST_VERBS, MOST_PHRASES, MOST_PIECES = 1000, 50, 12
SLOTS = ("thing", "other")
_KINDS = ("anything", "thing", "item", "held", "container", "door", "person")


class WithOwnVerbs(Ruled):
    @atomic
    @checked
    def add_verb(
        self,
        name: Words,
        phrases: Words | Sequence[Words] = (),
        *,
        wording: Words | Sequence[Words] = (),
        otherwise: Prose = "",
    ) -> None:
        """Declare a verb, in place of any of that name. It changes nothing by itself: rules wait for it with `did`.

        A phrase may have the slots `{thing}` and `{other}`. Of the wordings, the one with the same slots is told.
        `otherwise` is told after it, if no trigger fires.
        """
        verb, verbs = OwnVerb(_listed(phrases) or (name,), _listed(wording), otherwise), self._tables.verbs
        if not re.fullmatch(r"\w[\w ]{0,49}", name):
            raise AetherValidationError(f"A verb's name is a word or a few, and not {quoted(name)}.")
        if len(verb.phrases) > MOST_PHRASES or (len(verbs.rows) >= MOST_VERBS and name not in verbs.rows):
            raise AetherValidationError(f"A world has at most {MOST_VERBS:,} verbs, of {MOST_PHRASES} phrases each.")
        for phrase in verb.phrases:
            _check(phrase)
        for template in (*verb.wordings, otherwise):
            check_slots(template, ("actor", *SLOTS), f"The wording of {name}")
        verbs.set(name, verb)


def _listed(given: str | Sequence[str]) -> tuple[str, ...]:
    return (given,) if isinstance(given, str) else tuple(given)


def _check(phrase: str) -> None:
    slots = re.findall(r"\{(\w*)(?::(\w*))?\}", phrase)
    if re.search(r"\[\{", phrase):
        raise AetherValidationError(f"A slot cannot be optional. Write {quoted(phrase)} as two phrases.")
    names = sorted((name for name, _ in slots), reverse=True)
    if names != list(SLOTS[: len(names)]) or any(kind and kind not in _KINDS for _, kind in slots):
        raise AetherValidationError(
            f"The phrase {quoted(phrase)} may have the slot {{thing}}, and with it {{other}}. "
            f"Each may name a kind, as in {{thing:held}}: {', '.join(_KINDS)}."
        )
    check_phrase(with_parameters(phrase), None)
    if not phrase[0].isalnum() or len(PIECE.findall(with_parameters(phrase))) > MOST_PIECES:
        raise AetherValidationError(
            f"The phrase {quoted(phrase)} must open with a word, and have {MOST_PIECES} at most."
        )
