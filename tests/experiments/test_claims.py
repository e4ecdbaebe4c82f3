"""Following several claims, starting and correcting them, removing people, and the tables that tell of it."""

from itertools import product

import pandas as pd
import pytest

from aether import AetherValidationError, Fact
from aether.cli import main
from aether.experiments import sweep

CLAIMS = {"well": "The well is dry", "bridge": ["the bridge", "state", "down"]}
START = {"tick": 0, "start": "well", "by": "ann"}
TABLES = ("", ".tellings", ".beliefs", ".people", ".ties", ".interventions")


@pytest.fixture
def village(tmp_path):
    """Ann - Bob - Hub, and Hub - Cy, Di. Eve knows nobody."""
    people = "name,role,degree,note\nAnn,,BA,=1+1\nBob\nHub\nCy,Doctor\nDi\nEve"
    (tmp_path / "people.csv").write_text(people)
    ties = "[[Ann, Bob], [Bob, Hub], [Hub, Cy], [Hub, Di, 0.4]]"
    (path := tmp_path / "village.yaml").write_text(
        f"name: Village\ncharacters: people.csv\nsettings: {{gossip_chance: 1}}\nties: {ties}"
    )
    return path


def run(source, *changes, **options):
    usual = {"ticks": 20, "every": 20, "seeds": 1, "workers": 0, "claims": CLAIMS, "interventions": changes}
    return sweep(source, **usual | options)


def who(results, column, claim="well", tick=20):
    return {row["person"] for row in results.beliefs if (row["claim"], row["tick"]) == (claim, tick) and row[column]}


def test_claims_are_followed_apart_and_a_correction_travels(village):
    bridge, correction = {"at": "08:02", "start": "bridge", "by": "eve"}, {"at": "day 1, 08:10", "correct": "well"}
    results = run(village, START, bridge, correction | {"by": "best_connected"}, every=10)
    assert who(results, "believes", tick=10) == {"ann", "bob", "cy", "di"}
    assert who(results, "believes") == {"ann"}  # who takes nobody's word over her own
    assert who(results, "believes", "bridge") == {"eve"}
    last = results.rows[-1]
    assert (last["well_reach"], last["well_believers"], last["well_disbelievers"], last["bridge_reach"]) == (5, 1, 4, 1)
    assert [tuple(row[each] for each in ("tick", "kind", "claim", "person")) for row in results.interventions] == [
        (0, "start", "well", "ann"),
        (2, "start", "bridge", "eve"),
        (10, "correct", "well", "hub"),
    ]
    assert {(row["claim_name"], row["denied"], row["origin"]) for row in results.tellings} == {
        ("well", False, "ann"),
        ("well", True, "hub"),
    }


def test_a_denial_of_what_nobody_has_said_is_not_taken_for_the_claim(village):
    last = run(village, {"tick": 0, "correct": "well", "by": "ann"}).rows[-1]
    assert (last["well_believers"], last["well_disbelievers"]) == (0, 5)


def test_a_belief_has_its_confidence_and_its_teller(village):
    found = {row["person"]: (row["confidence"], row["told_by"]) for row in run(village, START).beliefs[12:18]}
    assert (found["ann"], found["bob"], found["hub"], found["eve"]) == (
        (1, None),
        (0.775, "ann"),
        (0.682, "bob"),
        (0, None),
    )


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ({"by": "origin"}, ["ann"]),
        ({"by": "least_connected"}, ["eve"]),
        ({"by": "most_trusted", "count": 2}, ["hub", "bob"]),
        ({"among": {"Role": "doctor"}}, ["cy"]),
    ],
)
def test_a_rule_picks_the_corrector(village, rule, expected):
    results = run(village, START, {"tick": 1, "correct": "well"} | rule, ticks=1)
    assert [row["person"] for row in results.interventions[1:]] == expected


def test_the_grid_fills_blanks_none_is_a_control_and_a_seed_picks_the_same_people(village):
    changes = {"tick": 0, "start": "well"}, {"tick": "$delay", "correct": "well"}
    table = pd.DataFrame(run(village, *changes, ticks=2, seeds=5, grid={"delay": [1, 2, None]}).interventions)
    corrections = table.query("kind == 'correct'")
    assert corrections.tick.tolist() == [1] * 5 + [2] * 5
    assert set(table.groupby(["seed", "kind"]).person.nunique()) == {1} and table.person.nunique() > 2
    assert set(table.groupby("seed").person.nunique()) == {2}


def test_a_claim_with_no_time_stands_for_any(village):
    dated = Fact("eve", "location", "home_of_ann", 400)
    claims = {"dated": dated, "other_time": dated._replace(at=100)}
    last = run(village, START | {"start": "dated"}, claims=claims, rumour=dated._replace(at=None)).rows[-1]
    assert (last["dated_believers"], last["rumour_believers"], last["rumour_reach"]) == (5, 5, 5)
    assert last["other_time_reach"] == 0


def test_removing_the_hub_cuts_the_village_in_two(village):
    results = run(village, START, {"tick": 0, "remove": "best_connected"})
    assert who(results, "believes") == {"ann", "bob"}
    assert "hub" in {row["person"] for row in results.people} - {row["person"] for row in results.beliefs}


