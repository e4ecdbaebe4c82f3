"""A save written by one version of a component, and read by another."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import pytest
from pydantic import AliasChoices, BaseModel, Field
from typing_extensions import TypedDict

from aether import Aether, DamagedSaveError
from aether.modules.base import Component


class Purse(BaseModel, frozen=True):
    pence: int = 0


class LinedPurse(Purse):
    lining: str = "none"


class NamedPurse(Purse):
    name: str


class AliasedPurse(BaseModel, frozen=True):
    pence: int = Field(default=0, validation_alias=AliasChoices("pence", "pounds"))


@dataclass(frozen=True)
class Pouch:
    pence: int = 0


class Coins(NamedTuple):
    pence: int = 0


class Coat(BaseModel, frozen=True):
    purse: Purse = Purse()


class CoatWithChange(Coat):
    pence: int = 0


class EmptyPurse(BaseModel, frozen=True):
    pass


class CoatWithLooseChange(BaseModel, frozen=True):
    purse: EmptyPurse
    pence: int = 0


class Belt(NamedTuple):
    owner: str
    pouch: Pouch


class Drawer(TypedDict):
    purse: Purse


def unchanged(data, version):
    return data


def renaming(data, version):
    data["pence"] = data.pop("pounds") * 100
    return data


def in_turn(*steps):
    return lambda data, version: steps[version - 1](data, version)


@pytest.fixture(params=["memory", "sqlite"])
def read(request, tmp_path):
    """Store some JSON as version 1, and read it back as a record of a later version."""
    with Aether() if request.param == "memory" else Aether.sqlite(tmp_path / "w.db") as aether:

        def read(stored, record, upgrade=None, version=2):
            world = aether.create_world("Market")
            world.component(Component("money", Any))[world.create_character("Ann", id="ann").id] = stored
            aether.save(world)
            return aether.load_world(world.id).component(Component("money", record, version, upgrade))["ann"]

        yield read


@pytest.mark.parametrize(
    ("stored", "record", "upgrade", "old", "new"),
    [
        ({"pounds": 3}, Purse, unchanged, "pounds", "pence"),
        ({"pounds": 3}, Pouch, unchanged, "pounds", "pence"),
        ({"pounds": 3}, Purse, lambda data, _: {"pense": data["pounds"] * 100}, "pense", "pence"),
        ({"pounds": 3}, Purse, lambda data, _: {"pounds": data["pounds"] * 100}, "pounds", "pence"),
        ({"pounds": 3}, LinedPurse, lambda data, _: {**data, "lining": "silk"}, "pounds", "pence"),
        (
            {"pounds": 3, "owner": "Ann"},
            NamedPurse,
            lambda data, _: {"name": data["owner"], "pounds": data["pounds"]},
            "pounds",
            "pence",
        ),
        ({"purse": {"pounds": 3}}, Coat, unchanged, "purse.pounds", "purse.pence"),
        ({"purse": {"pounds": 3}}, Drawer, unchanged, "purse.pounds", "purse.pence"),
        ([{"pounds": 3}], list[Purse], unchanged, "0.pounds", "0.pence"),
        ({"7": {"pounds": 3}}, dict[int, Pouch], unchanged, "7.pounds", "7.pence"),
        (["Ann", {"pounds": 3}], Belt, unchanged, "1.pounds", "1.pence"),
        ({"owner": "Ann", "pouch": {"pounds": 3}}, Belt, unchanged, "pouch.pounds", "pouch.pence"),
        ({"pence": 3}, Coat, unchanged, "pence", "purse"),
        ({"purse": {"pence": 3}}, CoatWithLooseChange, unchanged, "purse.pence", "pence"),
    ],
)
def test_a_missed_rename_is_an_error_that_names_both_fields(read, stored, record, upgrade, old, new):
    with pytest.raises(DamagedSaveError, match=f"'money' .* leaves the field '{old}', .* gives no '{new}'"):
        read(stored, record, upgrade)


def test_a_named_tuple_refuses_an_old_name(read):
    with pytest.raises(DamagedSaveError, match="pounds"):
        read({"pounds": 3}, Coins, unchanged)


def test_a_rename_may_be_made_or_missed_at_any_step(read):
    def lining(data, version):
        return {**data, "lining": "silk"}

    for steps in ((renaming, lining), (lining, renaming)):
        assert read({"pounds": 3}, LinedPurse, in_turn(*steps), 3) == LinedPurse(pence=300, lining="silk")
    for steps in ((unchanged, lining), (lining, unchanged)):
        with pytest.raises(DamagedSaveError, match="from version 1 to 3 leaves the field 'pounds'"):
            read({"pounds": 3}, LinedPurse, in_turn(*steps), 3)


@pytest.mark.parametrize(
    ("stored", "record", "upgrade", "expected"),
    [
        ({"pence": 3, "moths": 2}, Purse, unchanged, Purse(pence=3)),
        ({"pence": 3}, LinedPurse, unchanged, LinedPurse(pence=3)),
        ({"pence": 3, "moths": 2}, LinedPurse, lambda data, _: {"pence": data["pence"]}, LinedPurse(pence=3)),
        ({"pounds": 3}, LinedPurse, renaming, LinedPurse(pence=300)),
        ({"pounds": 3}, LinedPurse, lambda data, _: {**data, "pence": data["pounds"] * 100}, LinedPurse(pence=300)),
        ({"pounds": 3}, LinedPurse, lambda data, _: LinedPurse(pence=data["pounds"]), LinedPurse(pence=3)),
        ({"purse": {"pence": 3, "moths": 2}}, CoatWithChange, unchanged, CoatWithChange(purse=Purse(pence=3))),
        ({"pounds": 3}, AliasedPurse, unchanged, AliasedPurse(pence=3)),
        ([3], Coins, unchanged, Coins(3)),
    ],
)
def test_dropping_adding_and_converting_fields_is_no_error(read, stored, record, upgrade, expected):
    assert read(stored, record, upgrade) == expected


@pytest.mark.parametrize(
    ("stored", "record", "lost"),
    [({"purse": {"pounds": 3}}, Coat, "purse.pounds"), (["Ann", {"pence": 1, "moths": 2}], Belt, "1.moths")],
)
def test_with_no_new_version_an_unknown_field_is_refused_at_any_depth(read, stored, record, lost):
    with pytest.raises(DamagedSaveError, match=f"the field '{lost}', which the installed ones lack"):
        read(stored, record, version=1)


def test_a_refused_upgrade_that_changed_its_argument_leaves_the_rows_as_they_were():
    def misspelling(data, version):
        data["pense"] = data.pop("pounds") * 100
        return data

    aether = Aether()
    world = aether.create_world("Market")
    world.component(Component("money", dict[str, int]))[world.create_character("Ann", id="ann").id] = {"pounds": 3}
    aether.save(world)
    world = aether.load_world(world.id)
    with pytest.raises(DamagedSaveError, match="pense"):
        world.component(Component("money", Purse, 2, misspelling))
    assert world.component(Component("money", Purse, 2, renaming))["ann"] == Purse(pence=300)
