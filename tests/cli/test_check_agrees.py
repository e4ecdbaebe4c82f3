"""What `aether check` passes, loads; and what does not load, it reports."""

import json
from pathlib import Path

import pytest
from pydantic import BaseModel

from aether import Aether
from aether.content import ScenarioLoadError, load_scenario
from aether.modules import standard_modules
from aether.modules.base import AetherModule

HALL = {"name": "Hall", "locations": [{"name": "Hall"}], "characters": [{"name": "Vi", "location": "Hall"}]}
TOO_LATE = {"endings": [{"at": "09:00", "won": False, "text": "Too late."}]}
SPEECH = {"actor": "Vi", "action": "speak", "parameters": {"topic": "rain"}}


def saved(document):
    Path("file.json").write_text(json.dumps(document))
    return "file.json"


@pytest.mark.parametrize(
    "more", [TOO_LATE, {"prologue": [SPEECH]}, {"schedule": [SPEECH | {"at": "09:00"}]}], ids=lambda more: min(more)
)
def test_a_scenario_that_lists_no_modules_gets_those_that_it_needs(cli, more):
    assert cli("check", saved(HALL | more)).status == 0
    aether = Aether()
    world = load_scenario(aether, "file.json")
    aether.tick(world, 61)
    assert world.ending or world.characters["vi"].recall("rain")


def test_every_template_that_check_knows_loads_without_its_module(cli):
    templates = Aether().use(*standard_modules()).engine.modules.templates.wordings
    assert cli("check", saved(HALL | {"templates": templates})).status == 0
    assert load_scenario(Aether(), "file.json").template("item_picked_up") == templates["item_picked_up"]


@pytest.mark.parametrize(
    "more",
    [
        TOO_LATE | {"modules": ["dialogue"]},
        {"prologue": [SPEECH | {"action": "sing"}]},
        {"prologue": [SPEECH | {"parameters": {}}]},
        {"schedule": [SPEECH | {"at": "09:00", "parameters": {"topic": "\ud800"}}]},
        {"attributes": {"age": {"wording": "{who} is {value}"}}},
    ],
    ids=range(5),
)
def test_what_loading_refuses_check_reports(cli, more):
    with pytest.raises(ScenarioLoadError) as caught:
        load_scenario(Aether(), saved(HALL | more))
    ran = cli("check", "file.json")
    assert ran.status == 1
    assert " ".join(caught.value.problems[0].split()) in " ".join(ran.err.split())


def test_a_scenario_that_needs_no_module_installs_none():
    aether = Aether()
    load_scenario(aether, HALL)
    assert not aether.engine.modules.installed


def test_the_hosts_own_verb_still_wins():
    class Mute(AetherModule):
        name = "mute"

        def register(self, registry):
            registry.actions.register("speak", self.name, type("Nothing", (BaseModel,), {}), lambda *_: [])

    aether = Aether().use(Mute())
    load_scenario(aether, HALL | TOO_LATE)
    assert aether.engine.modules.actions.get("speak").module_name == "mute"


def test_a_card_passes_only_if_a_character_can_be_made_of_it(cli):
    assert cli("check", saved({"name": "Ann", "personality": "Calm."})).status == 0
    assert cli("check", saved({"name": "Ann", "personality": "x" * 100_001})).status == 1
