"""This checkout against a commit: CPU time for a town, a step and a start."""

import os
import pty
import signal
import subprocess
import termios
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from harness import Options, Row, ms
from sides import Side, Spent, at_commit, on_one_core, run_together, runners, today

MINUTES_A_LAP, LAPS_A_DAY = 60, 24
STEPS, STEPS_A_LAP = 2000, 100
PROMPT = b">"


def town(options: Options) -> Iterator[Row]:
    days, rounds = (1, 1) if options.quick else (5, 5)
    sides = _sides(options)
    races = [_race(sides, ["ticks", sides[0].town], MINUTES_A_LAP, days * LAPS_A_DAY) for _ in range(rounds)]
    then, now = races[0]
    label = f"{options.against} / today"
    yield Row(f"Accepted actions in {days} days of `town`: {label}", f"{then.actions:,} / {now.actions:,}")
    per_action = [[side.cpu_seconds / side.actions for side in race] for race in races]
    yield _compared(f"CPU for an accepted action: {label}", per_action, at_least=2)
    per_day = [[side.cpu_seconds / days for side in race] for race in races]
    yield _compared(f"CPU for a day: {label}", per_day, at_least=2)


def life(options: Options) -> Iterator[Row]:
    """What it costs to stay alive: each side runs the `town` that it comes with."""
    days = 1 if options.quick else 30
    with runners(*((side, ["ticks", side.town]) for side in _sides(options))) as started:
        then, now = run_together(started, MINUTES_A_LAP, days * LAPS_A_DAY)
    figures = " / ".join(f"{ms(side.cpu_seconds / days)} for {side.actions // days:,} actions" for side in (now, then))
    measure = f"CPU for a day of each one's own `town`, over {days}: today / {options.against}"
    yield Row(measure, figures, now.cpu_seconds / then.cpu_seconds, at_most=2)


def step(options: Options) -> Iterator[Row]:
    steps, rounds = (200, 1) if options.quick else (STEPS, 5)
    races = [_race(_sides(options), ["steps"], STEPS_A_LAP, steps // STEPS_A_LAP) for _ in range(rounds)]
    per_step = [[side.cpu_seconds / steps for side in race] for race in races]
    yield _compared(f"CPU for a step: {options.against} / today", per_step, at_least=1.5)


def start(options: Options) -> Iterator[Row]:
    sides = _sides(options)
    for where, play in (("at a terminal", _play_at_a_terminal), ("on a pipe", _play_on_a_pipe)):
        _start_together(sides, play)  # writes the .pyc files
        rounds = [_start_together(sides, play) for _ in range(1 if options.quick else 7)]
        measure = f"CPU for `aether play` to its first screen, {where}: {options.against} / today"
        yield _compared(measure, rounds, at_least=1.5)


CASES = {"town": town, "life": life, "step": step, "start": start}


def against(options: Options) -> Iterator[Row]:
    for case in CASES.values():
        yield from case(options)


def _sides(options: Options) -> tuple[Side, Side]:
    return at_commit(options.against), today()


def _race(sides: Sequence[Side], job: Sequence[object], amount: int, laps: int) -> list[Spent]:
    with runners(*((side, job) for side in sides)) as started:
        return run_together(started, amount, laps)


def _compared(measure: str, rounds: list[list[float]], at_least: float) -> Row:
    # Only the two figures of one round met the same machine, so divide before taking the median.
    ratios = [then / now for then, now in rounds]
    then, now = map(median, zip(*rounds, strict=True))
    figures = f"{ms(then)} / {ms(now)}; rounds from {min(ratios):.2f} to {max(ratios):.2f}"
    return Row(measure, figures, median(ratios), at_least=at_least)


def _start_together(sides: Sequence[Side], play: Callable[[Side, Path], float]) -> list[float]:
    with TemporaryDirectory() as folder, on_one_core(), ThreadPoolExecutor(len(sides)) as threads:
        return list(threads.map(play, sides, (Path(folder, f"{number}.db") for number in range(len(sides)))))


def _play_at_a_terminal(side: Side, save: Path) -> float:
    """CPU seconds until a new game has shown its first room, and prompts for a line."""
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (40, 100))
    streams = {"stdin": terminal, "stdout": terminal, "stderr": terminal}
    game = side.start("-m", "aether", "play", "--save", save, env=os.environ | {"TERM": "xterm"}, **streams)
    os.close(terminal)
    shown = b""
    try:
        while PROMPT not in shown.partition(b"Exits")[2]:
            if not (more := os.read(screen, 65536)):
                raise OSError("The terminal was closed.")
            shown += more
    except OSError as error:
        raise SystemExit(f"`aether play` stopped before its prompt:\n{shown.decode()}") from error
    finally:
        os.kill(game.pid, signal.SIGKILL)
        os.close(screen)
    return _cpu_seconds(game)


def _play_on_a_pipe(side: Side, save: Path) -> float:
    """CPU seconds to show a new game's first room, find no input, and exit."""
    with side.start("-m", "aether", "play", "--save", save, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as game:
        if "Exits" not in game.stdout.read():
            raise SystemExit("`aether play` showed no room.")
        return _cpu_seconds(game)


def _cpu_seconds(process: subprocess.Popen[str]) -> float:
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    return usage.ru_utime + usage.ru_stime
