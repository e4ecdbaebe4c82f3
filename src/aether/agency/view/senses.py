"""A view's body and surroundings: itself, what is before its eyes, and the map."""

from collections.abc import Iterator
from hashlib import blake2b
from itertools import islice
from typing import TypeVar

from aether.agency.indexes import Indexes
from aether.core.clock import MINUTE
from aether.core.facts import LOCATION
from aether.domain import sight
from aether.domain.guises import Disguise, disguise_of
from aether.domain.other_names import open_role
from aether.domain.recognition import all_perceived_as, body_taken_for
from aether.domain.records import OF_AGE, SLEEP, AgendaEntry, Work
from aether.domain.routes import Hop
from aether.domain.tables import WorldTables
from aether.engine.host_verbs import modules_in
from aether.engine.registries import ModuleRegistry
from aether.journal.component import Component
from aether.journal.tables import pair
from aether.language.en import offices, smalltalk
from aether.language.en.guises import A_STRANGER
from aether.mind import affect, energy, lorebooks
from aether.mind.beliefs.trail import Trail
from aether.mind.indexes import RoomIndex
from aether.mind.naming import label
from aether.mind.records import Affect, Tie
from aether.mind.tables import WORLD

V = TypeVar("V")


def dice(tables: WorldTables, who: str, purpose: str) -> float:
    """A character's own luck, from 0 up to 1. It depends on the seed and the minute, and on nothing offstage."""
    return lot(tables, f"{who}\t{tables.now}\t{purpose}")


def lot(tables: WorldTables, matter: str) -> float:
    """As `dice`, but the same whenever it is asked."""
    key = f"{tables.about.rows[WORLD].seed}\t{matter}".encode()
    return int.from_bytes(blake2b(key, digest_size=6).digest()) / 2**48


