"""A sweep from start to finish: checked, shared out, noted as it goes, and written."""

import logging
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing
from itertools import islice, product
from numbers import Integral
from os import PathLike
from pathlib import Path
from typing import Any

import loky
from pydantic import ValidationError

from aether import AetherValidationError, Fact, Settings
from aether.content.files import Source
from aether.content.problems import did_you_mean
from aether.engine.tick_runs import check_count
from aether.experiments import plots, tables
from aether.experiments import workers as places
from aether.experiments.claims import RUMOUR, Claim, GivenClaims, checked_claims
from aether.experiments.ledger import Ledger
from aether.experiments.measures import BUILT_IN, TELLING, count_columns
from aether.experiments.results import Results, can_be_plotted
from aether.experiments.schedules import Interventions, Schedule
from aether.experiments.starts import Build, Saved, Start, start_of
from aether.experiments.trials import Experiment, Measure, Trial
from aether.journal.component import explain
from aether.limits import LARGEST_NUMBER, check_size, quoted
from aether.modules.base import AetherModule

MOST_RUNS = 1_000_000
MOST_SAMPLES = 1_000_000
MOST_WORKERS = 1024
SAMPLES = 24
"""How often a run is measured, unless `every` is given."""

_log = logging.getLogger("aether")
_TAKEN = {"seed", "error", "version", "digest", *BUILT_IN, *TELLING}


