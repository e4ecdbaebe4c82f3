"""What `aether test` prints."""

import shlex
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from aether.cli import screen
from aether.cli.screen import counted, styled
from aether.content.problems import Place, Problems
from aether.content.scenario.walkthroughs import Walkthrough
from aether.language.en.grammar import listed
from aether.language.en.times import moment
from aether.walkthroughs.coverage import KINDS, Part
from aether.walkthroughs.expectations import quotation
from aether.walkthroughs.playing import Run, Turn

TURNS_SHOWN = 3
SEEDS_NAMED = 8
LONGEST_ENDING = 70

Reached = Mapping[Part, bool] | None


class Played(NamedTuple):
    walkthrough: Walkthrough
    seeds: Sequence[int]
    first: Run
    failures: list[Run]


def show(played: Played, problems: Problems, *, transcript: bool) -> None:
    walkthrough, seeds, first, failures = played
    whole = failures[0] if failures else first
    if transcript:
        screen.heading(f"{walkthrough.name}, with seed {whole.seed}")
        _show_turns(whole.turns, "")
        screen.say()
    if not failures:
        extent = f"  ({counted(first.turns[-1].number, 'turn')}, {counted(len(seeds), 'seed')})"
        screen.say(styled(("ok      ", "green"), walkthrough.name, (extent, "dim")))
        return
    extent = f"  (with {len(failures):,} of {counted(len(seeds), 'seed')})"
    screen.say(styled(("FAILED  ", "bold red"), (walkthrough.name, "bold"), (extent, "dim")))
    by_step: dict[Place, list[Run]] = {}
    for run in failures:
        assert run.failure is not None
        by_step.setdefault(run.failure.place, []).append(run)
    lines = problems.located(by_step)
    for place, runs in by_step.items():
        _show_failure(runs, lines[place], with_turns=not (transcript and runs[0] is whole))
    again = shlex.join(["aether", "test", problems.source, walkthrough.name, "--seeds", f"{failures[0].seed},"])
    if not transcript:
        screen.note(f"  For the whole game: {again} --transcript")


def _show_failure(runs: Sequence[Run], line: str, *, with_turns: bool) -> None:
    """Seeds that fail at one step are told as one."""
    (seed, turns, failure), others = runs[0], [str(each.seed) for each in runs[1:]]
    assert failure is not None
    screen.say(f"  {line}: seed {seed}, turn {turns[-1].number} ({moment(turns[-1].minute)})")
    expected, found, advice = failure.difference
    rows = [(styled(("Expected:", "green")), expected), (styled(("Found:", "red")), found)]
    screen.rows([*rows, *[(styled(""), advice)] * bool(advice)], "    ")
    if others:
        more = [f"{len(others) - SEEDS_NAMED:,} more"] * (len(others) > SEEDS_NAMED)
        screen.note(
            f"    This step also fails with seed{'s' * (len(others) > 1)} {listed([*others[:SEEDS_NAMED], *more])}."
        )
    if with_turns:
        _show_turns(_latest(turns), "    │ ")


def _latest(turns: Sequence[Turn]) -> Sequence[Turn]:
    """The opening screen is long, and is left out once a line has been typed."""
    return turns[1:][-TURNS_SHOWN:] or turns


def _show_turns(turns: Sequence[Turn], margin: str) -> None:
    for turn in turns:
        if turn.number:
            screen.rows([[styled((f"> {turn.typed}", "bold"), (f"  (turn {turn.number})", "dim"))]], margin)
        screen.rows([[line] for line in turn.text.split("\n") if line], margin)


def sum_up(results: Sequence[Played], reached: Reached, problems: Problems) -> None:
    missed = _missed(reached, problems)
    if missed:
        screen.heading("No walkthrough reached")
        screen.rows([(line, part.kind, _title(part)) for part, line in missed])
    screen.say()
    shares = [
        f"{sum(of_the_kind):,} of {counted(len(of_the_kind), kind)}"
        for kind in KINDS
        if (of_the_kind := [is_reached for part, is_reached in (reached or {}).items() if part.kind == kind])
    ]
    if shares:
        screen.say(f"Reached {listed(shares)}.")
    failed, all_of_them = sum(bool(each.failures) for each in results), counted(len(results), "walkthrough")
    screen.say(styled((f"{failed:,} of {all_of_them} failed.", "bold red") if failed else f"{all_of_them} passed."))


def _title(part: Part) -> str:
    if part.kind != "ending":
        return part.name
    return f"{'won' if part.won else 'lost'}: {quotation(part.name, LONGEST_ENDING)}"


def _missed(reached: Reached, problems: Problems) -> list[tuple[Part, str]]:
    parts = [part for part, is_reached in (reached or {}).items() if not is_reached]
    lines = problems.located([part.place for part in parts])
    return [(part, lines[part.place]) for part in sorted(parts, key=lambda part: KINDS.index(part.kind))]


def as_data(results: Sequence[Played], reached: Reached, problems: Problems, *, transcript: bool) -> dict[str, Any]:
    lines = problems.located([run.failure.place for each in results for run in each.failures if run.failure])

    def failure(run: Run) -> dict[str, Any]:
        assert run.failure is not None
        where = {"seed": run.seed, "turn": run.turns[-1].number, "line": lines[run.failure.place]}
        turns = run.turns if transcript else _latest(run.turns)
        return where | run.failure.difference._asdict() | {"turns": [each._asdict() for each in turns]}

    walkthroughs = [
        {"name": each.walkthrough.name, "seeds": list(each.seeds), "failures": [*map(failure, each.failures)]}
        | ({"turns": [turn._asdict() for turn in each.first.turns]} if transcript else {})
        for each in results
    ]
    missed = [{"kind": part.kind, "name": part.name, "line": line} for part, line in _missed(reached, problems)]
    return {
        "passed": not any(each.failures for each in results),
        "walkthroughs": walkthroughs,
        "not_reached": None if reached is None else missed,
    }
