"""Somewhere for each persona to be, and with no map a way for them to talk."""

import re
from collections.abc import Sequence
from typing import Any

from aether.content.problems import Problems, Spot
from aether.content.scenario.csv_rows import MOST_NAMED
from aether.content.scenario.directory import MOST_COMPARISONS, entries, text_of
from aether.language.folding import fold, slug
from aether.language.suggestions import closest
from aether.limits import quoted
from aether.modules import standard_modules
from aether.modules.messages import MessageModule

Written = tuple[Spot, dict[str, Any]]
"""An entry, and the row that it comes from."""

LONGEST_HOME_ID = 150


def rooms_for(personas: Sequence[Written], data: dict[str, Any], problems: Problems) -> list[Written]:
    """The rooms to add. Each persona's `location` is left naming one."""
    own = [room for _, room in entries(data, "locations")]
    made = _named_rooms(personas, own, problems)
    if made:
        listing = ", ".join(quoted(room["name"]) for _, room in made[:MOST_NAMED])
        problems.notes.append(f"Rooms that only the personas name were made: {listing}.")
    if not own:
        spots = ((problems.spot(place), person) for place, person in entries(data, "characters"))
        return made + _homes([(spot, person) for spot, person in spots if not person.get("location")])
    first = text_of(own[0].get("id")) or text_of(own[0].get("name"))
    for _, room in made:
        room["connections"] = [first]
    if roomless := [person for _, person in personas if "location" not in person]:
        problems.notes.append(f"Personas with no room start in {quoted(first)}: {len(roomless):,}.")
    for person in roomless:
        person["location"] = first
    return made


def keep_in_touch(data: dict[str, Any]) -> None:
    """With no map, people cannot walk to one another. So they write, unless the scenario says otherwise."""
    settings, modules = data.get("settings") or {}, data.get("modules") or [each.name for each in standard_modules()]
    if isinstance(settings, dict) and isinstance(modules, list):  # validation names any other
        data["settings"] = {"gossip_by": "message", **settings}
        if data["settings"]["gossip_by"] == "message" and MessageModule.name not in modules:
            data["modules"] = [*modules, MessageModule.name]


def _named_rooms(personas: Sequence[Written], own: Sequence[dict[str, Any]], problems: Problems) -> list[Written]:
    words = [word for room in own for key in ("id", "name") if (word := text_of(room.get(key)))]
    known = {*map(fold, words), *map(slug, words)}
    made: dict[str, Written] = {}
    for spot, person in personas:
        if not (name := person.get("location")) or fold(name) in known:
            continue
        is_worth_comparing = fold(name) not in made and len(made) * len(words) < MOST_COMPARISONS
        if is_worth_comparing and (close := _slip_for(name, words)):
            slip = f"There is no location {quoted(name)}. Did you mean {quoted(close)}? If not, add it to `locations`."
            problems.add_at(spot._replace(place=("location",)), slip)
            person["location"] = close  # so that it is told once
        else:
            person["location"] = made.setdefault(fold(name), (spot, {"name": name}))[1]["name"]
    return list(made.values())


def _slip_for(name: str, words: Sequence[str]) -> str | None:
    """`House 12` is no slip for `House 1`."""
    close = closest(name, words, likeness=85)
    return close if close and re.findall(r"\d+", close) == re.findall(r"\d+", name) else None


def _homes(roomless: Sequence[Written]) -> list[Written]:
    homes: list[Written] = []
    uses: dict[str, int] = {}
    for spot, person in roomless:
        name = text_of(person.get("name")) or "Someone"
        stem = f"home_of_{slug(text_of(person.get('id')) or name)}"[:LONGEST_HOME_ID]
        uses[stem] = uses.get(stem, 0) + 1
        person["location"] = stem if uses[stem] == 1 else f"{stem}-{uses[stem]}"
        homes.append((spot, {"id": person["location"], "name": f"{name}'s home", "article": ""}))
    return homes
