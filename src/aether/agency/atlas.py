"""The map that characters know: rooms, exits, and which doors and keys there are. Nothing that moves or locks."""

from collections.abc import Collection, Iterator

from aether.domain import sight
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

    def ways(self, room: str, walker: str) -> list[Hop]:
        tables = self._tables
        if not tables.settings(walker).knows_map:
            return [(way.to, way.door) for way in sight.ways_known(tables, walker, room)]
        if room not in self._ways:
            self._ways[room] = [(way.to, way.door) for way in sight.ways_out(tables, room)]
        return self._ways[room]

    def route(self, walker: str, start: str, end: str, shut: Collection[str] = ()) -> tuple[Hop, ...] | None:
        """The shortest walk that someone knows of, through none of the doors that are `shut`."""
        common = not shut and self._tables.settings(walker).knows_map
        if common and (start, end) in self._routes:
            return self._routes[start, end]
        found = next((hops for room, hops in self.outward(walker, start, shut) if room == end), None)
        if common:
            if len(self._routes) >= ROUTES_KEPT:
                self._routes.clear()
            self._routes[start, end] = found
        return found

    def outward(self, walker: str, start: str, shut: Collection[str] = ()) -> Iterator[tuple[str, tuple[Hop, ...]]]:
        """Every room that can be reached and the way to it, nearest first."""
        reached: list[tuple[str, tuple[Hop, ...]]] = [(start, ())]
        seen = {start}
        yield reached[0]
        for room, hops in reached:
            for hop in self.ways(room, walker):
                if hop[0] not in seen and hop[1] not in shut:
                    seen.add(hop[0])
                    reached.append((hop[0], (*hops, hop)))
                    yield reached[-1]
