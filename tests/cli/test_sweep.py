from pathlib import Path

import pandas as pd
import pytest

CLOCKWORK = Path(__file__).parents[2] / "examples" / "custom_module_demo.py"


def test_it_reports_writes_plots_and_resumes(cli):
    arguments = "sweep", "town", "--size", 6, "--ticks", 30, "--set", "gossip_chance=.2,1", "--plot", "p.png"
    ran = cli(*arguments, "--seeds", "3-4", "--workers", 0)
    assert (ran.status, ran.err.splitlines()[-1]) == (0, "4 of 4 runs done")
    assert "gossip_chance=0.2\n  rumour_reach" in ran.out and Path("p.png").read_bytes().startswith(b"\x89PNG")
    assert cli(*arguments, "--seeds", "3,4,9", "--workers", 0).err.startswith("4 of 6 runs done")
    assert sorted(set(pd.read_csv("sweep.csv").seed)) == [3, 4, 9]


def test_a_users_build_measures_and_module_reach_the_workers(cli):
    Path("toys.py").write_text(
        "def build(seed, birds):\n"
        "    items = [{'id': f'b{n}', 'name': 'bird', 'owner': 'ines', 'tags': ['clockwork']} for n in range(birds)]\n"
        "    return {'name': 'Toys', 'characters': [{'name': 'Ines'}], 'items': items}\n"
    )
    Path("own.py").write_text(
        "from os import getcwd\ndef wound(world):\n    return len(world.events.by_type('item_wound'))\n"
    )
    Path("wind.json").write_text('[{"tick": 1, "actor": "ines", "action": "wind", "parameters": {"item_id": "b1"}}]')
    files = "--measures", "own.py", "--module", CLOCKWORK, "--interventions", "wind.json", "--out", "r.jsonl"
    ran = cli("sweep", "toys.py", "--ticks", 1, "--seeds", 1, "--set", "birds=1,2", "--workers", 1, *files)
    assert ran.status == 1 and "1 run failed" in ran.err and "ines cannot wind" in ran.err
    assert pd.read_json("r.jsonl", lines=True).wound.fillna(-1).tolist() == [-1, 0, 1]


def test_it_branches_from_a_time_in_a_save(cli, gossip):
    assert cli("sweep", gossip, "--from-save", "--at", "08:15", "--ticks", 5, "--seeds", 1, "--workers", 0).status == 0
    assert pd.read_csv("sweep.csv").minute.tolist() == list(range(495, 501))


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["town", "--seeds", "many"], "--seeds is a count"),
        (["town", "--set", "gossip_chance"], "--set takes a name"),
        (["town", "--at", "08:00"], "go with --from-save"),
        (["town.db"], "add --from-save"),
        (["missing.py"], "Cannot load the file"),
        (["twon"], "Did you mean 'town'"),
    ],
)
def test_bad_arguments_write_nothing(cli, arguments, complaint):
    ran = cli("sweep", *arguments, "--ticks", 1)
    assert (ran.status, list(Path().glob("sweep*"))) == (1, []) and complaint in ran.err
