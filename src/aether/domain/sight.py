"""Who can see what. Every rule about reach, and every look round, goes through here."""

from aether.domain.tables import WorldTables
from aether.journal.tables import pair
from aether.mind.charts import ChartedWay
from aether.mind.indexes import RoomIndex


def witnesses(tables: WorldTables, room: str | None) -> tuple[str, ...]:
    """Everyone in a room who is able to perceive, the hidden included."""
    present, unaware = tables.occupants(room) if room is not None else (), tables.unaware
    return (
        present if not unaware or unaware.isdisjoint(present) else tuple([who for who in present if who not in unaware])
    )


def aware_around(tables: WorldTables, who: str) -> tuple[str, ...]:
    """Those who are with someone and able to perceive, itself included."""
    present, unaware = tables.around(who), tables.unaware
    return present if not unaware or unaware.isdisjoint(present) else tuple([x for x in present if x not in unaware])


def is_hidden(tables: WorldTables, entity_id: str, viewer: str | None = None) -> bool:
    row = tables.items.rows.get(entity_id) or tables.postures.rows.get(entity_id)
    if row is None or not row.hidden:
        return False
    return viewer is None or viewer not in (entity_id, tables.holder(entity_id), *row.known_to)


def exposed_in(tables: WorldTables, holder: str | None, viewer: str | None = None) -> str | None:
    """The room or character from which the inside of this holder can be seen, if any."""
    while holder is not None and (container := tables.items.rows.get(holder)):
        if not container.container_open or is_hidden(tables, holder, viewer):
            return None
        holder = tables.holder(holder)
    return holder


def in_reach(tables: WorldTables, viewer: str, item_id: str) -> bool:
    """In the viewer's room or hands or on a body that it has searched, not hidden from them, and not shut away."""
    if item_id not in tables.items.rows or is_hidden(tables, item_id, viewer):
        return False
    root = exposed_in(tables, tables.holder(item_id), viewer)
    return root is not None and root in (viewer, tables.whereabouts.rows.get(viewer), *bodies_searched(tables, viewer))


def bodies_searched(tables: WorldTables, viewer: str) -> list[str]:
    """Those who lie senseless in the viewer's room, and whose pockets it has seen into."""
    searched = tables.searched.rows
    room = tables.whereabouts.rows.get(viewer) if searched else None
    present = tables.occupants(room) if room else ()
    return [who for who in present if viewer in searched.get(who, ()) and not is_hidden(tables, who, viewer)]


def can_see(tables: WorldTables, viewer: str, entity_id: str) -> bool:
    room, kind = tables.whereabouts.rows.get(viewer), tables.kind(entity_id)
    if tables.is_hosted and entity_id in tables.nearness.rows.get(viewer, ()) and kind != "character":
        return True
    if kind == "item":
        wearer = tables.characters.rows.get(holder := tables.holder(entity_id) or "")
        worn = wearer is not None and any(item == entity_id for _, item in wearer.equipped)
        return in_reach(tables, viewer, entity_id) or (worn and can_see(tables, viewer, holder))
    if entity_id == viewer:
        return True
    if tables.is_hosted:
        return entity_id in tables.around(viewer)
    if room is None:
        return False
    if kind == "character":
        return tables.whereabouts.rows.get(entity_id) == room and not is_hidden(tables, entity_id, viewer)
    return entity_id == room or entity_id in tables.doors(room)


def ways_out(tables: WorldTables, room: str) -> tuple[ChartedWay, ...]:
    """A room's exits as they are, each with its door."""
    doors = {}
    for door in tables.doors(room):
        row = tables.passages.rows[door]
        if row.from_location_id == room or row.bidirectional:
            doors[row.to_location_id if row.from_location_id == room else row.from_location_id] = door
    return tuple(ChartedWay(way.to, way.direction, doors.get(way.to)) for way in tables.exits.rows.get(room, ()))


def ways_known(tables: WorldTables, viewer: str, room: str) -> tuple[ChartedWay, ...]:
    """A room's exits as someone knows them: from the map, or else as it saw them when it was lately there."""
    if tables.settings(viewer).knows_map:
        return ways_out(tables, room)
    if room not in tables.sightings.shelves[viewer].index("rooms", RoomIndex).by_room:
        return ()
    charted = tables.charts.rows.get(pair(viewer, room))
    # A save from before there were charts has only the look.
    return ways_out(tables, room) if charted is None else charted


def things_in(tables: WorldTables, holder: str, viewer: str | None = None) -> dict[str, str]:
    """Each item in view within a holder, through open containers, and what directly holds it."""
    found: dict[str, str] = {}
    waiting = [holder]
    for each in waiting:
        for item in tables.contents(each):
            row = tables.items.rows[item]
            if not (row.hidden and is_hidden(tables, item, viewer)):
                found[item] = each
                if row.container_open:
                    waiting.append(item)
    return found
