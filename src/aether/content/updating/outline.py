"""Cuts a scenario into parts.

What the builder works out, such as the way back or a card's background, is read from `opening`, the world as the
scenario builds it. What the prologue may have changed there is read from the file.
"""

import json
import re
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any

from pydantic import BaseModel

from aether.content.problems import Place
from aether.content.scenario import models
from aether.content.scenario.minds import ties_of
from aether.content.scenario.models.people import Personality
from aether.content.updating import keys
from aether.content.updating.parts import Address, Part, mark_of, mark_unless, marks_of, numbered
from aether.core.facts import BELONGS_TO, Fact
from aether.domain.tables import WorldTables, tables_of
from aether.domain.world import World
from aether.mind.records import Tie
from aether.mind.tables import WORLD
from aether.modules import standard_modules

Parts = Iterator[tuple[Address, Part]]

THINGS = ("locations", "characters", "items", "passages")
IS_TRIGGER = "is a trigger"
_INDIRECT = {"background", *Personality.model_fields} - {"meta"}
"""The keys of a character that its card or its `personality` may give."""
_MADE_UP = re.compile(r"(rule|trigger) [0-9]+")


def outline_of(scenario: models.Scenario, opening: World) -> dict[Address, Part]:
    sections = (_world, _things, _exits, _minds, _ties, _story, _rules)
    return {address: part for section in sections for address, part in section(scenario, opening) if part.mark}


def things_of(scenario: models.Scenario) -> Iterator[tuple[str, Place, Any]]:
    for section in THINGS:
        yield from ((section, (section, at), thing) for at, thing in enumerate(getattr(scenario, section)))


@cache
def defaults_of(section: str) -> dict[str, Any]:
    entries: dict[str, Sequence[type[BaseModel]]] = {
        "world": [models.Scenario],
        "locations": [models.Location],
        "characters": [Personality, models.Character],
        "items": [models.Item],
        "passages": [models.Passage],
    }
    return {name: field.default for entry in entries[section] for name, field in entry.model_fields.items()}


def modules_meant(listed: Sequence[str]) -> list[str]:
    return list(listed) or [each.name for each in standard_modules()]


def cards_of(tables: WorldTables, who: str) -> object:
    card, books = tables.cards.rows.get(who), tables.lorebooks.rows.get(who)
    return (card, list((books or {}).items())) if card or books else None


def agenda_of(tables: WorldTables, who: str) -> list[tuple[Any, ...]]:
    """Without the ids, which count up through the whole file."""
    return [entry[1:] for entry in tables.agendas.rows.get(who, ())]


def rules_of(tables: WorldTables, named: Container[str]) -> dict[str, tuple[str, Any]]:
    """Each rule's name in the world and what it says, in order. One that is not `named` goes by what it says."""
    rows = sorted(tables.rules.rows.items(), key=lambda each: each[1].number)
    found = [(name, json.loads(row.written) | {IS_TRIGGER: row.is_trigger}) for name, row in rows]
    for _, says in found:
        del says["name"]
    known_by = (name if name in named or not _MADE_UP.fullmatch(name) else f"\t{mark_of(says)}" for name, says in found)
    return dict(zip(numbered(known_by), found, strict=True))


def _part(place: Place, value: object) -> Part:
    return Part(place, mark_of(value), value)


def _each(address: Address, place: Place, values: Mapping[str, Any]) -> Parts:
    return (((*address, name), _part((*place, name), value)) for name, value in values.items())


def _keys(section: str, owner: str, place: Place, entry: BaseModel, handle: object) -> Parts:
    plain, own_parts, defaults = keys.PLAIN[section], keys.WITH_PARTS_OF_THEIR_OWN[section], defaults_of(section)
    written = vars(entry)
    indirect = _INDIRECT if written.get("card") or written.get("personality") else ()
    for name, default in defaults.items():
        is_given = written.get(name, default) != default or name in indirect
        if not is_given or name in own_parts or name in keys.WITHOUT_EFFECT:
            continue
        key = plain.get(name)
        if key is None:
            value = _terms(written[name] if name in written else getattr(written["personality"], name, None))
        else:
            value = written[name] if key.played else key.get(handle)
        at = (*place, name) if name in written else (*place, "personality", name)
        yield (section, owner, name), Part(at, mark_unless(default, value), value)


def _world(scenario: models.Scenario, opening: World) -> Parts:
    yield from _keys("world", WORLD, (), scenario, opening)
    yield from _each(("modules", WORLD), ("modules",), dict.fromkeys(modules_meant(scenario.modules), True))
    yield from _each(("settings", WORLD), ("settings",), scenario.settings)
    yield from _each(("templates", WORLD), ("templates",), scenario.templates)
    yield from _each(("verbs", WORLD), ("verbs",), tables_of(opening).verbs.rows)
    yield from _each(("host_verbs", WORLD), ("host_verbs",), tables_of(opening).host_verbs.rows)
    yield from _each(("stories", WORLD), ("stories",), tables_of(opening).stories.rows)
    declared = {
        name: [each.many, each.changes, each.wording, each.denial, *[each.importance] * (each.importance is not None)]
        for name, each in scenario.attributes.items()
    }
    yield from _each(("attributes", WORLD), ("attributes",), declared)


def _things(scenario: models.Scenario, opening: World) -> Parts:
    tables = tables_of(opening)
    for section, place, thing in things_of(scenario):
        yield ("things", thing.id), Part(place, section, thing)
        if thing.id not in tables.entities.rows:
            continue  # a module's verb has taken it away in the prologue
        yield from _keys(section, thing.id, place, thing, opening.entity(thing.id))
        yield from _each(("properties", thing.id), (*place, "properties"), thing.properties)
        if section == "items":
            where = [None if thing.on else thing.inside or thing.owner or thing.location, thing.on, thing.equipped]
            key = next((each for each in ("inside", "owner", "on") if getattr(thing, each)), "location")
            yield ("places", thing.id), Part((*place, key), mark_of(where if any(where) else None), thing)
        elif section == "passages":
            yield ("ends", thing.id), _part(place, [thing.from_location, thing.to_location, not thing.one_way])


