"""What `aether check` costs beside loading, and how that grows with the world."""

import io
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from functools import partial
from statistics import median
from time import process_time

from harness import Options, Row, isolated, ms

from aether import Aether
from aether.cli.check import check
from aether.cli.sources import built
from aether.content import bundled_scenarios
from aether.content.checking.review import review
from aether.content.scenario.reader import read_scenario


def checking(options: Options) -> Iterator[Row]:
    for name in (each for each in ("heist", "manor") if each in bundled_scenarios()):
        checked, loaded = isolated(_check_and_load, name, 1 if options.quick else 9)
        yield Row(f"`check` of `{name}` / loading it", f"{ms(checked)} / {ms(loaded)}", checked / loaded, at_most=3)
    few = 30 if options.quick else 300
    for is_sound, what in ((True, "each key in the room before"), (False, "the first key lost")):
        small, large = isolated(_reviews, few, is_sound)
        measure = f"Finding what is out of reach in {10 * few:,} / {few:,} locked rooms, {what}"
        yield Row(measure, f"{ms(large)} / {ms(small)}", large / small, at_most=15)


def _timed(work: Callable[[], object]) -> float:
    start = process_time()
    work()
    return process_time() - start


def _check_and_load(name: str, rounds: int) -> list[float]:
    """The whole command. The first round is dropped, since both would pay for imports in it."""
    with redirect_stdout(io.StringIO()):
        sides = (lambda: check(name, strict=True), lambda: built(Aether(), read_scenario(name), []))
        times = [[*map(_timed, sides)] for _ in range(rounds + 1)]
    return [*map(median, zip(*times[1:], strict=True))]


def _corridor(length: int, is_sound: bool) -> dict:
    """Each step waits for the one before, and they are listed last first: the worst order for going round again."""
    steps = range(length - 1, 0, -1)
    return {
        "name": "Corridor",
        "locations": [{"name": f"r{n}"} for n in range(length)],
        "passages": [
            {"from_location": f"r{n - 1}", "to_location": f"r{n}", "locked": True, "key": f"k{n}"} for n in steps
        ],
        "items": [{"name": f"k{n}", "location": f"r{n - 1}" if is_sound or n > 1 else None} for n in steps],
        "characters": [{"name": "Vesper", "role": "Player", "location": "r0"}],
        "triggers": [
            {"name": f"t{n}", "on": {"did": "pull", "thing": f"k{n}"}, "then": {"set": [f"k{n}", "bent", True]}}
            | {"when": [[f"k{n - 1}", "bent", True]] if n > 1 else []}
            for n in steps
        ],
    }


def _reviews(length: int, is_sound: bool) -> list[float]:
    """By turns, and ten of the short to one of the long, so that a drift in the machine's speed falls on both."""
    short, long = (_reviewer(each, is_sound) for each in (length, 10 * length))
    times = [(sum(_timed(short) for _ in range(10)) / 10, _timed(long)) for _ in range(3)]
    return [*map(median, zip(*times, strict=True))]


def _reviewer(length: int, is_sound: bool) -> Callable[[], object]:
    aether, read = Aether(), read_scenario(_corridor(length, is_sound))
    work = partial(review, *read, built(aether, read, []), aether.engine.modules)
    assert work().total == (not is_sound)
    return work