def sweep(
    source: Source | Build | Saved,
    *,
    ticks: int,
    seeds: int | Iterable[int] = 10,
    grid: Mapping[str, Iterable[Any]] | None = None,
    every: int | None = None,
    interventions: Interventions = (),
    rumour: Fact | str | None = None,
    claims: GivenClaims | None = None,
    measures: Mapping[str, Measure] | None = None,
    modules: Sequence[AetherModule] = (),
    out: str | PathLike[str] | None = None,
    plot: str | PathLike[str] | None = None,
    new: bool = False,
    workers: int | None = None,
    cluster: str | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Results:
    """Run a scenario, a `build(seed, **params)` or a point in a save, for each seed and each combination in `grid`.

    `claims` names the facts or sentences to follow, which interventions may start and correct.
    With `out`, runs that an earlier call finished are not done again. `workers` is a number of local processes, by
    default one for each core, or 0 to run here. `progress` is told how many runs are done, and of how many.
    """
    _check_ticks(ticks, every)
    _check_workers(workers, cluster)
    check_size(rumour)
    grid, measures, start = grid or {}, dict(measures or {}), start_of(source, modules)
    named, schedule = checked_claims(claims or {}), Schedule(interventions)
    counted = list(dict.fromkeys([*BUILT_IN, *count_columns(named)]))
    if clashes := _TAKEN.union(counted).intersection([*grid, *measures]) | (grid.keys() & measures.keys()):
        raise AetherValidationError(f"The name {min(clashes)!r} is already that of a column. Choose another.")
    trials = _trials(start, seeds, grid, schedule.blanks)
    every = every or max(math.ceil(ticks / SAMPLES), 1)
    followed = _followed(named, rumour, schedule, trials, ticks)
    experiment = Experiment(start, ticks, every, followed, schedule, measures, modules)
    for name, check in ((out, tables.check_name), (plot, plots.check)):
        if name is not None:
            check(Path(name))
            Path(name).parent.mkdir(parents=True, exist_ok=True)
    ledger = None if out is None else Ledger(Path(out), experiment.fingerprint, new=new)
    earlier = ledger.finished if ledger else {}
    done = {each.key: earlier[each.key] for each in trials if each.key in earlier}
    if left_out := len(earlier) - len(done):
        _log.warning("%s will leave out earlier runs (%d). Their seeds and grid will bring them back.", out, left_out)
    tell = progress or (lambda *_: None)
    try:
        tell(len(done), len(trials))
        with closing(_outcomes(experiment, [each for each in trials if each.key not in done], workers, cluster)) as run:
            for outcome in run:
                if ledger:
                    ledger.add(outcome)
                done[outcome.trial.key] = outcome
                tell(len(done), len(trials))
    finally:
        outcomes = [done[each.key]._replace(trial=each) for each in trials if each.key in done]
        results = Results(outcomes, list(grid), [*counted, *measures])
        if out is not None and outcomes:
            results.save(out)
    if plot is not None and can_be_plotted(results):
        results.plot(plot)
    return results


def _followed(
    named: dict[str, Claim], rumour: Claim | None, schedule: Schedule, trials: list[Trial], ticks: int
) -> dict[str, Claim]:
    """The claims, once the interventions have been checked against them."""
    if rumour and RUMOUR in named:
        raise AetherValidationError(f"Give `rumour`, or a claim with the name {RUMOUR!r}, not both.")
    followed = named | ({RUMOUR: rumour} if rumour else {})
    blanks = schedule.blanks & trials[0].settings.keys()
    values = {name: list(dict.fromkeys(trial.settings[name] for trial in trials)) for name in blanks}
    started = schedule.check(dict.fromkeys(trials[0].settings, ()) | values, ticks, followed)
    # Words that an intervention starts are the whole claim, and no search for one.
    return {
        name: Fact.proposition(claim) if name in started and isinstance(claim, str) else claim
        for name, claim in followed.items()
    }


def _check_ticks(ticks: int, every: int | None) -> None:
    check_count(ticks)
    if every is not None and not (isinstance(every, Integral) and 1 <= every <= LARGEST_NUMBER):
        raise AetherValidationError(f"`every` is a whole number of ticks, at least 1 tick, not {quoted(every)}.")
    if every is not None and ticks > every * MOST_SAMPLES:
        raise AetherValidationError(f"A run is measured at most {MOST_SAMPLES:,} times. Make `every` larger.")


def _check_workers(workers: int | None, cluster: str | None) -> None:
    if workers is not None and not (isinstance(workers, Integral) and 0 <= workers <= MOST_WORKERS):
        raise AetherValidationError(f"`workers` is a whole number from 0 to {MOST_WORKERS:,}, not {quoted(workers)}.")
    if cluster is not None and workers is not None:
        raise AetherValidationError("Give `workers` or `cluster`, not both: a cluster has its own.")


def _outcomes(experiment: Experiment, trials: list[Trial], workers: int | None, cluster: str | None) -> places.Outcomes:
    if workers == 0 or not trials:
        return places.here(experiment, trials)
    if cluster is not None:
        return places.on_cluster(places.packed(experiment), trials, cluster)
    return places.on_processes(places.packed(experiment), trials, workers or loky.cpu_count())


def _trials(
    start: Start, seeds: int | Iterable[int], grid: Mapping[str, Iterable[Any]], blanks: set[str]
) -> list[Trial]:
    numbers = range(seeds) if isinstance(seeds, int) else seeds if isinstance(seeds, range) else _plain_list(seeds)
    count, listed = len(numbers[: MOST_RUNS + 1]), {}
    for name, given in grid.items():
        if count <= MOST_RUNS:
            listed[name] = _plain_list(given if isinstance(given, Iterable) and not isinstance(given, str) else [given])
            count *= len(listed[name])
    if not 1 <= count <= MOST_RUNS:
        raise AetherValidationError(f"A sweep has from 1 to {MOST_RUNS:,} runs. Check the seeds and the grid.")
    check_size([numbers, listed])
    axes = {name: _values(start, name, values, blanks) for name, values in listed.items()}
    if not all(type(seed) is int for seed in numbers):
        raise AetherValidationError("Seeds are whole numbers.")
    trials = (Trial(seed, dict(zip(axes, values, strict=True))) for *values, seed in product(*axes.values(), numbers))
    return list({each.key: each for each in trials}.values())


def _values(start: Start, name: str, values: list[Any], blanks: set[str]) -> list[Any]:
    if not all(each is None or isinstance(each, bool | int | float | str) for each in values):
        raise AetherValidationError(f"The values of {name!r} must be numbers, texts, booleans or None.")
    if name in blanks or start.takes(name):
        return values
    if name not in Settings.model_fields:
        raise AetherValidationError(
            f"There is no setting {name!r}.{did_you_mean(name, [*Settings.model_fields, *blanks])}"
        )
    try:
        return [getattr(Settings.model_validate({name: each}), name) for each in values]
    except ValidationError as error:
        raise AetherValidationError(f"The grid has a value that cannot be set: {explain(error)}.") from None


def _plain_list(values: Iterable[Any]) -> list[Any]:
    """One more than any sweep can use at most, since `values` may never end."""
    if not isinstance(values, Iterable):
        raise AetherValidationError(f"Seeds are a count or a list of whole numbers, not {quoted(values)}.")
    return [each.item() if hasattr(each, "item") else each for each in islice(values, MOST_RUNS + 1)]  # NumPy's scalars