def test_anyone_can_be_removed_in_the_middle_of_plans_and_debts():
    def deed(actor, action, target, **parameters):
        return {"actor": actor, "action": action, "target": target, "parameters": parameters}

    goals = {
        "ann": [{"description": "Follow Bob", "want": ["ann", "location", "bob"], "kind": "follow"}],
        "bob": [{"description": "Get the lamp", "want": ["lamp", "location", "bob"]}],
        "cy": [{"description": "Get Ann the seal", "want": ["seal", "location", "ann"]}],
    }
    inn = {
        "name": "Inn",
        "locations": [
            {"name": "Bar", "exits": {"down": "Stairs"}},
            {"name": "Stairs", "exits": {"down": "Cellar"}},
            {"name": "Cellar"},
        ],
        "characters": [{"name": name, "location": "Bar", "money": 20, "goals": own} for name, own in goals.items()],
        "items": [
            {"name": "seal", "location": "Cellar"},
            {"name": "lamp", "owner": "cy", "belongs_to": "cy", "price": 30},
        ],
        "lore": [["seal", "location", "cellar"]],
        "ties": [["ann", "bob"], ["bob", "cy"], ["ann", "cy"]],
        "prologue": [
            deed("ann", "borrow_money", "bob", amount=5, within=20),
            deed("cy", "promise", "bob", thing="seal", within=20),
        ],
    }
    grid = {"when": [0, 1, 3, 6, 19], "who": list(goals)}
    results = run(inn, START, {"tick": "$when", "remove": "$who"}, ticks=45, every=45, grid=grid)
    assert results.failures == []
    removed = [(row["tick"], row["person"]) for row in results.interventions if row["kind"] == "remove"]
    assert removed == list(product(*grid.values()))


def test_the_tables_join_on_run_and_a_resumed_sweep_writes_the_same(village, tmp_path):
    options = {"grid": {"trust": ["ann", "di"]}, "ticks": 6}  # a name that a table also has
    run(village, START | {"by": "$trust"}, out=tmp_path / "resumed.csv", **options)
    for name in ("resumed", "whole"):
        run(village, START | {"by": "$trust"}, seeds=2, out=tmp_path / f"{name}.csv", **options)
    for table in TABLES:
        assert (tmp_path / f"resumed{table}.csv").read_bytes() == (tmp_path / f"whole{table}.csv").read_bytes()
    runs, _, beliefs, people, ties, _ = (pd.read_csv(tmp_path / f"whole{table}.csv") for table in TABLES)
    assert (
        beliefs.query("claim == 'well'").groupby(["run", "tick"]).believes.sum().tolist()
        == runs.well_believers.tolist()
    )
    assert people.loc[0, ["person", "degree", "meta_degree", "note"]].tolist() == ["ann", 1, "BA", "'=1+1"]
    assert len(ties) == 4 * 8 and set(ties.trust) == {0.4, 0.5}
    with pytest.raises(AetherValidationError, match="not from this experiment"):
        run(village, START | {"by": "$trust"}, claims={"well": "It is wet"}, out=tmp_path / "whole.csv", **options)


def test_the_command_takes_claims_and_sweeps_an_intervention(village, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "plan.yaml").write_text("- {at: 08:01, start: bridge, by: $who}")
    claims = ["--claim", "well=The well is dry", "--claim", "bridge=[the bridge, state, down]"]
    options = "--ticks 9 --every 9 --seeds 1 --workers 0 --interventions plan.yaml --set who=ann,eve,None"
    assert main(["sweep", str(village), *claims, *options.split()]) == 0
    assert pd.read_csv("sweep.csv").query("tick == 9").bridge_believers.tolist() == [5, 1, 0]


@pytest.mark.parametrize(
    ("change", "options", "complaint"),
    [
        (START | {"start": "wel"}, {}, "no claim has the name 'wel'. Did you mean 'well'"),
        (START | {"by": "$whom"}, {"grid": {"patience": [1]}}, r"the blank '\$whom'"),
        (START | {"tick": "$delay"}, {"grid": {"delay": [1, 21]}}, "at tick 21, in a run of 20"),
        (START | {"at": "09:00"}, {}, "either a `tick` or a time"),
        ({"at": "soon", "start": "well"}, {}, "not a time"),
        ({"tick": 0, "remove": "ann", "by": "bob"}, {}, "`by` goes with"),
        (START, {"claims": {"well": ["well", "state"]}}, "needs a value"),
        (START, {"claims": {"the well": "It is dry"}}, "letters, digits"),
        (START, {"measures": {"well_reach": len}}, "already that of a column"),
        (START, {"claims": {"rumour": "It is dry"}, "rumour": "dry"}, "not both"),
    ],
)
def test_a_mistake_is_named_before_anything_runs(village, change, options, complaint):
    with pytest.raises(AetherValidationError, match=complaint):
        run(village, change, **options, progress=lambda *_: pytest.fail("It began."))


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        (START | {"by": "best-conected"}, "Did you mean 'best_connected'"),
        (START | {"by": "random", "count": 7}, "only 6 people fit"),
        (START | {"by": "random", "among": {"rol": "x"}}, "Did you mean 'role'"),
        ({"tick": 0, "correct": "well", "by": "origin"}, "nobody has told it yet"),
        ({"at": "07:00", "start": "well"}, "the run is from"),
    ],
)
def test_a_run_that_cannot_be_treated_fails(village, change, complaint):
    [failure] = run(village, change).failures
    assert complaint in failure["error"]
