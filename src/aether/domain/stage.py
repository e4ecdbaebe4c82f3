"""The world as rules read it: who and what is where, who can see it, and what is so."""

from typing import TypeVar

from aether.core.clock import MINUTE, MINUTES_A_DAY
from aether.core.facts import BELONGS_TO, IDENTITY, LOCATION, MONEY, OPEN, PRICE, Attribute, Fact, Value
from aether.core.frozen import FrozenList
from aether.core.patterns import is_met_by
from aether.core.settings import Settings
from aether.domain import guises, recognition, routes, sight
from aether.domain.character import Character
from aether.domain.components import ComponentTable
from aether.domain.events import EventStore
from aether.domain.handles import Entities, EntityHandle, Part, Stored, meta_json, meta_of
from aether.domain.records import AgendaEntry
from aether.domain.tables import WorldTables
from aether.domain.things import Item, Location, Passage
from aether.errors import AetherValidationError
from aether.journal.component import Component
from aether.language.catalogue import worded
from aether.limits import quoted
from aether.mind import naming
from aether.mind.atomic import atomic
from aether.mind.tables import WORLD

V = TypeVar("V")

_HANDLES: dict[str, type[EntityHandle]] = {each._kind: each for each in (Location, Character, Item, Passage)}


class WorldMetadata(Part):
    __slots__ = ()
    _dumped = ("name", "description", "seed", "intro", "modules")

    name = Stored[str]("about")
    description = Stored[str]("about")
    seed = Stored[int]("about", settable=False)
    intro = Stored[str]("about")
    """What a player reads first."""
    modules = Stored[list[str]]("about")
    """The names of the modules that the world asks for."""


class WorldState(Part):
    __slots__ = ()
    _dumped = ("version",)

    @property
    def version(self) -> int:
        """How many actions have been accepted on the present branch."""
        return self._tables.counters.rows.get("version", 0)


class WorldClock(Part):
    __slots__ = ()
    _dumped = ("minute_of_day", "day")

    @property
    def minute(self) -> int:
        """The world minute: minutes since day 1, 00:00."""
        return self._tables.now // MINUTE

    @property
    def minute_of_day(self) -> int:
        return self.minute % MINUTES_A_DAY

    @minute_of_day.setter
    def minute_of_day(self, minute: int) -> None:
        self._set(self.day, minute)

    @property
    def day(self) -> int:
        return self.minute // MINUTES_A_DAY + 1

    @day.setter
    def day(self, day: int) -> None:
        self._set(day, self.minute_of_day)

    @property
    def ticks(self) -> int:
        """How many ticks have run on the present branch."""
        return self._tables.counters.rows.get("ticks", 0)

    @atomic
    def advance(self, minutes: int) -> None:
        """Move the clock on. Nobody acts; memories fade."""
        if not isinstance(minutes, int) or minutes < 0:
            raise AetherValidationError(f"The clock advances by a whole number of minutes, not by {quoted(minutes)}.")
        self._tables.set_time(self._tables.now + minutes * MINUTE)

    @atomic
    def _set(self, day: int, minute: int) -> None:
        if not (isinstance(day, int) and isinstance(minute, int) and day >= 1 and 0 <= minute < MINUTES_A_DAY):
            raise AetherValidationError(
                f"Days count from 1 and minutes run from 0 to 1439; got {quoted(day)}, {quoted(minute)}."
            )
        time = ((day - 1) * MINUTES_A_DAY + minute) * MINUTE
        if time < self._tables.now and any(shelf.issued for shelf in self._tables.sightings.shelves.values()):
            raise AetherValidationError("The clock cannot be set back once characters have seen the world. Use undo.")
        self._tables.set_time(time)


