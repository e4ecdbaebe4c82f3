"""Looking round: whenever what is in view changes, those present take in the room as one sighting."""

from collections.abc import Collection, Sequence

from aether.cognition import bodies
from aether.cognition.charts import chart
from aether.cognition.episodes import realise
from aether.cognition.identity.recording import give_evidence, give_sighting, those_in
from aether.core.facts import LOCATION, OPEN, STATUS, Fact, Source, Value
from aether.domain import sight
from aether.domain import tables as components
from aether.domain.tables import WorldTables, tables_of
from aether.domain.world import World
from aether.journal.commits import Change
from aether.mind.beliefs.believer import Believer, Holding
from aether.mind.beliefs.evidence_index import evidence_index
from aether.mind.beliefs.trail import Trail
from aether.mind.indexes import RoomIndex
from aether.mind.records import Evidence, MemoryType, Sighting
from aether.mind.tables import COUNTERS, stamp

RECENT = 50
"""How many of the latest placings in a holder a character checks against what it sees."""


def note_lapses(tables: WorldTables, changes: Sequence[Change]) -> None:
    """Whoever has just lost their senses will know it, and so vouch for nothing that happens meanwhile."""
    now, lapses = tables.now, []
    for component, key, before, after in reversed(changes):
        if component is COUNTERS and key == "time":  # the clock may have moved on since, in the same commit
            now = before or 0
        elif component is components.STATUSES and isinstance(key, str) and tables.senseless(key) and after:
            lapses.append((key, Fact(key, STATUS, after), now))
    for who, fact, time in reversed(lapses):
        lapse = Evidence(tables.count("seq"), fact, Source.DIRECT_OBSERVATION, 1.0, time, time, (who,), stamp())
        tables.evidence.append((who,), lapse)


def look(world: World, scene: str, newcomers: Collection[str] | None) -> None:
    """Have those present take in a room, or a character its pockets."""
    tables = tables_of(world)
    if scene in tables.exits.rows:
        _look_round_room(world, scene, newcomers)
    elif scene in tables.characters.rows and not tables.senseless(scene):
        things = sight.things_in(tables, scene, scene)
        give_sighting(tables, (scene,), _sighting(tables, scene, (scene,), (), things, []))


def _look_round_room(world: World, room: str, newcomers: Collection[str] | None) -> None:
    tables = tables_of(world)
    owners = audience = sight.witnesses(tables, room)
    people = tables.occupants(room)
    if tables.postures.rows:
        people = tuple([who for who in people if not sight.is_hidden(tables, who)])
        audience = tuple([who for who in owners if who in people])
        if newcomers and not any(who in people for who in newcomers):  # nobody else can tell that they came
            owners = tuple([who for who in owners if who in newcomers])
    if tables.presence:
        owners = tuple([who for who in owners if who not in tables.presence.distracted])
    if not owners:
        return
    sighting = _sighting(tables, room, audience, people, sight.things_in(tables, room), [room, *tables.doors(room)])
    expected = []
    if _anything_to_miss(tables):
        noticers = owners if newcomers is None else filter(newcomers.__contains__, owners)
        expected = [(who, _expected(tables, who, sighting)) for who in noticers]
    finds = bodies.finds(tables, owners, people) if tables.unaware else ()
    give_sighting(tables, owners, sighting)
    for find in finds:
        bodies.take_in(world, find)
    if tables.chosen_settings.rows:
        chart(tables, room, owners)
    for who, missed in expected:
        spotted = _spot_hidden(tables, who, sighting)
        for item, holding in missed:
            if item not in spotted:
                _miss(world, who, item, holding, sighting)


