"""An action in a few words, taken from how it is typed: "give the key to Mara"."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from itertools import groupby
from operator import itemgetter

from aether.domain.hosted import HOST
from aether.engine.roles import Role
from aether.engine.verbs import ActionSpec
from aether.language.en.parser.labels import MINUTES, NEVER_SHOWN, SOME_DEED, SOME_WORDS

_SLOT = re.compile(r"\{(\w+):(\w+)\}")
_FREE_TEXT = ("text", "statement", "question", "command")


def label_action(spec: ActionSpec, values: Mapping[str, object], name: Callable[[object], str]) -> str:
    """`values` are its parameters, and its `target`. Free text is only "something"."""
    if spec.module_name == HOST and not spec.phrases:
        parts = sorted(filter(values.get, values), key=lambda part: part != "target")
        return " ".join([spec.action_type.replace("_", " "), *(name(values[part]) for part in parts[:1])])
    is_everyday = Role.EVERYDAY in spec.roles  # such a verb has mostly habits, with many optional words
    phrases = spec.phrases + spec.habits * is_everyday
    pattern = _pattern(spec.action_type, phrases, tuple(filter(values.get, values)), is_everyday)
    label = ""
    for part, is_slot in pattern:
        if is_slot:
            value = values[part]
            label += name(value[0] if isinstance(value, (list, tuple)) else value)
        else:
            label += part
    return label


@lru_cache(maxsize=1024)
def _pattern(
    action_type: str, phrases: tuple[str, ...], given: tuple[str, ...], is_terse: bool
) -> tuple[tuple[str, bool], ...]:
    """Of the phrases that these parameters can fill, the one that uses most of them."""

    def named(phrase: str) -> list[str]:
        return [slot for slot, kind in _SLOT.findall(phrase) if kind not in _FREE_TEXT]

    bare = [re.sub(r"\[[^\]]*\{[^\]]*\]", "", phrase) for phrase in phrases]
    fitting = [phrase for phrase in (*phrases, *bare) if set(named(phrase)) <= set(given)]
    best = max(fitting, key=lambda phrase: len(named(phrase)), default=action_type.replace("_", " "))
    parts: list[tuple[str, bool]] = []
    for token in (tokens := best.split()):
        slot = _SLOT.search(token)
        if slot and slot[2] not in _FREE_TEXT:
            parts += [(" ", False), (slot[1], True)]
            parts += [(f" {MINUTES}", False)] if slot[2] == "duration" else []
        elif slot and (token != tokens[-1] or not (parts and parts[-1][1])):
            parts.append((" " + (SOME_DEED if slot[2] == "command" else SOME_WORDS), False))
        elif not slot and token != NEVER_SHOWN and not (token.startswith("[") and is_terse):
            parts += [(" ", False), (token.strip("[]").split("|")[0], False)]
    joined: list[tuple[str, bool]] = []
    for is_slot, run in groupby(parts[1:], key=itemgetter(1)):
        joined.append(("".join(part for part, _ in run), is_slot))  # a space always parts two slots
    return tuple(joined)
