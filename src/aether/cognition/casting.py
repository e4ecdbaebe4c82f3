"""Filling a template's slots: which hold people, things and places, by their names at this moment, and which text."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from aether.domain.tables import WorldTables
from aether.journal.values import Text
from aether.language.en import grammar
from aether.mind.naming import label

CASTINGS_KEPT = 20_000

Cast = tuple[tuple[str, str, str], ...]
Texts = tuple[tuple[str, Text | str], ...]


class Casting(NamedTuple):
    """These fields of an `Episode`."""

    cast: Cast
    texts: Texts
    participants: tuple[str, ...]
    places: tuple[str, ...]


class Castings(dict[object, Casting]):
    """Those that hold no text, which many episodes share: the same people go through the same doors all day."""

    def __init__(self, tables: WorldTables) -> None:
        super().__init__()
        tables.names.watch(lambda name, before, _: self.clear() if before or name in tables.things.rows else None)
        tables.things.watch(lambda _, before, __: self.clear() if before else None)

    def keep(self, key: object, casting: Casting) -> None:
        if len(self) >= CASTINGS_KEPT:
            self.clear()
        if not casting.texts:
            self[key] = casting


def cast_slots(tables: WorldTables, room: str | None, slots: Iterable[tuple[str, object]]) -> Casting:
    """Each slot holds an entity's id, a list of ids, erasable text or a plain value."""
    names = tables.names.rows
    cast: list[tuple[str, str, str]] = []
    texts: list[tuple[str, Text | str]] = []
    named: list[str] = []
    for slot, value in slots:
        several: Sequence[Any] = value if isinstance(value, list | tuple) else [value]
        if several and all(isinstance(each, str) and each in names for each in several):
            named += several
            labels = [names[each][-1].label for each in several]
            if len(several) == 1:
                cast.append((slot, several[0], labels[0]))
            else:
                texts.append((slot, grammar.listed(labels)))
        elif isinstance(value, str) and value in tables.things.rows:
            cast.append((slot, value, label(tables, value)))
        else:
            texts.append((slot, as_text(value)))
    people = dict.fromkeys([each for each in named if names[each][-1].kind == "character"])
    places = dict.fromkeys([*filter(None, [room]), *(each for each in named if names[each][-1].kind == "location")])
    return Casting(tuple(cast), tuple(texts), tuple(people), tuple(places))


def as_text(value: object) -> Text | str:
    if isinstance(value, list | tuple):
        return grammar.listed(map(str, value))
    return value if isinstance(value, Text) else grammar.UNFILLED if value is None else str(value)
