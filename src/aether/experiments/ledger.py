"""The file in which each finished run is noted at once, so that a sweep can be resumed."""

import json
from contextlib import suppress
from pathlib import Path

from aether import AetherValidationError
from aether.experiments.trials import Outcome, Trial


class Ledger:
    """A line that names the experiment, then a line for each run."""

    def __init__(self, table: Path, fingerprint: str, *, new: bool) -> None:
        self._path, heading = (
            table.with_name(f"{table.name}.progress"),
            json.dumps({"experiment": fingerprint}).encode(),
        )
        self.finished: dict[str, Outcome] = {}
        lines = self._path.read_bytes().splitlines() if self._path.exists() and not new else []
        if not new and (lines or table.exists()) and lines[:1] != [heading]:
            raise AetherValidationError(
                f"{table} is not from this experiment: the world, ticks, claims, interventions, measures or version "
                "differ. Nothing was changed. Name another file, or add --new (new=True) to replace it."
            )
        for line in lines[1:]:
            with suppress(ValueError, TypeError):  # cut short by a crash, so that run is done again
                trial, *rest = json.loads(line)
                if (outcome := Outcome(Trial(*trial), *rest)).error is None:
                    self.finished[outcome.trial.key] = outcome
        if not lines:
            self._path.write_bytes(heading)

    def add(self, outcome: Outcome) -> None:
        with self._path.open("a", encoding="ascii") as file:
            file.write("\n" + json.dumps(outcome))
