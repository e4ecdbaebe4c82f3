import csv
import os
from importlib.metadata import version

import numpy as np
import pandas as pd
import pytest
from server_house import cottage

from aether import Aether, AetherValidationError, Fact, NotFoundError
from aether.content import generate_town, load_scenario
from aether.experiments import Intervention, Saved, sweep
from aether.modules import standard_modules

LIE = {
    "actor": "robin",
    "action": "say_to",
    "parameters": {"target_character_id": "mara", "claim": ["hat", "location", "vault"], "truthfulness": "lie"},
}


def town(seed, people=8):
    return generate_town(people, seed)


def here(source=town, **options):
    return sweep(source, **{"ticks": 20, "seeds": 2, "workers": 0} | options)


def test_a_run_is_the_world_that_a_program_would_get():
    results = here("town", ticks=90, every=40, seeds=[7], grid={"gossip_chance": [0.1, 1]})
    assert [(row["gossip_chance"], row["tick"]) for row in results.rows] == [
        (a, b) for a in (0.1, 1) for b in (0, 40, 80, 90)
    ]
    aether = Aether(seed=7).use(*standard_modules())
    world = load_scenario(aether, "town")
    world.configure(gossip_chance=1)
    aether.tick(world, 90)
    assert (results.rows[-1]["digest"], results.rows[-1]["version"]) == (world.digest(), version("aether-minds"))
    assert results.rows[0]["digest"] != world.digest()


def test_processes_give_the_same_files_as_running_here(tmp_path):
    for name, workers in (("here", 0), ("two", 2)):
        here(ticks=200, seeds=3, grid={"people": np.array([6, 9])}, workers=workers, out=tmp_path / f"{name}.csv")
    for ending in (".csv", ".tellings.csv"):
        assert (tmp_path / f"here{ending}").read_bytes() == (tmp_path / f"two{ending}").read_bytes()
    assert len(pd.read_csv(tmp_path / "two.tellings.csv")) > 3


@pytest.mark.parametrize("with_aether", [True, False])
def test_build_may_return_a_world_and_is_given_the_names_that_it_takes(with_aether):
    def build(seed, coins):
        aether = Aether().use(*standard_modules())
        world = load_scenario(aether, cottage())
        for _ in range(coins):
            world.create_item("coin", location_id="garden")
        return (aether, world) if with_aether else world

    own = {
        "items": lambda world: len(world.items),
        "patience": lambda world: world.characters["mara"].settings.patience,
    }
    own = {f"found_{name}": each for name, each in own.items()}
    rows = here(build, grid={"coins": [2], "patience": 9}, measures=own, interventions=[LIE | {"tick": 3}]).rows
    assert {(row["found_items"], row["found_patience"]) for row in rows} == {(5, 9)}
    assert len({row["digest"] for row in rows}) == 2


def test_the_built_in_measures_count_what_was_made_to_happen():
    def wish(_, world):
        world.characters["arthur"].add_goal("Get the key", want=Fact("key", "location", "arthur"))

    asked = {"target_character_id": "mara", "action": {"type": "rest"}}
    in_the_garden = LIE | {"parameters": LIE["parameters"] | {"claim": ["key", "location", "garden"]}}
    changes = [
        in_the_garden | {"tick": 10},
        LIE | {"tick": 20},  # she can see the hat
        {"tick": 30, "actor": "robin", "action": "request", "parameters": asked},
        Intervention(tick=30, call=wish),
    ]
    results = here(cottage(), ticks=40, every=10, seeds=1, interventions=changes, rumour="key garden")
    assert not results.failures
    table = pd.DataFrame(results.rows).set_index("tick")
    assert table.loc[[0, 10], ["rumour_reach", "rumour_believers", "tellings"]].values.tolist() == [
        [0, 0, 0],
        [2, 1, 1],
    ]
    assert table.false_beliefs[0] == 0 < table.false_beliefs[10] < 0.25
    assert (table.lies_caught[10], table.lies_caught[20]) == (0, 1)
    assert (table.refusals[20], table.refusals[40], table.goals_met[30], table.goals_met[40]) == (0, 1, 0, 1)
    told = {name: results.tellings[0][name] for name in ("tick", "teller", "hearer", "hops", "lie", "claim")}
    assert list(told.values()) == [10, "robin", "mara", 1, True, "The brass key is in the Garden."]


def test_interventions_are_read_from_a_file(tmp_path):
    (tmp_path / "changes.yaml").write_text(
        "- {tick: 5, sets: [[key, location, garden]], settings: {patience: 7}}\n- {tick: 10, remove: [key]}\n"
    )
    own = {"where": lambda world: world.location_of("key") if "key" in world.items else "gone"}
    rows = here(cottage(), ticks=10, every=5, seeds=1, interventions=tmp_path / "changes.yaml", measures=own).rows
    assert [row["where"] for row in rows] == ["study", "garden", "gone"]


def test_runs_branch_from_a_point_in_a_save_and_leave_it_as_it_was(tmp_path):
    with Aether.sqlite(tmp_path / "town.db", seed=5).use(*standard_modules()) as aether:
        world = load_scenario(aether, town(5))
        aether.tick(world, 47)
        minute = world.clock.minute
        aether.tick(world, 100)
    before = (tmp_path / "town.db").read_bytes()
    rows = here(Saved(tmp_path / "town.db", minute=minute - 2), ticks=102, every=102, seeds=[5, 6], workers=1).rows
    assert [row["minute"] for row in rows] == [minute - 2, minute + 100] * 2
    assert rows[0]["digest"] == world.digest() != rows[2]["digest"]
    assert (tmp_path / "town.db").read_bytes() == before
    with pytest.raises(NotFoundError, match="no branch 'other'"):
        here(Saved(tmp_path / "town.db", branch_id="other"))


