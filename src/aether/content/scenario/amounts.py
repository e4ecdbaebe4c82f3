"""How much of each thing a scenario may have. This is checked before any of it is built."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from aether.content.files import UnreadableError
from aether.content.problems import Place, Problems
from aether.content.scenario.directory import KINDS
from aether.content.scenario.models import Scenario
from aether.limits import quoted

MOST_ENTITIES = 200_000
MOST_LORE_HELD = 5_000_000
# A world keeps each of the lists that these two limit in one record, which every new entry copies.
LONG_LIST = 10_000
SHORT_LIST = 1000


class _Amount(NamedTuple):
    place: Place
    what: str
    found: int
    limit: int


def check_entity_count(data: Mapping[str, Any]) -> None:
    """Of the scenario as it was parsed, because even validating so many would be slow."""
    listed = (data.get(f"{kind}s") for kind in KINDS)
    if (count := sum(len(each) for each in listed if isinstance(each, list | tuple))) > MOST_ENTITIES:
        raise UnreadableError(
            f"There are {count:,} locations, characters, items and passages, and the limit is {MOST_ENTITIES:,}."
        )


def check_amounts(scenario: Scenario, problems: Problems) -> None:
    for amount in _amounts(scenario):
        if amount.found > amount.limit:
            problems.add(amount.place, f"There are {amount.found:,} {amount.what}, and the limit is {amount.limit:,}.")


def _amounts(scenario: Scenario) -> Iterator[_Amount]:
    yield _Amount(("endings",), "endings", len(scenario.endings), LONG_LIST)
    yield _Amount(("epilogue",), "questions", len(scenario.epilogue), SHORT_LIST)
    yield _Amount(("inferences",), "inferences", len(scenario.inferences), LONG_LIST)
    yield _Amount(("lore",), "beliefs to give, one for each holder of each piece", _lore_held(scenario), MOST_LORE_HELD)
    for who, count in Counter(each.character for each in scenario.agendas).most_common(1):
        yield _Amount(("agendas",), f"entries for {quoted(who)}", count, LONG_LIST)
    for minute, count in Counter(each.at for each in scenario.schedule).most_common(1):
        yield _Amount(("schedule",), f"entries for minute {minute}", count, LONG_LIST)
    for room, count in Counter(room for room, _ in _ways(scenario)).most_common(1):
        yield _Amount(("locations",), f"rooms joined to {quoted(room)}", count, LONG_LIST)
    yield _Amount(("items",), "items one inside another", _deepest_containment(scenario), SHORT_LIST)
    for position, person in enumerate(scenario.characters):
        for name in ("pins", "lorebooks"):
            yield _Amount(("characters", position, name), name, len(getattr(person, name)), SHORT_LIST)
    for kind in KINDS:
        for position, thing in enumerate(getattr(scenario, f"{kind}s")):
            yield _Amount((f"{kind}s", position, "properties"), "properties", len(thing.properties), SHORT_LIST)


def _lore_held(scenario: Scenario) -> int:
    members = Counter(faction.casefold() for person in scenario.characters for faction in person.factions)
    return sum(members[lore.faction.casefold()] if lore.faction else len(scenario.characters) for lore in scenario.lore)


def _ways(scenario: Scenario) -> set[tuple[str, str]]:
    """Each pair of rooms that are joined, in both orders."""
    ways = {(door.from_location, door.to_location) for door in scenario.passages}
    for room in scenario.locations:
        ways.update((room.id, other) for other in (*room.connections, *(way.to for way in room.exits)))
    return ways | {(end, start) for start, end in ways}


def _deepest_containment(scenario: Scenario) -> int:
    contents: dict[str | None, list[str]] = {}
    for item in scenario.items:
        contents.setdefault(item.inside, []).append(item.id)
    depth, level = 0, contents.pop(None, [])
    while level:
        depth, level = depth + 1, [inner for outer in level for inner in contents.pop(outer, ())]
    return depth
