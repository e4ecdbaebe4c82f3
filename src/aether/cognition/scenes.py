"""Where a change could be seen. What nobody could see must cause no look, or the look would tell of it."""

from collections.abc import Callable, Collection, Sequence
from typing import Any

from aether.domain import sight
from aether.domain import tables as components
from aether.domain.records import Entity, ItemRow, PassageRow, Placement, Posture
from aether.domain.tables import WorldTables
from aether.journal.commits import Change
from aether.journal.component import Component

Scenes = dict[str, set[str] | None]
"""Rooms to look round, and characters to look through their pockets. With each room, who might miss something
there: those who just arrived, or None for everyone."""


def changed_scenes(tables: WorldTables, changes: Sequence[Change], announced: Collection[str | None]) -> Scenes:
    """`announced` are the entities whose move the witnesses were told of."""
    visible = [change for change in changes if change[0] in VISIBLE]
    finder = _Finder(tables, visible, announced)
    for component, key, before, after in visible:
        VISIBLE[component](finder, key, before, after)
    return finder.scenes


class _Finder:
    def __init__(self, tables: WorldTables, changes: Sequence[Change], announced: Collection[str | None]) -> None:
        self._tables, self._announced = tables, announced
        self.scenes: Scenes = {}
        self._was_hidden: dict[str, bool] = {}  # what was hidden, and is gone or moved now, has left no gap
        self._moved: set[str] = set()
        for component, key, before, _ in changes:
            if component is components.WHEREABOUTS:
                self._moved.add(key)
            elif component is components.ITEMS or component is components.POSTURES:
                self._was_hidden.setdefault(key, bool(before and before.hidden))

    def person_moved(self, who: str, before: str | None, after: str | None) -> None:
        if after == self._tables.whereabouts.rows.get(who):
            self._arrived(who, after)
        if who not in self._announced and not self._was_hidden.get(who):
            self._changed(before)

    def item_moved(self, item_id: str, before: Placement | None, after: Placement | None) -> None:
        item, holders = self._tables.items.rows.get(item_id), [each.holder for each in (before, after) if each]
        if item.hidden if item else self._was_hidden.get(item_id):
            self._changed(*(each for each in holders if each in self._tables.characters.rows))
        elif item_id not in self._announced or (item and item.container_open):
            self._changed(*holders)

    def item_changed(self, item_id: str, before: ItemRow | None, after: ItemRow | None) -> None:
        if before and after:
            lid_moved = before.container_open != after.container_open and not after.hidden
            if lid_moved or before.hidden != after.hidden:
                self._changed(self._tables.holder(item_id))

    def status_changed(self, who: str, before: str | None, after: str | None) -> None:
        tables = self._tables
        if before and tables.contents(who):  # on coming round, one finds what is in one's pockets
            self._changed(who)
        if sight.is_hidden(tables, who):
            self._arrived(who, tables.whereabouts.rows.get(who))
        else:
            self._changed(tables.whereabouts.rows.get(who))

    def pockets_closed(self, who: str, before: object, after: object) -> None:
        if after is None:  # even pockets that have been emptied are worth a look
            self._changed(who)

    def posture_changed(self, who: str, before: Posture | None, after: Posture | None) -> None:
        if bool(before and before.hidden) != bool(after and after.hidden) and who not in self._moved:
            self._changed(self._tables.whereabouts.rows.get(who))

    def door_changed(self, door_id: str, before: PassageRow | None, after: PassageRow | None) -> None:
        if (door := before or after) and (before and before.stands_open) != (after and after.stands_open):
            self._changed(door.from_location_id, door.to_location_id)

    def exits_changed(self, room: str, before: object, after: object) -> None:
        tables = self._tables
        if any(not tables.settings(who).knows_map for who in sight.witnesses(tables, room)):
            self._changed(room)

    def described(self, entity_id: str, before: Entity | None, after: Entity | None) -> None:
        if before and after and before.name != after.name:
            self.looks_changed(entity_id, before, after)

    def looks_changed(self, entity_id: str, before: object, after: object) -> None:
        tables = self._tables
        if sight.is_hidden(tables, entity_id):
            return
        if door := tables.passages.rows.get(entity_id):
            self._changed(door.from_location_id, door.to_location_id)
        else:
            self._changed(entity_id if entity_id in tables.exits.rows else tables.holder(entity_id))

    def _changed(self, *holders: str | None) -> None:
        for holder in holders:
            if scene := sight.exposed_in(self._tables, holder):
                self.scenes[scene] = None

    def _arrived(self, who: str, room: str | None) -> None:
        if room is not None and (newcomers := self.scenes.setdefault(room, set())) is not None:
            newcomers.add(who)


VISIBLE: dict[Component[Any], Callable[[_Finder, str, Any, Any], None]] = {
    components.WHEREABOUTS: _Finder.person_moved,
    components.PLACEMENTS: _Finder.item_moved,
    components.ITEMS: _Finder.item_changed,
    components.STATUSES: _Finder.status_changed,
    components.SEARCHED: _Finder.pockets_closed,
    components.POSTURES: _Finder.posture_changed,
    components.PASSAGES: _Finder.door_changed,
    components.EXITS: _Finder.exits_changed,
    components.ENTITIES: _Finder.described,
    components.PROPERTIES: _Finder.looks_changed,
}
