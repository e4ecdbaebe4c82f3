"""Modules from outside: handlers, perceptions, components, upgrades and entry points."""

import ast
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from pydantic import BaseModel
from sdk_house import memories

import aether.modules
from aether import Aether, AetherValidationError, DamagedSaveError, ModuleNotFoundError
from aether.cognition import Perception
from aether.modules import module_names
from aether.modules.base import AetherModule, Component, Refusal, event


class Nothing(BaseModel):
    pass


class Toll(BaseModel):
    count: int


class Purse(NamedTuple):
    pounds: int


class Pennies(NamedTuple):
    pence: int


PURSES = Component("test.purses", Purse)
PENNIES = Component("test.purses", Pennies, version=2, upgrade=lambda data, version: [data[0] * 100])


class Bank(AetherModule):
    name = "bank"

    def __init__(self, purses=PURSES):
        self.purses = purses

    def register(self, registry):
        registry.components.register(self.purses)
        registry.actions.register("earn", self.name, Nothing, self.earn, required_capability="work")
        registry.events.register("earned", self.name, Nothing)

    def earn(self, world, action):
        purses = world.component(self.purses)
        purses[action.actor_id] = Purse(purses.get(action.actor_id, Purse(0)).pounds + 1)
        return [event(world, action.actor_id, "earned")]


def install(house, handler, **declared):
    registry = house.aether.engine.modules
    registry.actions.register("toll", "bells", Nothing, handler)
    registry.events.register("tolled", "bells", Toll, **declared)
    return registry


def toll(world, action):
    return [event(world, action.actor_id, "tolled", count=3)]


def test_an_event_without_wording_leaves_a_faint_memory(house):
    install(house, toll)
    result = house.do("toll")
    assert (result.memory_count, result.beliefs_formed) == (3, 0)
    assert house.ben.memory.episodic[-1].importance == 0.25


def test_one_template_serves_every_viewpoint_and_a_world_can_override_it(house):
    install(house, toll, wording="{actor} [ring/rings/rang] {count} times.")
    house.do("toll")
    house.world.set_template("tolled", "{actor} [toll] the bell.")
    house.do("toll")
    assert memories(house.ada) == ["I rang 3 times.", "I tolled the bell."]
    assert memories(house.ben) == ["I saw Ada ring 3 times.", "I saw Ada toll the bell."]


def test_a_perception_handler_runs_per_witness_and_may_form_a_belief(house):
    def hear(world, who, tolled):
        if who != "cy":
            words = {"summary": "The bell tolled.", "perspective": f"It reached {who}."}
            return Perception(character_id=who, event_id=tolled.id, importance=0.4 if who == "ada" else 0.39, **words)
        return None

    install(house, toll).perceptions.register("tolled", "bells", hear)
    house.do("toll")
    assert [memories(who) for who in (house.ada, house.ben, house.cy)] == [["It reached ada."], ["It reached ben."], []]
    assert house.ada.knowledge.find_by_proposition("The bell tolled.").believed_value == "true"
    assert house.ben.knowledge.find_by_proposition("The bell tolled.") is None


def test_each_event_of_a_generator_is_perceived_where_it_happens(house):
    def rounds(world, action):
        for count, room in enumerate(["hall", "attic"]):
            world.characters[action.actor_id].state.location_id = room
            yield event(world, action.actor_id, "tolled", count=count)

    install(house, rounds, wording="{actor} [call] {count}.")
    house.do("toll")
    assert (memories(house.ben), memories(house.dee)) == (["I saw Ada call 0."], ["I saw Ada call 1."])
    assert house.world.state.version == 1


def refuse_in_words(world, action):
    raise Refusal("{actor} [cannot] reach {thing}.", thing="lamp")


