"""What rules cost when they do not match, and how long many take to load."""

import sys
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

import yaml
from harness import Options, Row, isolated, ms
from sides import run_together, runners, today

from aether import Aether
from aether.content import check_scenario, load_scenario

MINUTES_A_LAP, LAPS_A_DAY = 60, 24


def idle_rules(count: int) -> list[dict]:
    """Of eight sorts. Each names the town's own people, and six wait on things that happen there all day."""
    people = [each["id"] for each in check_scenario("town")["characters"]]
    rules = []
    for number, who in enumerate(islice(cycle(people), count)):
        rumour = ["?x", f"rumour {number}", True]
        sorts = [
            {"when": [rumour]},
            {"when": [[who, "location", "crypt"]]},
            {"when": [{"sees": "?x"}, rumour]},
            {"when": [{"tie": who, "fear": {"above": 0.9}}], "who": people[number % 7]},
            {"on": {"meets": "?x"}, "when": [rumour]},
            {"on": {"event": "character_moved", "actor": who, "new_location": "crypt"}},
            {"on": {"told": [who, "sweetheart", "nobody"]}},
            {"on": {"asked": f"riddle {number}"}, "who": who},
        ]
        rules.append({"name": f"idle {number}", **sorts[number % len(sorts)], "then": [{"say": "Well I never."}]})
    return rules


def town_with(count: int, folder: str) -> Path:
    """The town, with a crypt that no exit leads to."""
    text = today().town.read_text(encoding="utf-8").replace("\nlocations:\n", "\nlocations:\n  - {name: crypt}\n")
    path = Path(folder, f"town-{count}.yaml")
    path.write_text(text + yaml.safe_dump({"rules": idle_rules(count)}) * bool(count), encoding="utf-8")
    return path


def rules(options: Options) -> Iterator[Row]:
    few, many, days, rounds = (100, 200, 1, 1) if options.quick else (1000, 10_000, 3, 5)
    with TemporaryDirectory() as folder:
        plain, ruled, crowded = (town_with(count, folder) for count in (0, few, many))
        races = [_race(plain, ruled, days) for _ in range(rounds)]
        without, with_them = map(median, zip(*races, strict=True))
        ratios = [one / other for other, one in races]
        figures = f"{ms(with_them)} / {ms(without)}; rounds from {min(ratios):.2f} to {max(ratios):.2f}"
        yield Row(f"CPU for a day of `town`: with {few:,} idle rules / with none", figures, median(ratios), at_most=1.1)
        small, large = (isolated(_load, path) for path in (ruled, crowded))
        yield Row(
            f"Loading `town` with idle rules: {many:,} / {few:,}",
            f"{ms(large)} / {ms(small)}",
            large / small,
            at_most=15,
        )


def _race(plain: Path, ruled: Path, days: int) -> list[float]:
    with runners((today(), ["ticks", plain]), (today(), ["ticks", ruled])) as started:
        sides = run_together(started, MINUTES_A_LAP, days * LAPS_A_DAY)
    if sides[0].actions != sides[1].actions:
        sys.exit("A rule that should be idle has fired.")
    return [side.cpu_seconds / days for side in sides]


def _load(path: Path) -> float:
    """From the YAML file to the end of the first tick."""
    start, aether = process_time(), Aether()
    aether.tick(load_scenario(aether, path))
    return process_time() - start
