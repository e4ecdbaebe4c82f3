"""A sweep on two workers beside one."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from dask_cluster import cluster
from harness import Options, Row

from aether.experiments import sweep


def workers(options: Options) -> Iterator[Row]:
    seeds, ticks = (4, 60) if options.quick else (40, 1440)

    def run(**where: object) -> tuple[float, list[dict[str, object]]]:
        start, results = perf_counter(), sweep("town", seeds=seeds, ticks=ticks, every=ticks // 4, **where)
        if results.failures:
            raise RuntimeError(results.failures[0]["error"])
        return perf_counter() - start, results.rows

    def on_dask(count: int) -> tuple[float, list[dict[str, object]]]:
        with TemporaryDirectory() as folder, cluster(Path(folder), count) as (address, _):
            return run(cluster=address)

    for name, on in (("local processes", lambda count: run(workers=count)), ("Dask", on_dask)):
        (one, alone), (two, shared) = on(1), on(2)
        if alone != shared:
            raise RuntimeError("Two workers gave other results than one.")
        measure = f"A sweep of {seeds} runs on {name}: one worker / two"
        yield Row(measure, f"{one:.1f} s / {two:.1f} s", one / two, at_least=1.7)
