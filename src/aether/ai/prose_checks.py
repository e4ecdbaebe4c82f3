"""A model's text, cut into sentences and checked before anyone reads it."""

import re
from collections.abc import Callable, Iterable, Iterator

from aether.ai.flourishes import Manner, denies, without_oaths
from aether.ai.reasoning import is_past_reasoning, without_reasoning
from aether.ai.semantic_state import SemanticValidator
from aether.domain.other_names import gives_away
from aether.domain.tables import tables_of
from aether.domain.world import World
from aether.language.en import model_checks as english
from aether.language.en.figures import FIGURE, in_figures, quantities
from aether.language.words import name_words, words_of
from aether.mind.recall import words as stems

LONGEST_SENTENCE = 400

_MARKUP = re.compile(r"[<>{}\[\]*#`|\\\x00-\x08\x0b-\x1f\x7f-\x9f]|^\W*[\w ]{1,20}:(?!(?<=\d:)\d\d)")
_QUOTES = re.compile(r"[\"“”„«»「」]|(?:^|\s)['‘]\w")


def sentences(pieces: Iterable[str], may_be_reasoning: Callable[[str], bool] = lambda _: False) -> Iterator[str]:
    """Each sentence once it is whole. Reasoning is passed over, however its tags are split between pieces.

    If the first `may_be_reasoning` with no opening tag, all is held until a closing tag or the end shows what it is.
    """
    received, passed = "", ""
    for piece in pieces:
        received += piece
        found, so_far = _whole_sentences(without_reasoning(received), passed)
        if found and (passed or is_past_reasoning(received) or not may_be_reasoning(found[0])):
            passed = so_far
            yield from found
    shown = without_reasoning(received)
    found, passed = _whole_sentences(shown, passed)
    yield from filter(None, [*found, shown[len(passed) :].strip()])


def _whole_sentences(text: str, passed: str) -> tuple[list[str], str]:
    """Those that follow `passed`, and the text up to the end of the last."""
    found, start = [], len(passed) if text.startswith(passed) else 0
    for end in english.SENTENCE_END.finditer(text, start):
        found.append(text[start : end.end()].strip())
        start = end.end()
    return list(filter(None, found)), text[:start]


def mentions(text: str, name: str) -> bool:
    """Whether a text names something, in full or by its first or last word."""
    named = name_words(name)
    return not named or not {named[0], named[-1]}.isdisjoint(words_of(text))


def keeps_the_verb(text: str, deed: str, names: Iterable[str]) -> bool:
    """Naming the right things is not enough: "the key is still in your hand" does not tell of dropping it."""
    verb, *rest = [word for word in stems(deed) if word not in stems(" ".join(names))] or [""]
    if verb not in english.AS_GOOD_AS:  # a verb has many synonyms, but a whole deed is not retold in none of its words
        return len(rest) < 2 or not _content(text).isdisjoint([verb, *rest])
    return not _content(text).isdisjoint(stems(f"{verb} {english.AS_GOOD_AS[verb]}"))


