"""A command about several things or people, as a deed for each."""

from collections.abc import Iterator
from typing import Any

from aether.core.verb_phrases import NOUNS
from aether.engine.roles import Role
from aether.play import common_sense
from aether.play.parser.grammar import Phrase, Slot
from aether.play.parser.nouns import Several
from aether.play.scope import NotUnderstood, Scope


def one_by_one(scope: Scope, phrase: Phrase, fillers: dict[Slot, Any]) -> Iterator[dict[Slot, Any]]:
    lists = {slot: value for slot, value in fillers.items() if slot.kind in NOUNS and isinstance(value, Several)}
    if not lists:
        yield fillers
        return
    slot, several = next(iter(lists.items()))
    for group in several.groups:
        if Role.INSPECT in phrase.spec.roles and several.everything:  # to see one of a kind is to see them all
            group = list({scope.told_apart(item): item for item in reversed(group)}.values())[::-1]
        options = {item: list(one_by_one(scope, phrase, fillers | {slot: item})) for item in group}
        sensible = [
            item for item, ones in options.items() if ones and not common_sense.is_pointless(scope, phrase, ones[0])
        ]
        if not several.everything:
            yield from options[scope.choose(sensible or group)]
        elif (
            several.how_many is not None
            and 0 < len(sensible) < several.how_many
            and Role.INSPECT not in phrase.spec.roles
        ):
            raise NotUnderstood(scope.say("parser.too_few", count=len(sensible)), weight=3)
        else:
            yield from (one for item in sensible[: several.how_many] for one in options[item])
