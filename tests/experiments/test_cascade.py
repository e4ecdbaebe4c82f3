"""With the simplest settings, a rumour spreads as in the independent-cascade model, worked out here exactly."""

from itertools import product

import numpy as np
import pytest

from aether import Fact
from aether.experiments import sweep

NEWS = Fact("the bridge", "state", "down")
TIES = [(0, 1), (0, 2), (1, 2), (1, 3), (2, 4), (3, 4), (3, 5), (4, 6), (5, 6), (6, 7)]
PEOPLE, RUNS = 8, 200


def network(seed):
    return {
        "name": "A network",
        "modules": ["dialogue", "detective", "messages"],
        "settings": {"gossip_by": "message", "rumour_retention": 1, "stranger_credence": 1},
        "locations": [{"name": f"room{each}"} for each in range(PEOPLE)],
        "characters": [{"name": f"p{each}", "location": f"room{each}"} for each in range(PEOPLE)],
        "items": [{"name": "letter", "owner": "p0", "facts": [list(NEWS[:3])]}],
        "ties": [[f"p{one}", f"p{other}"] for one, other in TIES],
    }


def exact(chance):
    """The chance that each person hears, and that of each number of hearers. A cascade is a choice of live ties."""
    hears, sizes = np.zeros(PEOPLE), np.zeros(PEOPLE + 1)
    for live in product((False, True), repeat=len(TIES)):
        reached = {0}
        for _ in range(PEOPLE):
            reached = reached.union(*(tie for tie, on in zip(TIES, live, strict=True) if on and reached & set(tie)))
        weight = chance ** sum(live) * (1 - chance) ** (len(TIES) - sum(live))
        hears[list(reached)] += weight
        sizes[len(reached)] += weight
    return hears, sizes


def fits(seen, expected):
    return bool(np.all(np.abs(seen - expected) <= 3.5 * np.sqrt(np.abs(expected * (1 - expected)) / RUNS) + 1e-9))


@pytest.mark.parametrize("chance", [0.3, 0.7])
def test_who_hears_and_how_many_match_the_model(chance):
    reading = {"tick": 0, "actor": "p0", "action": "examine", "parameters": {"item_id": "letter"}}
    options = {"ticks": 60, "every": 60, "rumour": NEWS, "interventions": [reading], "workers": 0}
    results = sweep(network, seeds=RUNS, grid={"gossip_chance": [chance]}, **options)
    first = [int(row["hearer"][1:]) for row in results.tellings if row["first_time"]]
    hears = np.bincount(first + [0] * RUNS, minlength=PEOPLE) / RUNS
    sizes = np.bincount([row["rumour_reach"] for row in results.rows if row["tick"]], minlength=PEOPLE + 1) / RUNS
    assert fits(hears, exact(chance)[0]) and fits(sizes, exact(chance)[1])
    assert not fits(hears, exact(chance + 0.12)[0])
