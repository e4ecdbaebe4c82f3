"""Run the benchmarks, and print the results as a Markdown table. docs/performance.md gives the method."""

import argparse
import os
import platform
import sqlite3
import sys
import time
from pathlib import Path
from pkgutil import resolve_name

from harness import Options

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
    "companion": "companion.writes",
    "loading": "loading.loading",
    "saving": "saving.saving",
    "starting": "starting.starting",
    "prompts": "prompting.prompts",
    "serving": "serving.serving",
    "sweeping": "sweeping.workers",
    "limits": "limits.limits",
}
"""By name, because each measurement's process imports this file, and must not carry Dask for another's sake."""
COLUMNS = ("Measure", "Figures", "Ratio", "Target", "Verdict")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of: {', '.join(BENCHMARKS)} (default: all)")
    parser.add_argument("--quick", action="store_true", help="small sizes, to see that everything runs")
    parser.add_argument("--sim-venv", type=Path, metavar="DIR", help="a venv that has aether-sim (default: make one)")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.names if name not in BENCHMARKS]:
        parser.error(f"there is no benchmark {unknown[0]!r}. There are: {', '.join(BENCHMARKS)}.")

    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    print(f"{machine}, Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}.")
    if arguments.quick:
        print("A quick run: the targets are set for the full sizes, so these verdicts do not count.")
    print(f"\n| {' | '.join(COLUMNS)} |\n|{'---|' * len(COLUMNS)}")
    took = []
    for name in arguments.names or BENCHMARKS:
        start = time.monotonic()
        for row in resolve_name(BENCHMARKS[name])(Options(arguments.quick, arguments.sim_venv)):
            print(f"| {' | '.join(row.cells())} |", flush=True)
        took.append(f"{name} {time.monotonic() - start:.0f} s")
    print(f"\nTook: {', '.join(took)}.", file=sys.stderr)


if __name__ == "__main__":
    main()
