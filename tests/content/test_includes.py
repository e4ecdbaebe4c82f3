"""A scenario that is split into files."""

import json

import jsonschema
import pytest

from aether import Aether
from aether.content import ScenarioLoadError, check_scenario, files, load_scenario, scenario_schema
from aether.content.scenario import ties_csv
from aether.content.scenario.parts import finding
from aether.content.scenario.reader import read_scenario

ILSE = json.dumps({"name": "Ilse", "description": "An innkeeper.", "first_mes": "Come in."})


@pytest.fixture
def split(tmp_path):
    """Writes the main file and some others, and gives the main one's path."""

    def written(main, others=None):
        for name, text in {"main.yaml": main, **(others or {})}.items():
            (path := tmp_path / "inn" / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
        return tmp_path / "inn" / "main.yaml"

    return written


def rooms(path):
    return [each["id"] for each in check_scenario(path)["locations"]]


def room(name):
    return f"locations: [{{name: {name}}}]\n"


def test_lists_are_appended_and_mappings_merged_as_if_it_were_one_file(split, write):
    path = split(
        "name: Inn\ninclude: [rooms.yaml, people.json]\nmodules: [navigation]\nsettings: {patience: 5}\n"
        "attributes: {drunk: {changes: true}}\nlocations: [{name: Yard, exits: {north: Bar}}]",
        {
            "rooms.yaml": "name: Inn\nintro:\nmodules: [navigation, inventory]\n"
            "settings: {patience: 5, knows_map: false}\n"
            "locations: [{name: Bar}]",
            "people.json": '{"$schema": "s.json", "characters": [{"name": "Bram", "location": "Yard"}],'
            '"attributes": {"drunk": {"wording": "{subject} [be] drunk"}}, "settings": {"patience": 5}}',
        },
    )
    one = write(
        "name: Inn\nmodules: [navigation, inventory]\nsettings: {patience: 5, knows_map: false}\n"
        "attributes: {drunk: {changes: true, wording: '{subject} [be] drunk'}}\n"
        "locations: [{name: Yard, exits: {north: Bar}}, {name: Bar}]\ncharacters: [{name: Bram, location: Yard}]"
    )
    assert check_scenario(path) == check_scenario(one)
    assert "include" not in check_scenario(path)
    assert load_scenario(Aether(seed=1), path).digest() == load_scenario(Aether(seed=1), one).digest()


def test_a_file_comes_before_what_it_includes_which_is_found_beside_it(split):
    parts = {"up/a.yaml": f"include: [b.yaml, ../c.yaml]\n{room('A')}", "up/b.yaml": room("B"), "c.yaml": room("C")}
    path = split(f"name: Inn\ninclude: ['up\\a.yaml', d.yaml]\n{room('Main')}", parts | {"d.yaml": room("D")})
    assert rooms(path) == ["main", "a", "b", "c", "d"]
    assert [each.name for each in read_scenario(path)[1].files] == ["main.yaml", "a.yaml", "b.yaml", "c.yaml", "d.yaml"]


@pytest.mark.parametrize(
    ("include", "expected"),
    [
        ("rooms", ["a", "b"]),
        ("[rooms/b.yml, rooms/]", ["b", "a"]),
        ("['rooms/*.yaml']", ["a"]),
        ("['rooms/**']", ["a", "b", "c"]),
        ("['**/*.yaml']", ["a", "c"]),
    ],
)
def test_a_folder_or_a_pattern_gives_its_files_in_order_of_name(split, include, expected):
    litter = {"rooms/.#a.yaml": "{", "rooms/notes.txt": "{", "rooms/ilse.json": ILSE, ".git/x.yaml": "{"}
    parts = {"rooms/b.yml": room("B"), "rooms/a.yaml": room("A"), "rooms/deep/c.yaml": room("C")}
    assert rooms(split(f"name: Inn\ninclude: {include}", parts | litter)) == expected


def test_a_list_that_an_alias_shares_is_not_added_to_in_both_places(split):
    path = split("name: Inn\ninclude: a.yaml\nmeta: {a: &same [1], b: *same}", {"a.yaml": "meta: {a: [2]}"})
    assert check_scenario(path)["meta"] == {"a": [1, 2], "b": [1]}


def test_every_problem_names_its_own_file_line_and_position(split, refused):
    path = split(
        "name: Inn\ninclude: [a.yaml, sub/b.json]\nlocations:\n  - {name: Yard, colour: red}",
        {
            "a.yaml": "locations:\n  - {name: Bar}\n  - {name: Loft, exits: {up: Roof}}\nintro: a\nintro: b\nitmes: []",
            "sub/b.json": '{"locations": [\n{"name": 1, "exits": 2}],\n"rules": [\n\n{"when": [["yard", "wet"]]}]}',
        },
    )
    assert [": ".join(each.split(": ")[:2]) for each in refused(path)] == [
        "main.yaml, line 4: locations[0].colour",
        "a.yaml, line 3: locations[1].exits[0].to",
        "a.yaml, line 5: intro",
        "a.yaml, line 6: itmes",
        "sub/b.json, line 2: locations[0].exits",
        "sub/b.json, line 5: rules[0]",
    ]


def test_what_only_building_finds_names_its_file_too(split, refused):
    path = split(
        f"name: Inn\ninclude: a.yaml\n{room('Yard')}characters: [{{name: Bram, location: Yard}}]\n"
        "prologue: [{actor: Bram, action: rest}]",
        {"a.yaml": "\nprologue:\n  - {actor: Bram, action: wake}"},
    )
    assert refused(path)[0].startswith("a.yaml, line 3: prologue[0]: bram cannot wake")


@pytest.mark.parametrize(
    ("main", "other", "problem"),
    [
        (
            "settings: {patience: 5}",
            "\nsettings:\n  patience: 6",
            "a.yaml, line 3: settings.patience: This is 6, and another file has 5. Give it in one of them. "
            "The other is in main.yaml, line 3.",
        ),
        ("topics: [rain]", "topics: rain", "a.yaml, line 1: topics: This is 'rain', and another file has a list."),
        (
            "items: [{name: a}, {id: key, name: b}]",
            "items:\n  - name: c\n    id: key",
            "a.yaml, line 3: items[0].id: Another item already has the id 'key'. The other is in main.yaml, line 3.",
        ),
        (
            room("Yard"),
            room("Yard"),
            "a.yaml, line 1: locations[0].name: Another location is already called 'Yard'. Give each an id. "
            "The other is in main.yaml, line 3.",
        ),
        (
            "rules: [{name: hi, on: {asked: x}, then: {say: Hi.}}]",
            "triggers: [{name: hi, on: {asked: x}, then: {tell: Hi.}}]",
            "a.yaml, line 1: triggers[0].name: Another rule is already called 'hi'. The other is in main.yaml, line 3.",
        ),
        (
            "",
            "include: [main.yaml]",
            "a.yaml, line 1: include[0]: Files form a cycle: main.yaml includes a.yaml, which",
        ),
        ("", "include: ./a.yaml", "a.yaml, line 1: include: Files form a cycle: a.yaml includes a.yaml."),
        ("", "include: [aa.yaml]", "a.yaml, line 1: include[0]: There is no file 'aa.yaml'. Did you mean 'a.yaml'?"),
        ("", "include: ['x/*']", "a.yaml, line 1: include[0]: No .yaml, .yml or .json file is found by 'x/*'."),
        ("", "include: ['a**']", "a.yaml, line 1: include[0]: "),
        ("", f"include: [{'x' * 5000}]", "a.yaml, line 1: include[0]: There is no file 'xxx"),
        ("", "include: [{file: b.yaml}]", "a.yaml, line 1: include[0]: Expected the name of a file or a folder"),
        ("", "includes: [b.yaml]", "a.yaml, line 1: includes: Unknown key 'includes'. Did you mean 'include'?"),
        ("items: [{name: a, location: Bar}]", "\nlocations: a: b", "a.yaml, line 2: This is not valid YAML"),
        ("", "- {name: Bar}", "a.yaml: A scenario is a mapping with keys such as"),
        ("", "", "a.yaml: The file is empty."),
    ],
)
def test_one_slip_is_one_problem(split, refused, main, other, problem):
    (found,) = refused(split(f"name: Inn\ninclude: [a.yaml]\n{main}", {"a.yaml": other}))
    assert found.startswith(problem)


def test_the_same_file_twice_names_both_places(split, refused):
    path = split("name: Inn\ninclude:\n  - a.yaml\n  - b.yaml", {"a.yaml": "\ninclude: b.yaml", "b.yaml": room("B")})
    assert refused(path) == [
        "main.yaml, line 4: include[1]: 'b.yaml' is included twice. The other is in a.yaml, line 2."
    ]


def test_a_missing_file_is_among_those_to_watch(split):
    with pytest.raises(ScenarioLoadError) as caught:
        check_scenario(path := split("name: Inn\ninclude: later.yaml"))
    assert caught.value.files == [path, path.with_name("later.yaml")]


@pytest.mark.parametrize("name", ["../world.yaml", "..", "../*.yaml", "link.yaml", "l*.yaml", "ABSOLUTE", "a\\0.yaml"])
def test_nothing_outside_the_scenarios_folder_is_read(split, write, refused, name):
    outside = write(room("Outside"))
    path = split(f'name: Inn\ninclude: ["{name.replace("ABSOLUTE", outside.as_posix())}"]')
    path.with_name("link.yaml").symlink_to(outside)
    assert refused(path) == ["main.yaml, line 2: include[0]: The file must be in the scenario's folder, or below it."]


@pytest.mark.parametrize(("allowed", "reason"), [(False, "may not name a file"), (True, "has no folder")])
def test_a_mapping_includes_nothing(write, allowed, reason):
    with pytest.raises(ScenarioLoadError, match=reason) as caught:
        read_scenario({"name": "Inn", "include": [str(write(room("A")))]}, files=allowed)
    assert caught.value.files == []


def test_cards_logs_and_ties_are_found_beside_the_file_that_names_them(split):
    log = json.dumps({"name": "Ilse", "is_user": False, "mes": "Hello.", "send_date": 1700000000000})
    path = split(
        "name: Inn\ninclude: [cast/people.yaml, late.yaml]\ncharacters: [{card: card.json}]\nties: [[Bram, Ilse, 0.1]]",
        {
            "card.json": ILSE.replace("Ilse", "Bram"),
            "cast/people.yaml": "characters: [{card: card.json}]\nties: ties.csv\nchat_logs: past.jsonl",
            "cast/card.json": ILSE,
            "cast/ties.csv": "bram,ilse,20\nilse,bram,40",
            "cast/past.jsonl": log,
            "late.yaml": "ties: [[Bram, Ilse, 0.3]]",
        },
    )
    normal = check_scenario(path)
    assert [each["name"] for each in normal["characters"]] == ["Bram", "Ilse"]
    assert [each["trust"] for each in normal["ties"]] == [0.1, 0.5, 1, 0.3]
    assert read_scenario(path)[1].notes[0].startswith("cast/ties.csv: Its weights reach 40")
    assert read_scenario(normal, files=False)[0].normal_form() == normal
    assert normal["chat_logs"][0][-1]["mes"] == "Hello."


def test_a_bad_tie_names_the_file_that_names_its_list(split, refused):
    path = split("name: Inn\ninclude: a.yaml\nties: []", {"a.yaml": "\nties: t.csv", "t.csv": "ann,bob"})
    assert refused(path)[0].startswith("a.yaml, line 2: ties: t.csv, line 1: source: There is no character 'ann'")


def twice(text):
    return {"a.yaml": text, "b.yaml": text}


ALIASES = f"meta: [&a [{'1,' * 400}], {'*a,' * 300}]"


@pytest.mark.parametrize(
    ("parts", "limit"),
    [
        (twice(f"intro: a\n#{',' * 1_600_000}"), "Together, its files hold more values than the limit of 3,000,000"),
        (twice(ALIASES), "YAML aliases expand past the limit"),
        ({"a.yaml": "include: 0.yaml"} | {f"{n}.yaml": f"include: {n + 1}.yaml" for n in range(70)}, "limit of 64"),
    ],
    ids=["values", "aliases", "depth"],
)
def test_limits_hold_for_all_the_files_together(split, refused, parts, limit):
    assert limit in refused(split("name: Inn\ninclude: [a.yaml, b.yaml]", parts))[0]


@pytest.mark.parametrize(
    ("module", "name", "value", "limit"),
    [
        (files, "LARGEST_FILE", 130, "Together, its files are larger"),
        (finding, "MOST_FILES", 2, "more files than the limit"),
        (ties_csv, "MOST_ROWS", 3, "Together, its edge lists have more lines"),
    ],
)
def test_so_do_those_that_are_dear_to_reach(split, refused, monkeypatch, module, name, value, limit):
    parts = twice(f"ties: t.csv\n#{'x' * 30}") | {"t.csv": "a,b\nb,a\n"}
    path = split("name: Inn\ninclude: [a.yaml, b.yaml]\ncharacters: [{name: a}, {name: b}]", parts)
    assert len(check_scenario(path)["ties"]) == 4
    monkeypatch.setattr(module, name, value)
    assert limit in refused(path)[0]


def test_the_schema_takes_the_whole_and_a_part_with_no_name():
    validator = jsonschema.Draft202012Validator(scenario_schema())
    assert validator.is_valid({"name": "Inn", "include": ["rooms.yaml"]})
    assert validator.is_valid({"include": "cellars", "locations": [{"name": "Bar"}]})
    assert not validator.is_valid({"include": [1]})
    assert not validator.is_valid({"locations": [{"id": "bar"}]})
