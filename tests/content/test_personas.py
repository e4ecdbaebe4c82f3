"""A population from a CSV file, as spreadsheets save it."""

import re
from pathlib import Path

import jsonschema
import pytest

from aether import Aether, Fact
from aether.cli import main
from aether.content import check_scenario, load_scenario, scenario_schema, update_scenario
from aether.content.scenario.population import personas
from aether.content.scenario.reader import read_scenario

TOWN = "name: Town\ncharacters: people.csv\n"
CLEAN = """name,role,traits,money,gossip_chance,furtive,district,height
Zoë Brandt,baker,"warm, loud",12,0.25,yes,Hill,1.7
Bram Visser,,,,,,Harbour,2
"""


@pytest.fixture
def town(write):
    def written(people, more=""):
        write(people, "people.csv")
        return write(TOWN + more)

    return written


def test_columns_become_keys_settings_and_meta(aether, town):
    zoe, bram = load_scenario(aether, town(CLEAN)).characters.values()
    assert (zoe.name, zoe.role, zoe.money, list(zoe.personality.traits)) == (
        "Zoë Brandt",
        "baker",
        12,
        ["warm", "loud"],
    )
    assert (zoe.settings.gossip_chance, zoe.settings.furtive, bram.settings.gossip_chance) == (0.25, True, 0.8)
    assert (zoe.meta, bram.meta) == ({"district": "Hill", "height": 1.7}, {"district": "Harbour", "height": 2})


SEMICOLONS = """First Name;SURNAME;Role;Traits;Money;Gossip chance;Furtive;District;Height
Zoë;Brandt;baker;warm, loud;12,0;0,25;TRUE;Hill;1,7
;;;;;;;;
Bram ; Visser;;;N/A;;;Harbour;2
"""
PANDAS = """,name,role,traits,money,settings.gossip_chance,furtive,meta.district,height
0,Zoë Brandt,baker,"['warm', 'loud']",12.0,25%,True,Hill,1.7
1,Bram Visser,,[],,,,Harbour,2.0
"""


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode("cp1252"),
        SEMICOLONS.replace(";", "\t").encode("utf-16"),
        f"sep=;\nName, role and so on, of everyone;;\n\n{SEMICOLONS}# That is all\n",
        SEMICOLONS.replace(";", "|"),
        PANDAS,
    ],
    ids=["bom", "windows", "utf-16", "title", "bars", "pandas"],
)
def test_however_it_was_saved_it_reads_the_same(town, saved):
    assert check_scenario(town(CLEAN)) == check_scenario(town(saved))


def test_every_bad_row_is_told_at_once_by_its_line(town, refused):
    rows = """name,money,gossip chance,background,tarits,Role,role,status
Ann,lots,,"Two
lines"
Bob,"1,000",7
,3
Ann
Cy,1,1,a,b,c,d,married,stray
Total,4
"""
    problems = refused(town(rows, "ties: [[Bob, Cy]]"))
    expected = [
        "line 1: Unknown column 'tarits'. Did you mean 'traits'?",
        "line 1: The columns 'Role' and 'role' mean the same",
        "line 2: money: Expected a whole number, not 'lots'",
        "line 4: money: '1,000' could be 1000",
        "line 4: settings.gossip_chance: This should be less than or equal to 1",
        "line 5: name: This key is required",
        "line 6: name: Another character is already called 'Ann'. Give each an id. The other is in people.csv, line 2",
        "line 7: 'stray' is under no heading",
        "line 7: status: A status is one of",
        "line 8: This row seems to sum up the others",
    ]
    assert len(problems) == len(expected), problems
    assert all(each.startswith(f"people.csv, {start}") for each, start in zip(problems, expected, strict=True)), (
        problems
    )


@pytest.mark.parametrize(
    ("rows", "complaint"),
    [
        ("", "is empty"),
        ("name\n", "nobody below"),
        ("nmae,role\nAnn,x", "Is 'nmae' meant"),
        ('name\n"Ann', "not valid"),
    ],
)
def test_a_file_that_cannot_be_read_is_one_problem_however_many_ties_name_its_people(town, refused, rows, complaint):
    [problem] = refused(town(rows, "ties: [[Ann, Bob], [Bob, Cy]]"))
    assert complaint in problem


