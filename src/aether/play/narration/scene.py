"""What a character can see now, as prose."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from aether.core.facts import POSES, RESTS_ON, Fact
from aether.language.en.grammar import indefinite, listed, with_the, without_the
from aether.language.en.guises import at_first_sight
from aether.language.en.money import sum_in_words
from aether.language.en.times import time_of_day
from aether.language.folding import fold
from aether.language.templates import sentence
from aether.play.narration.wording import Wording
from aether.play.scope import Scope

WARY_FROM = 0.2
NAMES_TOLD = 4


def where(scope: Scope) -> str:
    if not scope.aware:
        return scope.say("scene.senseless", status=scope.tables.statuses.rows.get(scope.actor, "gone"))
    if scope.world.hosted:
        place = scope.tables.place_of(scope.actor)
        return scope.say("scene.room", place=scope.label(place)) if place else scope.say("scene.unplaced")
    return scope.say("scene.room", place=scope.label(scope.room)) if scope.room else scope.say("scene.nowhere")


def description(scope: Scope) -> str:
    text = scope.tables.entities.rows[scope.room].description.strip() if scope.room else ""
    return text if not text or not text[-1].isalnum() else sentence(text)


def things(scope: Scope) -> list[str]:
    """What lies about. A fixture that the room's description names is not listed again."""
    told, rows = fold(description(scope)), scope.tables
    loose = [
        item
        for item in _held_by(scope, scope.room)
        if rows.items.rows[item].portable or fold(rows.entities.rows[item].name) not in told
    ]
    by_support: dict[object, list[str]] = {}
    for item in loose:
        by_support.setdefault(rows.properties.rows.get(item, {}).get(RESTS_ON), []).append(item)
    about = by_support.pop(None, [])
    seen = [scope.say("scene.things", things=_some(scope, about))] if about else []
    seen += [_resting(scope, str(support), items) for support, items in by_support.items()]
    return seen + list(_contents(scope, scope.room))


def _resting(scope: Scope, support: str, items: Sequence[str]) -> str:
    return scope.say("scene.resting", support=scope.label(support), things=_some(scope, items))


def _poses(scope: Scope, who: str) -> Iterator[str]:
    properties = scope.tables.properties.rows.get(scope.body(who), {})
    for pose in filter(properties.__contains__, POSES):
        named = {} if who == scope.actor else {"person": scope.label(who)}
        yield scope.say(f"scene.{pose}", support=scope.label(str(properties[pose])), **named)


def people(scope: Scope, *, besides: Collection[str] = (), described: bool = False) -> list[str]:
    say, tables = scope.say, scope.tables
    present = [who for who in scope.people if who not in besides]
    awake = [_on_meeting(scope, who) for who in present if not scope.is_senseless(who)]
    lines = [say("scene.people" if len(awake) > 1 else "scene.person", people=listed(awake))] if awake else []
    for who in present:
        if scope.is_senseless(who):
            status = tables.statuses.rows[scope.body(who)]
            lines.append(say("scene.unaware", person=_on_meeting(scope, who), status=status))
        if described and (looks := scope.description(who).strip()):
            lines.append(f"{scope.label(who)}: {sentence(looks)}")
    lines += (line for who in (*present, scope.actor) for line in _poses(scope, who) if scope.aware)
    if scope.aware and scope.world.characters[scope.actor].state.hidden:
        lines.append(say("scene.hiding"))
    return lines


def own_guise(scope: Scope) -> list[str]:
    guise = scope.tables.guises.rows.get(scope.tables.worn_guise(scope.actor) or "")
    if guise is None:
        return []
    looks = scope.world.label(guise.passes_as) if guise.passes_as else at_first_sight(guise.looks)
    return [scope.say("scene.disguised", looks=looks)]


def _on_meeting(scope: Scope, who: str) -> str:
    """By name, or as "a masked figure"."""
    guise, name = scope.guise_shown(who), scope.told_apart(who)
    return at_first_sight(scope.tables.guises.rows[guise].looks) if guise and name == scope.label(who) else name


def crowd(say: Wording, names: Sequence[str]) -> str:
    """People by name, or the first few and a count of the rest."""
    if len(names) <= NAMES_TOLD + 1:
        return listed(names)
    return listed([*names[:NAMES_TOLD], say.part("scene.others", count=len(names) - NAMES_TOLD)])


def exits(scope: Scope) -> list[str]:
    if scope.world.hosted:
        return []
    say, ways = scope.say, []
    for way in scope.exits:
        name = way.name and with_the(way.name)
        to = say.part("scene.way.by" if name else "scene.way", place=scope.label(way.to), name=name)
        ways.append(f"{way.direction} {to}" if way.direction else to)
    lines = [say("scene.exits" if len(ways) > 1 else "scene.exit" if ways else "scene.no_exits", ways=listed(ways))]
    if not ways and scope.tables.settings().open_scene:
        return [say("scene.open_ways")]
    for door, beyond in scope.doors.items():
        if (key := _state(scope, door, scope.tables.passages.rows[door].is_open)) != "scene.open":
            name, place = scope.tables.names.rows[door][-1].label, scope.label(beyond)
            named = without_the(fold(place)) in fold(name)
            lines.append(say(key, thing=name if named else say.part("scene.door", door=name, place=place)))
    return lines


