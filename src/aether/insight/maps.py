"""Who and what is where: in truth, or in one character's picture of the world."""

from itertools import takewhile
from typing import Literal

from aether import BeliefStatus, Character, Fact, World
from aether.core.clock import MINUTE
from aether.core.facts import ACTIVE, LOCATION, LOCKED, OPEN, STATUS, Value
from aether.core.mere_words import unmarked
from aether.domain import sight
from aether.domain.records import Direction
from aether.domain.tables import tables_of
from aether.insight import names
from aether.insight.names import Named
from aether.insight.topics import is_wrong
from aether.insight.truth.wearers import wearer_at
from aether.language.en.grammar import without_the
from aether.mind.beliefs.believer import Believer, Holding
from aether.mind.beliefs.trail import Trail
from aether.mind.charts import ChartedWay
from aether.mind.records import Evidence
from aether.mind.views import View
from aether.play.narration.wording import Wording
from aether.play.scope import Scope


class Conviction(View):
    """How firmly the viewer places something."""

    confidence: float
    doubted: bool
    minute: int
    """When it was last known to be there."""


class Mistake(View):
    holder: Named | None
    """What really holds it. None if it is nowhere."""
    room_id: str | None


class Figure(Named):
    kind: Literal["character", "item"]
    holder: Named
    """The room, container or character that directly holds it."""
    status: str | None = None
    """Such as `asleep`. None for someone who is up and about, and for a thing."""
    hidden: bool = False
    belief: Conviction | None = None
    truly: Mistake | None = None
    """Given to an author, where the viewer is wrong."""
    guise: Named | None = None
    """On the true map, what a character is got up as."""
    behind: Named | None = None
    """Given to an author, where the viewer has a guise or the wrong person: who it really was."""


class Door(Named):
    open: bool | None
    """None if the viewer does not know."""
    locked: bool | None
    wrong: bool = False


class Way(View):
    to: str
    direction: Direction | None
    door: Door | None


class Room(Named):
    exits: list[Way]
    figures: list[Figure]
    """Everyone and everything in it, however deep."""


class Truth:
    """The map as it is. `Picture` answers the same few questions from a mind."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._tables = tables_of(world)

    def drawn(self) -> tuple[list[Room], list[Figure]]:
        """The rooms, and the figures whose holder is known to be in none."""
        figures = {each.id: each for each in self._figures()}
        inside: dict[str, list[Figure]] = {room: [] for room in self._rooms()}
        elsewhere: list[Figure] = []
        for figure in figures.values():
            outermost, passed = figure, {figure.id}
            while outermost.holder.id in figures and outermost.holder.id not in passed:  # beliefs can run in a circle
                passed.add(outermost.holder.id)
                outermost = figures[outermost.holder.id]
            inside.get(outermost.holder.id, elsewhere).append(figure)
        rooms = [Room(**dict(self._named(room)), exits=self._exits(room), figures=inside[room]) for room in inside]
        return rooms, elsewhere

    def _rooms(self) -> list[str]:
        return sorted(self._tables.exits.rows, key=self._tables.order)

    def _figures(self) -> list[Figure]:
        tables = self._tables
        return [
            Figure(
                **dict(self._named(each)),
                kind="item" if each in tables.items.rows else "character",
                holder=self._named(holder),
                status=tables.statuses.rows.get(each),
                hidden=sight.is_hidden(tables, each),
                guise=names.guise_of(self._world, each),
            )
            for each in sorted([*tables.characters.rows, *tables.items.rows], key=tables.order)
            if (holder := tables.holder(each))
        ]

    def _exits(self, room: str) -> list[Way]:
        return [
            Way(to=way.to, direction=way.direction, door=self._door(way.door) if way.door else None)
            for way in self._ways(room)
        ]

    def _ways(self, room: str) -> tuple[ChartedWay, ...]:
        return sight.ways_out(self._tables, room)

    def _door(self, door_id: str) -> Door:
        row = self._tables.passages.rows[door_id]
        return Door(**dict(self._named(door_id)), open=row.is_open, locked=row.locked)

    def _named(self, entity_id: str) -> Named:
        return names.named(self._world, entity_id)


class Picture(Truth):
    """The map as one character believes it to be. Only an `author` is told where that is wrong."""

    def __init__(self, world: World, viewer: Character, *, author: bool) -> None:
        super().__init__(world)
        self._author = author
        self._scope = Scope(Wording(world, viewer.id))
        self._believer = Believer(self._scope.trail)
        self._knows_map = viewer.settings.knows_map

    def _rooms(self) -> list[str]:
        # The order in which rooms were made is part of the map.
        return super()._rooms() if self._knows_map else sorted(self._scope.rooms)

    def _ways(self, room: str) -> tuple[ChartedWay, ...]:
        return sight.ways_known(self._tables, self._scope.actor, room)

    def _figures(self) -> list[Figure]:
        subjects = (subject for subject, attribute in self._scope.trail.topics() if subject and attribute == LOCATION)
        return [
            self._figure(each, held)
            for each in subjects
            if self._scope.kind(each) in ("character", "item") and (held := self._believer.belief(each, LOCATION))
        ]

    def _figure(self, entity_id: str, held: Holding) -> Figure:
        world, latest, truly = self._world, held.support[-1], None
        if self._author and is_wrong(world, Fact(entity_id, LOCATION, held.value)):
            holder = self._tables.holder(entity_id)
            truly = Mistake(holder=names.named(world, holder) if holder else None, room_id=world.location_of(entity_id))
        is_item = self._tables.is_item(entity_id)
        status = None if is_item else self._value(entity_id, STATUS)
        until = self._scope.trail.watched_until(latest)
        return Figure(
            **dict(self._named(entity_id)),
            kind="item" if is_item else "character",
            holder=self._named(str(held.value)),
            status=None if status in (None, ACTIVE) else str(status),
            hidden=latest.concealed,
            belief=Conviction(
                confidence=held.confidence,
                doubted=held.status is BeliefStatus.WEAKENING,
                minute=world.clock.minute if until is None else until // MINUTE,
            ),
            truly=truly,
            behind=self._behind(entity_id, latest) if self._author and not is_item else None,
        )

    def _behind(self, someone: str, latest: Evidence) -> Named | None:
        tables, viewer = self._tables, self._scope.actor
        guises = tables.identities(viewer).guises_of(someone)
        if guises:
            recorded = Trail(tables, viewer, as_recorded=True)
            seen = {
                each: takewhile(lambda it: it.seq >= latest.seq, recorded.newest_first((each, LOCATION)))
                for each in guises
            }
            guises = [each for each in guises if any(it.seq == latest.seq for it in seen[each])]
        guises += [someone] if someone in tables.guises.rows else []
        wearer = wearer_at(tables, guises[0], latest.seq) if guises else None
        return names.named(self._world, wearer) if wearer not in (None, someone) and wearer else None

    def _door(self, door_id: str) -> Door:
        believed = {attribute: self._value(door_id, attribute) for attribute in (OPEN, LOCKED)}
        known = {attribute: value for attribute, value in believed.items() if isinstance(value, bool)}
        wrong = self._author and any(is_wrong(self._world, Fact(door_id, *each)) for each in known.items())
        return Door(**dict(self._named(door_id)), open=known.get(OPEN), locked=known.get(LOCKED), wrong=wrong)

    def _value(self, subject: str, attribute: str) -> Value:
        held = self._believer.belief(subject, attribute)
        return held.value if held else None

    def _named(self, entity_id: str) -> Named:
        return Named(id=unmarked(entity_id), name=without_the(self._scope.label(entity_id)))
