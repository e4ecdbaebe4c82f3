"""Saves beside those of the release that wrote format 1: their size, a durable step, and copying one."""

import os
import sqlite3
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory

import postgres_server
from harness import Options, Row, ms

RELEASED = "5bef817"
CHECKOUT = Path(__file__).parents[1]
STEPS_A_ROUND = 50

# Takes steps whenever it is given a number, and answers with the wall-clock and CPU seconds that they took.
STEPPER = """
import os, sys, time
from aether import Aether
from workload import GROUP, Workload

if hasattr(os, "sched_setaffinity"):
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
place = sys.argv[1]
load = Workload(aether=Aether.postgres(place) if "://" in place else Aether.sqlite(place))
load.recalls = False
for line in sys.stdin:
    wall, cpu = time.perf_counter(), time.process_time()
    for _ in range(int(line)):
        if load.steps % GROUP == 0:
            load.world.clock.advance(GROUP)
        load.step()
    print(time.perf_counter() - wall, time.process_time() - cpu, flush=True)
"""


def saving(options: Options) -> Iterator[Row]:
    days, steps = (1, 200) if options.quick else (30, 4000)
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        archive = subprocess.check_output(["git", "archive", RELEASED, "src"], cwd=CHECKOUT)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        sources = CHECKOUT / "src", folder / "src"
        yield from _sizes(sources, folder, days)
        yield from _steps("SQLite", sources, [str(folder / f"steps-{n}.db") for n in range(2)], steps)
        yield from _steps_on_postgres(sources, steps // 4)


def _started(source: Path, *arguments: object, **pipes: int) -> subprocess.Popen[str]:
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(source), str(Path(__file__).parent)])}
    return subprocess.Popen([sys.executable, *map(str, arguments)], env=environment, text=True, **pipes)


def _peak_megabytes(source: Path, *command: object) -> float:
    process = _started(source, "-m", "aether", *command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"aether {command[0]} failed.")
    return usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)


def _sizes(sources: tuple[Path, Path], folder: Path, days: int) -> Iterator[Row]:
    town = sources[1] / "aether/content/worlds/town.yaml"
    saves, sizes, peaks = [folder / "new.db", folder / "old.db"], [], []
    for source, save in zip(sources, saves, strict=True):
        _peak_megabytes(source, "run", town, "--seed", 7, "--ticks", days * 1440, "--json", "--save", save)
        with closing(sqlite3.connect(save)) as connection:
            sizes.append(save.stat().st_size / connection.execute("SELECT count(*) FROM events").fetchone()[0])
    measure = f"Bytes an event, {days} days of `town`"
    yield Row(f"{measure} / 1,000", f"{sizes[0]:,.0f}", sizes[0] / 1000, at_most=1)
    yield Row(f"{measure}: format 1 / format 2", f"{sizes[1]:,.0f} / {sizes[0]:,.0f}", sizes[1] / sizes[0])
    for number, source in enumerate(sources):
        peaks.append(_peak_megabytes(source, "copy", saves[1], folder / f"copy-{number}.db"))
    measure = f"Peak RAM of `copy`, {saves[1].stat().st_size / 1e6:.0f} MB of format 1 / 150 MB"
    yield Row(measure, f"{peaks[0]:.0f} MB; {RELEASED} takes {peaks[1]:.0f} MB", peaks[0] / 150, at_most=1)


def _steps(store: str, sources: tuple[Path, Path], places: list[str], steps: int) -> Iterator[Row]:
    with ExitStack() as stack:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        sides = [
            stack.enter_context(_started(source, "-c", STEPPER, place, **pipes))
            for source, place in zip(sources, places, strict=True)
        ]
        _step_together(sides, STEPS_A_ROUND)
        cpu = [seconds for _, seconds in _step_together(sides, steps)]
        rounds = [
            [_step_together([side], STEPS_A_ROUND)[0][0] for side in sides] for _ in range(steps // STEPS_A_ROUND)
        ]
    wall = [sum(side) for side in zip(*rounds, strict=True)]
    for clock, (now, then) in (("CPU time", cpu), ("wall-clock", wall)):
        figures = f"{ms(now / steps)} / {ms(then / steps)}"
        yield Row(f"A durable step on {store}, {clock} / {RELEASED}'s", figures, now / then, at_most=1.15)


def _step_together(sides: list[subprocess.Popen[str]], steps: int) -> list[list[float]]:
    for side in sides:
        print(steps, file=side.stdin, flush=True)
    return [[float(each) for each in side.stdout.readline().split()] for side in sides]


def _steps_on_postgres(sources: tuple[Path, Path], steps: int) -> Iterator[Row]:
    if (binaries := postgres_server.programs()) is None:
        yield Row("A durable step on PostgreSQL", "not measured: it is not installed")
        return
    server = postgres_server.Server(binaries)
    try:
        server.create()
        server.start(durable=True)
        subprocess.run([binaries / "createdb", "--maintenance-db", server.url(), "released"], check=True)
        yield from _steps("PostgreSQL", sources, [server.url(), server.url("released")], steps)
    finally:
        server.remove()
