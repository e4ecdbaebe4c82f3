"""An experiment, and one run of it. A worker is sent these and nothing else."""

import hashlib
import json
import math
from collections.abc import Callable, Mapping, Sequence
from importlib.metadata import version
from numbers import Integral, Real
from typing import Any, NamedTuple

from aether import World
from aether.experiments.census import people_in, ties_in
from aether.experiments.claims import Claim
from aether.experiments.interventions import Intervention
from aether.experiments.measures import Observer, Row
from aether.experiments.schedules import Schedule
from aether.experiments.starts import Start, code_of
from aether.experiments.treatment import Treatment
from aether.modules.base import AetherModule

VERSION = version("aether-minds")
LONGEST_ERROR = 1000

Measure = Callable[[World], object]


class Trial(NamedTuple):
    seed: int
    settings: dict[str, Any]

    @property
    def key(self) -> str:
        return json.dumps(self, sort_keys=True)


class Outcome(NamedTuple):
    """Plain JSON."""

    trial: Trial
    samples: list[Row]
    tellings: list[Row]
    digest: str | None
    error: str | None = None
    version: str = VERSION
    people: Sequence[Row] = ()
    ties: Sequence[Sequence[Any]] = ()
    """These last tables are long, so their rows are bare values."""
    beliefs: Sequence[Sequence[Any]] = ()
    treated: Sequence[Sequence[Any]] = ()

    @classmethod
    def failure(cls, trial: Trial, why: str, tick: int | None = None) -> "Outcome":
        return cls(trial, [{"tick": tick}], [], None, why[:LONGEST_ERROR].encode(errors="replace").decode())


class Experiment(NamedTuple):
    start: Start
    ticks: int
    every: int
    claims: Mapping[str, Claim]
    schedule: Schedule
    measures: Mapping[str, Measure]
    modules: Sequence[AetherModule]

    @property
    def fingerprint(self) -> str:
        """Of all but the seeds and the grid, so that a sweep can be resumed with more of either."""
        code = [
            *((name, code_of(each)) for name, each in self.measures.items()),
            *map(code_of, map(type, self.modules)),
        ]
        whole = VERSION, self.start.identity, self.ticks, self.every, self.claims, self.schedule.identity, code
        return hashlib.sha256(ascii(whole).encode()).hexdigest()[:16]

    def run(self, trial: Trial) -> Outcome:
        tick, samples, sampled = 0, [], {*range(0, self.ticks, self.every), self.ticks}
        try:
            with self.start.begin(trial.seed, self._for_the_start(trial)) as (aether, world):
                people, ties, due = people_in(world), ties_in(world), self._due(trial, world)
                observer = Observer(world, self.claims)
                treatment = Treatment(aether, world, observer)
                for stop in sorted(sampled.union(due)):
                    aether.tick(world, stop - tick)
                    tick = stop
                    for number, intervention in due.get(tick, ()):
                        treatment.make(number, intervention)
                    if tick in sampled:
                        own = {name: _plain(name, measure(world)) for name, measure in self.measures.items()}
                        samples.append({"tick": tick, "minute": world.clock.minute, **observer.measures(), **own})
                outcome = Outcome(trial, samples, observer.named_tellings(), world.digest())
                return outcome._replace(people=people, ties=ties, beliefs=observer.beliefs, treated=treatment.treated)
        except (Exception, SystemExit) as error:
            return Outcome.failure(trial, f"{type(error).__name__}: {error}", tick)

    def _for_the_start(self, trial: Trial) -> dict[str, Any]:
        """Without the names that only fill blanks in interventions."""
        blanks = {name for name in self.schedule.blanks if not self.start.takes(name)}
        return {name: value for name, value in trial.settings.items() if name not in blanks}

    def _due(self, trial: Trial, world: World) -> dict[int, list[tuple[int, Intervention]]]:
        due: dict[int, list[tuple[int, Intervention]]] = {}
        for number, intervention in self.schedule.filled(trial.settings):
            due.setdefault(intervention._tick_in(world.clock.minute, self.ticks), []).append((number, intervention))
        return due


def _plain(name: str, value: Any) -> Any:
    value = value.item() if hasattr(value, "item") else value  # one of NumPy's scalars
    if value is None or isinstance(value, bool | str | Integral):
        return value
    if isinstance(value, Real):
        return float(value) if math.isfinite(value) else None
    raise TypeError(f"the measure {name!r} gave a {type(value).__name__}, not a number, a text or None")
