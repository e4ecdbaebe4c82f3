"""The worked study, made small."""

import runpy
from pathlib import Path

import pandas as pd
from dask_cluster import cluster

STUDY = Path(__file__).parents[2] / "examples" / "correction_study" / "study.py"


def test_it_gives_the_same_tables_here_and_on_a_cluster(tmp_path, monkeypatch, capsys):
    def study(folder, *more):
        options = ["--out", str(tmp_path / folder), "--seeds", "1", "--delays", "1", *more]
        monkeypatch.setattr("sys.argv", ["study.py", *options])
        runpy.run_path(str(STUDY), run_name="__main__")
        return {path.name: path.read_bytes() for path in (tmp_path / folder).glob("*.csv")}

    local = study("local")
    with cluster(tmp_path, 1) as (address, _):
        assert study("cluster", "--cluster", address) == local
    assert len(local) == 6 and (tmp_path / "local" / "study.png").read_bytes().startswith(b"\x89PNG")
    assert "The best-connected person" in capsys.readouterr().out
    at_the_end = pd.read_csv(tmp_path / "local" / "runs.csv").query("tick == 60 and corrector == 'best_connected'")
    corrected, uncorrected = at_the_end.water_believers
    assert corrected < uncorrected / 2