def test_a_file_must_be_a_csv_in_the_scenarios_folder(write, refused):
    assert "in the scenario's folder" in refused(write("name: T\ncharacters: ../people.csv"))[0]
    assert "Save the sheet as CSV" in refused(write("name: T\ncharacters: people.xlsx"))[0]
    assert "has no folder" in refused({"name": "T", "characters": "people.csv"})[0]


def test_too_many_are_refused(town, refused, monkeypatch):
    assert "more lines than the limit" in refused(town("name\n" + "a\n" * 500_001))[0]
    monkeypatch.setattr(personas, "MOST_PEOPLE", 1)
    assert "more personas than the limit of 1." in refused(town(CLEAN))[0]


def test_a_name_personas_and_ties_are_enough_to_spread_a_rumour(town, write):
    write("from,to\nAnn,Bob\nBob,Cy", "ties.csv")
    aether = Aether()
    rows = 'name,spreads,gossip chance\nAnn,"The well, they say, is dry"\nBob,,1\nCy\nDi'
    world = load_scenario(aether, town(rows, "ties: ties.csv"))
    aether.tick(world, 10)
    rumour = Fact.proposition("The well, they say, is dry")
    assert {who.id for who in world.characters.values() if who.answer(rumour)} == {"ann", "bob", "cy"}


def test_on_a_map_missing_rooms_are_joined_to_the_first_where_the_roomless_start(aether, town, refused):
    rooms = "locations: [{name: Square}, {name: Bakery}, {name: House 1}]"
    [problem] = refused(town("name,room\nAnn,Bakry", rooms))
    assert problem.startswith("people.csv, line 2: location: There is no location 'Bakry'. Did you mean 'Bakery'?")
    world = load_scenario(aether, town("name,room\nAnn,bakery\nBob,House 12\nCy,HOUSE 12\nDi", rooms))
    assert list(map(world.location_of, world.characters)) == ["bakery", "house_12", "house_12", "square"]
    assert aether.act(world, "bob", "move", destination_location_id="square").accepted
    assert world.settings.gossip_by == "talk"


def test_personas_mix_with_written_characters_and_includes(write, tmp_path, refused):
    (tmp_path / "cast").mkdir()
    write("id\np1\np2", "cast/more.csv")
    write("characters: more.csv", "cast/part.yaml")
    write(CLEAN, "people.csv")
    whole = "name: Town\ninclude: cast\ncharacters:\n- people.csv\n- {name: Mayor, knows: [p2], money: 1}"
    normal = check_scenario(path := write(whole))
    assert [each["id"] for each in normal["characters"]] == ["zoë_brandt", "bram_visser", "mayor", "p1", "p2"]
    assert check_scenario(normal) == normal
    assert {"people.csv", "more.csv"} < {each.name for each in read_scenario(path)[1].files}
    assert refused(write(whole.replace("money: 1", "money: x")))[0].startswith(
        "world.yaml, line 5: characters[1].money"
    )


def test_an_edited_file_reaches_a_game_in_progress(aether, town):
    world = load_scenario(aether, town(CLEAN))
    update = update_scenario(aether, world, town(CLEAN.replace("baker", "mayor") + "Cy\n"))
    assert update.not_applied == []
    assert (world.characters["zoë_brandt"].role, world.location_of("cy")) == ("mayor", "home_of_cy")


def test_check_tells_what_was_kept_and_made(town, capsys):
    assert main(["check", str(town("name,room,wage\nAnn,Mill,3"))]) == 0
    told = capsys.readouterr().out
    assert "kept under `meta`: 'wage'" in told and "were made: 'Mill'" in told


def test_the_manuals_population_spreads_its_rumour(write):
    page = (Path(__file__).parents[2] / "docs" / "populations.md").read_text(encoding="utf-8")
    people, scenario = (re.findall(rf"^```{kind}\n(.*?)^```", page, re.M | re.S)[0] for kind in ("csv", "yaml"))
    write(people, "personas.csv")
    world = load_scenario(aether := Aether(), write(scenario))
    aether.tick(world, 30)
    assert sum(bool(who.belief(None, "The well is dry")) for who in world.characters.values()) > 2


def test_the_schema_takes_files_and_networks():
    is_valid = jsonschema.Draft202012Validator(scenario_schema()).is_valid
    assert is_valid({"characters": "people.csv", "ties": {"generate": "random"}})
    assert is_valid({"characters": ["people.csv", {"name": "Ann"}], "ties": [["a", "b"], {"generate": "random"}]})
    assert not is_valid({"characters": [1]}) and not is_valid({"ties": {"generate": "star"}})
