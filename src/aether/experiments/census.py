"""Who is in a world, and how they are tied, as rows."""

import json
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from aether import Character, World
from aether.content.updating.keys import PLAIN
from aether.domain.tables import tables_of

_NOT_FOR_ANALYSIS = {"description", "article", "aliases", "facts", "meta", "background", "looks", "speaking_style"}
_NOT_FOR_ANALYSIS |= {"capacity", "capabilities", "status", "emotion", "hidden"}
_KEYS = {name: key for name, key in PLAIN["characters"].items() if name not in _NOT_FOR_ANALYSIS}
_TAKEN = {"run", "seed", "person", "degree", *_KEYS}


class TieRow(NamedTuple):
    """What `source` feels for `target`."""

    source: str
    target: str
    trust: float
    affinity: float
    fear: float
    suspicion: float


def ties_in(world: World) -> list[TieRow]:
    tables = tables_of(world)
    people = tables.characters.rows
    return [
        TieRow(who, other, tie.trust, tie.affinity, tie.fear, tie.suspicion)
        for who in sorted(people)
        for other, tie in sorted(tables.ties_of(who).items())
        if other in people
    ]


def people_in(world: World) -> list[dict[str, Any]]:
    """With a column for each key of anyone's `meta`, and for each setting that anyone has of their own."""
    people = [world.characters[who] for who in sorted(world.characters)]
    contacts: dict[str, set[str]] = {person.id: set() for person in people}
    for tie in ties_in(world):
        contacts[tie.source].add(tie.target)
        contacts[tie.target].add(tie.source)
    usual = vars(world.settings)
    varied = sorted({name for person in people for name, own in vars(person.settings).items() if own != usual[name]})
    return [
        {
            "person": person.id,
            **{name: _cell(key.get(person)) for name, key in _KEYS.items()},
            "degree": len(contacts[person.id]),
            **{name: getattr(person.settings, name) for name in varied},
            **dict(_meta(person, varied)),
        }
        for person in people
    ]


def _meta(person: Character, settings: list[str]) -> Iterator[tuple[str, Any]]:
    for name, value in person.meta.items() if isinstance(person.meta, Mapping) else ():
        yield f"meta_{name}" if name in _TAKEN or name in settings else name, _cell(value)


def _cell(value: object) -> object:
    if value is None or isinstance(value, bool | int | float):
        return value
    if isinstance(value, str):
        return str(value)
    if isinstance(value, list | tuple) and all(isinstance(each, str) for each in value):
        return "; ".join(value)
    return json.dumps(value, default=str, ensure_ascii=False)
