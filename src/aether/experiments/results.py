"""What a sweep found, as rows, as means with their confidence, and as files."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from aether import AetherValidationError
from aether.experiments import plots, tables
from aether.experiments.census import TieRow
from aether.experiments.estimates import Estimate, estimate
from aether.experiments.measures import TELLING, BeliefRow, Row
from aether.experiments.treatment import Treated
from aether.experiments.trials import Outcome

BESIDE = ("tellings", "beliefs", "people", "ties", "interventions")
"""The tables that are written beside the runs."""

Table = tuple[list[str], Iterator[Row]]
"""Its columns and its rows."""


class Results:
    """In the order of the grid, and then of the seeds, wherever and in whatever order the runs were done."""

    def __init__(self, outcomes: Sequence[Outcome], grid: Sequence[str], measures: Sequence[str]) -> None:
        self._outcomes, self._grid, self.measures = outcomes, list(grid), list(measures)

    @property
    def rows(self) -> list[Row]:
        """One for each run and sampled tick. A run that failed has one, with its `error` and no measures."""
        return list(self._runs()[1])

    @property
    def tellings(self) -> list[Row]:
        """One for each time that someone heard a claim."""
        return list(self._tellings()[1])

    @property
    def beliefs(self) -> list[Row]:
        """One for each run, sampled tick, person and followed claim."""
        return list(self._beliefs()[1])

    @property
    def people(self) -> list[Row]:
        """One for each run and person, as the run began."""
        return list(self._people()[1])

    @property
    def ties(self) -> list[Row]:
        """One for each run and direction of a tie, as the run began."""
        return list(self._ties()[1])

    @property
    def interventions(self) -> list[Row]:
        """One for each person who started or corrected a claim, or was removed."""
        return list(self._interventions()[1])

    @property
    def failures(self) -> list[Row]:
        return [row for row in self._runs()[1] if row["error"]]

    def estimates(self, measure: str) -> list[Estimate]:
        """For each combination of settings and each sampled tick. Values that are not numbers are left out."""
        if measure not in self.measures:
            raise AetherValidationError(f"There is no measure {measure!r}. There are: {', '.join(self.measures)}.")
        found: dict[tuple[str, int], list[float]] = {}
        for run in self._outcomes:
            for sample in run.samples:
                if isinstance(value := sample.get(measure), int | float):
                    found.setdefault((json.dumps(run.trial.settings), sample["tick"]), []).append(value)
        return [estimate(json.loads(settings), tick, values) for (settings, tick), values in found.items()]

    def save(self, path: str | PathLike[str]) -> None:
        """Write `rows` to a .csv or .jsonl file, and the other tables beside it, as in runs.tellings.csv."""
        tables.check_name(runs := Path(path))
        others = self._tellings(), self._beliefs(), self._people(), self._ties(), self._interventions()
        for file, table in zip(files_beside(runs), others, strict=True):
            tables.write(file, *table)
        tables.write(runs, *self._runs())

    def plot(self, path: str | PathLike[str]) -> None:
        """Draw each measure over time, with a line and a band for each combination, to a .png, .svg or .pdf file."""
        plots.check(Path(path))
        plots.draw(Path(path), {name: found for name in self.measures if (found := self.estimates(name))})

    def _runs(self) -> Table:
        columns = ["seed", *self._grid, "tick", "minute", *self.measures, "error", "version", "digest", "run"]
        return self._table(columns, lambda run: run.samples)

    def _tellings(self) -> Table:
        # A name in the grid wins over the last three, which a program may have been using for its own ends.
        columns = ["seed", *self._grid, *TELLING, "version", "digest", "run", "claim_name", "denied"]
        return self._table(columns, lambda run: (each | run.trial.settings for each in run.tellings))

    def _beliefs(self) -> Table:
        return self._of_values(BeliefRow._fields, lambda run: run.beliefs)

    def _ties(self) -> Table:
        return self._of_values(TieRow._fields, lambda run: run.ties)

    def _interventions(self) -> Table:
        return self._of_values(Treated._fields, lambda run: run.treated)

    def _people(self) -> Table:
        own = dict.fromkeys(name for run in self._outcomes for person in run.people for name in person)
        blank = dict.fromkeys(own)  # so that the grid fills no gap in a column of the same name
        return self._table(
            ["run", "seed", *self._grid, "person", *own], lambda run: (blank | each for each in run.people)
        )

    def _of_values(self, names: Sequence[str], values_of: Callable[[Outcome], Iterable[Sequence[Any]]]) -> Table:
        columns = ["run", "seed", *self._grid, *names]
        return self._table(columns, lambda run: (dict(zip(names, each, strict=True)) for each in values_of(run)))

    def _table(self, names: Sequence[str], rows_of: Callable[[Outcome], Iterable[Row]]) -> Table:
        columns = list(dict.fromkeys(names))
        numbered = enumerate(self._outcomes)
        return columns, (_row(columns, number, run, own) for number, run in numbered for own in rows_of(run))


def files_beside(runs: Path) -> list[Path]:
    return [runs.with_suffix(f".{name}{runs.suffix}") for name in BESIDE]


def _row(columns: Sequence[str], number: int, run: Outcome, own: Row) -> Row:
    known = {"run": number, "seed": run.trial.seed, "error": run.error, "version": run.version, "digest": run.digest}
    known |= run.trial.settings | own
    return {name: known.get(name) for name in columns}


def can_be_plotted(results: Results) -> bool:
    return not all(run.error for run in results._outcomes)
