"""A hamlet small enough to reason about, for the features of town life."""

from aether import Aether
from aether.content import load_scenario
from aether.modules import standard_modules

DAY = 1440
STILL = {"party_chance": 0, "quarrel_chance": 0, "lean_chance": 0}
"""Nothing happens by chance unless a test asks for it."""


def person(name, *day, **more):
    """`day` is where they are from 08:00, and from 17:00. They sleep in a house of their own from 22:00."""
    return {"name": name, "location": day[0], "day": day, **more}


def hamlet(*people, modules, seed=0, settings=None, **more):
    rooms = ["Shop", "Mill", "Inn", *(f"{who['name']} House" for who in people)]
    agendas = []
    for who in people:
        by_day, by_evening = (who["day"] * 2)[:2]
        stints = (by_day, "08:00", "17:00", ""), (by_evening, "17:00", "22:00", "")
        for room, start, end, activity in (
            *stints,
            (who.get("home", f"{who['name']} House"), "22:00", "08:00", "sleep"),
        ):
            entry = {"location": room, "start_minute": start, "end_minute": end, "activity": activity}
            agendas.append({"character": who["name"], **entry})
    scenario = {
        "name": "The Hamlet",
        "modules": [*(each.name for each in standard_modules()), *modules],
        "settings": STILL | (settings or {}),
        "locations": [{"name": "Green"}, *({"name": room, "connections": ["Green"]} for room in rooms)],
        "characters": [{key: value for key, value in who.items() if key not in ("day", "home")} for who in people],
        "agendas": agendas,
        **more,
    }
    aether = Aether(seed=seed)
    return aether, load_scenario(aether, scenario)


def happened(world, kind):
    return [(each.actor_id, *each.target_ids) for each in world.events.by_type(kind)]


def affinity(world, who, other):
    return world.characters[who].relationships.get(other).affinity


def believes(world, who, subject, attribute, value):
    return any(each.value == value for each in world.characters[who].knowledge.values(subject, attribute))