def inventory(scope: Scope) -> list[str]:
    worn = scope.worn_by(scope.actor)
    carried = [item for item in _held_by(scope, scope.actor) if item not in worn]
    lines = [scope.say("scene.carrying", things=_some(scope, carried))] if carried else []
    lines += [scope.say("scene.wearing", things=_some(scope, worn))] if worn else []
    lines += _contents(scope, scope.actor)
    if money := scope.tables.purses.rows.get(scope.actor):
        lines.append(scope.say("scene.money", sum=sum_in_words(scope.world.template, money)))
    return lines or [scope.say("scene.empty_handed")]


def clock(scope: Scope) -> str:
    now = scope.world.clock
    return scope.say("scene.time", time=time_of_day(now.minute), day=now.day)


def closer_look(scope: Scope, entity: str) -> list[str]:
    """What examining shows besides a description: its price, whether it is open, what it holds, what someone wears."""
    say, tables, label = scope.say, scope.tables, scope.label(entity)
    if entity in scope.doors:
        return [say(_state(scope, entity, tables.passages.rows[entity].is_open), thing=label)]
    if entity == scope.actor:
        return own_guise(scope)
    if entity in scope.people:
        worn = [item for item in scope.worn_by(entity) if item in scope.items]
        return [say("scene.wearing", person=label, things=_some(scope, worn))] if worn else []
    if entity not in scope.items:
        return []
    price = _price(scope, entity)
    on_it = [item for item in scope.items if tables.properties.rows.get(item, {}).get(RESTS_ON) == entity]
    lines = [say("scene.price", thing=label, sum=price)] if price else []
    return [*lines, *_inside(scope, entity), *([_resting(scope, entity, on_it)] if on_it else [])]


def _inside(scope: Scope, item: str) -> list[str]:
    row, label = scope.tables.items.rows[item], scope.label(item)
    if not row.is_container:
        return []
    if not row.container_open:
        return [scope.say(_state(scope, item, False), thing=label)]
    inside = _held_by(scope, item)
    return [scope.say("scene.contents" if inside else "scene.empty", container=label, things=_some(scope, inside))]


def _price(scope: Scope, item: str) -> str | None:
    marked = scope.tables.prices.rows.get(item)
    return None if marked is None else sum_in_words(scope.world.template, marked)


def _state(scope: Scope, thing: str, is_open: bool) -> str:
    """A lock does not show: only someone who has tried it, or was told, knows."""
    if scope.believes(Fact(thing, "locked", True)) and (not is_open or thing in scope.doors):
        return "scene.locked"
    return "scene.open" if is_open else "scene.closed"


def _held_by(scope: Scope, holder: str | None) -> list[str]:
    return scope.contents.get(holder, [])


def _contents(scope: Scope, holder: str | None) -> Iterator[str]:
    for container in scope.items:
        if (inside := _held_by(scope, container)) and _room_or_person_with(scope, container) == holder:
            yield scope.say("scene.contents", container=scope.label(container), things=_some(scope, inside))


def _room_or_person_with(scope: Scope, item: str) -> str | None:
    outermost = next((each for each in scope.tables.holders(item) if scope.kind(each) != "item"), None)
    return outermost and scope.world.perceived_as(scope.actor, outermost)


def _some(scope: Scope, items: Sequence[str]) -> str:
    counts = Counter(_with_its_price(scope, item) for item in items)
    return listed(name if count == 1 else f"{name} (×{count})" for name, count in counts.items())


def _with_its_price(scope: Scope, item: str) -> str:
    """Of what lies about for sale, and not of what someone has on them."""
    name, price = _indefinite(scope, item), _price(scope, item)
    on_display = price and _room_or_person_with(scope, item) == scope.room
    return scope.say.part("scene.priced", thing=name, sum=price) if on_display else name


def _indefinite(scope: Scope, item: str) -> str:
    entity, label = scope.tables.entities.rows[item], scope.label(item)
    if entity.article:
        return f"{entity.article} {entity.name}"
    return label if label == entity.name else indefinite(entity.name)


def tension(scope: Scope) -> str:
    """Whom of those present the character suspects or fears."""
    if not scope.people:
        return ""
    ties = scope.world.characters[scope.actor].relationships
    wary = [who for who in scope.people if max((tie := ties.get(who)).suspicion, tie.fear) >= WARY_FROM]
    return scope.say("scene.tension", people=listed(map(scope.label, wary))) if wary else ""
