"""The rooms, people, things and locks that stay out of the players' reach."""

from collections.abc import Iterator

from aether.content.checking.cast import ANYONE
from aether.content.checking.causes import Finding
from aether.content.checking.forecast import Forecast
from aether.content.checking.worklist import Obstacle
from aether.core.facts import LOCATION, LOCKED, Fact, Value
from aether.domain import routes, sight
from aether.rules.conditions import Believed


class MapFindings:
    def __init__(self, forecast: Forecast) -> None:
        self._reach, self._cast, self._tables = forecast.reach, forecast.cast, forecast.cast.tables
        self._spoken_of = {*forecast.learning.promised.terms, *_talked_about(forecast)}
        self._nobody = "No player can" if self._cast.players else "Nobody can"
        self._locks = [each for each in (*self._cast.doors, *self._cast.items) if self._reach.to_unlocking(each)]
        self._keys = set(map(self._reach.key_of, self._locks))

    def __iter__(self) -> Iterator[Finding]:
        cast = self._cast
        if not (cast.rooms and cast.people):  # there is no map, or nobody to walk it
            return
        yield from self._rooms()
        yield from filter(None, map(self._person, cast.people))
        yield from filter(None, map(self._item, cast.items))
        yield from map(self._lock, self._locks)

    def _rooms(self) -> Iterator[Finding]:
        """The first room behind each obstacle is blamed for those beyond it."""
        cast = self._cast
        left = {room: None for room in cast.rooms if self._reach.to_being_in(cast.audience, room)}
        for first, obstacle in self._ways_in(set(left)):
            if first not in left:
                continue
            beyond = list(routes.outward(first, lambda room: (each for each in self._hops(room) if each.room in left)))
            for room in beyond:
                del left[room]
                beside = Obstacle(f"the way to {cast.name(room)} is through {cast.name(first)}", cast.places[first])
                is_bare = not (
                    self._tables.exits.rows[room] or self._tables.occupants(room) or self._tables.contents(room)
                )
                claim = f"{self._nobody} get to {cast.name(room)}"
                yield self._finding(
                    room, claim, obstacle if room == first else beside, is_bare and room in self._spoken_of
                )

    def _ways_in(self, unreached: set[str]) -> Iterator[tuple[str, Obstacle]]:
        cast = self._cast
        if cast.players and len(unreached) == len(cast.rooms):
            yield from (
                (room, Obstacle("no player is in any room", cast.places[cast.players[0]])) for room in cast.rooms
            )
        for room in (each for each in cast.rooms if each not in unreached) if unreached else ():
            for to, door in self._hops(room):
                if to in unreached and door:
                    yield to, Obstacle(f"{cast.name(to)} is behind {cast.name(door)}", self._reach.lock_of(door))
        for room in filter(unreached.__contains__, cast.rooms):
            if cause := self._reach.promised.source(Fact("?who", LOCATION, room)):
                yield room, Obstacle(f"what would take them to {cast.name(room)} cannot happen", cause)
        led_to = {hop.room for room in unreached for hop in self._hops(room)}
        for room in sorted(filter(unreached.__contains__, cast.rooms), key=led_to.__contains__):
            yield room, Obstacle("no way leads there" + " from where they can go" * (room in led_to))

    def _hops(self, room: str) -> Iterator[routes.Hop]:
        return (routes.Hop(way.to, way.door) for way in sight.ways_out(self._tables, room))

    def _person(self, who: str) -> Finding | None:
        cast, room = self._cast, self._tables.whereabouts.rows.get(who)
        if room is None and who in cast.players and Fact(who, LOCATION) not in self._reach.changes:
            return self._finding(
                who, f"There is nowhere for {cast.name(who)} to start", Obstacle("a player needs a `location`")
            )
        if not self._reach.to_reaching(cast.audience, who):
            return None
        claim = f"{self._nobody} meet {cast.name(who)}"
        return self._finding(who, claim, self._place_of(who, room), room is None)

    def _item(self, item: str) -> Finding | None:
        cast, holder = self._cast, self._tables.holder(item)
        if not self._reach.to_meeting(cast.audience, item):
            return None
        obstacle = self._place_of(item, holder)
        if holder and cast.kind(holder) == "item" and not self._reach.to_meeting(cast.audience, holder):
            obstacle = obstacle._replace(cause=self._reach.lock_of(holder))
        is_gone = self._tables.items.rows[item].consumed or item in self._spoken_of
        is_offstage = is_gone if holder is None else cast.world.location_of(item) is None
        nobody = "Nobody can" if self._reach.to_meeting(ANYONE, item) else self._nobody
        return self._finding(item, f"{nobody} get {cast.name(item)}", obstacle, is_offstage)

    def _lock(self, thing: str) -> Finding:
        cast, reach, key = self._cast, self._reach, self._reach.key_of(thing)
        obstacle = reach.to_reaching(cast.audience, thing) or reach.to_turning_key(thing)
        assert obstacle is not None
        if key and not reach.to_reaching(cast.audience, thing) and reach.to_meeting(ANYONE, key):
            obstacle = obstacle._replace(reason=f"{cast.name(thing)} needs {cast.name(key)}")
        if cause := reach.promised.source(Fact(thing, LOCKED, False)):
            obstacle = Obstacle(f"what would unlock {cast.name(thing)} cannot happen", cause)
        claim = f"Nothing can unlock {cast.name(thing)}"
        is_offstage = cast.kind(thing) == "item" and cast.world.location_of(thing) is None
        return Finding(reach.lock_of(thing), f"unlocking {cast.name(thing)}", claim, obstacle, is_offstage=is_offstage)

    def _place_of(self, entity: str, holder: str | None) -> Obstacle:
        cast = self._cast
        if holder is not None:
            is_held = cast.kind(holder) == "character"
            said = Fact(entity, LOCATION, holder)
            reason = f"{cast.name(holder)} has {cast.name(entity)}" if is_held else cast.world.phrase(said)
            return Obstacle(reason, cast.places[holder])
        if cause := self._reach.promised.source(Fact(entity, LOCATION)):
            return Obstacle(f"what would put {cast.name(entity)} in reach cannot happen", cause)
        if cast.kind(entity) == "character":
            return Obstacle("they are nowhere, and no effect or trigger brings them in")
        if self._tables.items.rows[entity].consumed:
            return Obstacle("it is used up before play starts")
        return Obstacle("it is nowhere, and no effect or trigger brings it in")

    def _finding(self, entity: str, claim: str, obstacle: Obstacle, is_offstage: bool = False) -> Finding:
        name = self._cast.name(entity)
        return Finding(self._cast.places[entity], name, claim, obstacle, (), is_offstage, entity in self._keys)


def _talked_about(forecast: Forecast) -> Iterator[Value]:
    """What rules wait to be asked or told of, or to have believed of, and what goals would find out."""
    facts = [goal.want.fact for person in forecast.cast.scenario.characters for goal in person.goals if goal.want]
    for rule, *_ in forecast.rules.values():
        facts += [each.fact for each in rule.tests if isinstance(each, Believed)]
        if rule.moment and isinstance(rule.moment.what, Fact):
            facts.append(rule.moment.what)
        elif rule.moment and rule.moment.kind in ("asked", "told"):
            yield from str(rule.moment.what).split("|")
    yield from (term for fact in facts for term in (fact.subject, fact.value))
