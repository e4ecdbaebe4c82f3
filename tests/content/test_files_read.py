import json

import pytest

from aether.content import ScenarioLoadError
from aether.content.scenario.reader import read_scenario

INN = """
name: Inn
characters: [{card: ilse.json, lorebooks: [coast.json]}, {name: Bram, lorebooks: [coast.json]}]
ties: ties.csv
chat_logs: [past.jsonl]
"""


@pytest.fixture
def inn(write):
    write(json.dumps({"name": "Ilse", "description": "An innkeeper.", "first_mes": "Come in."}), "ilse.json")
    write(json.dumps({"entries": [{"keys": ["coast"], "content": "It is rocky."}]}), "coast.json")
    write("ilse,bram\n", "ties.csv")
    write(json.dumps({"name": "Ilse", "is_user": False, "mes": "Hello.", "send_date": 1700000000000}), "past.jsonl")
    return write(INN)


def test_every_file_that_was_read_is_listed_once_with_the_scenario_first(inn):
    names = ["world.yaml", "ilse.json", "coast.json", "past.jsonl", "ties.csv"]
    assert read_scenario(inn)[1].files == [inn.parent / name for name in names]


def test_a_scenario_that_is_refused_lists_the_file_that_it_missed(inn):
    (inn.parent / "ties.csv").unlink()
    with pytest.raises(ScenarioLoadError) as caught:
        read_scenario(inn)
    assert inn.parent / "ties.csv" in caught.value.files


def test_a_mapping_has_no_files():
    assert read_scenario({"name": "Inn"})[1].files == []
