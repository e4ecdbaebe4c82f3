"""The world, and how it is authored. Authoring applies at once, and is stored by the next step, tick or save."""

import json
from collections.abc import Callable, Sequence
from typing import Annotated, Any, Concatenate, ParamSpec, Protocol, TypeVar

from pydantic import Field

from aether.core.checks import Prose, Words, checked
from aether.core.facts import LOCATION, Attribute, Fact, FactField, Source, Value
from aether.core.frozen import FrozenDict
from aether.core.patterns import variables_in
from aether.core.settings import Share
from aether.domain.actions import Action
from aether.domain.character import Character
from aether.domain.events import WorldEvent
from aether.domain.handles import dumped, meta_json
from aether.domain.hosted import Hosted, note_what_is_so, part_from_everyone
from aether.domain.interactions import OpenQuestion, SimulationResult, unanswered_questions
from aether.domain.records import (
    OPPOSITE,
    AgendaEntry,
    CharacterRow,
    Direction,
    Effect,
    Exit,
    Inference,
    ItemRow,
    PassageRow,
    UseMode,
)
from aether.domain.session import Session
from aether.domain.tables import WorldTables
from aether.domain.things import Item, Location, Passage
from aether.errors import AetherValidationError
from aether.journal.ids import new_id
from aether.language.templates import check_slots
from aether.limits import check_size
from aether.mind.atomic import atomic
from aether.mind.knowledge import give
from aether.mind.tables import WORLD

__all__ = ["SimulationResult", "World"]

P = ParamSpec("P")
R = TypeVar("R")

MinuteOfDay = Annotated[int, Field(ge=0, le=1440)]


class Engine(Protocol):
    """What a world needs of the layers above it."""

    def execute(self, world: "World", action: Action, *, perceive: bool = True) -> SimulationResult: ...

    def settle(self, world: "World", since: int = 0) -> object:
        """Let characters perceive what has been authored around them."""

    def template(self, key: str) -> str | None: ...

    def check_event(self, event: WorldEvent) -> None:
        """Raise unless the event could be recorded."""


def authoring(method: Callable[Concatenate["World", P], R]) -> Callable[Concatenate["World", P], R]:
    """Check the arguments, and apply the whole method or none of it."""
    return atomic(checked(method))


