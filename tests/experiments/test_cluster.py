import time
from pathlib import Path

import pytest
from dask_cluster import cluster

from aether import AetherValidationError
from aether.content import generate_town
from aether.experiments import sweep


def test_a_cluster_that_loses_a_worker_gives_the_same_files_as_local_processes(tmp_path):
    def build(seed):
        import os

        # The first worker to take this run says who it is, and waits to be killed.
        if seed == 3 and os.environ.get("ON_CLUSTER") and not (mark := Path(folder, "doomed")).exists():
            mark.write_text(str(os.getpid()))
            time.sleep(120)
        return generate_town(8, seed)

    def kill_it(*_):
        if (mark := tmp_path / "doomed").exists() and (pid := mark.read_text()):
            workers[int(pid)].kill()

    folder, options = str(tmp_path), {"ticks": 120, "seeds": 8, "grid": {"gossip_chance": [0.2, 0.9]}}
    sweep(build, out=tmp_path / "local.csv", workers=2, **options)
    with cluster(tmp_path, 2, watching=kill_it) as (address, workers):
        assert not sweep(build, out=tmp_path / "cluster.csv", cluster=address, **options).failures
        assert sorted(each.poll() is None for each in workers.values()) == [False, True]
    for ending in (".csv", ".tellings.csv"):
        assert (tmp_path / f"local{ending}").read_bytes() == (tmp_path / f"cluster{ending}").read_bytes()


def test_an_address_that_is_none_is_a_clear_error():
    with pytest.raises(AetherValidationError, match="Cannot reach a Dask scheduler at nonsense://"):
        sweep("town", ticks=1, cluster="nonsense://127.0.0.1")
