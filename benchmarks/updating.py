"""What a baseline adds to loading a scenario, and what an update costs beside a load."""

import json
from collections.abc import Iterator
from typing import Any

from harness import Options, Row, ms
from workload import timed

from aether import Aether
from aether.content import check_scenario, generate_town, load_scenario, update_scenario
from aether.content.scenario.builder import build
from aether.content.scenario.reader import read_scenario
from aether.content.updating.fingerprints import OPENING


def updating(options: Options) -> Iterator[Row]:
    size, rounds = (30, 1) if options.quick else (1000, 5)
    for name, scenario in (("the manor", check_scenario("manor")), (f"a town of {size:,}", generate_town(size))):
        bare, whole, update, kept = map(min, zip(*(_round(scenario) for _ in range(rounds)), strict=True))
        yield Row(f"Loading {name} / the same with no baseline", f"{ms(whole)} / {ms(bare)}", whole / bare, at_most=1.5)
        yield Row(f"Adding a lamp to {name} / loading it", f"{ms(update)} / {ms(whole)}", update / whole, at_most=3)
        yield Row(f"The baseline of {name}", f"{kept / 1000:,.0f} kB")


def _round(scenario: dict[str, Any]) -> tuple[float, float, float, float]:
    aether, lamp = Aether(), {"name": "new lamp", "location": scenario["locations"][0]["name"]}
    bare = timed(lambda: build(Aether(), *read_scenario(scenario)))
    whole = timed(lambda: load_scenario(aether, scenario))
    world = aether.get_world(aether.list_worlds()[0].id)
    update = timed(lambda: update_scenario(aether, world, scenario | {"items": [*scenario["items"], lamp]}))
    return bare, whole, update, len(json.dumps(aether.store.note(world.id, OPENING)))