class World(Hosted):
    """Made by `Aether.create_world` or `Aether.load_world`. It sits on one branch."""

    def __init__(self, tables: WorldTables, engine: Engine) -> None:
        super().__init__(tables)
        self.engine = engine

    def __repr__(self) -> str:
        return f"World({self.id!r}, name={self.name!r})"

    @property
    def sessions(self) -> dict[str, Session]:
        notes = sorted(self._tables.journal.notes("session/").values(), key=lambda note: note["number"])
        return FrozenDict({note["id"]: Session(self._tables, note["id"]) for note in notes}, "call create_session")

    @property
    def open_questions(self) -> list[OpenQuestion]:
        """The questions that someone has heard put to them, and not heard answered or refused. Oldest first."""
        return unanswered_questions(self)

    def step(self, action: Action) -> SimulationResult:
        """Run the rules alone: nobody perceives the action and nothing is stored yet. Prefer `Aether.step`."""
        return self._tables.journal.guard.run(self.engine.execute, self, action, perceive=False)

    def digest(self) -> str:
        """A hash of world and minds as they would be saved now. The same history gives the same hash on any store."""
        return as_if_saved(self, self._tables.journal.state.digest)

    def template(self, key: str) -> str | None:
        """This world's wording for a key, or else that of the module which declares it."""
        own = self._tables.templates.rows.get(key)
        return self.engine.template(key) if own is None else own

    def model_dump(self, **options: Any) -> dict[str, Any]:
        fields = ("id", "metadata", "state", "clock", "locations", "characters", "items", "passages", "agendas", "meta")
        return {name: dumped(getattr(self, name), options) for name in fields}

    def model_dump_json(self, *, indent: int | None = None) -> str:
        return json.dumps(self.model_dump(mode="json"), indent=indent, ensure_ascii=False)

    @atomic
    def schedule(self, minute: int, what: Action | WorldEvent) -> None:
        """Have the tick that reaches a world minute attempt an action, or make an event happen."""
        if not isinstance(minute, int) or minute <= self.clock.minute or not isinstance(what, Action | WorldEvent):
            raise AetherValidationError(
                f"Schedule an Action or a WorldEvent for a world minute after the present one, {self.clock.minute}."
            )
        check_size([minute, dict(what.data)])
        kept = {"actor_id", "target_id", "target_ids", "data", "witnessed_by"}
        if isinstance(what, WorldEvent):
            self.engine.check_event(what)
            if what.witnessed_by == self.determine_witnesses(what.actor_id or ""):
                kept.remove("witnessed_by")  # it means whoever is there, and they are chosen when it happens
        entry = isinstance(what, Action), what.model_dump_json(include=kept)
        scheduled = self._tables.scheduled
        scheduled.set(str(minute), (*scheduled.rows.get(str(minute), ()), entry))

    @atomic
    def unschedule(self, minute: int) -> int:
        """Cancel all that is scheduled for a world minute, and return how much that was."""
        cancelled = self._tables.scheduled.rows.get(str(minute), ())
        self._tables.scheduled.set(str(minute), None)
        return len(cancelled)

    @atomic
    def configure(self, **settings: Value) -> None:
        """Change settings for the whole world. They are stored with it."""
        self._tables.configure(WORLD, settings)

    @authoring
    def set_template(self, key: Words, template: Prose) -> None:
        self._tables.templates.set(key, template)

    @authoring
    def create_session(self, external_player_id: str | None = None) -> Session:
        session_id = new_id("session")
        self._tables.journal.unsaved_notes[f"session/{session_id}"] = {
            "id": session_id,
            "number": len(self.sessions) + 1,
            "external_player_id": external_player_id,
            "branch_id": self.branch_id,
        }
        return Session(self._tables, session_id)

    @authoring
    def create_location(
        self,
        name: Words,
        description: Prose = "",
        *,
        id: str | None = None,
        article: str | None = None,
        aliases: Sequence[Words] = (),
        facts: Sequence[FactField] = (),
        meta: Any = None,
    ) -> Location:
        location_id = self._create("location", id, name, description, article, aliases, facts, meta)
        self._tables.exits.set(location_id, ())
        return self.locations[location_id]

    @authoring
    def connect_locations(
        self,
        from_location_id: str,
        to_location_id: str,
        bidirectional: bool = True,
        *,
        direction: Direction | None = None,
        name: Words | None = None,
    ) -> None:
        """Add an exit. The way back gets the same name and the opposite direction, if that is free."""
        exits = self._tables.exits
        start, end = self.locations[from_location_id], self.locations[to_location_id]
        if start == end:
            raise AetherValidationError(f"{start.name} cannot be connected to itself.")
        if direction and any(way.direction == direction and way.to != end.id for way in start.exits):
            raise AetherValidationError(f"{start.name} already has an exit {direction}.")
        ways = {way.to: way for way in start.exits}
        old = ways.get(end.id, Exit(end.id))
        ways[end.id] = Exit(end.id, direction or old.direction, name or old.name)
        exits.set(start.id, tuple(ways.values()))
        if bidirectional:
            ways = {way.to: way for way in end.exits}
            old = ways.get(start.id, Exit(start.id))
            back: Any = OPPOSITE.get(direction or "")
            free = all(way.direction != back for way in ways.values())
            ways[start.id] = Exit(start.id, old.direction or (back if free else None), old.name or name)
            exits.set(end.id, tuple(ways.values()))

    @authoring
    def create_passage(
        self,
        from_location_id: str,
        to_location_id: str,
        *,
        locked: bool = False,
        is_open: bool = True,
        key_item_id: str | None = None,
        bidirectional: bool = True,
        id: str | None = None,
        name: Words = "door",
        description: Prose = "",
        direction: Direction | None = None,
        article: str | None = None,
        aliases: Sequence[Words] = (),
        meta: Any = None,
    ) -> Passage:
        """Connect two rooms through a door, which can be shut and locked."""
        self.connect_locations(from_location_id, to_location_id, bidirectional, direction=direction)
        back = bidirectional and self.passage_between(to_location_id, from_location_id)
        if back or self.passage_between(from_location_id, to_location_id):
            raise AetherValidationError(f"A passage already joins {from_location_id!r} and {to_location_id!r}.")
        key = None if key_item_id is None else self.items[key_item_id].id
        passage_id = self._create("passage", id, name, description, article, aliases, (), meta)
        row = PassageRow(from_location_id, to_location_id, locked, is_open, key, bidirectional)
        self._tables.passages.set(passage_id, row)
        return self.passages[passage_id]

    @authoring
    def create_character(
        self,
        name: Words,
        role: Prose = "",
        background: Prose = "",
        location_id: str | None = None,
        *,
        id: str | None = None,
        description: Prose = "",
        pronouns: str = "",
        factions: Sequence[Words] = (),
        capacity: Annotated[int, Field(ge=0)] | None = None,
        article: str | None = None,
        aliases: Sequence[Words] = (),
        facts: Sequence[FactField] = (),
        meta: Any = None,
    ) -> Character:
        """`description` is what anyone can see; `background` is the character's own."""
        character_id = self._create("character", id, name, description, article, aliases, facts, meta)
        row = CharacterRow(role, background, pronouns, factions=tuple(factions), capacity=capacity)
        self._tables.characters.set(character_id, row)
        character = self.characters[character_id]
        character.state.location_id = location_id
        return character

    @authoring
    def create_item(
        self,
        name: Words,
        description: Prose = "",
        location_id: str | None = None,
        owner_id: str | None = None,
        *,
        hidden: bool = False,
        tags: Sequence[str] | None = None,
        container_id: str | None = None,
        is_container: bool = False,
        container_open: bool = False,
        use_mode: UseMode = "keep",
        transform_name: Words | None = None,
        transform_description: Prose | None = None,
        id: str | None = None,
        portable: bool = True,
        locked: bool = False,
        key_item_id: str | None = None,
        effects: Sequence[Effect] = (),
        article: str | None = None,
        aliases: Sequence[Words] = (),
        facts: Sequence[FactField] = (),
        meta: Any = None,
    ) -> Item:
        tables = self._tables
        given = {"location": location_id, "character": owner_id, "item": container_id}
        holders = [tables.require(holder, kind) for kind, holder in given.items() if holder is not None]
        if len(holders) > 1:
            raise AetherValidationError(f"{name} can be in one place only: give a location, an owner or a container.")
        if locked and (container_open or not is_container):
            raise AetherValidationError(f"{name} cannot be locked: only a closed container can.")
        for effect in effects:
            check_slots(effect.text, ("actor", "item", "item_id", "target"), f"The text of an effect of {name}")
            check_slots(effect.otherwise, ("actor", "item", "target"), f"The `otherwise` of an effect of {name}")
        item_id = self._create("item", id, name, description, article, aliases, facts, meta)
        row = ItemRow(
            hidden=hidden,
            tags=tuple(tags or ()),
            portable=portable,
            is_container=is_container,
            container_open=container_open and is_container,
            locked=locked,
            key_item_id=None if key_item_id is None else self.items[key_item_id].id,
            use_mode=use_mode,
            transform_name=transform_name,
            transform_description=transform_description,
            effects=tuple(effects),
        )
        tables.items.set(item_id, row)
        tables.place(item_id, holders[0] if holders else None)
        return self.items[item_id]

    @authoring
    def add_agenda(
        self,
        character_id: str,
        location_id: str,
        start_minute: MinuteOfDay,
        end_minute: MinuteOfDay,
        *,
        activity: Prose = "",
    ) -> AgendaEntry:
        """Be somewhere every day from one minute up to another, which may be past midnight."""
        tables = self._tables
        who, where = self.characters[character_id].id, self.locations[location_id].id
        entry = AgendaEntry(f"agenda_{tables.count('agenda')}", who, where, start_minute, end_minute, activity)
        tables.agendas.set(who, (*tables.agendas.rows.get(who, ()), entry))
        return entry

    @authoring
    def declare_attribute(
        self,
        name: Words,
        *,
        many: bool = False,
        changes: bool = False,
        wording: Words | None = None,
        denial: Words | None = None,
        importance: Share | None = None,
    ) -> None:
        """Say whether an attribute has many values, whether it changes over time, and how it is worded.

        Above an `importance` of 0.5, such a fact is believed for ever longer after the occasion is forgotten.
        """
        for template in filter(None, (wording, denial)):
            check_slots(template, ("subject", "attribute", "value"), f"The wording of {name}")
        self._tables.attributes.set(name, Attribute(many, changes or self.attribute(name).changes, wording, denial))
        self._tables.importances.set(name, importance)

    @authoring
    def add_lore(self, fact: Words | FactField, *, faction: str | None = None, confidence: Share = 0.9) -> None:
        """Common knowledge among a faction's present members, or among everyone now in the world."""
        members = self._tables.members(faction)
        if not members:
            raise AetherValidationError(f"Nobody belongs to {faction or 'this world'!r}, so nobody can have its lore.")
        lore = Fact.proposition(fact) if isinstance(fact, str) else fact
        give(self._tables, members, lore, Source.CULTURAL_TRADITION, confidence)

    @authoring
    def add_inference(
        self, when: Sequence[FactField], then: FactField, *, confidence: Share = 0.8, who: Sequence[str] = ()
    ) -> None:
        """Whoever comes to believe all of `when` concludes `then`. A subject or value such as `?x` is a variable."""
        bound = {each for fact in when if not fact.denied for each in variables_in(fact)}
        loose = [each for fact in (*when, then) for each in variables_in(fact) if each not in bound]
        if loose or not when:
            term = loose[0] if loose else "it"
            raise AetherValidationError(f"An inference needs a premise that gives {term} a value, and is no denial.")
        rule = Inference(tuple(when), then, confidence, tuple(self.characters[each].id for each in who))
        self._tables.inferences.set(WORLD, (*self._tables.inferences.rows.get(WORLD, ()), rule))

    @authoring
    def make_true(self, fact: FactField) -> None:
        """Change the world so that a fact holds. It takes the attributes that `truth` reads."""
        if fact.denied or fact.at is not None:
            raise AetherValidationError("Only a plain fact about the present can be made true.")
        if self.hosted and (fact.subject not in self._tables.entities.rows or self._is_the_hosts(fact)):
            note_what_is_so(self._tables, fact)
            return
        entity = self.entity(fact.subject or "")
        value: Any = fact.value
        if fact.attribute == LOCATION and isinstance(entity, Item):
            entity.move_to(value)
        elif fact.attribute == LOCATION and isinstance(entity, Character):
            entity.state.location_id = value
        else:
            owner, field = self._field(entity.id, fact.attribute)
            if field:
                setattr(owner, field, value)
            else:
                entity.set_property(fact.attribute, value)

    def _is_the_hosts(self, fact: Fact) -> bool:
        return fact.attribute == LOCATION or fact.attribute in self._tables.observed.rows.get(str(fact.subject), ())

    @authoring
    def remove(self, entity_id: str) -> None:
        """Take something out of the world, with its components and its mind. Others' beliefs about it go stale.

        What it held falls to the floor of its room. A room must first be emptied of people and things.
        """
        tables, entity = self._tables, self.entity(entity_id)
        if isinstance(entity, Location):
            if inside := [*entity.character_ids, *entity.item_ids]:
                raise AetherValidationError(f"Cannot remove {entity.name} while it holds {', '.join(inside)}.")
            for door in tables.doors(entity_id):
                self.remove(door)
            for room, ways in sorted(tables.exits.rows.items()):
                tables.exits.set(room, tuple(way for way in ways if way.to != entity_id))
            for who, entries in sorted(tables.agendas.rows.items()):
                tables.agendas.set(who, tuple(each for each in entries if each.location_id != entity_id) or None)
            for who, posture in sorted(tables.postures.rows.items()):
                if posture.listening_to == entity_id:
                    self.characters[who].state.listening_to = None
        for item in tables.contents(entity_id):
            tables.place(item, self.location_of(entity_id))
        if isinstance(entity, Item):
            entity.move_to(None)
        part_from_everyone(tables, entity_id)
        tables.journal.state.drop_owner(entity_id)

    def _create(
        self,
        kind: str,
        entity_id: str | None,
        name: str,
        description: str,
        article: str | None,
        aliases: Sequence[str],
        facts: Sequence[Fact],
        meta: Any,
    ) -> str:
        return self._tables.create(
            kind,
            entity_id,
            name=name,
            description=description,
            article=article,
            aliases=tuple(aliases),
            facts=tuple(facts),
            meta=meta_json(meta),
        )


def as_if_saved(world: World, read: Callable[[], R]) -> R:
    """Read the world as it will be once characters have perceived what is pending, and leave it as it is."""
    journal = world._tables.journal

    def settled() -> R:
        if journal.cause is None:
            world.engine.settle(world)
        return read()

    return journal.guard.rehearse(settled)
