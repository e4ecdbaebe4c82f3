"""Characters use things for what their effect tables say."""

import pytest

from aether import Fact
from aether.modules.base import Effect

LIT, FILLED = Fact("lamp", "lit", True), Fact("lamp", "filled", True)


@pytest.fixture
def lamp(house):
    lamp = house.thing("lamp", "hall", portable=False)
    for name in ("lit", "filled"):
        lamp.set_property(name, False)
    return lamp


def test_a_plan_meets_an_effects_needs_with_another_effect(house, lamp):
    house.thing("oil", "kitchen", effects=[Effect("lamp", (FILLED,), consumes=True)])
    house.thing("match", "hall", effects=[Effect("lamp", (LIT,), (FILLED,))])
    house.arthur.learn(Fact("oil", "location", "kitchen"))
    house.arthur.add_goal("Light the lamp", want=LIT)
    house.tick(10)
    assert house.deeds(house.arthur) == ["move", "pick_up_item", "move", "use_item", "pick_up_item", "use_item"]
    assert lamp.properties["lit"] and len(house.arthur.goals.completed) == 1


@pytest.mark.parametrize(("room", "lit"), [("hall", True), ("cellar", False)])
def test_nobody_plans_with_a_thing_that_they_have_never_heard_of(house, lamp, room, lit):
    house.thing("match", room, effects=[Effect("lamp", (LIT,))])
    house.arthur.add_goal("Light the lamp", want=LIT)
    house.tick(10)
    assert lamp.properties["lit"] is lit


def test_a_lever_is_pulled_once_and_the_lock_then_tried(house):
    house.thing("box", "hall", is_container=True, container_open=False, locked=True, key_item_id=house.thing("key").id)
    house.thing("lever", "hall", portable=False, effects=[Effect(sets=(Fact("box", "locked", False),))])
    house.arthur.learn(Fact("box", "locked", True))
    house.arthur.add_goal("Open the box", want=Fact("box", "open", True))
    house.tick(10)
    assert house.deeds(house.arthur) == ["use_item", "open_container"]


def test_a_fixture_is_used_where_it_stands_when_asked(house, lamp):
    house.thing("switch", "study", portable=False, effects=[Effect(sets=(LIT,))])
    for who in (house.ada, house.arthur):
        who.learn(Fact("switch", "location", "study"))
    house.request(house.arthur, "use_item", item_id="switch")
    house.tick(5)
    assert (house.deeds(house.arthur), lamp.properties["lit"]) == (["move", "use_item"], True)


def test_asked_for_what_the_asker_holds_a_character_says_so(house):
    house.thing("hat", "hall")
    house.act(house.ada, "pick_up_item", item_id="hat")
    errand = {"type": "give_item", "parameters": {"item_id": "hat"}, "target_id": "ada"}
    house.act(house.ada, "request", target_character_id="arthur", action=errand)
    assert [event.data.attributes["topic"] for event in house.tick(5).events] == ["You have the hat yourself."]


def test_an_effect_out_of_sight_is_gone_to_and_seen(house, lamp):
    house.thing("switch", "study", portable=False, effects=[Effect(sets=(LIT,))])
    house.arthur.learn(Fact("switch", "location", "study"))
    house.arthur.add_goal("Light the lamp", want=LIT)
    house.tick(120)
    assert (house.deeds(house.arthur), len(house.arthur.goals.completed)) == (["move", "use_item", "move"], 1)


def test_one_free_hand_is_enough_for_two_tools(house, lamp):
    house.thing("oil", "hall", effects=[Effect("lamp", (FILLED,), consumes=True)])
    house.thing("match", "hall", effects=[Effect("lamp", (LIT,), (FILLED,))])
    house.arthur.inventory.capacity = 1
    house.arthur.add_goal("Light the lamp", want=LIT)
    house.tick(10)
    assert house.deeds(house.arthur) == ["pick_up_item", "use_item"] * 2
