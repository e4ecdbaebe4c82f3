"""The tables of the physical world, and the few writes that must keep several of them in step."""

from bisect import bisect
from collections.abc import Callable
from operator import attrgetter
from typing import Any, Protocol

from aether.core.facts import LOCATION, RESTING
from aether.domain.presence import Presence
from aether.domain.records import (
    AgendaEntry,
    Amount,
    CharacterRow,
    Ending,
    Entity,
    Exit,
    HostVerb,
    Inference,
    IntentionRow,
    ItemRow,
    OwnVerb,
    PassageRow,
    Placement,
    Posture,
    Properties,
    Reckoning,
    Work,
    WorldRow,
)
from aether.errors import AetherValidationError, NotFoundError
from aether.journal.component import Component
from aether.journal.history import History
from aether.journal.journal import Journal
from aether.journal.tables import pair
from aether.language.en.grammar import definite
from aether.language.suggestions import closest
from aether.limits import quoted
from aether.mind.identity.seeing_through import identities_of
from aether.mind.memory.fading import Fading
from aether.mind.records import Name, Pin, Tie, shifted
from aether.mind.tables import MindTables
from aether.mind.views import RelationshipDelta
from aether.rules.records import Firing, Grounds, Postponed, RuleRow

ABOUT: Component[WorldRow] = Component("aether.world", WorldRow, per_entity=False)
ENTITIES: Component[Entity] = Component("aether.entities", Entity)
CHARACTERS: Component[CharacterRow] = Component("aether.characters", CharacterRow)
WHEREABOUTS: Component[str] = Component("aether.whereabouts", str)
CARDS: Component[str] = Component("aether.cards", str)
"""The character card that each was given, as the JSON that came."""
STATUSES: Component[str] = Component("aether.statuses", str)
EMOTIONS: Component[str] = Component("aether.emotions", str)
POSTURES: Component[Posture] = Component("aether.postures", Posture)
ITEMS: Component[ItemRow] = Component("aether.items", ItemRow)
PLACEMENTS: Component[Placement] = Component("aether.placements", Placement)
PROPERTIES: Component[Properties] = Component("aether.properties", Properties)
EXITS: Component[tuple[Exit, ...]] = Component("aether.exits", tuple[Exit, ...])
PASSAGES: Component[PassageRow] = Component("aether.passages", PassageRow)
AGENDAS: Component[tuple[AgendaEntry, ...]] = Component("aether.agendas", tuple[AgendaEntry, ...])
INFERENCES: Component[tuple[Inference, ...]] = Component("aether.inferences", tuple[Inference, ...], per_entity=False)
TEMPLATES: Component[str] = Component("aether.templates", str, per_entity=False)
ENDINGS: Component[tuple[Ending, ...]] = Component("aether.endings", tuple[Ending, ...], per_entity=False)
EPILOGUE: Component[tuple[Reckoning, ...]] = Component("aether.epilogue", tuple[Reckoning, ...], per_entity=False)
STORIES: Component[str] = Component("aether.stories", str, per_entity=False)
"""The world's own story patterns by name, each as JSON."""
OUTCOME: Component[Ending] = Component("aether.outcome", Ending, per_entity=False)
SCHEDULED: Component[tuple[tuple[bool, str], ...]] = Component(
    "aether.scheduled", tuple[tuple[bool, str], ...], per_entity=False
)
"""By world minute: whether each entry is an action or an event, and its JSON."""
PURSES: Component[int] = Component("aether.purses", Amount)
AGES: Component[int] = Component("aether.ages", Amount)
JOBS: Component[Work] = Component("aether.jobs", Work)
PRICES: Component[int] = Component("aether.prices", Amount)
TITLES: Component[str] = Component("aether.titles", str)
"""By item: the character to whom it belongs, whoever may hold it."""
SEARCHED: Component[tuple[str, ...]] = Component("aether.searched", tuple[str, ...])
"""By someone who lies senseless: those who have seen into their pockets."""
VERBS: Component[OwnVerb] = Component("aether.verbs", OwnVerb, per_entity=False)
RULES: Component[RuleRow] = Component("aether.rules", RuleRow, per_entity=False)
FIRINGS: Component[Firing] = Component("aether.firings", Firing)
POSTPONED: Component[tuple[Postponed, ...]] = Component("aether.postponed", tuple[Postponed, ...], per_entity=False)
"""By world minute."""
GROUNDS: Component[Grounds] = Component("aether.grounds", Grounds)
"""By owner, and the `seq` of the conclusion."""
HOSTING: Component[bool] = Component("aether.hosting", bool, per_entity=False)
"""It has a row only in a hosted world."""
NEARNESS: Component[tuple[str, ...]] = Component("aether.nearness", tuple[str, ...])
OBSERVED: Component[Properties] = Component("aether.observed", Properties)
"""By any name: what the host last said of it."""
HOST_VERBS: Component[HostVerb] = Component("aether.host_verbs", HostVerb, per_entity=False)
INTENTIONS: Component[IntentionRow] = Component("aether.intentions", IntentionRow)
WITHDRAWN: Component[tuple[IntentionRow, ...]] = Component("aether.withdrawn", tuple[IntentionRow, ...])
THINKERS: Component[int] = Component("aether.thinkers", int)
"""Those who have yet to think in this minute, each with its place in the queue."""
TURNS: Component[int] = Component("aether.turns", int, digested=False, per_entity=False)
ACTORS: Component[str] = Component("aether.actors", str, digested=False, per_entity=False)
SCENE_PINS: Component[tuple[Pin, ...]] = Component(
    "aether.scene_pins", tuple[Pin, ...], digested=False, per_entity=False
)

