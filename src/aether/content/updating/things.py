"""Merges what there is and where it is: rooms, people, items, doors and exits."""

from collections.abc import Callable
from functools import partial
from typing import Any

from aether.content.scenario import things
from aether.content.updating.merge import CANNOT_TELL, Change, Kept, Merge
from aether.content.updating.parts import UNKNOWN, mark_of
from aether.content.updating.wording import merge_keys
from aether.core.facts import RESTS_ON
from aether.domain.tables import WorldTables, tables_of
from aether.domain.world import World
from aether.errors import AetherValidationError
from aether.language.en.grammar import listed

_CREATE: dict[str, Callable[[World, Any], None]] = {
    "locations": things.create_location,
    "characters": things.create_character,
    "items": things.create_item,
    "passages": things.create_passage,
}
_REMOVED_IN_ORDER = ("passage", "item", "character", "location", None)
MOST_NAMED = 5


def merge_things(merge: Merge) -> None:
    changes = list(merge.changes("things"))
    for section in ("locations", "characters", "items"):
        _add(merge, changes, section)
    for section in ("locations", "characters", "items"):
        merge_keys(merge, section)
    _place_items(merge)
    tables = merge.tables
    gone = [each for each in changes if each.part is None]
    gone.sort(key=lambda each: (_REMOVED_IN_ORDER.index(tables.kind(each.owner)), -_depth(tables, each.owner)))
    for change in gone:
        merge.attempt(change, merge.called(change.owner), partial(_remove, merge, change))
    merge.try_again()
    merge.forget_what_has_gone()
    _merge_exits(merge)
    for change in merge.changes("ends"):
        if change.owner in tables.passages.rows:
            merge.attempt(change, f"where {merge.called(change.owner)} is", partial(_move_door, merge, change))
        else:
            merge.accept(change)
    _add(merge, changes, "passages")
    merge_keys(merge, "passages")


def _add(merge: Merge, changes: list[Change], section: str) -> None:
    for change in changes:
        if change.now == section:
            what = f"the {section[:-1]} {change.value.name}"
            merge.attempt(change, what, partial(_create, merge, change), again=False)


def _create(merge: Merge, change: Change) -> None:
    tables, thing = merge.tables, change.owner
    if thing in tables.entities.rows:
        return
    old_names = tables.names.rows.get(thing)
    if old_names and change.was == UNKNOWN:
        raise Kept("It has been removed from the game.")
    tables.names.set(thing, None)  # what the file once removed comes back under its own id
    _CREATE[change.now](merge.world, change.value)
    if old_names:
        tables.names.set(thing, old_names)
        tables.describe(thing, tables.entities.rows[thing])
    merge.made.add(thing)


def _place_of(tables: WorldTables, item: str) -> str:
    """As `outline` marks the place that a file gives."""
    if tables.items.rows[item].consumed:
        return "consumed"
    holder, below = tables.holder(item), tables.properties.rows.get(item, {}).get(RESTS_ON)
    wearer = tables.characters.rows.get(holder or "")
    slot = next((slot for slot, worn in wearer.equipped if worn == item), None) if wearer else None
    return mark_of([None if below else holder, below, slot] if holder else None)


def _resting_on(tables: WorldTables, item: str) -> list[str]:
    beside = tables.contents(tables.holder(item) or "")
    return [each for each in beside if tables.properties.rows.get(each, {}).get(RESTS_ON) == item]


def _depth(tables: WorldTables, thing: str) -> int:
    """What is in or on another thing is deeper than it."""
    depth, below = len(tables.holders(thing)), thing
    while depth < 100 and (below := str(tables.properties.rows.get(below, {}).get(RESTS_ON, ""))):
        depth += 1
    return depth


def _place_items(merge: Merge) -> None:
    opening = tables_of(merge.opening)
    for change in sorted(merge.changes("places"), key=lambda each: _depth(opening, each.owner)):
        merge.attempt(change, f"the place of {merge.called(change.owner)}", partial(_place, merge, change))


