"""`aether sweep`: one world run many times, over seeds and settings."""

import json
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from aether import AetherValidationError, content
from aether.cli import module_files, saves, screen, urls
from aether.cli.options import WorldNumber
from aether.cli.screen import counted, styled
from aether.cli.seeds import seeds_meant
from aether.cli.sources import Source
from aether.insight import names

if TYPE_CHECKING:
    from aether.experiments import Results

FAILURES_SHOWN = 3


def sweep(
    source: Annotated[
        str, typer.Argument(metavar="SOURCE", help="A scenario, FILE.py[:FUNCTION], or with --from-save a save.")
    ],
    ticks: Annotated[int, typer.Option(min=0, metavar="N", help="World minutes in each run.")],
    seeds: Annotated[str, typer.Option(metavar="N|A-B|A,B", help="How many, or which.")] = "10",
    settings: Annotated[
        list[str] | None, typer.Option("--set", metavar="NAME=A,B", help="Values to try. It may be repeated.")
    ] = None,
    every: Annotated[int | None, typer.Option(min=1, metavar="N", help="Ticks between measurements.")] = None,
    rumour: Annotated[str | None, typer.Option(metavar="WORDS", help="Follow the claim with these words.")] = None,
    claim: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME=WORDS", help="Follow a sentence, or [subject, attribute, value]. It may be repeated."
        ),
    ] = None,
    interventions: Annotated[str | None, typer.Option(metavar="FILE", help="A YAML or JSON list of changes.")] = None,
    measures: Annotated[str | None, typer.Option(metavar="FILE.py", help="Its functions are measures too.")] = None,
    module: module_files.Files = None,
    size: Annotated[int | None, typer.Option(metavar="N", help="With `town`: one of N people for each seed.")] = None,
    from_save: Annotated[bool, typer.Option("--from-save", help="Branch every run from a point in a save.")] = False,
    world_number: WorldNumber = None,
    branch: Annotated[str | None, typer.Option(metavar="NAME", help="With --from-save, the branch.")] = None,
    at: Annotated[str | None, typer.Option(metavar="TIME", help="With --from-save, as in 'day 2 14:30'.")] = None,
    out: Annotated[str, typer.Option(metavar="FILE", help="A .csv or .jsonl file. It is resumed.")] = "sweep.csv",
    plot: Annotated[str | None, typer.Option(metavar="FILE", help="A .png, .svg or .pdf file.")] = None,
    new: Annotated[bool, typer.Option("--new", help="Replace the output, and do every run again.")] = False,
    workers: Annotated[int | None, typer.Option(min=0, max=1024, metavar="N", help="By default, one a core.")] = None,
    cluster: Annotated[str | None, typer.Option(metavar="ADDRESS", help="A Dask scheduler to run on.")] = None,
) -> None:
    """Run a world many times, over seeds and settings, and write what was measured."""
    from aether import experiments
    from aether.experiments.results import can_be_plotted, files_beside

    if not from_save and (world_number, branch, at) != (None, None, None):
        raise AetherValidationError("--world, --branch and --at go with --from-save.")
    own, grid = module_files.functions_in(measures) if measures else None, _grid(settings or [])
    with _start(source, size, from_save, world_number, branch, at) as start, _progress() as progress:
        results = experiments.sweep(
            start,
            ticks=ticks,
            seeds=seeds_meant(seeds),
            grid=grid,
            every=every,
            interventions=interventions or (),
            rumour=rumour and screen.decoded(rumour),
            claims=_claims(claim or []),
            measures=own,
            modules=module_files.loaded(module),
            out=out,
            plot=plot,
            new=new,
            workers=workers,
            cluster=cluster,
            progress=progress,
        )
    _summarise(results, ticks)
    written = out, *files_beside(Path(out)), plot if can_be_plotted(results) else None
    screen.note(f"Wrote {', '.join(map(str, filter(None, written)))}")
    if failures := results.failures:
        screen.complain(f"{counted(len(failures), 'run')} failed, and will be tried again if you resume:")
        for row in failures[:FAILURES_SHOWN]:
            place = [f"{name} {row[name]}" for name in ("seed", *grid, "tick") if row[name] is not None]
            screen.complain(f"  {', '.join(place)}: {row['error']}")
        raise typer.Exit(1)