class Senses:
    _looked = False
    """Whether the plan being made has asked what is in view, and so is good for this moment only."""
    _company: tuple[str, ...] | None = None

    def __init__(self, tables: WorldTables, modules: ModuleRegistry, indexes: Indexes, who: str) -> None:
        self._tables, self._indexes = tables, indexes
        self._modules = modules_in(tables, modules) if tables.is_hosted else modules
        row = self._row = tables.characters.rows[who]
        self._supposed: dict[str, bool] = {}  # the marks that the decision being made has set
        self.id = who
        self.minute = tables.now // MINUTE
        self.settings = tables.settings(who)
        self.here = tables.place_of(who) if tables.is_hosted else tables.whereabouts.rows.get(who)
        self.traits, self.values = row.traits, row.values

    @property
    def is_hosted(self) -> bool:
        """Whether a host owns space. Places are then any names, and `company` is whoever the host puts near."""
        return self._tables.is_hosted

    @property
    def role(self) -> str:
        return self._row.role

    @property
    def open_role(self) -> str:
        """Its role, if that is short enough to go by and gives nothing away."""
        return open_role(self._tables, self.id)

    @property
    def life_story(self) -> str:
        """Its background, if that came from a card. An author's own may hold what the character must not blurt out."""
        return self._row.background if self.id in self._tables.cards.rows else ""

    @property
    def has_lore(self) -> bool:
        return self.id in self._tables.lorebooks.rows

    def lore(self, text: str) -> list[str]:
        """The entries of its lorebooks that a text brings to mind."""
        return lorebooks.recalled(self._tables.lorebooks.rows.get(self.id, {}), text)

    @property
    def fears(self) -> tuple[str, ...]:
        return self._row.fears

    @property
    def capacity(self) -> int | None:
        return self._row.capacity

    @property
    def money(self) -> int:
        return self._tables.purses.rows.get(self.id, 0)

    @property
    def factions(self) -> tuple[str, ...]:
        return self._row.factions

    @property
    def hidden(self) -> bool:
        return sight.is_hidden(self._tables, self.id)

    @property
    def feelings(self) -> Affect:
        tables = self._tables
        return affect.at(tables.affects.rows.get(self.id), self.traits, tables.now, self.settings)

    @property
    def emotion(self) -> str | None:
        """What shows, if anything does."""
        return self._tables.emotions.rows.get(self.id)

    @property
    def energy(self) -> float:
        return energy.at(self._tables.energies.rows.get(self.id, energy.FULL), self._tables.now, self.settings).level

    def is_spent(self, priority: float | None = None) -> bool:
        """Whether it is too tired for demands, or would be after one of this priority."""
        settings, last = self.settings, self._tables.energies.rows.get(self.id, energy.FULL)
        if priority is None and not last.refusing and last.level > settings.refusal_threshold:
            return False  # time only restores
        now = energy.at(last, self._tables.now, settings)
        return (now if priority is None else energy.charged(now, priority, settings)).refusing

    @property
    def appointment(self) -> AgendaEntry | None:
        """The entry of its agenda that is in force."""
        return self._indexes.day(self.id).appointment(self.minute)

    def appointment_at(self, minute: int) -> AgendaEntry | None:
        return self._indexes.day(self.id).appointment(minute)

    def home_of(self, who: str) -> str | None:
        """Where someone's agenda has them sleep. An address is public, so ask it only of someone who is known of."""
        return next(
            (each.location_id for each in self._tables.agendas.rows.get(who, ()) if each.activity == SLEEP), None
        )

    def work_of(self, who: str) -> Work | None:
        """Someone's trade, which is as public as their address."""
        return self._tables.jobs.rows.get(who)

    def age_of(self, who: str) -> int | None:
        return self._tables.ages.rows.get(who)

    def is_a_child(self, who: str) -> bool:
        return self._tables.ages.rows.get(who, OF_AGE) < OF_AGE

    def traits_of(self, who: str) -> tuple[str, ...]:
        """Ask it only about what anyone who has met them would know."""
        row = self._tables.characters.rows.get(who)
        return row.traits if row else ()

    def workers(self, within: int) -> Iterator[tuple[str, Work]]:
        """Who works in that many of the nearest rooms, nearest first. Each has a sign over the door."""
        for room in islice(self._indexes.atlas.outward(self.id, self.here) if self.here else (), within):
            for who in sorted(self._indexes.workers.get(room, ())):
                yield who, self._tables.jobs.rows[who]

    @property
    def company(self) -> tuple[str, ...]:
        """The others in view who are awake."""
        self._looked = True
        if self._company is None:
            tables, me = self._tables, self.id
            others = [who for who in sight.aware_around(tables, me) if who != me]
            if tables.postures.rows:
                others = [who for who in others if not sight.is_hidden(tables, who, me)]
            self._company = all_perceived_as(tables, me, others)
        return self._company

    @property
    def alone(self) -> bool:
        """Whether it has no company. In a crowd this is the quicker to ask."""
        self._looked = True
        tables, me = self._tables, self.id
        present = sight.aware_around(tables, me)
        if not tables.postures.rows:
            return present in ((), (me,))
        return all(who == me or sight.is_hidden(tables, who, me) for who in present)

    def tie(self, other: str) -> Tie:
        return self._tables.tie(self.id, other)

    def ties(self) -> dict[str, Tie]:
        return self._tables.ties_of(self.id)

    def friends(self) -> tuple[str, ...]:
        """Those it likes or trusts."""
        return self._indexes.circles.friends(self.id)

    def friends_here(self) -> tuple[str, ...]:
        """Those of its company who are friends, in the same order. One does not hail a friend who is in a mask."""
        self._looked = True
        tables, me, here = self._tables, self.id, self.here
        if tables.guises.rows or tables.is_hosted:
            friends = self.friends()
            return tuple([who for who in self.company if who in friends and not self.is_masked(who)])
        places = tables.whereabouts.rows
        if here is None or len(tables.occupants(here)) == 1:
            return ()
        about = [who for who in self._indexes.circles.friends(me) if places.get(who) == here and who != me]
        if tables.postures.rows or not tables.unaware.isdisjoint(about):
            about = [who for who in about if not tables.senseless(who) and not sight.is_hidden(tables, who, me)]
        return tuple(sorted(about, key=tables.order) if len(about) > 1 else about)

    def keeps_the_peace(self, who: str) -> bool:
        """The office is public, as a name is. Ask it only of oneself, or of someone who is known of."""
        row = self._tables.characters.rows.get(who)
        if row is None:
            guise = self._tables.guises.rows.get(who)
            return bool(guise and guise.faction and offices.keeps_the_peace("", [guise.faction], ()))
        return offices.keeps_the_peace(row.role, row.factions, (*row.values, *row.traits))

    def fellows(self) -> list[str]:
        """The other members of its factions, who all know each other."""
        members = (who for faction in self.factions for who in self._tables.members(faction))
        return [*(who for who in dict.fromkeys(members) if who != self.id), *self._in_its_colours()]

    def _in_its_colours(self) -> list[str]:
        """Those in view who wear the uniform of one of its factions, and whom it cannot put a name to."""
        guises, own = self._tables.guises.rows, {each.casefold() for each in self.factions}
        if not (guises and own):
            return []
        return [who for who in self.company if who in guises and (guises[who].faction or "").casefold() in own]

    def is_player(self, character_id: str) -> bool:
        tables = self._tables
        return tables.is_player((tables.guises.rows and body_taken_for(tables, self.id, character_id)) or character_id)

    def is_masked(self, who: str) -> bool:
        """Whether someone whom it sees, or it itself, is in a disguise that it knows to be one."""
        tables = self._tables
        guise = tables.worn_guise(body_taken_for(tables, self.id, who) or "") if tables.spells.rows else None
        return guise is not None and guise not in tables.identities(self.id).fooled_by

    def who_is(self, guise: str) -> str:
        """Who it believes to be behind a guise. Any other id stays as it is."""
        person: str = self._tables.identities(self.id).of(guise)
        return person

    def is_a_guise(self, someone: object) -> bool:
        """Whether an id stands for a masked figure or a stranger, and not for anyone by name."""
        return someone in self._tables.guises.rows

    def seen_through(self) -> dict[str, str]:
        """Each disguise that it knows to be one, with whoever it believes to be behind it."""
        if not self._tables.disguises:
            return {}
        identities, disguises = self._tables.identities(self.id), self._tables.disguises.values()
        known = (each for each in identities.taken_for if each in disguises and each not in identities.fooled_by)
        return {guise: identities.of(guise) for guise in known}

    @property
    def disguise(self) -> Disguise | None:
        """The one that it is in."""
        guise = self._tables.guises.rows.get(self._tables.worn_guise(self.id) or "")
        return guise and disguise_of(self._tables, guise.source)

    def guises_worn(self) -> list[str]:
        """Those that it is in, or has been in."""
        return [each.guise for each in self._tables.spells.rows.get(self.id, ()) if each.guise]

    def guise_at(self, seq: int) -> str | None:
        """The one that it was in when it came by a memory or a piece of evidence."""
        spells = self._tables.spells.rows.get(self.id, ())
        return next((each.guise for each in reversed(spells) if each.seq < seq), None)

    def source_of(self, guise: str) -> str:
        """The item that gives a guise."""
        return self._tables.guises.rows[guise].source

    def sees(self, entity_id: str) -> bool:
        self._looked = True
        tables = self._tables
        if tables.guises.rows and entity_id in tables.people:
            return body_taken_for(tables, self.id, entity_id) is not None
        return sight.can_see(tables, self.id, entity_id)

    def can_reach(self, item: str) -> bool:
        self._looked = True
        return sight.in_reach(self._tables, self.id, item)

    def things_here(self) -> list[str]:
        self._looked = True
        tables = self._tables
        if tables.is_hosted:
            return [each for each in tables.nearness.rows.get(self.id, ()) if each not in tables.people]
        return list(sight.things_in(tables, self.here, self.id)) if self.here else []

    def carried(self) -> list[str]:
        return self._tables.contents(self.id)

    def worn(self) -> list[str]:
        return [item for _, item in self._row.equipped]

    def last_seen(self, room: str) -> int | None:
        """The world minute of its last look round a room."""
        self._looked = True
        if self.is_hosted:  # nobody looks round, so it is when it was last there
            own = Trail(self._tables, self.id).newest_first((self.id, LOCATION))
            visits = (each.learned // MINUTE for each in own if each.fact.value == room)
            return self.minute if room == self.here else next(visits, None)
        shelf = self._tables.sightings.shelves[self.id]
        looks = shelf.index("rooms", RoomIndex).by_room.get(room)
        return shelf.rows[looks[-1]].time // MINUTE if looks else None

    def record(self, component: Component[V]) -> V | None:
        """Its own row of a module's table. It must not be changed."""
        return self._tables.journal.state.table(component).rows.get(self.id)

    def tried(self, mark: str) -> bool:
        if mark in self._supposed:
            return self._supposed[mark]
        return self._tables.tried.rows.get(pair(self.id, mark), 0) > self.minute

    def roll(self, purpose: str) -> float:
        return dice(self._tables, self.id, purpose)

    def lot(self, *matter: object) -> float:
        """As `roll`, but the same for anyone who asks about the same matter, at any time."""
        return lot(self._tables, "/".join(map(str, matter)))

    def name(self, entity_id: object) -> str:
        names = self._tables.names.rows.get(entity_id) if isinstance(entity_id, str) else None
        return names[0].label if names and len(names) == 1 else label(self._tables, entity_id, knower=self.id)

    def to_their_face(self, who: str, *, familiar: bool = False) -> str:
        """What it calls someone when it speaks to them."""
        return A_STRANGER if self.is_a_guise(who) else smalltalk.as_addressed(self.name(who), familiar=familiar)

    def kind(self, entity_id: object) -> str | None:
        """`location`, `character`, `item` or `passage`; None for a topic."""
        name = self._tables.name(entity_id)
        return name and name.kind

    def key_of(self, lock: str) -> str | None:
        row = self._tables.passages.rows.get(lock) or self._tables.items.rows.get(lock)
        return row and row.key_item_id

    def is_fixed(self, item: str) -> bool:
        row = self._tables.items.rows.get(item)
        return row is not None and not row.portable

    def sides_of(self, door: str) -> tuple[str, ...]:
        row = self._tables.passages.rows.get(door)
        return (row.from_location_id, row.to_location_id) if row else ()

    def route(self, start: str, end: str, shut: frozenset[str] = frozenset()) -> tuple[Hop, ...] | None:
        """Each room of a shortest walk that avoids these doors, with the door that leads into it."""
        return self._indexes.atlas.route(self.id, start, end, shut)

    def nearby(self, room: str | None = None) -> Iterator[str]:
        """The rooms within its search radius of one, by default this one, nearest first."""
        room = room or self.here
        return islice(self._indexes.atlas.outward(self.id, room) if room else (), self.settings.search_radius)

    def is_dead_end(self, room: str) -> bool:
        """Whether it knows that there is no way back from there."""
        return not self.is_hosted and self.settings.knows_map and self.route(room, self.here or room) is None