def test_a_failed_run_is_recorded_and_only_it_is_run_again(tmp_path):
    begun, broken = [], {1}

    def build(seed):
        begun.append(seed)
        return town(seed) if seed not in broken else 1 / 0

    results = here(build, seeds=3, out=tmp_path / "runs.csv")
    assert [(row["seed"], row["error"]) for row in results.failures] == [(1, "ZeroDivisionError: division by zero")]
    assert pd.read_csv(tmp_path / "runs.csv").groupby("seed").digest.nunique().tolist() == [1, 0, 1]
    broken.clear()
    assert here(build, seeds=4, out=tmp_path / "runs.csv").rows == here(seeds=4).rows
    assert begun == [0, 1, 2, 1, 3]


def test_a_run_that_kills_its_process_costs_no_other():
    results = here(lambda seed: os._exit(1) if seed == 1 else generate_town(5, seed), seeds=4, workers=2)
    assert [(row["seed"], row["error"]) for row in results.failures] == [(1, "The process that ran it died.")]
    assert {row["seed"] for row in results.rows if row["digest"]} == {0, 2, 3}


def test_an_interrupted_sweep_resumes_even_from_a_torn_line(tmp_path):
    def interrupt(done, _):
        if done == 2:
            raise KeyboardInterrupt

    out, told = tmp_path / "runs.jsonl", []
    with pytest.raises(KeyboardInterrupt):
        here(seeds=4, out=out, progress=interrupt)
    assert set(pd.read_json(out, lines=True).seed) == {0, 1}
    ledger = tmp_path / "runs.jsonl.progress"
    ledger.write_bytes(ledger.read_bytes()[:-20])
    here(seeds=4, out=out, progress=lambda *counts: told.append(counts))
    here(seeds=4, out=tmp_path / "unbroken.jsonl")
    assert (told[0], out.read_bytes()) == ((1, 4), (tmp_path / "unbroken.jsonl").read_bytes())


def test_a_file_from_elsewhere_is_replaced_only_when_that_is_asked_for(tmp_path):
    here(out=tmp_path / "runs.csv")
    (tmp_path / "notes.csv").write_text("mine")
    for name in ("runs.csv", "notes.csv"):
        with pytest.raises(AetherValidationError, match="not from this experiment"):
            here(ticks=21, out=tmp_path / name)
    assert (tmp_path / "notes.csv").read_text() == "mine"
    here(ticks=21, out=tmp_path / "runs.csv", new=True)
    assert pd.read_csv(tmp_path / "runs.csv").tick.max() == 21


def test_no_cell_can_run_as_a_formula(tmp_path):
    texts = ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "\r=1", " =1", "a;=1", "a\n=1"]
    own = {"=name": lambda _: "=2", "negative": lambda _: -1.5}
    results = here(
        lambda seed, tag: cottage(), ticks=0, seeds=1, grid={"tag": texts}, measures=own, out=tmp_path / "r.csv"
    )
    with (tmp_path / "r.csv").open(newline="", encoding="utf-8") as file:
        cells = {cell for row in csv.reader(file) for cell in row}
    assert {cell for cell in cells if cell.lstrip().startswith(tuple("=+-@"))} == {"-1.5"}
    assert {"a;'=1", "'=name"} < cells and [row["tag"] for row in results.rows] == texts


def test_the_plot_has_a_band_for_each_combination(tmp_path):
    results = here(ticks=200, seeds=4, grid={"people": [5, 10]}, plot=tmp_path / "plot.svg")
    drawn = (tmp_path / "plot.svg").read_text()
    assert "people=10" in drawn and drawn.count("PolyCollection_") >= 2
    last = results.estimates("tellings")[-1]
    counts = [row["tellings"] for row in results.rows if (row["people"], row["tick"]) == (10, 200)]
    assert min(counts) <= last.low < last.mean == np.mean(counts) < last.high <= max(counts)
    with pytest.raises(AetherValidationError, match="no measure 'telings'"):
        results.estimates("telings")


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"grid": {"gosip_chance": [1]}}, "Did you mean 'gossip_chance'"),
        ({"grid": {"gossip_chance": [2]}}, "less than or equal to 1"),
        ({"grid": {"people": [[1]]}}, "must be numbers"),
        ({"grid": {"people": []}}, "from 1 to"),
        ({"seeds": 10**12}, "from 1 to"),
        ({"seeds": [0.5]}, "whole numbers"),
        ({"measures": {"tick": len}}, "already that of a column"),
        ({"interventions": [{"tick": 21, "remove": ["x"]}]}, "in a run of 20"),
        ({"interventions": [{"tick": 1, "actor": "x"}]}, "needs both"),
        ({"interventions": [{"tick": 1, "settings": {"gossip_chance": float("nan")}}]}, "gossip_chance: .* finite"),
        ({"interventions": "missing.yaml"}, "missing.yaml"),
        ({"out": "runs.xlsx"}, ".csv or .jsonl"),
        ({"plot": "runs.gif"}, ".png, .svg or .pdf"),
        ({"cluster": "anywhere"}, "not both"),
    ],
)
def test_a_mistake_is_named_before_anything_runs(options, complaint):
    with pytest.raises(AetherValidationError, match=complaint):
        here(**options, progress=lambda *_: pytest.fail("It began."))


def test_a_rumour_that_was_told_before_the_run_can_be_followed_by_its_words():
    told = {"actor": "robin", "action": "whisper", "parameters": {"target_character_id": "mara", "claim": "It is dry"}}
    rows = here(cottage() | {"prologue": [told]}, seeds=1, ticks=1, rumour="dry").rows
    assert (
        [(row["rumour_reach"], row["rumour_believers"], row["tellings"]) for row in rows]
        == [(2, 1, 0)] * len(rows)
        != []
    )
