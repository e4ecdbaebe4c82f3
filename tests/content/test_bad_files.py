"""A messy file loads as the clean one does, and a wrong one is refused with every reason."""

import json
import unicodedata

import pytest

from aether import Aether
from aether.content import ScenarioLoadError, check_scenario, load_scenario

CLEAN = """name: Café
start_minute: 600
locations:
  - name: "no"
  - name: Salle à manger
    connections: ["no"]
characters:
  - name: Zoë
    location: Salle à manger
    goals: [{description: Eat, priority: 70}]
"""
PEOPLE = "name: Inn\ncharacters: [{name: Ann}, {name: Bo}, {name: Zoë}]\nties: ties.csv\n"


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-16-be"),
        CLEAN.encode("utf-16-le"),
        CLEAN.encode("cp1252"),
        CLEAN.encode().replace("é".encode(), b"\xe9"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace('"no"', "no"),
        CLEAN.replace("70", '"70"').replace("600", '"600"'),
        CLEAN.replace("600", "10:00"),
        CLEAN.replace("location: Salle à", "location: SALLE À"),
        CLEAN.replace("location: Salle à", unicodedata.normalize("NFD", "location: Salle à")),
        CLEAN.replace("{description: Eat,", "{<<: {description: Eat, priority: 1},"),
        f"---\n$schema: scenario.schema.json\n{CLEAN}items:\n...\n",
    ],
    ids=range(14),
)
def test_a_messy_file_reads_as_the_clean_one(write, content):
    assert check_scenario(write(content, "MESSY.YML")) == check_scenario(write(CLEAN))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("intro", ["╔══╗ ░▒▓█ 😀😀😀 !!!???", "城の大広間", "ÀÉÎÕÜ ÅÄÖ", "coding=cp1252 é"])
def test_text_that_looks_like_noise_is_read_as_it_was_written(write, intro, encoding):
    assert check_scenario(write(f"name: x\nintro: {intro}\n".encode(encoding)))["intro"] == intro


def test_a_bare_word_that_looks_like_something_else_stays_text(write):
    rooms = check_scenario(write("name: 1.10\nlocations: [{name: 007}, {name: true}, {name: 2024-01-02}]"))
    assert [rooms["name"], *(room["name"] for room in rooms["locations"])] == ["1.10", "007", "true", "2024-01-02"]


def test_every_problem_is_told_at_once_with_its_line(write, refused):
    text = """name: Inn
locations:
  - {id: hall, name: Hall, descripton: Dim}
  - {id: hall, name: Other Hall}
characters:
  - name: Ann
    location: hal
    role: cook
    role: maid
    goals: [{description: Eat, priority: high}]
items:
  - {name: box, inside: bag, is_container: true}
  - {name: bag, inside: box, is_container: true}
  - {nmae: cup}
  - {name: jug, owner: Hall}
settings: {memory_halflife: 5}
"""
    assert refused(write(text)) == [
        "line 3: locations[0].descripton: Unknown key 'descripton'. Did you mean 'description'?",
        "line 4: locations[1].id: Another location already has the id 'hall'. The other is on line 3.",
        "line 7: characters[0].location: There is no location 'hal'. Did you mean 'hall'?",
        "line 9: characters[0].role: The key 'role' is repeated; it is also on line 8.",
        "line 10: characters[0].goals[0].priority: Expected a whole number, not 'high'.",
        "line 12: items[0].inside: Containers form a cycle: 'box' inside 'bag' inside 'box'.",
        "line 14: items[2].nmae: Unknown key 'nmae'. Did you mean 'name'?",
        "line 15: items[3].owner: There is no character 'Hall'. That is the name of a location.",
        "line 16: settings.memory_halflife: There is no setting 'memory_halflife'. Did you mean 'memory_half_life'?",
    ]


def test_json_problems_have_lines_too(write, refused):
    text = '{"name": "a [\\"b",\n"items": [{"name": "x", "tags": []},\n{"name": "y",\n"hiden": 1}],\n"name": "c"}'
    assert refused(write(text, "world.json")) == [
        "line 4: items[1].hiden: Unknown key 'hiden'. Did you mean 'hidden'?",
        "line 5: name: The key 'name' is repeated; it is also on line 1.",
    ]


def alias_bomb() -> str:
    levels = [f"  l{n}: &l{n} [{', '.join([f'*l{n - 1}'] * 10)}]" for n in range(1, 12)]
    return "\n".join(["name: x", "meta:", "  l0: &l0 x", *levels])


