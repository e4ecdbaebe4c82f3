"""What one character has before it, as data."""

from aether import PresentationStyle, World, ai
from aether.insight.names import Named
from aether.language.en.grammar import without_the
from aether.language.en.times import moment
from aether.play.narration import scene
from aether.play.narration.wording import Wording
from aether.play.scope import Scope
from aether.server.shapes import Shape

SECOND_PERSON = PresentationStyle(pov="second")


class Place(Named):
    description: str


class Person(Named):
    aware: bool
    """False for someone asleep, unconscious or dead."""


class Thing(Named):
    holder_id: str
    """The room, container or character that it is directly in or on."""
    worn: bool


class Door(Named):
    open: bool


class Way(Shape):
    to: Named
    direction: str | None
    door: Door | None


class Clock(Shape):
    minute: int
    """Minutes since day 1, 00:00."""
    text: str

    @classmethod
    def of(cls, minute: int) -> "Clock":
        return cls(minute=minute, text=moment(minute))


class Outcome(Shape):
    text: str
    won: bool

    @classmethod
    def of(cls, world: World) -> "Outcome | None":
        return world.ending and cls(text=world.ending.text, won=world.ending.won)


class View(Shape):
    """What a character can see now."""

    character: Named
    clock: Clock
    text: str
    """What `look` would say."""
    place: Place | None
    people: list[Person]
    things: list[Thing]
    """All in sight but what the character carries."""
    inventory: list[Thing]
    exits: list[Way]
    ending: Outcome | None
    """Set once the story is over."""


def view_of(world: World, character_id: str, style: PresentationStyle = SECOND_PERSON) -> View:
    scope = Scope(Wording(world, character_id))
    tables, room = scope.tables, scope.room
    worn = {item for who in (character_id, *scope.people) for item in scope.worn_by(who)}

    def name(entity: str) -> str:
        if guise := scope.guise_shown(entity):
            return without_the(scope.label(guise))
        return tables.entities.rows[entity].name if entity in scope.in_view else scope.label(entity)

    def things(*, carried: bool) -> list[Thing]:
        return [
            Thing(id=item, name=name(item), holder_id=scope.holder(item) or "", worn=item in worn)
            for item in scope.items
            if (character_id in tables.holders(item)) == carried
        ]

    doors = {
        beyond: Door(id=door, name=name(door), open=tables.passages.rows[door].is_open)
        for door, beyond in scope.doors.items()
    }
    return View(
        character=Named(id=character_id, name=name(character_id)),
        clock=Clock.of(world.clock.minute),
        text=ai.describe(world, character_id, style),
        place=Place(id=room, name=name(room), description=scene.description(scope)) if room else None,
        people=[Person(id=who, name=name(who), aware=not scope.is_senseless(who)) for who in scope.people],
        things=things(carried=False),
        inventory=things(carried=True),
        exits=[
            Way(to=Named(id=way.to, name=name(way.to)), direction=way.direction, door=doors.get(way.to))
            for way in scope.exits
        ],
        ending=Outcome.of(world),
    )
