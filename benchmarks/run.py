"""Run the benchmarks, and print the results as a Markdown table. docs/performance.md gives the method."""

import argparse
import os
import platform
import sqlite3
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from pkgutil import resolve_name

from harness import RELEASED, Options, Row

sys.path.append(str(Path(__file__).parents[1] / "tests"))  # for its throwaway servers

BENCHMARKS = {
    "steps": "stepping.steps",
    "history": "stepping.history",
    "cast": "stepping.cast",
    "rewinding": "stepping.rewinding",
    "recall": "recall.recall",
    "thinking": "ticking.thinking",
    "towns": "ticking.towns",
    "month": "ticking.month",
    "living": "living.living",
    "observing": "hosting.observing",
    "frames": "hosting.frames",
    "companion": "companion.writes",
    "loading": "loading.loading",
    "saving": "saving.saving",
    "starting": "starting.starting",
    "prompts": "prompting.prompts",
    "voice": "prompting.free_prompts",
    "serving": "serving.serving",
    "showing": "showing.showing",
    "idling": "showing.idling",
    "sweeping": "sweeping.workers",
    "limits": "limits.limits",
    "growth": "growth.growth",
    "rules": "rules.rules",
    "checking": "checking.checking",
    "updating": "updating.updating",
    "guises": "guises.guises",
    "against": "against.against",
}
"""By name, because each measurement's process imports this file, and must not carry Dask for another's sake."""
IN_CASES = ("growth", "against")
COLUMNS = ("Measure", "Figures", "Ratio", "Target", "Verdict")


def find(name: str) -> Callable[[Options], Iterator[Row]]:
    if name in BENCHMARKS:
        return resolve_name(BENCHMARKS[name])
    cases = {f"{group}.{case}": run for group in IN_CASES for case, run in resolve_name(f"{group}.CASES").items()}
    if name not in cases:
        raise LookupError(f"there is no benchmark {name!r}. There are: {', '.join([*BENCHMARKS, *cases])}.")
    return cases[name]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    names = f"any of: {', '.join(BENCHMARKS)} (default: all); or one case, such as growth.look or against.town"
    parser.add_argument("names", nargs="*", metavar="NAME", help=names)
    parser.add_argument("--against", metavar="COMMIT", help=f"compare with this commit (default: {RELEASED})")
    parser.add_argument("--quick", action="store_true", help="small sizes, to see that everything runs")
    parser.add_argument("--sim-venv", type=Path, metavar="DIR", help="a venv that has aether-sim (default: make one)")
    arguments = parser.parse_args()
    options = Options(arguments.quick, arguments.sim_venv, arguments.against or RELEASED)
    try:
        chosen = {name: find(name) for name in arguments.names or (["against"] if arguments.against else BENCHMARKS)}
    except LookupError as error:
        parser.error(str(error))

    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    print(f"{machine}, Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}.")
    if arguments.quick:
        print("A quick run: the targets are set for the full sizes, so these verdicts do not count.")
    print(f"\n| {' | '.join(COLUMNS)} |\n|{'---|' * len(COLUMNS)}")
    took = []
    for name, benchmark in chosen.items():
        start = time.monotonic()
        for row in benchmark(options):
            print(f"| {' | '.join(row.cells())} |", flush=True)
        took.append(f"{name} {time.monotonic() - start:.0f} s")
    print(f"\nTook: {', '.join(took)}.", file=sys.stderr)


if __name__ == "__main__":
    main()
