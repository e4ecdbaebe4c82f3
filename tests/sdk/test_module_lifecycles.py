"""A module's records and scheduled events, as modules change and entities go."""

import pytest
from pydantic import BaseModel

from aether import Aether, AetherModule, AetherValidationError, DamagedSaveError
from aether.modules import standard_modules
from aether.modules.base import Component, event


class Purse(BaseModel, frozen=True):
    pence: int


class LinedPurse(Purse):
    lining: str = "none"


class Money(AetherModule):
    name = "money"

    def __init__(self, record=Purse, **versioning):
        self.purses = Component("money.purses", record, **versioning)

    def register(self, registry):
        registry.components.register(self.purses)
        registry.events.register("paid", self.name, Purse, wording="{actor} [pay/pays/paid] {pence}.")


@pytest.fixture
def reopened(tmp_path):
    money = Money(LinedPurse)
    with Aether.sqlite(tmp_path / "w.db").use(money) as aether:
        world = aether.create_world("Market")
        for name in ("ann", "cy"):
            world.component(money.purses)[world.create_character(name, id=name).id] = LinedPurse(pence=1, lining="silk")
        aether.save(world)

    def reopen(work, *modules):
        with Aether.sqlite(tmp_path / "w.db").use(*modules) as aether:
            result = work(loaded := aether.load_world(world.id))
            aether.save(loaded)
            return result

    return reopen


def test_an_entity_that_was_removed_without_the_module_leaves_no_row(reopened):
    reopened(lambda world: world.remove("cy"))
    money = Money(LinedPurse)
    assert reopened(lambda world: [who for who, _ in world.query(money.purses)], money) == ["ann"]


def test_an_older_module_does_not_drop_a_newer_field(reopened):
    with pytest.raises(DamagedSaveError, match="the field 'lining', which the installed ones lack"):
        reopened(str, Money())
    dropping = Money(version=2, upgrade=lambda data, _: data)
    assert reopened(lambda world: world.component(dropping.purses)["ann"], dropping) == Purse(pence=1)


def test_an_upgrader_that_fails_is_named(reopened):
    with pytest.raises(DamagedSaveError, match=r"'money.purses' failed on version 1: KeyError\('pund'\)"):
        reopened(str, Money(version=2, upgrade=lambda data, _: data["pund"]))


def test_a_record_that_only_compares_equal_is_still_written():
    order = Aether().create_world("Fight").component(Component("fight.order", dict[str, int]))
    order["all"] = {"a": 1, "b": 2}
    order["all"] = {"b": 2, "a": 1}
    assert list(order["all"]) == ["b", "a"]


def test_a_scheduled_event_is_checked_at_once_and_seen_by_those_who_are_there_when_it_happens():
    aether = Aether().use(*standard_modules(), Money())
    world = aether.create_world("Market")
    square, lane = (world.create_location(name).id for name in ("square", "lane"))
    ann, cy, di = (
        world.create_character(name, location_id=room) for name, room in (("Ann", square), ("Cy", square), ("Di", lane))
    )
    with pytest.raises(AetherValidationError, match="pence"):
        world.schedule(485, event(world, cy.id, "paid"))
    for minute, who in ((485, cy), (486, cy), (487, ann)):
        world.schedule(minute, event(world, who.id, "paid", pence=minute))
    assert (world.unschedule(486), world.unschedule(486)) == (1, 0)
    ann.state.location_id, di.state.location_id = lane, square
    (paid,) = aether.tick(world, 6).events
    assert sorted(paid.witnessed_by) == [cy.id, di.id]
    world.remove(ann.id)
    assert aether.tick(world, 5).events == []
