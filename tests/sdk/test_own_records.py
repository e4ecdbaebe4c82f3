"""A module's records come back from every store as they went in, and hash alike everywhere."""

import os
import subprocess
import sys
from datetime import date

import pytest

from aether import Aether, AetherValidationError, Fact
from aether.modules.base import AetherModule, Component

WITH_SETS = """
from pydantic import BaseModel
from aether import Aether
from aether.modules.base import Component

class Kit(BaseModel, frozen=True):
    tools: frozenset[str]

class Pack(BaseModel, frozen=True):
    kits: tuple[Kit, ...]

world = Aether().create_world("Sets")
world.component(Component("packs", Pack))["a"] = Pack(kits=[Kit(tools=set("abcdefgh"))])
world.component(Component("tags", set[str]))["a"] = set("abcdefgh")
print(world.digest())
"""


def test_a_set_hashes_alike_under_any_hash_seed():
    def digest(seed):
        environment = os.environ | {"PYTHONHASHSEED": seed}
        return subprocess.check_output([sys.executable, "-c", WITH_SETS], env=environment, timeout=120)

    assert digest("1") == digest("2")


@pytest.mark.parametrize(
    ("kind", "record"),
    [(dict[int, str], {2: "sword"}), (dict, {"at": (1, 2)}), (set[int], {3, 1}), (date, date(1790, 1, 1))],
)
def test_a_record_is_the_same_after_a_reload(kind, record, tmp_path):
    component = Component("kept", kind)

    class Keeper(AetherModule):
        name = "keeper"

        def register(self, registry):
            registry.components.register(component)

    with Aether.sqlite(tmp_path / "save").use(Keeper()) as aether:
        world = aether.create_world("Kept")
        world.component(component)["a"] = record
        aether.save(world)
        again = aether.load_world(world.id)
        assert (again.component(component)["a"], again.digest()) == (world.component(component)["a"], world.digest())


@pytest.mark.parametrize("record", [{2: "sword"}, {1: "a", "b": 2}, {"tags": {"a"}}, {"thing": object()}])
def test_a_record_that_json_would_change_is_refused(record):
    world = Aether().create_world("Loose")
    table = world.component(Component("loose", dict))
    with pytest.raises(AetherValidationError, match="This loose record"):
        table["a"] = record
    assert not table


def test_a_wrong_kind_of_argument_is_named():
    aether = Aether()
    world = aether.create_world("Slips")
    ann, key = world.create_character("Ann"), world.create_item("key")
    for slip, told in (
        (lambda: aether.tick(world.id), "Expected a World, not str"),
        (lambda: ann.learn(Fact(key, "location", "hall")), "subject cannot be of type Item. Give its `id`"),
        (lambda: ann.learn(Fact("vault", "word", ["a"])), "value cannot be of type list"),
        (lambda: ann.learn(Fact("vault", "word", "a", at=(5, 1))), "ends before it starts"),
    ):
        with pytest.raises(AetherValidationError, match=told):
            slip()