class Censor:
    """Knows every name in the world, so as to refuse those that a piece of prose has no ground for."""

    def __init__(self, world: World) -> None:
        self._validator = SemanticValidator(world, None)
        self._names: set[str] = set()
        self._people = set(english.PEOPLE)
        for row in tables_of(world).entities.rows.values():
            named = name_words(row.name)
            if named and row.kind != "passage":
                person = {named[0], named[-1]} if row.kind == "character" else set()
                self._names |= {named[-1], *person}
                self._people |= person
        self._names -= {*english.NAMES_NOTHING, *english.COURTESIES}
        self._roles: dict[str, set[str]] = {}
        for who, character in tables_of(world).characters.rows.items():
            if len(role := name_words(character.role)) == 1 and not gives_away(tables_of(world), who, character.role):
                self._roles.setdefault(role[0], set()).update(name_words(tables_of(world).entities.rows[who].name))

    def narration(self, sentence: str, deeds: str, grounds: str) -> str | None:
        """What is wrong with a sentence that retells `deeds`, and may draw on `grounds`."""
        if _QUOTES.search(sentence) or self._verbs_of_speech(sentence) - set(stems(deeds)):
            return "it had speech that nobody spoke"
        if english.FIRST_PERSON.search(sentence) and not english.FIRST_PERSON.search(deeds):
            return "it was in the first person"
        if not sentence.endswith((".", "!", "?", "…", "。", "！", "？")):
            return "it was not a whole sentence"
        if (
            english.DENIAL.search(sentence)
            and not english.DENIAL.search(deeds)
            and len(_content(sentence) & _content(deeds)) > 1
        ):
            return "it denied what happened"
        return self._form(sentence, f"{deeds} {grounds}") or self._strangers(sentence, f"{deeds} {grounds}")

    def speech(self, voiced: str, spoken: str, grounds: str, manner: Manner) -> str | None:
        """What is wrong with a new wording of the line `spoken`."""
        if _QUOTES.search(voiced) and not _QUOTES.search(spoken):
            return "it was not one line of speech"
        if fault := self._form(voiced, f"{spoken} {grounds}"):
            return fault
        voiced = without_oaths(voiced, spoken, manner, self._names)
        if fault := self._strangers(voiced, f"{spoken} {grounds}"):
            return fault
        voiced = in_figures(voiced, _figures(spoken))
        # Counts only: "21:00" would say more than "nine" did.
        spoken = in_figures(spoken, [each for each in _figures(voiced) if each.isdecimal()])
        meant, said = _content(spoken), _content(voiced)
        if (
            not self._names.intersection(words_of(spoken)) <= set(words_of(voiced))
            or (quantities(spoken) != quantities(voiced) if quantities(spoken) else _figures(voiced))
            or (english.FIRST_PERSON.match(spoken) and not english.FIRST_PERSON.search(voiced))
            or _shifts_the_standpoint(spoken, voiced)
            or denies(spoken, spoken) != denies(voiced, spoken)
            or ("?" in spoken and "?" not in voiced)
            or 3 * len(meant & said) < 2 * len(meant)
        ):
            return "it changed what was said"
        return "it added to what was said" if len(said - meant) > 6 else None

    def _verbs_of_speech(self, sentence: str) -> set[str]:
        """Those that stand by a person. A door may whisper."""
        said, found = words_of(sentence), set[str]()
        for place, word in enumerate(said):
            if word in self._people:
                found |= set(stems(english.SPEAKING)).intersection(stems(" ".join(said[max(place - 1, 0) : place + 4])))
        return found

    def _form(self, text: str, grounds: str) -> str | None:
        if _MARKUP.search(text) or not self._validator.validate(text).is_valid:
            return "it was not plain prose"
        return "it ran on" if len(text) > max(LONGEST_SENTENCE, len(grounds)) else None

    def _strangers(self, text: str, grounds: str) -> str | None:
        named = self._names.intersection(words_of(text)) | set(words_of(" ".join(english.CAPITALISED.findall(text))))
        named |= {role for role in english.THE_ONE.findall(text.casefold()) if self._is_absent(role, grounds)}
        return (
            "it named someone or something with no part in it"
            if named - {*words_of(grounds), *english.COURTESIES}
            else None
        )

    def _is_absent(self, role: str, grounds: str) -> bool:
        return role in self._roles and self._roles[role].isdisjoint(words_of(grounds))


def _shifts_the_standpoint(spoken: str, voiced: str) -> bool:
    """Words such as "you", "here" and "last night" carry as much as the names and figures that they stand for."""
    days, days_voiced = (set(english.WHICH_DAY.findall(each.casefold())) for each in (spoken, voiced))
    return bool(
        (english.SECOND_PERSON.match(spoken) and not english.SECOND_PERSON.search(voiced))
        or (english.RIGHT_HERE in spoken and not english.HERE.search(voiced))
        or (days and days != days_voiced)
    )


def _figures(text: str) -> list[str]:
    return list(dict.fromkeys(FIGURE.findall(text)))


def _content(text: str) -> set[str]:
    return set(stems(text))
