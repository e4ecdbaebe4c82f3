"""What keeps a generated town going: ages, trades that depend on each other, money, and a date for each party."""

import random
from typing import Any

from aether.core.clock import MINUTES_A_DAY
from aether.modules.bonds.courtship import UNATTACHED

MODULES = ("bonds", "gatherings", "livelihood")
SETTINGS = {"rumour_drift": 0.025, "news_stale_after": 2, "retrieval": "association"}
PARTY_HOURS = [5 * MINUTES_A_DAY + 19 * 60, 5 * MINUTES_A_DAY + 22 * 60]
SINGLE = 0.5
"""The share of people who are free to court."""

_WORK: dict[str, dict[str, Any]] = {
    "Baker": {"wage": 1, "makes": "bread", "output": 24, "food": True, "uses": "crocks"},
    "Smith": {"wage": 4, "makes": "nails", "output": 3, "price": 1},
    "Weaver": {"wage": 4},
    "Potter": {"wage": 3, "makes": "crocks", "output": 3, "price": 2},
    "Joiner": {"wage": 5, "uses": "nails"},
}


def brought_to_life(town: dict[str, Any], seed: int) -> dict[str, Any]:
    dice = random.Random(f"{seed}/life")
    town["modules"] += MODULES
    town["settings"] = dict(SETTINGS)
    del town["attributes"]["venue"]  # the module has its own, with the hour
    for person in town["characters"]:
        workplace = f"{person['id'].partition('_')[0]}_{person['role'].lower()}"
        person |= {
            "age": dice.randint(19, 60),
            "money": dice.randint(4, 30),
            "work": {"at": workplace, **_WORK[person["role"]]},
        }
        if dice.random() < SINGLE:
            person["personality"]["traits"] = [*person["personality"]["traits"], UNATTACHED]
        for goal in person["goals"]:
            if goal.get("kind") == "spread":
                _set_a_date(person, goal)
    return town


def _set_a_date(host: dict[str, Any], goal: dict[str, Any]) -> None:
    party = goal["want"] | {"at": PARTY_HOURS}
    host["beliefs"] = [party | {"source": "direct_observation"}]
    goal |= {"description": f"Bring off {party['subject']}", "kind": "host", "want": party, "priority": 55}