@pytest.mark.parametrize(
    ("name", "content", "told"),
    [
        ("a.yaml", "", "The file is empty"),
        ("a.yaml", "- a list", "A scenario is a mapping"),
        ("a.json", "```json\n{}\n```", "Markdown code fence"),
        ("a.yaml", "name:\xa0x\nitems: []", "no-break space"),
        ("a.yaml", "{name: Inn, description: Low, and dark}", "put quotes round text that holds a comma"),
        ("a.txt", "name: x", "ends in .json, .yaml or .yml"),
        ("a.yaml", b"\x89PNG\r\n\x1a\n\0\0\0", "not text"),
        ("a.yaml", "name: x\nitems:\n\t- name: y", "line 3: This is not valid YAML"),
        ("a.yaml", "name: x\n---\nname: y", "line 2: A second YAML document"),
        ("a.yaml", "name: !!python/name:os.getcwd x", "is not supported"),
        ("a.yaml", "name: x\nmeta: &m [*m]", "no complete anchor"),
        ("a.yaml", alias_bomb(), "aliases expand past the limit"),
        ("a.yaml", "meta: " + "[" * 5000, "nested deeper than the limit"),
        ("a.json", "[" * 100_000, "nested deeper than the limit"),
        ("a.json", '{"name": "x", "meta": ' + "[" * 80 + "]" * 80 + "}", "nested deeper than the limit"),
        ("a.json", '{"name": "x",\n}', "Remove the comma"),
        ("a.json", '{"name": "x", "meta": NaN}', "must be JSON data"),
        ("a.json", '{"name": "\\ud800"}', "name: "),
        ("a.json", json.dumps({"name": "x" * 100_001}), "the limit is 100,000"),
    ],
    ids=range(19),
)
def test_an_unreadable_file_is_refused_with_the_cause(write, refused, name, content, told):
    [problem] = refused(write(content, name))
    assert told in problem


def test_an_oversized_file_is_refused(write, refused):
    path = write("name: x")
    with path.open("r+b") as file:
        file.truncate(33 * 2**20)
    assert refused(path) == ["The file is larger than the limit of 32 MiB."]


def test_a_missing_file_suggests_a_bundled_name(refused, tmp_path):
    assert "Did you mean 'manor'?" in refused("mannor")[0]
    assert "cannot be read" in refused(tmp_path)[0]


def test_terminal_escapes_in_a_problem_print_as_text(refused):
    [problem] = refused({"name": "x", "\x1b[2J": 1})
    assert problem.startswith("\\x1b[2J: Unknown key")


TAKE = {"actor": "Ann", "action": "pick_up_item", "parameters": {"item_id": "cup"}}
INN = {
    "name": "Inn",
    "locations": [{"name": "Bar"}, {"name": "Loft"}],
    "characters": [{"name": "Ann", "location": "Bar"}],
    "items": [{"name": "cup", "location": "Loft"}],
}


@pytest.mark.parametrize(
    ("change", "told"),
    [
        ({"start_minute": "25:00"}, "start_minute: '25:00' is not a time"),
        ({"start_minute": 1440}, "from 0 to 1439"),
        ({"modules": ["inventry"]}, "modules[0]: There is no module 'inventry'. Did you mean 'inventory'?"),
        ({"settings": {"forget_below": 7}}, "settings.forget_below: This should be less than or equal to 1"),
        ({"settings": {"planning": "impuls"}}, "settings.planning: No planning strategy is called 'impuls'"),
        ({"templates": {"item_pickd_up": "x"}}, "Did you mean 'item_picked_up'?"),
        ({"templates": {"parser.no_wya": "x"}}, "Did you mean 'parser.no_way'?"),
        ({"lore": [["Annn", "age", 30]]}, "Did you mean 'Ann'? If not, list it under `topics`."),
        ({"lore": [["Ann", "location", "Lofft"]]}, "lore[0].value: There is no location or item or character"),
        ({"lore": [["Ann", "location", "Bar", ["23:00", "01:00"]]]}, "The span ends before it starts"),
        ({"lore": [{"proposition": "x", "faction": "guild"}]}, "lore[0]: Nobody belongs to 'guild'"),
        ({"items": [{"name": "a", "inside": "b"}, {"name": "b"}]}, "items[0].inside: b is not a container"),
        ({"items": [{"name": "a"}, {"name": "a"}]}, "items[1].name: Another item is already called 'a'"),
        ({"endings": [{"text": "x", "won": False, "at": "07:00"}]}, "endings[0].at: This is day 1, 07:00"),
        ({"endings": [{"text": "x", "won": False, "at": "09:00", "accused": "Ann"}]}, "follows no accusation"),
        ({"prologue": [TAKE]}, "prologue[0]: ann cannot pick_up_item"),
        ({"prologue": [TAKE | {"at": "09:00"}]}, "prologue[0].at: This is day 1, 09:00, which is after play starts"),
        ({"schedule": [TAKE | {"at": "07:00"}]}, "schedule[0].at: This is day 1, 07:00, which is not after"),
        ({"schedule": [TAKE | {"at": 999, "parameters": {"item": "cup"}}]}, "Did you mean 'item_id'?"),
    ],
)
def test_a_mistake_is_named(refused, change, told):
    [problem] = refused(INN | change)
    assert told in problem


