"""The map that characters know: rooms, exits, and which doors and keys there are. Nothing that moves or locks."""

from collections.abc import Callable, Iterator

from aether.domain.tables import WorldTables

ROUTES_KEPT = 200_000

Hop = tuple[str, str | None]
"""The next room, and the door on the way to it."""


class Atlas:
    def __init__(self, tables: WorldTables) -> None:
        self._tables = tables
        self._ways: dict[str, list[Hop]] = {}
        self._routes: dict[tuple[str, str], tuple[Hop, ...] | None] = {}
        tables.exits.watch(lambda *_: self._redraw())
        tables.passages.watch(lambda _, before, after: None if before and after else self._redraw())

    def _redraw(self) -> None:
        self._ways.clear()
        self._routes.clear()

    def ways(self, room: str) -> list[Hop]:
        if room not in self._ways:
            tables, doors = self._tables, {}
            for door in tables.doors(room):
                row = tables.passages.rows[door]
                if row.from_location_id == room or row.bidirectional:
                    doors[row.to_location_id if row.from_location_id == room else row.from_location_id] = door
            self._ways[room] = [(way.to, doors.get(way.to)) for way in tables.exits.rows.get(room, ())]
        return self._ways[room]

    def route(self, start: str, end: str, usable: Callable[[str, Hop], bool] | None = None) -> tuple[Hop, ...] | None:
        """A shortest walk, by the hops that `usable` allows."""
        if usable is None and (start, end) in self._routes:
            return self._routes[start, end]
        found = next((hops for room, hops in self.outward(start, usable) if room == end), None)
        if usable is None:
            if len(self._routes) >= ROUTES_KEPT:
                self._routes.clear()
            self._routes[start, end] = found
        return found

    def outward(self, start: str, usable: Callable[[str, Hop], bool] | None) -> Iterator[tuple[str, tuple[Hop, ...]]]:
        """Every room that can be reached and the way to it, nearest first."""
        reached: list[tuple[str, tuple[Hop, ...]]] = [(start, ())]
        seen = {start}
        yield reached[0]
        for room, hops in reached:
            for hop in self.ways(room):
                if hop[0] not in seen and (usable is None or usable(room, hop)):
                    seen.add(hop[0])
                    reached.append((hop[0], (*hops, hop)))
                    yield reached[-1]
