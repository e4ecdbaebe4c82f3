"""Towns that run by themselves: what thinking costs, and how it grows with size and with age."""

from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from threading import Barrier
from time import perf_counter, process_time
from typing import NamedTuple

import floor
from harness import Options, Row, fresh_process, isolated, ms, resident_bytes
from sides import on_one_core

from aether import Aether, World
from aether.content import generate_town, load_scenario
from aether.modules import standard_modules

SEED = 7
HOUR, DAY = 60, 1440
BASE_SIZE = 100
BASE_TOWNS = 10
FLOOR_ROUNDS = 6


class Spell(NamedTuple):
    """A stretch of ticks."""

    seconds: float
    actions: int

    @property
    def per_action(self) -> float:
        return self.seconds / self.actions

    @classmethod
    def of(cls, aether: Aether, world: World, ticks: int) -> "Spell":
        start = perf_counter()
        # An hour at a time, so that no report holds a day of events.
        actions = sum(aether.tick(world, min(HOUR, ticks - done)).actions for done in range(0, ticks, HOUR))
        return cls(perf_counter() - start, actions)

    @classmethod
    def total(cls, spells: "list[Spell]") -> "Spell":
        return cls(sum(spell.seconds for spell in spells), sum(spell.actions for spell in spells))


def thinking(options: Options) -> Iterator[Row]:
    size = 25 if options.quick else BASE_SIZE
    day, floor_step = isolated(_day_beside_the_floor, size, 2 if options.quick else FLOOR_ROUNDS)
    row = Row(
        f"Tick time per accepted action, a day of {size} people / a floor step",
        f"{ms(day.per_action)} / {ms(floor_step)}",
        day.per_action / floor_step,
        at_most=30,
    )
    yield row
    yield row._replace(measure="The same, against the further aim", figures="", at_most=20)


def towns(options: Options) -> Iterator[Row]:
    whole, partial = ((25,), {300: HOUR}) if options.quick else ((25, 300, 1000), {10_000: HOUR})
    for size in whole:
        hours, grown = isolated(_town_by_the_hour, size, DAY)
        day = Spell.total(hours)
        figures = f"{day.seconds:,.1f} s, {day.actions:,} actions, {grown // size:,} bytes a character"
        yield Row(f"{size:,} people, a whole day", figures)
    for size, ticks in partial.items():
        part, grown = isolated(_town_by_the_hour, size, ticks)
        spell = Spell.total(part)
        # Hours differ in how busy they are, so scale by the largest town that ran them all.
        estimate = spell.seconds * day.actions / Spell.total(hours[: len(part)]).actions
        figures = f"{spell.seconds:,.1f} s, {spell.actions:,} actions, {grown // size:,} bytes a character"
        yield Row(f"{size:,} people, first {len(part)} h only", f"{figures}; a day estimated at {estimate:,.0f} s")
    base = isolated(_small_towns, ticks, 2 if options.quick else BASE_TOWNS)
    yield Row(
        f"Tick time per accepted action, first {len(part)} h: {size:,} people / {BASE_SIZE}",
        f"{ms(spell.per_action)} / {ms(base.per_action)}",
        spell.per_action / base.per_action,
        at_most=1.5,
    )


def month(options: Options) -> Iterator[Row]:
    early, late = (1, 2) if options.quick else (3, 30)
    for name, size in {"`town`": None, **({} if options.quick else {f"{BASE_SIZE} people": BASE_SIZE})}.items():
        (first, first_bytes), (last, last_bytes) = _two_days_at_once(size, early, late)
        label = f"{name} on SQLite, day {late} / day {early}"
        figures = f"{ms(last.per_action)} / {ms(first.per_action)}; {last.actions:,} / {first.actions:,} actions"
        yield Row(f"{label}: CPU for an action", figures, last.per_action / first.per_action, at_most=1.3)
        figures = f"{last_bytes / 1e6:.0f} MB / {first_bytes / 1e6:.0f} MB"
        yield Row(f"{label}: RAM", figures, last_bytes / first_bytes, at_most=1.3)


def _town(size: int, seed: int = SEED) -> tuple[Aether, World]:
    aether = Aether.memory(seed=seed).use(*standard_modules())
    world = load_scenario(aether, generate_town(size, seed))
    aether.save(world)
    return aether, world


def _day_beside_the_floor(size: int, rounds: int) -> tuple[Spell, float]:
    aether, world = _town(size)
    spells, floor_steps = [], []
    # The floor has a process of its own: beside the town's heap it would run slower, which would flatter the ratio.
    with fresh_process() as process:
        for _ in range(rounds):
            spells.append(Spell.of(aether, world, DAY // rounds))
            floor_steps.append(process.submit(floor.microseconds_per_step).result() / 1e6)
    return Spell.total(spells), median(floor_steps)


def _town_by_the_hour(size: int, ticks: int) -> tuple[list[Spell], int]:
    _warm_up()
    before = resident_bytes()
    aether, world = _town(size)
    hours = [Spell.of(aether, world, HOUR) for _ in range(ticks // HOUR)]
    return hours, resident_bytes() - before


def _small_towns(ticks: int, count: int) -> Spell:
    _warm_up()
    return Spell.total([Spell.of(*_town(BASE_SIZE, SEED + number), ticks) for number in range(count)])


def _warm_up() -> None:
    """Pay for imports and first calls, which belong to no town."""
    Spell.of(*_town(5), HOUR)


def _two_days_at_once(size: int | None, *days: int) -> list[tuple[Spell, int]]:
    """Each process lives up to its day. They then share one core, and keep in step by the hour."""
    context = get_context("spawn")
    with on_one_core(), context.Manager() as manager, ProcessPoolExecutor(len(days), context) as pool:
        barrier = manager.Barrier(len(days))
        return list(pool.map(partial(_one_day_on_sqlite, barrier, size), days))


def _one_day_on_sqlite(barrier: Barrier, size: int | None, day: int) -> tuple[Spell, int]:
    with TemporaryDirectory() as folder, Aether.sqlite(Path(folder, "town.aether"), seed=SEED) as aether:
        world = load_scenario(aether, "town" if size is None else generate_town(size, SEED))
        for _ in range(day - 1):  # one call would keep a report of the whole month
            aether.tick(world, DAY)
        hours = []
        for _ in range(DAY // HOUR):
            barrier.wait(timeout=3600)
            start, actions = process_time(), aether.tick(world, HOUR).actions
            hours.append(Spell(process_time() - start, actions))
        return Spell.total(hours), resident_bytes()