def _exits(scenario: models.Scenario, opening: World) -> Parts:
    places: dict[tuple[str, str], Place] = {}
    for position, door in enumerate(scenario.passages):
        places[door.from_location, door.to_location] = "passages", position
    for position, room in enumerate(scenario.locations):
        places |= {(room.id, to): ("locations", position, "connections") for to in room.connections}
        places |= {(room.id, way.to): ("locations", position, "exits") for way in room.exits}
    for start, ways in tables_of(opening).exits.rows.items():
        for way in ways:
            yield ("exits", start, way.to), _part(places.get((start, way.to)) or places.get((way.to, start), ()), way)


def _entries(address: Address, place: Place, entries: Sequence[BaseModel], identities: Iterable[object]) -> Parts:
    for position, (entry, identity) in enumerate(zip(entries, numbered(map(mark_of, identities)), strict=True)):
        yield (*address, identity), Part((*place, position), mark_of(_terms(entry)), entry)


def _terms(value: object) -> object:
    """Only what is written, so that a key which the format gains later changes no mark."""
    if not isinstance(value, BaseModel):
        return list(map(_terms, value)) if isinstance(value, list) else value
    fields = type(value).model_fields
    given = (name for name in value.model_fields_set if name != "meta" and vars(value)[name] != fields[name].default)
    return {name: _terms(vars(value)[name]) for name in given}


def _minds(scenario: models.Scenario, opening: World) -> Parts:
    for position, person in enumerate(scenario.characters):
        who, at = person.id, ("characters", position)
        yield from _each(("settings", who), (*at, "settings"), person.settings)
        yield from _each(("lines", who), (*at, "lines"), person.wording)
        yield ("cards", who), _part((*at, "card" if person.card else "lorebooks"), cards_of(tables_of(opening), who))
        identities: dict[str, list[Any]] = {
            "beliefs": [each.fact for each in person.beliefs],
            "secrets": [each.fact.fact for each in person.secrets],
            "goals": [each.description for each in person.goals],
            "memories": [each.summary for each in person.memories],
            "pins": [each.text for each in person.pins],
        }
        for section, known_by in identities.items():
            if known_by:
                yield from _entries((section, who), (*at, section), getattr(person, section), known_by)
        for other in tables_of(opening).acquaintances.parts(who):
            yield ("knows", who, other), _part((*at, "knows"), True)
        for secret in person.secrets:
            yield ("confidants", who, mark_of(secret.fact.fact)), _part(at, secret.shared_with or None)
    for position, lore in enumerate(scenario.lore):
        address = "lore", WORLD, mark_of(lore.fact), lore.faction or ""
        yield address, Part(("lore", position), mark_of(lore.confidence), (lore.fact, lore.confidence))
    for position, item in enumerate(scenario.items):
        if item.belongs_to:
            title = Fact(item.id, BELONGS_TO, item.belongs_to)
            yield ("titles", item.id, mark_of(title), ""), Part(("items", position), mark_of(1.0), (title, 1.0))


def _ties(scenario: models.Scenario, opening: World) -> Parts:
    for (owner, target), (place, felt) in ties_of(scenario, opening.metadata.seed).items():
        for feeling in Tie._fields:
            if amount := round(getattr(felt, feeling), 9):
                yield ("ties", owner, target, feeling), _part(place, amount)


def _listed(places: Sequence[Place], records: Sequence[object]) -> Part:
    return Part(places[0] if places else (), marks_of(records), list(zip(places, records, strict=False)))


def _story(scenario: models.Scenario, opening: World) -> Parts:
    tables = tables_of(opening)
    inferences = [("inferences", position) for position in range(len(scenario.inferences))]
    yield ("inferences", WORLD), _listed(inferences, tables.inferences.rows.get(WORLD, ()))
    accusations = [("endings", position) for position, each in enumerate(scenario.endings) if each.at is None]
    yield ("endings", WORLD), _listed(accusations, opening.endings)
    questions = [("epilogue", position) for position in range(len(scenario.epilogue))]
    yield ("epilogue", WORLD), _listed(questions, tables.epilogue.rows.get(WORLD, ()))
    days: dict[str, list[Place]] = {}
    for position, entry in enumerate(scenario.agendas):
        days.setdefault(entry.character, []).append(("agendas", position))
    yield from ((("agendas", who), _listed(places, agenda_of(tables, who))) for who, places in days.items())
    minutes: dict[str, list[Place]] = {}
    for section in ("schedule", "endings"):
        for position, entry in enumerate(getattr(scenario, section)):
            minutes.setdefault(str(entry.at), []).append((section, position))
    for minute, entries in tables.scheduled.rows.items():
        yield ("schedule", WORLD, minute), _listed(minutes.get(minute, []), entries)


def _rules(scenario: models.Scenario, opening: World) -> Parts:
    places = [(section, at) for section in ("rules", "triggers") for at in range(len(getattr(scenario, section)))]
    found = rules_of(tables_of(opening), {each.get("name") for each in (*scenario.rules, *scenario.triggers)})
    for place, (key, (name, says)) in zip(places, found.items(), strict=False):
        yield ("rules", WORLD, key), Part(place, mark_of(says), (name, says))
    yield ("order of rules", WORLD), _part(("rules",), list(found) or None)
