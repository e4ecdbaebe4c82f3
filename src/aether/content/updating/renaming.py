"""Which thing of the game each entry of the file is.

An entry with no `id` gets one from its name, so a new name would otherwise remove one thing and add another.
"""

from collections.abc import Callable, Hashable, Iterable
from typing import Any

from aether.content.scenario import models
from aether.content.updating.baseline import Baseline
from aether.content.updating.outline import THINGS
from aether.content.updating.parts import mark_of
from aether.domain.tables import tables_of
from aether.domain.world import World
from aether.language.words import name_words

Clues = Iterable[Hashable]
Likeness = tuple[Callable[[Any], Clues], Callable[[str], Clues]]
"""What marks out an entry of the file, and the same of a thing in the world."""


def ids_in_the_world(scenario: models.Scenario, world: World, baseline: Baseline) -> dict[str, str]:
    """For each id in the file that is not the world's id for that thing, the world's."""
    return _Matching(scenario, world, baseline).run()


class _Matching:
    def __init__(self, scenario: models.Scenario, world: World, baseline: Baseline) -> None:
        self._scenario, self._tables, self._baseline = scenario, tables_of(world), baseline
        self._ids: dict[str, str] = {}
        self._ways: dict[str, set[str]] = {}
        joined = [(each.from_location, each.to_location) for each in scenario.passages]
        joined += [
            (room.id, to) for room in scenario.locations for to in (*room.connections, *(way.to for way in room.exits))
        ]
        for one, other in joined:
            self._ways.setdefault(one, set()).add(other)
            self._ways.setdefault(other, set()).add(one)

    def run(self) -> dict[str, str]:
        for section in THINGS:  # rooms first, since the others are known by where they are
            self._match(section)
        entries = [(section[:-1], each.id) for section in THINGS for each in getattr(self._scenario, section)]
        entries += [("guise", each) for each in self._match_guises()]
        taken = set(self._ids.values())
        written = {each for _, each in entries}
        for kind, new in (each for each in entries if each[1] not in self._ids):
            if new in taken or self._kind_that_has_had(new) not in (None, kind):
                spare = (f"{new[:180]}_{number}" for number in range(2, 10**9))
                self._ids[new] = next(
                    each for each in spare if not (each in written or each in self._tables.names.rows)
                )
        return {new: old for new, old in self._ids.items() if new != old}

    def _kind_that_has_had(self, an_id: str) -> str | None:
        names, guise = self._tables.names.rows.get(an_id), self._tables.guises.rows.get(an_id)
        if guise:
            return "face" if guise.is_a_face else "guise"
        return names[0].kind if names else None

    def _match_guises(self) -> list[str]:
        """A guise whose looks are reworded is still the one that people have seen. Give the ids of all in the file."""
        tables, disguises = self._tables, [(each.id, each.disguise) for each in self._scenario.items if each.disguise]
        for item, disguise in disguises:
            old = tables.disguises.get(self._id(item) or "")
            guise = tables.guises.rows.get(old or "")
            if old and guise and (guise.passes_as or guise.faction) == self._id(disguise.passes_as):
                self._ids[disguise.id] = old
        return [disguise.id for _, disguise in disguises]

    def _match(self, section: str) -> None:
        tables, baseline = self._tables, self._baseline
        entries = {each.id: each for each in getattr(self._scenario, section)}
        things = {each: None for each, row in tables.entities.rows.items() if row.kind == section[:-1]}
        by_id: list[Likeness] = [
            (lambda entry: [baseline.latest(("ids", "", entry.id))], lambda thing: [thing]),
            (lambda entry: [entry.id], lambda thing: [thing]),
        ]
        if section == "passages":  # doors that are all called "door" are numbered, and inserting one shifts the rest
            by_id.insert(0, (self._ends_of_entry, lambda door: [frozenset(tables.passages.rows[door][:2])]))
        for likeness in by_id:
            self._pair(entries, things, likeness)
        things = {each: None for each in things if baseline.is_missing or baseline.marks.get(("things", each))}
        for likeness in self._likenesses(section) if section != "passages" else ():
            self._pair(entries, things, likeness)

    def _pair(self, entries: dict[str, Any], things: dict[str, None], likeness: Likeness) -> None:
        """Take out each entry and thing that share a clue which no other has."""
        found: dict[Hashable, tuple[list[str], list[str]]] = {}
        for entry in entries.values() if things else ():
            for clue in dict.fromkeys(filter(None, likeness[0](entry))):
                found.setdefault(clue, ([], []))[0].append(entry.id)
        for thing in things if entries else ():
            for clue in found.keys() & likeness[1](thing):
                found[clue][1].append(thing)
        for new, old in found.values():
            if len(new) == len(old) == 1 and new[0] in entries and old[0] in things:
                self._ids[new[0]] = old[0]
                del entries[new[0]], things[old[0]]

    def _likenesses(self, section: str) -> Iterable[Likeness]:
        rows, people = self._tables.entities.rows, self._tables.characters.rows
        yield (lambda entry: [entry.name, *entry.aliases]), lambda thing: [rows[thing].name]
        yield (lambda entry: [entry.description]), lambda thing: [rows[thing].description]
        if section == "locations":
            exits = self._tables.exits.rows
            yield (
                lambda room: [frozenset(map(self._id, self._ways.get(room.id, ())))],
                lambda room: [frozenset(way.to for way in exits[room])],
            )
            yield (lambda room: name_words(room.name)), lambda room: name_words(rows[room].name)
            return
        if section == "characters":
            yield (lambda person: [person.background]), lambda who: [people[who].background]
            yield (
                lambda person: [person.role and (person.role, self._start_of_entry(person))],
                lambda who: [(people[who].role, self._start(section, who))],
            )
            yield (
                (lambda person: [person.role.casefold() == "player"]),
                lambda who: [people[who].role.casefold() == "player"],
            )
        yield (
            lambda entry: [(word, self._start_of_entry(entry)) for word in self._telling_words(section, entry.name)],
            lambda thing: [
                (word, self._start(section, thing)) for word in self._telling_words(section, rows[thing].name)
            ],
        )

    def _telling_words(self, section: str, name: str) -> Iterable[str]:
        """An oil lamp may be the lamp, but a brass key is not the brass lamp."""
        return name_words(name)[-1:] if section == "items" else name_words(name)

    def _id(self, written: str | None) -> str | None:
        return self._ids.get(written or "", written)

    def _ends_of_entry(self, door: models.Passage) -> Clues:
        return [frozenset(map(self._id, (door.from_location, door.to_location)))]

    def _start_of_entry(self, entry: Any) -> str:
        if isinstance(entry, models.Character):
            return mark_of(self._id(entry.location))
        holder = None if entry.on else self._id(entry.inside or entry.owner or entry.location)
        where = [holder, self._id(entry.on), entry.equipped]
        return mark_of(where if any(where) else None)

    def _start(self, section: str, thing: str) -> str:
        """The mark of where the file had it."""
        return self._baseline.latest(("places", thing) if section == "items" else (section, thing, "location"))
