"""What a person types for a character, a thing, a value or a time, and what is printed for them."""

import re
from collections.abc import Iterable, Mapping, Sequence

from aether import AetherValidationError, Character, NotFoundError, World
from aether.core.clock import MINUTES_A_DAY
from aether.domain.handles import EntityHandle
from aether.domain.tables import tables_of
from aether.language.en.grammar import listed, without_the
from aether.language.en.times import read_time
from aether.language.names import Called, Likeness, NameIndex, plain_words, resolve
from aether.language.suggestions import closest
from aether.mind.views import View

Names = Mapping[str, Sequence[str]]
"""Ids, each with what it may be called, its usual name first."""

MOST_LISTED = 12


class Named(View):
    id: str
    name: str


def names_of(entities: Iterable[EntityHandle]) -> dict[str, list[str]]:
    return {entity.id: [entity.name, *entity.aliases] for entity in entities}


def everything(world: World) -> dict[str, list[str]]:
    kinds = (world.characters, world.items, world.locations, world.passages)
    guises = {
        each: [without_the(world.label(each)), row.looks] for each, row in sorted(tables_of(world).guises.rows.items())
    }
    return names_of(entity for kind in kinds for entity in kind.values()) | guises


def matching(typed: str, names: Names, *, partly: bool = True) -> list[str]:
    """The ids that fit best: by id, else by a whole name, else by some of a name's words."""
    if typed in names:
        return [typed]
    index = NameIndex({key: Called(key, name, aliases) for key, (name, *aliases) in names.items()})
    return resolve(typed, [index], Likeness.SOME_WORDS if partly else Likeness.ALIAS)


def pick(typed: str, names: Names, kind: str) -> str:
    found = matching(typed, names)
    if len(found) > 1 and all(names[key][0] == key for key in found):  # rules and the like have no id but their name
        raise AetherValidationError(f"{typed!r} could be {_some([*map(repr, found)], 'or')}. Give the whole name.")
    if len(found) > 1:
        choices = [f"{names[key][0]} ({key})" for key in found]
        raise AetherValidationError(f"{typed!r} could be {_some(choices, 'or')}. Give the id.")
    if not found:
        raise NotFoundError(f"There is no {kind} {typed!r}.{suggestion(typed, names)}")
    return found[0]


def suggestion(typed: str, names: Names) -> str:
    spellings = {plain_words(each): called[0] for key, called in names.items() for each in (key, *called)}
    spellings = {word: name for spelling, name in spellings.items() for word in spelling.split()} | spellings
    if close := closest(plain_words(typed), spellings):
        return f" Did you mean {spellings[close]!r}?"
    return (
        f" There {'is' if len(names) == 1 else 'are'}: {_some([each[0] for each in names.values()])}." if names else ""
    )


def character(world: World, typed: str) -> Character:
    return world.characters[pick(typed, names_of(world.characters.values()), "character")]


def label(world: World, entity_id: object, known_to: str | None = None) -> str:
    """A name as it stands in a sentence, also for what has been removed, and for a topic or a plain value."""
    return world.label(entity_id, known_to)


def named(world: World, entity_id: str, known_to: str | None = None) -> Named:
    """With the name as it stands alone, such as on a map."""
    return Named(id=entity_id, name=without_the(label(world, entity_id, known_to)))


def guise_of(world: World, character_id: str) -> Named | None:
    """What someone is got up as."""
    guise = tables_of(world).worn_guise(character_id)
    return named(world, guise) if guise else None


def minute(world: World, typed: str | None) -> int | None:
    """`day 2 14:30`, `day 2` for its start, `14:30` for today, or a world minute."""
    if typed is None:
        return None
    if re.fullmatch(r"-?[0-9]{1,9}", typed.strip()):
        return int(typed)
    written = read_time(typed)
    if written and written.minute != MINUTES_A_DAY:
        day = world.clock.day if written.day is None else written.day
        return (day - 1) * MINUTES_A_DAY + (written.minute or 0)
    raise AetherValidationError(f"{typed!r} is not a time. Write 14:30, 'day 2 14:30', or minutes since day 1, 00:00.")


def _some(names: Sequence[str], conjunction: str = "and") -> str:
    rest = [f"{len(names) - MOST_LISTED} more"] if len(names) > MOST_LISTED else []
    return listed([*names[:MOST_LISTED], *rest], conjunction)
