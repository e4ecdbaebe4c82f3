"""`aether test`: play the walkthroughs that a scenario keeps."""

from collections.abc import Callable, Sequence
from typing import Annotated

import typer

from aether import Aether, AetherValidationError, NotFoundError
from aether.cli import module_files, screen, seating, urls, walkthrough_reports
from aether.cli.options import Json, PlayedAs
from aether.cli.seeds import seeds_meant
from aether.cli.sources import Read, built
from aether.cli.walkthrough_reports import Played
from aether.content.scenario.models.walkthrough import MOST_SEEDS
from aether.content.scenario.reader import read_scenario
from aether.content.scenario.walkthroughs import Walkthrough
from aether.insight import names
from aether.walkthroughs.coverage import Coverage
from aether.walkthroughs.playing import Run, play

EXAMPLE = """
  walkthroughs:
    - name: a first look
      steps:
        - look
        - {type: inventory, ended: false}"""


def test(
    scenario: Annotated[str, typer.Argument(metavar="SCENARIO", help="A bundled scenario or a file.")],
    only: Annotated[
        list[str] | None, typer.Argument(metavar="[NAME]...", help="The walkthroughs to play. By default, all.")
    ] = None,
    seeds: Annotated[
        str | None, typer.Option(metavar="N|A-B|A,B", help="How many, or which. By default, each one's own, or 3.")
    ] = None,
    character: PlayedAs = None,
    transcript: Annotated[bool, typer.Option("--transcript", help="Print each game, with its first seed.")] = False,
    module: module_files.Files = None,
    as_json: Json = False,
) -> None:
    """Play a scenario's walkthroughs. The exit status is 0 if all pass, and 1 if any fails."""
    urls.refuse_as_scenario(scenario)
    asked_for = None if seeds is None else _seeds(seeds)
    read = read_scenario(scenario, walkthroughs=True)
    chosen, coverage, modules = _chosen(read, only), Coverage(read[0]), module_files.loaded(module)

    def run(walkthrough: Walkthrough, seed: int) -> Run:
        aether = Aether(seed=seed)
        world = built(aether, read, modules)
        played = play(aether, world, walkthrough, seating.player(world, walkthrough.player or character).id)
        coverage.note(world)
        return played

    results = []
    for walkthrough in chosen:
        results.append(_played(walkthrough, asked_for or walkthrough.seeds, run))
        if not as_json:
            walkthrough_reports.show(results[-1], read[1], transcript=transcript)
    # What a few walkthroughs miss says nothing of the rest.
    reached = coverage.reached if len(chosen) == len(read[0].walkthroughs) else None
    if as_json:
        screen.data(walkthrough_reports.as_data(results, reached, read[1], transcript=transcript))
    else:
        walkthrough_reports.sum_up(results, reached, read[1])
    if any(each.failures for each in results):
        raise typer.Exit(1)


def _played(walkthrough: Walkthrough, seeds: Sequence[int], run: Callable[[Walkthrough, int], Run]) -> Played:
    first = run(walkthrough, seeds[0])
    runs = (first if seed == first.seed else run(walkthrough, seed) for seed in seeds)
    return Played(walkthrough, seeds, first, [each for each in runs if each.failure])


def _chosen(read: Read, only: list[str] | None) -> list[Walkthrough]:
    scenario, problems = read
    by_name = {each.name: each for each in scenario.walkthroughs}
    if not by_name:
        raise NotFoundError(f"{problems.source} has no walkthroughs, so nothing was tested. Add one:{EXAMPLE}")
    called = {name: [name] for name in by_name}
    picked = [names.pick(screen.decoded(each), called, "walkthrough") for each in only or ()]
    return [by_name[name] for name in dict.fromkeys(picked or by_name)]


def _seeds(typed: str) -> Sequence[int]:
    meant = seeds_meant(typed)
    seeds = range(meant) if isinstance(meant, int) else meant
    if not 1 <= len(seeds) <= MOST_SEEDS:
        raise AetherValidationError(
            f"--seeds must give from 1 to {MOST_SEEDS:,} seeds, and {typed!r} gives {len(seeds):,}. "
            "For one seed alone, put a comma after it."
        )
    return list(dict.fromkeys(seeds))