@contextmanager
def _start(
    source: str, size: int | None, from_save: bool, number: int | None, branch: str | None, at: str | None
) -> Iterator[Any]:
    from aether.experiments import Saved

    if from_save:
        with saves.existing(source, number) as (aether, world):
            yield Saved(aether.store, world.id, branch, names.minute(world, at))
    elif urls.is_url(source) or source.lower().endswith(".db"):
        raise AetherValidationError("To branch runs from a save, add --from-save.")
    elif found := re.fullmatch(r"(.*\.py)(?::(\w+))?", source):
        if (function := module_files.functions_in(found[1]).get(found[2] or "build")) is None:
            raise AetherValidationError(f"{found[1]} has no function {found[2] or 'build'}(seed, **params).")
        yield function
    else:
        yield source if Source.named(source, size=size).size is None else _town_of(size or 0)


def _town_of(size: int) -> Callable[[int], dict[str, Any]]:
    return lambda seed: content.generate_town(size, seed)


def _grid(typed: list[str]) -> dict[str, list[Any]]:
    grid: dict[str, list[Any]] = {}
    for entry in typed:
        name, _, values = map(str.strip, screen.decoded(entry).partition("="))
        if not (name and values):
            raise AetherValidationError(
                f"--set takes a name and its values, as in gossip_chance=0.2,0.8, not {entry!r}."
            )
        grid.setdefault(name, []).extend(_value(each.strip()) for each in values.split(","))
    return grid


def _claims(typed: list[str]) -> dict[str, Any]:
    claims: dict[str, Any] = {}
    for entry in typed:
        name, _, words = map(str.strip, screen.decoded(entry).partition("="))
        if not (name and words) or name in claims:
            raise AetherValidationError(
                f'--claim takes a name of its own and a claim, as in well="The well is dry", not {entry!r}.'
            )
        is_a_fact = words.startswith("[") and words.endswith("]")
        claims[name] = [_value(each.strip()) for each in words[1:-1].split(",")] if is_a_fact else words
    return claims


def _value(typed: str) -> Any:
    typed = {"None": "null", "True": "true", "False": "false"}.get(typed, typed)
    with suppress(ValueError, RecursionError):
        return json.loads(re.sub(r"^(-?)\.", r"\g<1>0.", typed))
    return typed


@contextmanager
def _progress() -> Iterator[Callable[[int, int], None]]:
    """A bar on a terminal, and elsewhere a line for each tenth."""
    columns, tenths = (BarColumn(), MofNCompleteColumn(), "runs", TimeRemainingColumn()), set[int]()
    with Progress(*columns, console=screen.console(sys.stderr), transient=True, disable=not sys.stderr.isatty()) as bar:
        task = bar.add_task("", total=None)

        def show(done: int, total: int) -> None:
            bar.update(task, completed=done, total=total)
            if bar.disable and 10 * done // total not in tenths:
                tenths.add(10 * done // total)
                screen.complain(f"{done:,} of {counted(total, 'run')} done")

        yield show


def _summarise(results: "Results", ticks: int) -> None:
    from aether.experiments.plots import label

    groups: dict[str, list[tuple[screen.Line, ...]]] = {}
    for measure in results.measures:
        for each in results.estimates(measure):
            if each.tick == ticks:
                interval = styled((f"{each.low:.4g} to {each.high:.4g}", "dim"))
                groups.setdefault(label(each.settings), []).append((measure, f"{each.mean:.4g}", interval))
    screen.note(f"After {counted(ticks, 'tick')}: means over seeds, with their 95% intervals.")
    for title, rows in groups.items():
        screen.heading(title)
        screen.rows(rows)
    screen.say()
