"""Looking round: whenever what is in view changes, those present take in the room as one sighting."""

from collections.abc import Collection

from aether.cognition.remembering import realise
from aether.domain import sight
from aether.domain import tables as components
from aether.domain.records import PassageRow
from aether.domain.tables import WorldTables
from aether.domain.world import World
from aether.mind.beliefs import Believer, Holding
from aether.mind.facts import LOCATION, Fact, Value
from aether.mind.indexes import ExpectationIndex, RoomIndex
from aether.mind.records import MemoryType, Sighting
from aether.mind.tables import stamp
from aether.mind.trail import Trail

RECENT = 50
"""How many of the latest placings in a holder a character checks against what it sees."""

Scenes = dict[str, set[str] | None]
"""Rooms to look round, and characters to look through their pockets. With each room, who might miss something
there: those who just arrived, or None for everyone."""


def changed_scenes(tables: WorldTables, since: int, announced: Collection[str | None]) -> Scenes:
    """Where the open changes could be seen. What nobody could see must cause no look, or the look would tell of it."""
    scenes: Scenes = {}

    def changed(*holders: str | None) -> None:
        scenes.update({root: None for holder in holders if (root := sight.exposed_in(tables, holder))})

    def arrived(who: str, room: str | None) -> None:
        if room is not None and (newcomers := scenes.setdefault(room, set())) is not None:
            newcomers.add(who)

    for component, key, before, after in tables.journal.changes[since:]:
        if component is components.WHEREABOUTS:
            if after == tables.whereabouts.rows.get(key):
                arrived(key, after)
            if key not in announced:
                changed(before)
        elif component is components.PLACEMENTS:
            item = tables.items.rows.get(key)
            if item is not None and item.hidden:
                changed(*(each.holder for each in (before, after) if each and each.holder in tables.characters.rows))
            elif key not in announced or (item and item.container_open):
                changed(before and before.holder, after and after.holder)
        elif component is components.ITEMS and before and after:
            if before.hidden != after.hidden or (before.container_open != after.container_open and not after.hidden):
                changed(tables.holder(key))
        elif component is components.STATUSES:
            changed(tables.whereabouts.rows.get(key))
        elif component is components.POSTURES:
            if bool(before and before.hidden) != bool(after and after.hidden):
                changed(tables.whereabouts.rows.get(key))
        elif component is components.PASSAGES:
            if _stands_open(before) != _stands_open(after):
                changed(*(before or after)[:2])
        elif component is components.PROPERTIES or (component is components.ENTITIES and before and after):
            renamed = component is components.PROPERTIES or before.name != after.name
            if renamed and not sight.is_hidden(tables, key):
                door = tables.passages.rows.get(key)
                changed(*door[:2] if door else (key if key in tables.exits.rows else tables.holder(key),))
    return scenes


def look(world: World, scene: str, newcomers: Collection[str] | None) -> tuple[str, ...]:
    """Take in a room, or a character's pockets, and return who did."""
    tables = world._tables
    if scene in tables.exits.rows:
        owners = sight.witnesses(tables, scene)
        things = sight.things_in(tables, scene)
        people = tables.occupants(scene)
        if tables.postures.rows:
            people = tuple([who for who in people if not sight.is_hidden(tables, who)])
        audience = owners if len(people) == len(tables.occupants(scene)) else tuple(p for p in owners if p in people)
        fixtures = [scene, *tables.doors(scene)]
    else:
        owners = audience = (scene,) if scene in tables.characters.rows and not tables.senseless(scene) else ()
        things, people, fixtures = sight.things_in(tables, scene, scene), (), []
    if not owners:
        return ()
    places = dict.fromkeys(people, scene) | things
    for who in people:
        if worn := tables.characters.rows[who].equipped:
            places |= {item: who for _, item in worn}
    covers = (scene, *[item for item in things if tables.items.rows[item].container_open])
    states = _states(tables, [*things, *fixtures], people)
    sighting = Sighting(tables.count("seq"), tables.now, scene, audience, places, states, covers, stamp())
    noticers = () if not fixtures else owners if newcomers is None else [who for who in owners if who in newcomers]
    expected = [(who, item, holding) for who in noticers for item, holding in _expected(tables, who, sighting)]
    tables.sightings.append(owners, sighting)
    for who, item, holding in expected:
        _check_on(world, who, item, holding, sighting)
    return owners


def _stands_open(door: PassageRow | None) -> bool | None:
    return door and door.is_open and not door.locked


def _states(tables: WorldTables, things: list[str], people: tuple[str, ...]) -> dict[str, dict[str, Value]]:
    states: dict[str, dict[str, Value]] = {}
    for thing in things:
        if (item := tables.items.rows.get(thing)) and item.is_container:
            states[thing] = {"open": item.container_open}
        elif door := tables.passages.rows.get(thing):
            states[thing] = {"open": _stands_open(door)}
    if statuses := tables.statuses.rows:
        states |= {who: {"status": statuses[who]} for who in people if who in statuses}
    if properties := tables.properties.rows:
        states |= {each: states.get(each, {}) | properties[each] for each in (*things, *people) if each in properties}
    return states


def _expected(tables: WorldTables, who: str, sighting: Sighting) -> list[tuple[str, Holding]]:
    """The items that someone believes to be here, and that are not in plain view."""
    looks, evidence = tables.sightings.shelves[who], tables.evidence.shelves[who]
    by_holder = evidence.index("expectations", lambda: ExpectationIndex(tables.is_item)).by_holder
    candidates = {
        evidence.rows[n].fact.subject for holder in sighting.covers for n in by_holder.get(holder, ())[-RECENT:]
    }
    earlier = looks.index("rooms", RoomIndex).by_room.get(sighting.room)
    if earlier:
        candidates.update(looks.rows[earlier[-1]].places)
    unseen = sorted(each for each in candidates if each and each not in sighting.places and tables.is_item(each))
    if not unseen:
        return []
    believer = Believer(Trail(tables, who))
    held = ((item, believer.belief(item, LOCATION)) for item in unseen)
    return [(item, holding) for item, holding in held if holding and holding.value in sighting.covers]


def _check_on(world: World, who: str, item: str, holding: Holding, sighting: Sighting) -> None:
    tables, fact = world._tables, Fact(item, LOCATION, holding.value)
    if holding.support[-1].concealed:
        # Only someone who knows the hiding place can tell whether it is still there.
        there = tables.holder(item) == holding.value and sight.in_reach(tables, who, item)
        seen = sighting.evidence(fact._replace(denied=not there))._replace(audience=(who,), concealed=there)
        tables.evidence.append((who,), seen)
        if there:
            return
    key = "noticed.gone" if holding.basis.first_hand else "noticed.missing"
    slots = {"item": item, "holder": holding.value}
    realise(world, who, key, slots, importance=0.6, seq=sighting.seq, type=MemoryType.OBSERVED)