class Stage:
    def __init__(self, tables: WorldTables) -> None:
        self._tables = tables
        self.id = tables.journal.world_id
        self.locations = Entities(tables, Location, tables.exits.rows)
        self.characters = Entities(tables, Character, tables.characters.rows)
        self.items = Entities(tables, Item, tables.items.rows)
        self.passages = Entities(tables, Passage, tables.passages.rows)
        self.events = EventStore(tables)
        self.metadata = WorldMetadata(tables, WORLD)
        self.state = WorldState(tables, WORLD)
        self.clock = WorldClock(tables, WORLD)

    @property
    def name(self) -> str:
        return self.metadata.name

    @property
    def meta(self) -> object:
        """The author's own JSON data. The engine never reads it."""
        return meta_of(self._tables.about.rows[WORLD].meta)

    @meta.setter
    @atomic
    def meta(self, meta: object) -> None:
        self._tables.about.set(WORLD, self._tables.about.rows[WORLD]._replace(meta=meta_json(meta)))

    @property
    def settings(self) -> Settings:
        return self._tables.settings()

    @property
    def branch_id(self) -> str:
        return self._tables.journal.branch_id

    @property
    def agendas(self) -> list[AgendaEntry]:
        entries = (entry for row in self._tables.agendas.rows.values() for entry in row)
        return FrozenList(sorted(entries, key=lambda entry: (len(entry.id), entry.id)), "call world.add_agenda")

    def component(self, component: Component[V]) -> ComponentTable[V]:
        """A module's own table: journaled, saved and undone like everything else."""
        return ComponentTable(self._tables, self._tables.journal.state.table(component))

    def entity(self, entity_id: str) -> EntityHandle:
        """The location, character, item or passage with this id."""
        self._tables.require(entity_id, *_HANDLES)
        return _HANDLES[self._tables.entities.rows[entity_id].kind](self._tables, entity_id)

    def get_item(self, item_id: str) -> Item | None:
        item: Item | None = self.items.get(item_id)
        return item

    def get_character_items(self, character_id: str) -> list[Item]:
        return [self.items[item] for item in self.characters[character_id].inventory.item_ids]

    def describe_character(self, character_id: str | None) -> str:
        return self._name(character_id, "character")

    def describe_item(self, item_id: str | None) -> str:
        return self._name(item_id, "item")

    def describe_location(self, location_id: str | None) -> str:
        return self._name(location_id, "location")

    def label(self, value: object, known_to: str | None = None) -> str:
        """An id as its name stands in a sentence, and anything else as text."""
        return naming.label(self._tables, value, knower=known_to)

    def phrase(self, fact: Fact, speaker_id: str | None = None, *, known_to: str | None = None) -> str:
        """A fact as a clause, as `speaker_id` would say it, with the names that it or `known_to` knows things by."""
        return naming.phrase(self._tables, fact, speaker=speaker_id, knower=known_to)

    def phrase_question(self, about: Fact, asker_id: str | None = None) -> str:
        """A question as it follows "asks": "where the key is"."""
        own_wording = self._tables.templates.rows.get(f"question.{about.attribute}")
        return naming.question(self._tables, about, asker_id, own_wording)

    def attribute(self, name: str) -> Attribute:
        return self._tables.attribute(name)

    def location_of(self, entity_id: str) -> str | None:
        """The room that something is in, however deep."""
        room = self._tables.whereabouts.rows.get(entity_id)
        return room or next((each for each in self._tables.holders(entity_id) if each in self.locations), None)

    def holders_of(self, entity_id: str) -> list[str]:
        """What holds something, what holds that, and so on out to the room."""
        return self._tables.holders(entity_id)

    def determine_witnesses(self, actor_id: str) -> list[str]:
        """Everyone in the actor's room who is able to perceive, the actor included; or those whom an action names."""
        tables, presence = self._tables, self._tables.presence
        if presence and presence.witnesses is not None:
            return [who for who in presence.seemingly if who == actor_id or who not in tables.unaware]
        if not (tables.is_hosted or actor_id in tables.whereabouts.rows):
            return [actor_id] if actor_id in self.characters else []
        return list(sight.aware_around(tables, actor_id))

    def witnesses_in(self, location_id: str | None) -> list[str]:
        return list(sight.witnesses(self._tables, location_id))

    def can_see(self, character_id: str, entity_id: str) -> bool:
        """False alike for what is elsewhere, hidden, shut away, in another's pocket or nowhere at all."""
        return sight.can_see(self._tables, character_id, entity_id)

    def perceived_as(self, character_id: str, entity_id: str) -> str:
        """Who or what a character takes an entity for. A rule that changes a mind should use this id."""
        return recognition.perceived_as(self._tables, character_id, entity_id)

    def taken_for(self, character_id: str, someone: object) -> str | None:
        """The other way round: who it really is that a character sees, and takes for someone. None if nobody."""
        return recognition.body_taken_for(self._tables, character_id, someone)

    def in_reach(self, character_id: str, item_id: str) -> bool:
        return sight.in_reach(self._tables, character_id, item_id)

    def visible_items(self, character_id: str) -> list[Item]:
        """What is in reach: what is in the room, on any body that the character has searched, and in its hands."""
        tables = self._tables
        bodies = sight.bodies_searched(tables, character_id)
        holders = filter(None, (tables.whereabouts.rows.get(character_id), *bodies, character_id))
        return [self.items[item] for holder in holders for item in sight.things_in(tables, holder, character_id)]

    def visible_characters(self, character_id: str) -> list[Character]:
        """The others whom a character can see."""
        return [self.characters[who] for who in recognition.people_in_view(self._tables, character_id)]

    def leads_to(self, from_location_id: str, to_location_id: str) -> bool:
        """Whether one room has an exit to another, passable or not."""
        return to_location_id in [way.to for way in self._tables.exits.rows.get(from_location_id, ())]

    def passages_at(self, location_id: str | None) -> list[Passage]:
        return [self.passages[door] for door in self._tables.doors(location_id or "")]

    def passage_between(self, from_location_id: str, to_location_id: str) -> Passage | None:
        tables, way = self._tables, (from_location_id, to_location_id)
        for door in tables.doors(from_location_id):
            row = tables.passages.rows[door]
            ends = row.from_location_id, row.to_location_id
            if way == ends or (row.bidirectional and way == ends[::-1]):
                return Passage(tables, door)
        return None

    def passage_block_reason(self, from_location_id: str, to_location_id: str) -> str | None:
        passage = self.passage_between(from_location_id, to_location_id)
        if passage is None or (passage.is_open and not passage.locked):
            return None
        return worded("way.locked" if passage.locked else "way.closed")

    def route(self, from_location_id: str, to_location_id: str) -> list[str] | None:
        """The rooms on a shortest walk through passages that are open and unlocked, the first left out."""
        for room in (from_location_id, to_location_id):
            self._tables.require(room, "location")

        def passable(room: str) -> list[routes.Hop]:
            exits = self._tables.exits.rows[room]
            return [routes.Hop(way.to, None) for way in exits if not self.passage_block_reason(room, way.to)]

        hops = routes.shortest(from_location_id, to_location_id, passable)
        return None if hops is None else [hop.room for hop in hops]

    def active_agenda(self, character_id: str) -> AgendaEntry | None:
        """Where the character should be now. Of entries that overlap, the last added wins."""
        entries, minute = self._tables.agendas.rows.get(character_id, ()), self.clock.minute_of_day
        return next((entry for entry in reversed(entries) if entry.covers(minute)), None)

    def truth(self, subject: str, attribute: str) -> Value:
        """What is really so, for `location`, `open`, `locked`, `hidden`, `status`, `name`, or a property."""
        if subject in self._tables.guises.rows:
            if attribute == IDENTITY:
                return guises.truth_of_a_guise(self._tables, subject)
            subject = guises.body_in(self._tables, subject) or ""
        if attribute in (observed := self._tables.observed.rows.get(subject, {})):
            return observed[attribute]
        if subject not in self._tables.entities.rows:
            return None
        if attribute == guises.DISGUISE and self._tables.disguises:
            return guises.guise_worn(self._tables, subject)
        if attribute == LOCATION:
            return self._tables.holder(subject)
        owner, field = self._field(subject, attribute)
        value: Value = getattr(owner, field) if field else self.entity(subject).properties.get(attribute)
        if isinstance(owner, Passage) and attribute == OPEN:
            return owner.is_open and not owner.locked  # locking a door shuts it, until it is unlocked
        return value

    def holds(self, fact: Fact) -> bool:
        """Whether a fact is true now. A property that was never set counts as False."""
        if fact.value in self._tables.guises.rows and fact.attribute != guises.DISGUISE:
            fact = fact._replace(value=guises.body_in(self._tables, str(fact.value)) or fact.value)
        return is_met_by(fact, self.truth(fact.subject or "", fact.attribute))

    def _field(self, subject: str, attribute: str) -> tuple[object, str | None]:
        """The handle and attribute behind a fact, or None for a property."""
        entity = self.entity(subject)
        if isinstance(entity, Character) and attribute in ("status", "emotion", "hidden"):
            return entity.state, attribute
        if isinstance(entity, Item) and attribute == "consumed":
            return entity.state, attribute
        if isinstance(entity, Item | Passage) and attribute == OPEN:
            return entity, "container_open" if isinstance(entity, Item) else "is_open"
        if attribute in (MONEY, PRICE, BELONGS_TO) and hasattr(entity, attribute):
            return entity, None if attribute in entity.properties else attribute  # an author's own property stays one
        own = attribute in ("name", "description", "locked", "hidden", "portable") and hasattr(entity, attribute)
        return entity, attribute if own else None

    def _name(self, entity_id: str | None, kind: str) -> str:
        return (
            self._tables.entities.rows[entity_id].name
            if entity_id and self._tables.kind(entity_id) == kind
            else worded(f"unknown.{kind}")
        )
