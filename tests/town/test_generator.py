import json
from collections import Counter
from itertools import pairwise

import pytest

from aether import Aether, World
from aether.components.shared import AetherValidationError
from aether.content import generate_town, load_scenario


def built(size: int, seed: int = 1) -> World:
    return load_scenario(Aether(), generate_town(size, seed))


@pytest.mark.parametrize("size", [1, 2, 3, 4, 25, 37, 38, 63, 130])
def test_a_town_has_the_people_asked_for_and_they_all_do_something(size: int) -> None:
    aether = Aether()
    world = load_scenario(aether, generate_town(size, 3))
    assert len(world.characters) == size
    assert {event.actor_id for event in aether.tick(world, 60).events} >= set(world.characters)


def test_the_seed_decides_the_town() -> None:
    assert built(30, 5).digest() == built(30, 5).digest() != built(30, 6).digest()


def test_a_town_can_be_kept_as_a_scenario_file(tmp_path) -> None:
    path = tmp_path / "town.json"
    path.write_text(json.dumps(generate_town(30, 1)))
    assert load_scenario(Aether(), path).digest() == built(30).digest()


@pytest.mark.parametrize("size", [100, 500])
def test_walks_stay_short_and_every_room_can_be_reached(size: int) -> None:
    world = built(size)
    days: dict[str, list[str]] = {}
    for entry in world.agendas:
        days.setdefault(entry.character_id, []).append(entry.location_id)
    assert max(len(world.route(*walk)) for rooms in days.values() for walk in pairwise(rooms)) == 3
    first, *others = world.locations
    assert all(world.route(first, room) for room in others)


@pytest.mark.parametrize("size", [100, 10_000])
def test_rooms_are_as_full_and_ties_as_local_at_any_size(size: int) -> None:
    town = generate_town(size, 1)
    assert len(town["locations"]) / size == 0.68
    assert len({room["name"] for room in town["locations"]}) == len(town["locations"])
    visitors = Counter(room for room, _ in {(entry["location"], entry["character"]) for entry in town["agendas"]})
    assert max(visitors.values()) <= 26
    streets = {room["id"]: room["connections"][0] for room in town["locations"]}
    street_of = {person["id"]: streets[person["location"]] for person in town["characters"]}
    local = sum(street_of[one] == street_of[other] for one, other, *_ in town["ties"])
    assert 0.9 < local / len(town["ties"]) < 1


@pytest.mark.parametrize("size", [0, -3, 2.5, "25", True, None])
def test_a_size_that_is_not_a_count_is_refused(size) -> None:
    with pytest.raises(AetherValidationError, match="size is a whole number"):
        generate_town(size)


def test_a_seed_that_is_not_a_number_is_refused() -> None:
    with pytest.raises(AetherValidationError, match="seed is a whole number"):
        generate_town(5, "seven")
