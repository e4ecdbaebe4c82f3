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


def test_a_save_is_not_swept_without_the_module_that_it_was_begun_with(cli, scenario):
    cli("run", scenario, "--module", CLOCKWORK, "--ticks", 1, "--save", "w.db")
    arguments = "sweep", "w.db", "--from-save", "--ticks", 1, "--seeds", 1, "--workers", 0
    assert "was begun with the module" in cli(*arguments).err
    assert cli(*arguments, "--module", CLOCKWORK).status == 0


def test_a_claim_may_be_a_sentence_and_a_narrower_sweep_says_what_it_leaves_out(cli, scenario, caplog):
    Path("i.yaml").write_text("- {tick: 0, actor: mara, action: speak, parameters: {claim: The bridge is down}}")
    arguments = "sweep", scenario, "--ticks", 1, "--seeds", 1, "--workers", 0, "--interventions", "i.yaml"
    assert cli(*arguments, "--set", "memory_capacity=None,3").status == 0
    assert set(pd.read_csv("sweep.tellings.csv").claim) == {"The bridge is down."}
    assert cli(*arguments, "--set", "memory_capacity=3").status == 0
    assert "will leave out earlier runs (1)" in caplog.text


def test_when_every_run_fails_each_is_named_and_no_plot_is_drawn(cli):
    Path("bad.py").write_text("def build(seed, n):\n    raise ValueError('boom')\n")
    ran = cli("sweep", "bad.py", "--ticks", 1, "--seeds", 1, "--set", "n=2", "--workers", 0, "--plot", "p.png")
    assert "seed 0, n 2, tick 0: ValueError: boom" in ran.err
    assert "p.png" not in ran.out + ran.err and not Path("p.png").exists()