SENSELESS = frozenset({"dead", "unconscious", "asleep"})
"""The statuses in which a character neither acts nor perceives."""

_PREFIXES = {"location": "loc", "character": "char", "item": "item", "passage": "pass"}
LONGEST_ID = 200
_AFTER_EVERYONE = 2**62


class UnknownIdError(NotFoundError, AetherValidationError, KeyError):
    """No entity of the wanted kind has this id."""

    def __str__(self) -> str:
        return str(self.args[0])


class WorldTables(MindTables):
    def __init__(self, journal: Journal) -> None:
        super().__init__(journal, History(journal), identities_of)
        table = journal.state.table
        self.about = table(ABOUT)
        self.entities = table(ENTITIES)
        self.characters = table(CHARACTERS)
        self.cards = table(CARDS)
        self.whereabouts = table(WHEREABOUTS)
        self.statuses = table(STATUSES)  # only those who are not "active"
        self.emotions = table(EMOTIONS)
        self.postures = table(POSTURES)
        self.items = table(ITEMS)
        self.placements = table(PLACEMENTS)
        self.properties = table(PROPERTIES)
        self.exits = table(EXITS)
        self.passages = table(PASSAGES)
        self.agendas = table(AGENDAS)
        self.inferences = table(INFERENCES)
        self.templates = table(TEMPLATES)
        self.endings = table(ENDINGS)
        self.epilogue = table(EPILOGUE)
        self.stories = table(STORIES)
        self.outcome = table(OUTCOME)
        self.scheduled = table(SCHEDULED)
        self.purses = table(PURSES)
        self.ages = table(AGES)
        self.jobs = table(JOBS)
        self.prices = table(PRICES)
        self.titles = table(TITLES)
        self.searched = table(SEARCHED)
        self.verbs = table(VERBS)
        self.rules = table(RULES)
        self.firings = table(FIRINGS)
        self.postponed = table(POSTPONED)
        self.grounds = table(GROUNDS)
        self.hosting = table(HOSTING)
        self.nearness = table(NEARNESS)
        self.observed = table(OBSERVED)
        self.host_verbs = table(HOST_VERBS)
        self.intentions = table(INTENTIONS)
        self.withdrawn = table(WITHDRAWN)
        self.thinkers = table(THINKERS)
        self.turns = table(TURNS)
        self.actors = table(ACTORS)
        self.scene_pins = table(SCENE_PINS)
        self._derive()

    def _derive(self) -> None:
        super()._derive()
        self.fading = Fading(self)
        self.deltas: list[RelationshipDelta] | None = None
        """Where changes to relationships are reported while an action runs."""
        self.presence: Presence | None = None
        self.is_hosted = False
        self.hosting.watch(lambda _, __, hosted: setattr(self, "is_hosted", bool(hosted)))
        self._occupants = self.whereabouts.index(lambda _, room: (room,))
        self._contents = self.placements.index(lambda _, placement: (placement.holder,))
        self._doors = self.passages.index(lambda _, row: (row.from_location_id, row.to_location_id))
        self._resting = self.properties.index(lambda _, row: tuple(str(row[each]) for each in RESTING if each in row))
        self._sorted_occupants: dict[str | None, tuple[str, ...]] = {}
        self.whereabouts.watch(self._reorder)
        self._members = self.characters.index(lambda _, row: tuple(map(str.casefold, row.factions)))
        self._last_places: dict[str, int] = {}
        self.placements.watch(self._note_last_place)
        self.unaware: set[str] = set()
        """Those who neither act nor perceive."""
        self.statuses.watch(self._note_status)
        self.spells.watch(lambda *_: self._sorted_occupants.clear())

    def _note_status(self, who: str, _: str | None, status: str | None) -> None:
        (self.unaware.add if status and status.casefold() in SENSELESS else self.unaware.discard)(who)

    def _note_last_place(self, item: str, before: Placement | None, after: Placement | None) -> None:
        """Keep the highest order among a holder's things, until one of them leaves."""
        if before is not None:
            self._last_places.pop(before.holder, None)
        if after is not None and after.holder in self._last_places:
            self._last_places[after.holder] = max(self._last_places[after.holder], after.order)

    def _reorder(self, who: str, before: str | None, after: str | None) -> None:
        """Keep the rooms that have been asked about in order."""
        known = self._sorted_occupants
        if before in known:
            place = known[before].index(who)
            known[before] = known[before][:place] + known[before][place + 1 :]
        is_plain = who in self.entities.rows and not self.spells.rows
        if after in known and is_plain and self.entities.rows.keys() >= set(known[after]):
            place = bisect(known[after], self.order(who), key=self.order)
            known[after] = (*known[after][:place], who, *known[after][place:])
        else:  # in the midst of a rewind, not everyone need exist
            known.pop(after, None)

    def order(self, entity_id: str) -> int:
        return self.entities.rows[entity_id].order

    def is_removed(self, entity_id: str | None) -> bool:
        return (
            entity_id in self.names.rows and entity_id not in self.entities.rows and entity_id not in self.guises.rows
        )

    def worn_guise(self, who: str) -> str | None:
        """The disguise that someone is seen in. It changes once those present have seen it go on or come off."""
        spells = self.spells.rows.get(who)
        return spells[-1].guise if spells else None

    def _apparent_order(self, who: str) -> tuple[int, int]:
        """A masked figure's place in a list must not tell who it is."""
        guise = self.guises.rows.get(self.worn_guise(who) or "")
        if guise is None:
            return self.order(who), 0
        original = self.entities.rows.get(guise.passes_as or "")
        return original.order if original else _AFTER_EVERYONE, guise.order

    def occupants(self, room: str) -> tuple[str, ...]:
        """Everyone in a room, in the order in which they were created, and then the masked."""
        found = self._sorted_occupants.get(room)
        if found is None:
            order: Callable[[str], Any] = self._apparent_order if self.spells.rows else self.order
            found = self._sorted_occupants[room] = tuple(sorted(self._occupants.get(room, ()), key=order))
        return found

    def around(self, who: str) -> tuple[str, ...]:
        """Everyone in someone's room, itself included. In a hosted world, itself and those who are near it."""
        if not self.is_hosted:
            room = self.whereabouts.rows.get(who)
            return self.occupants(room) if room else ()
        presence, near = self.presence, (who, *self.nearness.rows.get(who, ()))
        if presence and presence.witnesses is not None and who in presence.seemingly:
            near = presence.seemingly
        order: Callable[[str], Any] = self._apparent_order if self.spells.rows else self.order
        return tuple(sorted(filter(self.characters.rows.__contains__, near), key=order))

    def place_of(self, who: str) -> str | None:
        """Someone's room, or else where the host last said that they are."""
        observed = self.observed.rows.get(who, {}) if self.is_hosted else {}
        place = observed[LOCATION] if LOCATION in observed else self.whereabouts.rows.get(who)
        return None if place is None else str(place)

    def members(self, faction: str | None) -> tuple[str, ...]:
        """A faction's members, or else everyone, in the order in which they were created."""
        found = self._members.get(faction.casefold(), ()) if faction else self.characters.rows
        return tuple(sorted(found, key=self.order))

    def contents(self, holder: str) -> list[str]:
        """The items that a room, container or character directly holds, in the order in which they came."""
        found, rows = self._contents.get(holder), self.placements.rows
        return sorted(found, key=lambda item: rows[item].order) if found else []

    def doors(self, room: str) -> list[str]:
        found = self._doors.get(room)
        return sorted(found, key=self.order) if found else []

    def kind(self, entity_id: object) -> str | None:
        entity = self.entities.rows.get(entity_id) if isinstance(entity_id, str) else None
        return None if entity is None else entity.kind

    def require(self, entity_id: object, *kinds: str) -> str:
        """The id, if an entity of one of these kinds has it."""
        if self.kind(entity_id) in kinds and isinstance(entity_id, str):
            return entity_id
        known: dict[str, str] = {}
        for other, entity in self.entities.rows.items():
            if entity.kind in kinds:
                known |= {other: other, entity.name: other}
        close = closest(entity_id if isinstance(entity_id, str) else quoted(entity_id), sorted(known))
        hint = f" Did you mean {known[close]!r}?" if close else ""
        raise UnknownIdError(f"There is no {' or '.join(kinds)} with the id {quoted(entity_id)}.{hint}")

    def holder(self, entity_id: str) -> str | None:
        placement = self.placements.rows.get(entity_id)
        return self.whereabouts.rows.get(entity_id) if placement is None else placement.holder

    def is_player(self, character_id: str) -> bool:
        row = self.characters.rows.get(character_id)
        return row is not None and (
            row.role.strip().casefold() == "player" or character_id in self.actors.rows.values()
        )

    def has_player_role(self, character_id: str) -> bool:
        """Whether the scenario was written for this character to be played."""
        row = self.characters.rows.get(character_id)
        return row is not None and row.role.strip().casefold() == "player"

    def protagonists(self) -> list[str]:
        """All who have that role."""
        return sorted(filter(self.has_player_role, self.characters.rows))

    def senseless(self, character_id: str) -> bool:
        return character_id in self.unaware

    def create(self, kind: str, entity_id: str | None, **fields: Any) -> str:
        if entity_id is None:
            entity_id = ""
            while not entity_id or entity_id in self.names.rows:
                entity_id = f"{_PREFIXES[kind]}_{self.count(kind)}"
        else:
            self.check_id_is_free(entity_id)
        self.describe(entity_id, Entity(kind, self.count("entities"), **fields))
        return entity_id

    def check_id_is_free(self, entity_id: str) -> None:
        if not (0 < len(entity_id) <= LONGEST_ID and entity_id.isprintable()) or entity_id[0] in "$?":
            raise AetherValidationError(
                f"{quoted(entity_id)} cannot be an id. An id has 1 to {LONGEST_ID} printable characters, "
                "and does not start with $ or ?."
            )
        if entity_id in self.names.rows:
            raise AetherValidationError(f"The id {entity_id!r} is already taken, or was by something now removed.")

    def describe(self, entity_id: str, entity: Entity) -> None:
        """Write an entity's row, and note a new name for minds to use from now on."""
        self.entities.set(entity_id, entity)
        names = self.names.rows.get(entity_id, ())
        label = definite(entity.name, entity.article, proper=entity.kind == "character")
        if names and not any(each.issued for each in self.sightings.shelves.values()):
            names = ()  # nobody has seen anything yet, so the old name never was
        if not names or names[-1].label != label:
            self.names.set(entity_id, (*names, Name(self.count("seq") if names else 0, entity.kind, label)))

    def place(self, item_id: str, holder: str | None) -> None:
        """Put an item in exactly one place, or nowhere. One that was consumed comes back."""
        old = self.holder(item_id)
        if old == holder:
            return
        if holder is not None:
            self.check_room_for(item_id, holder)
        self.dislodge(item_id)
        if old is not None and (wearer := self.characters.rows.get(old)) and wearer.equipped:
            still_worn = tuple(worn for worn in wearer.equipped if worn[1] != item_id)
            self.characters.set(old, wearer._replace(equipped=still_worn))
        if holder is None:
            self.placements.set(item_id, None)
            return
        if (item := self.items.rows[item_id]).consumed:
            self.items.set(item_id, item._replace(consumed=False))
        if holder not in self._last_places:
            others = self._contents.get(holder, ())
            self._last_places[holder] = max((self.placements.rows[other].order for other in others), default=0)
        self.placements.set(item_id, Placement(holder, self._last_places[holder] + 1))

    def dislodge(self, moved: str) -> None:
        """It is no longer on anything, and nothing is on it."""
        if self._resting:
            for each in (moved, *sorted(self._resting.get(moved, ()))):
                row = self.properties.rows.get(each, {})
                if len(kept := {name: value for name, value in row.items() if name not in RESTING}) < len(row):
                    self.properties.set(each, kept or None)

    def check_room_for(self, item_id: str | None, holder: str) -> None:
        self.require(holder, "location", "character", "item")
        name = self.entities.rows[holder].name
        if holder in self.items.rows and not self.items.rows[holder].is_container:
            raise AetherValidationError(f"{name} is not a container.")
        if self.is_full(holder):
            raise AetherValidationError(f"{name} cannot carry any more.")
        if item_id is not None and item_id in (holder, *self.holders(holder)):
            raise AetherValidationError(f"{self.entities.rows[item_id].name} cannot be inside itself.")

    def is_full(self, holder: str) -> bool:
        row = self.characters.rows.get(holder)
        return row is not None and row.capacity is not None and len(self._contents.get(holder, ())) >= row.capacity

    def holders(self, entity_id: str) -> list[str]:
        """What holds an entity, what holds that, and so on out to the room."""
        chain: list[str] = []
        while (holder := self.holder(chain[-1] if chain else entity_id)) is not None:
            chain.append(holder)
        return chain

    def guises_in_view(self, viewer: str) -> list[str]:
        """The disguises and the faces of the others in a viewer's room."""
        others = [who for who in self.around(viewer) if who != viewer]
        hidden = [
            who for who in others if (row := self.postures.rows.get(who)) and row.hidden and viewer not in row.known_to
        ]
        shown = (self.worn_guise(who) or self.faces.get(who) for who in others if who not in hidden)
        return list(filter(None, shown))

    def _felt_for(self, owner: str, target: str) -> str:
        """A feeling hangs on a guise until it is known for certain who is behind it."""
        identities = self.identities(owner)
        if target not in self.guises.rows:
            target = next((each for each in self.guises_in_view(owner) if identities.of(each) == target), target)
        felt_for: str = identities.of(target) if target in identities.seen else target
        return felt_for

    def shift_tie(self, owner: str, target: str, shift: Tie, reason: str) -> None:
        if not any(shift):
            return
        key = pair(owner, self._felt_for(owner, target) if self.guises.rows else target)
        self.ties.set(key, shifted(self.ties.rows.get(key, Tie()), shift))
        if self.deltas is not None:
            self.deltas.append(
                RelationshipDelta(
                    from_character_id=owner,
                    to_character_id=target,
                    trust_delta=shift.trust,
                    affinity_delta=shift.affinity,
                    fear_delta=shift.fear,
                    suspicion_delta=shift.suspicion,
                    reason=reason,
                    event_id=self.journal.events[-1].id if self.journal.events else None,
                )
            )


class OnTables(Protocol):
    """A world, or a handle on part of one."""

    _tables: WorldTables


tables_of: Callable[[OnTables], WorldTables] = attrgetter("_tables")
"""The engine's own way in to a world's tables. It is no attribute, so that programs are not offered it."""
