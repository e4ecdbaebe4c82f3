"""What guises cost a world that has none, and one in which everyone is a stranger."""

import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from against import LAPS_A_DAY, MINUTES_A_LAP, STEPS, STEPS_A_LAP
from harness import Options, Row, ms
from sides import Side, at_commit, run_together, runners, today

WITHOUT_GUISES = "b73be8e"
"""The last commit in which everyone was known on sight."""


def guises(options: Options) -> Iterator[Row]:
    days, steps, rounds = (1, 200, 1) if options.quick else (3, STEPS, 5)
    before, now = at_commit(WITHOUT_GUISES), today()
    day, step = (
        (["ticks", before.town], MINUTES_A_LAP, days * LAPS_A_DAY),
        (["steps"], STEPS_A_LAP, steps // STEPS_A_LAP),
    )
    for what, (job, amount, laps) in ((f"{days} days of `town`", day), (f"{steps:,} steps", step)):
        measure = f"CPU for {what}, with no guise: today / {WITHOUT_GUISES}"
        yield _raced(measure, [(now, job), (before, job)], amount, laps, rounds, at_most=1.03)
    with TemporaryDirectory() as folder:
        jobs = [(now, ["ticks", town]) for town in (_among_strangers(now, folder), now.town)]
        yield _raced("CPU for a day of `town`: with `knows_faces` off / on", jobs, MINUTES_A_LAP, LAPS_A_DAY, rounds)


def _among_strangers(side: Side, folder: str) -> Path:
    shutil.copy(side.town, Path(folder, "town.yaml"))
    path = Path(folder, "strangers.yaml")
    path.write_text("{include: [town.yaml], settings: {knows_faces: false}}", encoding="utf-8")
    return path


def _raced(measure: str, jobs: Sequence[tuple], amount: int, laps: int, rounds: int, **target: float) -> Row:
    races = []
    for _ in range(rounds):
        with runners(*jobs) as started:
            races.append([side.cpu_seconds for side in run_together(started, amount, laps)])
    ratios, (one, other) = [first / second for first, second in races], map(median, zip(*races, strict=True))
    figures = f"{ms(one)} / {ms(other)}; rounds from {min(ratios):.2f} to {max(ratios):.2f}"
    return Row(measure, figures, median(ratios), **target)