@pytest.mark.parametrize(
    ("handler", "reason"),
    [
        (lambda world, action: None, "must return a list"),
        (lambda world, action: ["tolled"], "must return WorldEvents"),
        (lambda world, action: [event(world, "ada", "toled")], "Did you mean 'tolled'"),
        (lambda world, action: [event(world, "ada", "tolled", count="many")], "count"),
        (lambda world, action: world.items["coim"], "You see no such thing here."),
        (refuse_in_words, "You cannot reach the lamp."),
    ],
)
def test_a_handler_that_goes_wrong_is_refused(house, handler, reason):
    install(house, handler)
    assert reason in house.refused("toll")


def test_an_action_may_ask_for_another_capability(house):
    house.aether.use(Bank())
    house.ada.add_capability("earn")
    assert "work" in house.refused("earn")
    house.ada.add_capability("work")
    house.do("earn")


def test_a_component_is_checked_undone_and_removed_with_its_entity(house):
    house.aether.use(Bank())
    purses = house.world.component(PURSES)
    house.turn("earn", "ben")
    house.turn("earn", "ben")
    house.aether.undo(house.world, house.session)
    assert dict(purses) == {"ben": Purse(1)}
    with pytest.raises(AetherValidationError, match="pounds"):
        purses["ben"] = Purse("lots")
    house.world.remove("ben")
    assert dict(purses) == {}


def test_a_component_outlives_its_module_and_is_upgraded(stored):
    stored.aether.use(Bank())
    stored.turn("earn")
    stored.turn("earn")
    digest = stored.world.digest()
    stored.restart()  # without the bank
    assert stored.world.digest() == digest
    stored.turn("speak", topic="Where is my money?")
    stored.restart()
    stored.aether.use(Bank(PENNIES))
    assert stored.world.component(PENNIES)["ada"] == Pennies(200)
    for _ in range(2):
        stored.aether.undo(stored.world, stored.session)
    assert stored.world.component(PENNIES)["ada"] == Pennies(100)


def test_a_component_from_a_newer_module_is_refused_by_name(stored):
    stored.world.component(PENNIES)["ada"] = Pennies(5)
    stored.aether.save(stored.world)
    with pytest.raises(DamagedSaveError, match=r"version 2 of the component 'test\.purses'"):
        Aether(stored.aether.store).use(Bank()).load_world(stored.world.id)


def test_an_installed_package_offers_modules_by_name(tmp_path, monkeypatch):
    (tmp_path / "aether_bells.py").write_text(
        "from pydantic import BaseModel\n"
        "from aether import AetherModule\n"
        "class Bells(AetherModule):\n"
        "    name = 'bells'\n"
        "    def register(self, registry):\n"
        "        registry.actions.register('toll', self.name, BaseModel, lambda world, action: [])\n"
    )
    info = tmp_path / "aether_bells-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: aether-bells\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text(
        "[aether.modules]\nbells = aether_bells:Bells\ncracked = aether_bells:Gone\n"
    )
    monkeypatch.syspath_prepend(tmp_path)

    assert "bells" in module_names()
    assert Aether().use("bells").list_actions() == ["toll"]
    with pytest.raises(ModuleNotFoundError, match="aether_bells:Gone"):
        Aether().use("cracked")
    with pytest.raises(ModuleNotFoundError, match=r"There are: inventory.*bells"):
        Aether().use("bels")
    del sys.modules["aether_bells"]


def test_a_class_in_place_of_a_module_is_refused():
    with pytest.raises(AetherValidationError, match="instance"):
        Aether().use(Bank)


FOLDER = Path(aether.modules.__file__).parent


@pytest.mark.parametrize("name", sorted({path.name for path in FOLDER.glob("*.py")} - {"__init__.py", "base.py"}))
def test_built_in_modules_use_the_public_interface_alone(name):
    for node in ast.walk(ast.parse((FOLDER / name).read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            sources = [node.module] if isinstance(node, ast.ImportFrom) else [each.name for each in node.names]
            assert not [each for each in sources if each.split(".")[0] == "aether" and ".modules." not in each]
        elif isinstance(node, ast.Attribute) and node.attr.startswith("_") and not node.attr.endswith("__"):
            own = isinstance(node.value, ast.Name) and node.value.id == "self"
            assert own or node.attr in ("_replace", "_asdict"), f"line {node.lineno}"