def test_a_listed_topic_is_not_a_mistake(aether):
    world = load_scenario(aether, INN | {"topics": ["cups", "Leeds"], "lore": [["cups", "location", "leeds"]]})
    assert world.characters["ann"].belief("cups", "location").value == "Leeds"


def test_a_prologue_says_that_its_module_is_missing():
    with pytest.raises(ScenarioLoadError, match="List its module under `modules`"):
        load_scenario(Aether(), INN | {"modules": ["navigation"], "prologue": [TAKE]})


def test_a_rehearsal_finds_what_the_rules_reject():
    scenario = INN | {"modules": ["inventory"], "prologue": [TAKE]}
    assert check_scenario(scenario)["prologue"][0]["actor"] == "ann"
    with pytest.raises(ScenarioLoadError, match="ann cannot pick_up_item"):
        check_scenario(scenario, Aether)


@pytest.mark.parametrize(
    "table",
    [
        "source,target,trust\nAnn,Bo,0.25\nBo,Zoë,-1\n",
        "Ann,Bo,0.25\nBo,Zoë,-1",
        "from,to,trust,notes\nAnn,Bo,0.25,cousins\nBo,Zoë,-1,",
        "# who knows whom\nann bo 0.25\nbo zoë -1\n",
        "Ties of the inn;;\r\n\r\n To ;From;Weight;\r\nBo;Ann;0,25;\r\n;;\r\nZoë;Bo;−1;\r\n".encode("utf-16"),
        '"source"\t"target"\t"trust"\n"Ann"\t"Bo"\t"0.25"\nBo\tZoë\t-1\n'.encode("cp1252"),
        "from,to,trust,notes\nAnn,Bo,0.25,cousins; close\nBo,Zoë,-1,rivals; old\n",
        "Ann;Bo;0,25;0,5\nBo;Zoë;-1\n",
        "Ann,Bo,0.25\nBo,Zoë,-1\n\n".encode("cp1252"),
    ],
    ids=range(9),
)
def test_ties_load_from_a_table_however_it_was_saved(write, table):
    write(table, "ties.csv")
    ties = check_scenario(write(PEOPLE))["ties"]
    assert [(tie["source"], tie["target"], tie["trust"]) for tie in ties] == [("ann", "bo", 0.25), ("bo", "zoë", -1)]


@pytest.mark.parametrize(
    ("table", "told"),
    [
        ("source,target\nAnn,Boo\n", "ties.csv, line 2: target: There is no character 'Boo'. Did you mean 'Bo'?"),
        ("from,to,trust,weight\nAnn,Bo,1,1\n", "line 1: The columns 'trust' and 'weight' mean the same"),
        ("Ann,Bo,0.2\0\n", "not text"),
        ("source,target,trsut\nAnn,Bo,1\n", "ties.csv, line 1: Unknown column 'trsut'. Did you mean 'trust'?"),
        ("source,target,trust\nAnn,Bo,0,5\n", "ties.csv, line 2: This row has a value outside the columns"),
    ],
)
def test_a_bad_tie_is_told_with_its_row(write, refused, table, told):
    write(table, "ties.csv")
    [problem] = refused(write(PEOPLE))
    assert told in problem


def test_ties_are_not_read_from_outside_the_folder(write, refused):
    [problem] = refused(write(PEOPLE.replace("ties.csv", "../ties.csv")))
    assert "must be in the scenario's folder" in problem
