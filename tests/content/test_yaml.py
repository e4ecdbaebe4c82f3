"""YAML is read by the quick parser, and means the same where that parser falls short."""

import json

import pytest
import yaml

from aether.content import check_scenario, generate_town, yaml_syntax


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (r'"\ud83d\ude00"', "😀"),
        ("[Note:, b]", ["Note:", "b"]),
        ("[:-), 22:30, Who?]", [":-)", "22:30", "Who?"]),
        ("[&café x, *café]", ["x", "x"]),
        ("|\n  \tIndented.\n", "\tIndented.\n"),
        ("one\u2028two", "one\u2028two"),
        ("{<<: [{a: 1}, {a: 2, b: 2}], c: 3}", {"a": 1, "b": 2, "c": 3}),
    ],
    ids=range(7),
)
def test_the_corners_of_the_language(write, written, meant):
    assert check_scenario(write(f"name: x\nmeta: {written}"))["meta"] == meant


def test_a_town_needs_no_slow_parser_and_is_the_same_as_its_json(write, monkeypatch):
    monkeypatch.delattr(yaml_syntax, "_slow_events")
    town = generate_town(50)
    assert check_scenario(write(yaml.safe_dump(town))) == check_scenario(write(json.dumps(town), "town.json"))


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("name: é😀\nitems:\n\t- name: y", "Indent with spaces"),
        ("name: é😀\n\ndescription: \x07", "not valid YAML"),
        ("name: x\nmeta: [a:]\ndescripton: y", "Unknown key"),
        ("name: x\nmeta: [a:]\nname: y", "repeated"),
    ],
)
def test_a_problem_has_its_line_with_either_parser(write, refused, text, told):
    [problem] = refused(write(text))
    assert problem.startswith("line 3: ")
    assert told in problem