def _sighting(
    tables: WorldTables,
    scene: str,
    audience: tuple[str, ...],
    people: tuple[str, ...],
    things: dict[str, str],
    fixtures: list[str],
) -> Sighting:
    places, characters, items = dict.fromkeys(people, scene), tables.characters.rows, tables.items.rows
    places.update(things)
    for who in people if items else ():
        for _, item in characters[who].equipped:
            places[item] = who
    covers = (scene, *[item for item in things if items[item].container_open]) if things else (scene,)
    states = _states(tables, [*things, *fixtures], people)
    return Sighting(tables.count("seq"), tables.now, scene, audience, places, states, covers, stamp())


def _states(tables: WorldTables, things: list[str], people: tuple[str, ...]) -> dict[str, dict[str, Value]]:
    states: dict[str, dict[str, Value]] = {}
    for thing in things:
        if (item := tables.items.rows.get(thing)) and item.is_container:
            states[thing] = {OPEN: item.container_open}
        elif door := tables.passages.rows.get(thing):
            states[thing] = {OPEN: door.stands_open}
    statuses, properties = tables.statuses.rows, tables.properties.rows
    if statuses and not statuses.keys().isdisjoint(people):
        states |= {who: {STATUS: statuses[who]} for who in people if who in statuses}
    if properties:
        states |= {each: states.get(each, {}) | properties[each] for each in (*things, *people) if each in properties}
    return states


def _anything_to_miss(tables: WorldTables) -> bool:
    """False in a world of talk alone, with no items, nobody hiding and nothing removed."""
    return bool(tables.items.rows or tables.postures.rows) or len(tables.names.rows) > len(tables.entities.rows)


def _expected(tables: WorldTables, who: str, sighting: Sighting) -> list[tuple[str, Holding]]:
    """The items that someone believes to be here, and that are not in plain view."""
    looks, evidence = tables.sightings.shelves[who], tables.evidence_of(who)
    by_holder = evidence_index(tables, who, evidence).items_by_holder
    placed = [n for holder in sighting.covers for n in by_holder.get(holder, ())[-RECENT:]] if by_holder else ()
    candidates = {evidence.rows[n].fact.subject or "" for n in placed}
    earlier = looks.index("rooms", RoomIndex).by_room.get(sighting.room)
    if earlier:
        candidates.update(looks.rows[earlier[-1]].places)
    unseen = [each for each in candidates if each not in sighting.places and each not in tables.characters.rows]
    if not unseen:
        return []
    believer = Believer(Trail(tables, who))
    held = ((item, believer.belief(item, LOCATION)) for item in sorted(unseen) if tables.is_item(item))
    return [(item, holding) for item, holding in held if holding and holding.value in sighting.covers]


def _spot_hidden(tables: WorldTables, who: str, sighting: Sighting) -> Collection[str]:
    """Whoever knows a hiding place sees what is still in it, and sees it alone."""
    room, items = sighting.room, tables.items.rows
    spotted: dict[str, str] = {}
    if any(items[item].known_to for holder in sighting.covers for item in tables.contents(holder)):
        spotted = {item: at for item, at in sight.things_in(tables, room, who).items() if item not in sighting.places}
    if tables.postures.rows:
        lurkers = (each for each in tables.occupants(room) if each not in sighting.places)
        spotted |= {each: room for each in lurkers if not sight.is_hidden(tables, each, who)}
    for thing, holder in spotted.items():
        seen = sighting.evidence(Fact(thing, LOCATION, holder))
        give_evidence(tables, (who,), seen._replace(audience=(who,), concealed=True), those_in(tables, room))
    return spotted


def _miss(world: World, who: str, item: str, holding: Holding, sighting: Sighting) -> None:
    if holding.support[-1].concealed:  # the sighting alone says nothing about a hiding place
        gone = sighting.evidence(Fact(item, LOCATION, holding.value, denied=True))
        give_evidence(tables_of(world), (who,), gone._replace(audience=(who,)))
    key = "noticed.gone" if holding.basis.first_hand else "noticed.missing"
    slots = {"item": item, "holder": holding.value}
    realise(world, who, key, slots, importance=0.6, seq=sighting.seq, type=MemoryType.OBSERVED)
