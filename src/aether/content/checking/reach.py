"""What can be got at: rooms, things and locks. Anyone is supposed to do all that hands and feet can."""

from functools import partial

from aether.content.checking.cast import ANYONE, Cast, Someone
from aether.content.checking.fact_sets import FactSet
from aether.content.checking.whereabouts import THINGS
from aether.content.checking.worklist import Obstacle, Worklist
from aether.content.problems import Place
from aether.core.facts import LOCATION, LOCKED, OPEN, Fact
from aether.core.patterns import is_variable
from aether.domain import sight
from aether.modules.everyday.nourishment import DRINK, FOOD

PORTABLE, CONSUMED = "portable", "consumed"
_ANYWHERE = "?anywhere"
_THE_SCENE = ""
"""Where everyone and everything is, in a world with no rooms."""


class Reach:
    def __init__(self, cast: Cast, work: Worklist) -> None:
        self.cast, self._work, self._where, self._tables = cast, work, cast.where, cast.tables
        self.changes = FactSet(work.announce)
        """What effects, triggers and keys can make true."""
        self.promised = FactSet()
        """What effects and triggers would make true, if they could all come about."""
        self._found: dict[str, str] = {}
        """The things that somebody can touch, each with the first room where that was so."""
        self._loose: set[str] = set()
        self._anywhere = 0
        self._has_moved_everything = False
        for who in cast.people:
            self._where.put(self._where.marks[who], self._start_of(who))
        for room in cast.rooms:
            for way in sight.ways_out(self._tables, room):
                work.once_clear(partial(self.to_passing, way.door), partial(self._where.open_way, room, way.to))
        for thing in (*cast.doors, *cast.items):
            if cast.world.truth(thing, LOCKED):
                work.once_clear(
                    partial(self.to_turning_key, thing), partial(self.changes.add, Fact(thing, LOCKED, False))
                )
        for item in cast.items:
            self._start(item)

    def to_being_in(self, who: Someone, room: str) -> Obstacle | None:
        if self._where.can_be_in(who.marks, room):
            return None
        reason = f"{self.cast.nobody(who)} get to {self.cast.name(room)}"
        return Obstacle(reason, self._blame(who, room), (self._where.arrival(room),))

    def to_meeting(self, who: Someone, other: str) -> Obstacle | None:
        """To being in one room with another person, or with a thing that can be touched."""
        where, is_a_thing = self._where, self.cast.kind(other) == "item"
        if is_a_thing and other not in self._found:
            return Obstacle(f"nobody can get at {self.cast.name(other)}", self.cast.places[other], (("found", other),))
        if where.company(other) & where.all_but(other, who.marks):
            return None
        reason = f"{self.cast.nobody(who)} {'get at' if is_a_thing else 'meet'} {self.cast.name(other)}"
        return Obstacle(reason, self._blame(who, other), (where.meeting(other),))

    def to_reaching(self, who: Someone, entity: str) -> Obstacle | None:
        """To being at an entity of any kind."""
        kind = self.cast.kind(entity)
        if kind == "passage":
            sides = [self.to_being_in(who, room) for room in self.sides_of(entity)]
            return sides[0] and sides[1] and sides[0]._replace(until=sides[0].until + sides[1].until)
        if kind == "location":
            return self.to_being_in(who, entity)
        is_oneself = kind == "character" and who.marks & self._where.marks[entity]
        return None if kind is None or is_oneself else self.to_meeting(who, entity)

    def to_holding(self, who: Someone, item: str) -> Obstacle | None:
        if (obstacle := self.to_meeting(who, item)) or item in self._loose:
            return obstacle
        cause = self.promised.source(Fact(item, LOCATION)) or self.promised.source(Fact(item, PORTABLE, True))
        return Obstacle(f"{self.cast.name(item)} cannot be carried", cause, (("loose", item),))

    def to_passing(self, door: str | None) -> Obstacle | None:
        return self.to_unlocking(door) if door else None

    def to_unlocking(self, thing: str) -> Obstacle | None:
        unlocked = Fact(thing, LOCKED, False)
        if not self.cast.world.truth(thing, LOCKED) or unlocked in self.changes:
            return None
        return Obstacle(f"{self.cast.name(thing)} stays locked", self.lock_of(thing), self.changes.signs(unlocked))

    def to_opening(self, thing: str) -> Obstacle | None:
        """A container can stand open and be locked. A door cannot."""
        row, opened = self._tables.items.rows.get(thing), Fact(thing, OPEN, True)
        if row is None:
            return self.to_unlocking(thing)
        if row.container_open or opened in self.changes:
            return None
        obstacle = self.to_meeting(ANYONE, thing) or self.to_unlocking(thing)
        if not row.is_container:
            obstacle = Obstacle(f"{self.cast.name(thing)} is no container", self.promised.source(opened))
        return obstacle and obstacle._replace(until=obstacle.until + self.changes.signs(opened))

    def to_turning_key(self, thing: str) -> Obstacle | None:
        """A lock that names no key yields to anyone."""
        key, where = self.key_of(thing), self._where
        if (obstacle := self.to_reaching(ANYONE, thing)) or key is None:
            return obstacle
        if obstacle := self.to_holding(ANYONE, key):
            return obstacle
        if self.cast.kind(thing) == "item":
            is_there, until = bool(where.company(thing) & where.marks[key]), [where.meeting(thing)]
        else:
            is_there = any(where.can_be_in(where.marks[key], room) for room in self.sides_of(thing))
            until = [*map(where.arrival, self.sides_of(thing))]
        reason = f"nobody can bring {self.cast.name(key)} to {self.cast.name(thing)}"
        return None if is_there else Obstacle(reason, self.cast.places[key], tuple(until))

    def to_getting_into(self, holder: str) -> Obstacle | None:
        """To touching what is in a room, a container or someone's hands."""
        kind = self.cast.kind(holder)
        if kind != "item":
            return self.to_being_in(ANYONE, holder) if kind == "location" else None
        if obstacle := self.to_meeting(ANYONE, holder):
            return obstacle
        return None if self._may_be_used_up(holder) else self.to_opening(holder)

    def key_of(self, thing: str) -> str | None:
        return (self._tables.items.rows.get(thing) or self._tables.passages.rows[thing]).key_item_id

    def lock_of(self, thing: str) -> Place:
        return *self.cast.places[thing], LOCKED

    def sides_of(self, door: str) -> tuple[str, str]:
        row = self._tables.passages.rows[door]
        return row.from_location_id, row.to_location_id

    def bring_about(self, fact: Fact, kind: str | None = None) -> None:
        """Suppose that an effect or a trigger sets a fact. A variable stands for anything, or anything of a `kind`."""
        if fact.attribute in (OPEN, LOCKED, PORTABLE) and not isinstance(fact.value, bool):
            fact = fact._replace(value=_ANYWHERE)  # the world may take it either way
        self.changes.add(fact)
        subject, kind = str(fact.subject), self.cast.kind(fact.subject) or kind
        if fact.attribute == LOCATION and fact.value is not None:
            holder = _ANYWHERE if is_variable(fact.value) else str(fact.value)
            if kind in (None, "character"):
                self._carry_off(self.cast.person(subject).marks | THINGS, holder)  # with all that they may have taken
            if kind in (None, "item"):
                self._move(subject, holder)
        elif fact.attribute == CONSUMED and (kind is None or (kind == "item" and self._may_hold_things(subject))):
            self._move(subject, _ANYWHERE)  # what was in it falls to the floor, even from inside a locked chest

    def _start(self, item: str) -> None:
        holder, portable = self._tables.holder(item), Fact(item, PORTABLE, True)
        if not self.cast.rooms:
            self._come_by(item, _THE_SCENE, is_moved=True)
        elif holder is not None:
            self._work.once_clear(partial(self.to_getting_into, holder), partial(self._come_by, item, holder))
        if self._tables.items.rows[item].portable:
            self._loose.add(item)
        else:
            fixed = Obstacle("it is fixed", None, self.changes.signs(portable))
            self._work.once_clear(lambda: None if portable in self.changes else fixed, partial(self._loosen, item))

    def _move(self, item: str, holder: str) -> None:
        if item not in self._tables.items.rows:  # a variable
            if not self._has_moved_everything:
                self._has_moved_everything = True
                for each in self.cast.items:
                    self._move(each, _ANYWHERE)
        elif self.cast.kind(holder) is None:
            self._carry_off(THINGS if self._may_hold_things(item) else self._where.marks[item], _ANYWHERE)
            self._come_by(item, _THE_SCENE, is_moved=True)
        else:
            arrive = partial(self._come_by, item, holder, is_moved=True)
            self._work.once_clear(partial(self.to_getting_into, holder), arrive)

    def _carry_off(self, marks: int, room: str) -> None:
        if self.cast.kind(room) == "location":
            self._where.put(marks, room)
        elif room == _ANYWHERE and marks & ~self._anywhere:
            self._anywhere |= marks
            for each in (*self.cast.rooms, *map(self._start_of, self.cast.people)):
                self._where.put(marks, each)

    def _come_by(self, item: str, holder: str, *, is_moved: bool = False) -> None:
        kind = self.cast.kind(holder)
        room = self._found[holder] if kind == "item" else self._start_of(holder) if kind == "character" else holder
        # A container that turns up in a second place brings along whatever may have been put in it.
        brings_more = item in self._found and self._may_hold_things(item)
        self._where.put(THINGS if brings_more else self._where.marks[item], room)
        self._found.setdefault(item, room)
        self._work.announce(("found", item))
        if is_moved or kind != "location":  # even a fixture goes along with what holds it
            self._loosen(item)

    def _may_hold_things(self, item: str) -> bool:
        return item not in self._tables.items.rows or self._tables.items.rows[item].is_container

    def _loosen(self, item: str) -> None:
        self._loose.add(item)
        self._work.announce(("loose", item))

    def _may_be_used_up(self, container: str) -> bool:
        """What was in it then falls to the floor, lock or no lock."""
        row = self._tables.items.rows[container]
        is_used_up = row.use_mode == "consume" or any(each.consumes for each in row.effects)
        return is_used_up or not {FOOD, DRINK}.isdisjoint(row.tags) or Fact(container, CONSUMED) in self.promised

    def _start_of(self, who: str) -> str:
        """Someone who is nowhere is in a place of their own."""
        return self._tables.whereabouts.rows.get(who) or (who if self.cast.rooms else _THE_SCENE)

    def _blame(self, who: Someone, entity: str) -> Place:
        """When two cannot come together, it is for the one that the players cannot reach."""
        where, audience = self._where, self.cast.audience.marks
        is_cut_off = who.only and not (where.company(who.only) | who.marks) & audience
        return self.cast.places[who.only if who.only and is_cut_off else entity]
