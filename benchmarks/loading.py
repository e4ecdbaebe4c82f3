"""Opening a long save beside a short one, through its first step and recall."""

import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from time import perf_counter

from harness import Options, Row, isolated, ms
from platformdirs import user_cache_path
from workload import GROUP, TOPICS, Workload, with_modules

from aether import Aether
from aether.journal.commits import Batch
from aether.repositories import SQLiteStore

SHORT, LONG = 10_000, 1_000_000
OPENINGS, EVENTS_APART = 12, 120
"""Together a world day, which is more than the stretch between two checkpoints."""
COMMITS_A_WRITE = 500


class BulkStore(SQLiteStore):
    """Writes the same rows, but many steps to a transaction, so that a million do not each wait for the disk."""

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self._waiting: list[Batch] = []
        self._world_id = ""

    def write(self, world_id: str, revision: int, batch: Batch) -> int:
        self._world_id = world_id
        self._waiting.append(batch)
        if len(self._waiting) >= COMMITS_A_WRITE:
            self._write_waiting()
        return revision

    def close(self) -> None:
        if self._waiting:
            self._write_waiting()
        super().close()

    def _write_waiting(self) -> None:
        batches, self._waiting = self._waiting, []
        commits = [commit for batch in batches for commit in batch.commits]
        notes = {key: note for batch in batches for key, note in batch.notes.items()}
        checkpoint = next((batch.checkpoint for batch in reversed(batches) if batch.checkpoint), None)
        super().write(self._world_id, self.info(self._world_id).revision, Batch(commits, notes, checkpoint))


class Resumed(Workload):
    """The workload, carried on from a save."""

    def __init__(self, aether: Aether) -> None:
        self.switch_every = 1
        self.aether = with_modules(aether)
        self.world = aether.load_world(aether.list_worlds()[0].id)
        self.people = list(self.world.characters.values())
        hall, yard = self.world.locations
        self.next_door = {hall: yard, yard: hall}
        self.steps = self.world.state.version


def loading(options: Options) -> Iterator[Row]:
    short, long, openings = (500, 2000, 2) if options.quick else (SHORT, LONG, OPENINGS)
    with TemporaryDirectory() as folder:
        small, stopped = Path(folder, "short.aether"), Path(folder, "stopped.aether")
        large = Path(folder, "long.aether") if options.quick else user_cache_path("aether") / f"{long}-events.aether"
        for path, events in ((small, short), (large, long)):
            if not path.exists():
                isolated(build, path, events)
        took = [[isolated(_open_and_play_on, path) for path in (large, small)] for _ in range(openings)]
        late, early = zip(*took, strict=True)
        measure = f"Opening {long:,} events / {short:,}, through a step and a recall"
        yield Row(measure, f"{ms(fmean(late))} / {ms(fmean(early))}", fmean(late) / fmean(early), at_most=2)
        spreads = (f"{ms(min(each))} to {ms(max(each))}" for each in (late, early))
        yield Row("The same openings: quickest to slowest", " / ".join(spreads))
        isolated(build, stopped, short, 0)
        yield Row(f"Opening {short:,} events if the clock never moves", ms(isolated(_open_and_play_on, stopped)))


def build(path: Path, events: int, minutes_a_step: int = 1) -> None:
    """The file gets its name only once it is whole, so a build that was interrupted is never taken from the cache."""
    if events > SHORT:
        print(
            f"Playing {events:,} steps into {path}: some 15 minutes and 1 GB, kept for the next run.", file=sys.stderr
        )
    path.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=path.parent) as folder:
        unfinished = Path(folder, path.name)
        with Aether(store := BulkStore(unfinished)) as aether:
            load = Workload(aether=aether)
            # To save time, leave out what leaves no trace: recalls, and checkpoints that later ones would replace.
            load.recalls = False
            interval, store.checkpoint_interval = store.checkpoint_interval, None
            _play(load, events - SHORT, minutes_a_step)
            store.checkpoint_interval = interval
            _play(load, min(events, SHORT), minutes_a_step)
        unfinished.rename(path)


def _play(load: Workload, steps: int, minutes_a_step: int = 1) -> None:
    for _ in range(steps):
        if load.steps % GROUP == 0:
            load.world.clock.advance(GROUP * minutes_a_step)
        load.step()


def _open_and_play_on(path: Path) -> float:
    """The seconds to open. The steps that follow leave the next opening elsewhere between two checkpoints."""
    start = perf_counter()
    with Aether.sqlite(path) as aether:
        load = Resumed(aether)
        _play(load, 1)
        if not load.people[0].recall(TOPICS[0]):
            raise RuntimeError(f"Nothing was recalled from {path}.")
        took = perf_counter() - start
        _play(load, EVENTS_APART - 1)
    return took
