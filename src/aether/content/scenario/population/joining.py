"""Puts personas in place of the files that `characters` names, so that each can still be told by its line."""

from collections.abc import Sequence
from typing import Any

from aether.content.files import UnreadableError
from aether.content.problems import Part, Place, Problems, Spot
from aether.content.scenario.parts.finding import MOST_FILES, is_a_table, name_from, table_path
from aether.content.scenario.population.personas import PersonaReader
from aether.content.scenario.population.rooms import Written, keep_in_touch, rooms_for


def inline_personas(data: dict[str, Any], problems: Problems) -> None:
    reader, is_whole = PersonaReader(problems), True
    people: list[tuple[Spot, Any]] = []
    personas: list[Written] = []
    for position, entry in enumerate(data["characters"]):
        spot = problems.spot(("characters", position))
        if not is_a_table(entry):
            people.append((spot, entry))
        elif (found := _personas(reader, entry, spot, problems, number=MOST_FILES + position)) is not None:
            people += found
            personas += found
        else:
            is_whole = False
    if not is_whole:
        problems.raise_any()  # every mention of those who are missing would seem to dangle
    _replace(data, "characters", people, problems)
    own_rooms = data.get("locations") or []
    if isinstance(own_rooms, list):
        rooms = [(problems.spot(("locations", position)), room) for position, room in enumerate(own_rooms)]
        _replace(data, "locations", rooms + rooms_for(personas, data, problems), problems)
    if not own_rooms:
        keep_in_touch(data)


def _personas(reader: PersonaReader, name: str, spot: Spot, problems: Problems, number: int) -> list[Written] | None:
    try:
        root, path = table_path(spot.part, name, problems, "characters")
    except UnreadableError as error:
        problems.add_at(spot, f"{name}: {error}")
        return None
    file = Part(name_from(root, path), path.parent, number)
    try:
        return [(Spot(file, (), line), person) for line, person in reader.read(path, file)]
    except UnreadableError as error:
        problems.add_at(Spot(file, (), error.line or 0), str(error))
        return None


def _replace(data: dict[str, Any], section: str, listed: Sequence[tuple[Spot, Any]], problems: Problems) -> None:
    data[section] = [entry for _, entry in listed]
    spots, otherwise, main = [spot for spot, _ in listed], problems.origin, problems.main

    def origin(place: Place) -> Spot:
        if place[:1] == (section,) and len(place) > 1 and isinstance(position := place[1], int):
            return spots[position]._replace(place=(*spots[position].place, *place[2:]))
        return otherwise(place) if otherwise else Spot(main, place)

    problems.origin = origin