def _place(merge: Merge, change: Change) -> None:
    tables, item = merge.tables, merge.parts["things", change.owner].value
    live = _place_of(tables, item.id)
    if change.was == UNKNOWN and live == _place_of(tables_of(merge.opening), item.id):
        return
    try:
        if item.id not in merge.made and not merge.differs(change, live, played=True):
            return
    except Kept as reason:
        raise Kept(f"{reason} {_whereabouts(merge, item.id)}") from None
    stack = [(item.id, item.on)]
    for each, _ in stack:
        stack += [(above, each) for above in _resting_on(tables, each)]
    room = item.on and tables.holder(item.on)
    if item.on and (room not in merge.world.locations or any(each == item.on for each, _ in stack)):
        raise AetherValidationError(f"It cannot lie on {merge.called(item.on)}, where that is now.")
    left_behind = tables.holder(item.id)
    merge.world.items[item.id].move_to(None)  # off whatever it was on, and out of any slot
    things.place_item(merge.world, item)
    room = room or (item.location if item.location or left_behind is None else None)
    for each, below in stack if room else ():
        merge.world.items[each].move_to(room)
        if below:
            merge.world.items[each].set_property(RESTS_ON, below)


def _whereabouts(merge: Merge, item: str) -> str:
    holder = merge.tables.holder(item)
    if holder is None:
        return "It is nowhere now."
    return f"It is {'with' if holder in merge.world.characters else 'in'} {merge.called(holder)}."


def _remove(merge: Merge, change: Change) -> None:
    """Each reason against it is a refusal and not `Kept`, since it may pass."""
    tables, thing = merge.tables, change.owner
    kind = tables.kind(thing)
    if kind is None:
        return
    if change.was == UNKNOWN:
        raise Kept(CANNOT_TELL)
    if kind == "item" and _place_of(tables, thing) not in (
        merge.baseline.marks.get(("places", thing), ""),
        merge.baseline.latest(("places", thing)),
    ):
        raise AetherValidationError(f"The story has moved it. {_whereabouts(merge, thing)}")
    if kind == "character" and (thing in tables.actors.rows.values() or _is_the_only_player(merge, thing)):
        raise AetherValidationError("Someone plays them.")
    if kind == "character" and _has_met_a_player(tables, thing):
        raise AetherValidationError(
            f"A player has dealt with them. If this is a new name, give the entry `id: {thing}`."
        )
    held = [
        *(tables.occupants(thing) if kind == "location" else ()),
        *tables.contents(thing),
        *_resting_on(tables, thing),
    ]
    if held:
        named = [*map(merge.called, held[:MOST_NAMED]), *["more"] * (len(held) > MOST_NAMED)]
        raise AetherValidationError(f"That would take {listed(named)} with it.")
    if kind == "item":
        merge.world.items[thing].disguise = None  # so that another item can give that guise
    merge.world.remove(thing)


def _is_the_only_player(merge: Merge, who: str) -> bool:
    is_player = merge.tables.is_player
    return is_player(who) and not any(is_player(each) for each in merge.tables.characters.rows if each != who)


def _has_met_a_player(tables: WorldTables, who: str) -> bool:
    memories = tables.episodes.shelves[who].rows.values()
    return any(each.kind and each.addresses(who) and tables.is_player(each.participants[0]) for each in memories)


def _merge_exits(merge: Merge) -> None:
    for change in sorted(merge.changes("exits"), key=lambda each: each.part is not None):
        _, start, end = change.address
        what = f"the way from {merge.called(start)} to {merge.called(end)}"
        merge.attempt(change, what, partial(_set_exit, merge, change))


def _set_exit(merge: Merge, change: Change) -> None:
    _, start, end = change.address
    exits, way = merge.tables.exits, change.value
    ways = {each.to: each for each in exits.rows[start]}
    if not merge.differs(change, mark_of(ways.get(end))):
        return
    written = [each.to for each in tables_of(merge.opening).exits.rows[start]]
    if way is None:
        del ways[end]
    else:
        merge.tables.require(end, "location")
        if way.direction and any(each.direction == way.direction and to not in written for to, each in ways.items()):
            raise AetherValidationError(f"Another exit that the game still has goes {way.direction}.")
        ways[end] = way
    exits.set(start, tuple(ways[to] for to in dict.fromkeys([*written, *ways]) if to in ways))


def _move_door(merge: Merge, change: Change) -> None:
    passages, (start, end, both_ways) = merge.tables.passages, change.value
    door = passages.rows[change.owner]
    if merge.differs(change, mark_of([door.from_location_id, door.to_location_id, door.bidirectional])):
        if not merge.world.leads_to(start, end):
            raise AetherValidationError("The game has no way between those rooms.")
        moved = door._replace(from_location_id=start, to_location_id=end, bidirectional=both_ways)
        passages.set(change.owner, moved)
