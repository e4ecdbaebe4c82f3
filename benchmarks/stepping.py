"""Steps, undo and fork: beside aether-sim, and as history and the cast grow."""

import sys
from collections.abc import Iterator
from statistics import fmean, median, quantiles

import floor
import workload
from harness import Options, Row, isolated, ms, run_workload, sim_python

WINDOW = 1000


def steps(options: Options) -> Iterator[Row]:
    count, rounds = (200, 1) if options.quick else (1000, 3)
    pythons = (sim_python(options.sim_venv), sys.executable)
    for unit, switch_every in (("step", 1), ("round", workload.GROUP)):
        means = [[fmean(run_workload(each, "steps", count, switch_every)) for each in pythons] for _ in range(rounds)]
        theirs, ours = map(median, zip(*means, strict=True))
        measure = f"Mean of {count:,} steps, alternating by {unit}: aether-sim / Aether"
        yield Row(measure, f"{ms(theirs)} / {ms(ours)}", theirs / ours, at_least=20)
    pairs = [
        (fmean(isolated(_step_times, workload.GROUP, count)), isolated(floor.microseconds_per_step) / 1e6)
        for _ in range(rounds)
    ]
    ours, least = map(median, zip(*pairs, strict=True))
    yield Row(f"Mean of {count:,} steps / a floor step", f"{ms(ours)} / {ms(least)}", ours / least, at_most=5)


def history(options: Options) -> Iterator[Row]:
    early, late = 1000, 4000 if options.quick else 50_000
    took = isolated(_step_times, workload.GROUP, late + WINDOW // 2)
    first, last = (took[middle - WINDOW // 2 : middle + WINDOW // 2] for middle in (early, late))
    yield from _compared(f"near the {late:,}th / near the {early:,}th", last, first)


def cast(options: Options) -> Iterator[Row]:
    few, many = 100, 1000 if options.quick else 10_000
    # In the larger cast, everyone has acted once before the clock starts, and acts once more under it.
    small, large = (isolated(_step_times, characters, 2 * many)[many:] for characters in (few, many))
    yield from _compared(f"among {many:,} characters / among {few}", large, small)


def rewinding(options: Options) -> Iterator[Row]:
    short, long = (200, 4000) if options.quick else (1000, 100_000)
    theirs = run_workload(sim_python(options.sim_venv), "rewinding", short, 1)
    early, late = isolated(workload.rewinding, [short, long], 200)
    for move in ("undo", "fork"):
        name, sim, soon, later = move.capitalize(), theirs[move], early[move], late[move]
        measure = f"{name} after {short:,} events: aether-sim / Aether"
        yield Row(measure, f"{ms(sim)} / {ms(soon)}", sim / soon, at_least=500)
        measure = f"{name} after {long:,} events / after {short:,}"
        yield Row(measure, f"{ms(later)} / {ms(soon)}", later / soon, at_most=1)


def _step_times(characters: int, count: int) -> list[float]:
    return workload.Workload(characters).run(count)


def _compared(label: str, big: list[float], small: list[float]) -> Iterator[Row]:
    yield Row(
        f"Median step {label}", f"{ms(median(big))} / {ms(median(small))}", median(big) / median(small), at_most=1.3
    )
    tails = " / ".join(ms(quantiles(took, n=100)[-1]) for took in (big, small))
    yield Row("The same steps: mean, and p99", f"{ms(fmean(big))} / {ms(fmean(small))}, and {tails}")
