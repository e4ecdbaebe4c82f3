"""Rules that span several actions: reach, hiding, capacity, locks, effect tables and agendas."""

import pytest
from sdk_house import memories

from aether import Effect, Fact

NAMING_A_THING = [
    ("pick_up_item", "item_id", {}),
    ("drop_item", "item_id", {}),
    ("give_item", "item_id", {"target": "cy"}),
    ("use_item", "item_id", {}),
    ("use_item", "target", {"item_id": "key"}),
    ("equip_item", "item_id", {}),
    ("unequip_item", "item_id", {}),
    ("examine", "item_id", {}),
    ("present_evidence", "item_id", {"target_character_id": "cy"}),
    ("open_container", "container_id", {}),
    ("close_container", "container_id", {}),
    ("lock", "container_id", {}),
    ("unlock", "key_item_id", {"passage_id": "door"}),
    ("put_in", "container_id", {"item_id": "key"}),
    ("put_in", "item_id", {"container_id": "basket"}),
    ("take_from", "container_id", {"item_id": "apple"}),
    ("take_from", "item_id", {"container_id": "basket"}),
    ("hide", "item_id", {}),
    ("hide", "container_id", {"item_id": "key"}),
]
NAMING_SOMEONE = [
    ("give_item", "target", {"item_id": "key"}),
    ("say_to", "target_character_id", {"topic": "Hello."}),
    ("whisper", "target_character_id", {"topic": "Hello."}),
    ("ask_question", "target_character_id", {"topic": "the key"}),
    ("answer_question", "questioner_id", {"topic": "No."}),
    ("refuse", "questioner_id", {"topic": "the key"}),
    ("present_evidence", "target_character_id", {"item_id": "key"}),
    ("examine", "character_id", {}),
]


@pytest.mark.parametrize(("verb", "slot", "others"), NAMING_A_THING)
def test_an_unseen_thing_is_refused_like_one_that_does_not_exist(house, verb, slot, others):
    world = house.world
    world.create_item("casket", location_id="hall", hidden=True, is_container=True, container_open=True, id="casket")
    world.create_item("ring", container_id="casket", id="ring")
    world.create_item("pin", container_id="basket", hidden=True, id="pin")
    world.create_item("quilt", container_id="chest", id="quilt")
    unseen = ("coin", "casket", "ring", "pin", "quilt", "letter", "spoon", "doll", "coim")
    assert len({house.refused(verb, **others, **{slot: thing}) for thing in unseen}) == 1


@pytest.mark.parametrize(("verb", "slot", "others"), NAMING_SOMEONE)
def test_an_unseen_person_is_refused_like_one_who_does_not_exist(house, verb, slot, others):
    house.cy.state.hidden = True
    house.dee.state.status = "dead"
    assert len({house.refused(verb, **others, **{slot: who}) for who in ("cy", "dee", "zed")}) == 1
    house.do(verb, **others, **{slot: "ben"})


def test_a_search_finds_what_is_hidden_in_the_open_but_not_what_is_shut_away(house):
    house.world.create_item("pin", container_id="basket", hidden=True, id="pin")
    house.cy.state.hidden = True
    found = house.do("search_location").events[0].data.attributes
    assert (found["found_item_ids"], found["found_character_ids"]) == (["coin", "pin"], ["cy"])
    house.do("pick_up_item", item_id="coin")
    house.refused("pick_up_item", item_id="letter")


def test_whoever_watches_a_hidden_thing_handled_can_reach_it_and_nobody_else(house):
    house.world.items["basket"].hide(known_to=["ada"])
    house.refused("take_from", "ben", item_id="apple", container_id="basket")
    house.do("put_in", item_id="key", container_id="basket")
    house.do("take_from", "ben", item_id="apple", container_id="basket")
    house.do("move", "dee", destination_location_id="hall")
    house.refused("take_from", "dee", item_id="key", container_id="basket")


@pytest.mark.parametrize("holder", ["ada", "hall"])
@pytest.mark.parametrize("examined", ["pouch", "ruby"])
def test_onlookers_do_not_learn_what_hidden_thing_is_examined(house, holder, examined):
    pouch = house.world.create_item("pouch", is_container=True, container_open=True, id="pouch")
    house.world.create_item("ruby", container_id="pouch", id="ruby")
    pouch.move_to(holder)
    pouch.hide(known_to=["ada"])
    thing = house.world.items[examined]
    house.do("examine", item_id=thing)
    assert memories(house.ben)[-1] == "I saw Ada peer at something."
    assert house.ben.belief(thing.id, "location") is None
    assert thing.name in memories(house.ada)[-1]


def test_a_whisper_stays_with_its_addressees(house):
    house.do("whisper", topic="The word is quince.", target_character_id="ben")
    assert "quince" in memories(house.ben)[-1]
    assert memories(house.cy) == ["I heard Ada whisper something."]
    assert memories(house.dee) == []


def test_a_question_in_the_askers_own_words_does_not_name_its_subject(house):
    house.do("ask_question", topic="Is there any money here?", about=Fact("coin", "location"))
    assert memories(house.ada) == ["I asked everyone, “Is there any money here?”"]


def test_the_senseless_neither_witness_nor_receive(house):
    house.ben.state.status = "unconscious"
    assert house.do("speak", topic="Hello.").events[0].witnessed_by == ["ada", "cy"]
    assert memories(house.ben) == []
    assert house.refused("give_item", item_id="key", target="ben") == "Ben is unconscious."


def test_a_full_inventory_refuses_cleanly(house):
    house.ada.inventory.capacity, house.ben.inventory.capacity = 2, 1
    assert house.refused("pick_up_item", item_id="lamp") == "You cannot carry any more."
    assert house.refused("take_from", item_id="apple", container_id="basket") == "You cannot carry any more."
    assert house.refused("give_item", item_id="key", target="ben") == "Ben cannot carry any more."
    house.do("drop_item", item_id="hat")
    house.do("pick_up_item", item_id="basket")
    assert house.ada.inventory.item_ids == ["key", "basket"]


def test_a_container_cannot_hold_itself_at_any_depth(house):
    house.do("open_container", container_id="chest")
    house.do("pick_up_item", item_id="chest")
    house.do("pick_up_item", item_id="basket")
    assert "inside itself" in house.refused("put_in", item_id="basket", container_id="basket")
    house.do("put_in", item_id="basket", container_id="chest")
    assert "inside itself" in house.refused("put_in", item_id="chest", container_id="basket")


def test_equipping_swaps_a_full_slot_and_moves_between_slots(house):
    house.do("equip_item", item_id="hat")
    swapped = house.do("equip_item", item_id="key").events
    assert [(each.type, each.data.attributes["item_id"]) for each in swapped] == [
        ("item_unequipped", "hat"),
        ("item_equipped", "key"),
    ]
    house.do("equip_item", item_id="key", slot="belt")
    assert [each.type for each in house.do("equip_item", item_id="key", slot="belt").events] == ["item_equipped"]
    assert memories(house.ada)[-1] == "I adjusted the key."
    assert house.ada.inventory.equipped == {"belt": "key"}


def test_a_passage_that_is_open_and_locked_blocks_until_unlocked(house):
    gate = house.world.create_passage("hall", "island", locked=True)
    assert house.refused("move", destination_location_id="island") == "The door is locked."
    house.do("unlock", "ben", passage_id=gate)  # it has no key
    house.do("move", destination_location_id="island")
    house.do("lock", passage_id=gate)
    assert (gate.locked, gate.is_open) == (True, True)
    house.refused("move", destination_location_id="hall")


def test_a_one_way_exit_has_no_way_back(house):
    house.world.connect_locations("hall", "island", bidirectional=False)
    house.do("move", destination_location_id="island")
    assert house.refused("move", destination_location_id="hall") == "You cannot get there from here."


def test_a_container_locks_with_its_key(house):
    assert house.do("lock", container_id="chest").events[0].type == "container_locked"
    assert house.refused("unlock", "ben", container_id="chest") == "You have no key that fits the chest."
    assert house.do("unlock", container_id="chest", key_item_id="key").events[0].type == "container_unlocked"
    house.do("open_container", "ben", container_id="chest")


def test_a_key_serves_from_an_open_bag_that_is_carried(house):
    house.do("put_in", item_id="key", container_id="basket")
    house.refused("unlock", passage_id="door")
    house.do("pick_up_item", item_id="basket")
    house.do("unlock", passage_id="door")
    house.do("close_container", container_id="basket")
    house.refused("lock", passage_id="door")


def test_using_transforms_once(house):
    wick = house.world.create_item("candle", owner_id="ada", use_mode="transform", transform_name="stub")
    house.do("use_item", item_id=wick)
    assert (wick.name, wick.use_mode) == ("stub", "keep")
    assert memories(house.ben)[-1] == "I saw Ada use the candle, leaving the stub."


def test_an_effect_changes_its_target_once_its_needs_hold(house):
    lighting = Effect(
        "lamp",
        sets=(Fact("lamp", "lit", True), Fact("coin", "hidden", False)),
        needs=(Fact("lamp", "location", "?actor"),),
        text="{actor} [light/lights/lit] {target}.",
        otherwise="{target} [be] too far down.",
        consumes=True,
    )
    match = house.world.create_item("match", owner_id="ada", effects=[lighting])
    assert house.refused("use_item", item_id=match, target="lamp") == "The lamp is too far down."
    assert house.refused("use_item", item_id=match, target="stove") == "Nothing comes of using the match that way."
    assert house.refused("use_item", item_id=match) == "The match would have to be used on something."
    house.do("pick_up_item", item_id="lamp")
    house.do("use_item", item_id=match, target="lamp")
    assert house.world.items["lamp"].properties == {"lit": True}
    assert match.state.consumed and not house.ada.has_item(match.id)
    assert memories(house.ben)[-1] == "I saw Ada light the lamp."
    assert house.ben.belief("coin", "location").value == "hall"


def test_a_fixture_is_used_where_it_stands_and_is_seen_from_there(house):
    house.world.items["stove"].effects = [Effect(sets=(Fact("?actor", "location", "attic"),))]
    assert house.do("use_item", item_id="stove").events[0].witnessed_by == ["ada", "ben", "cy"]
    assert house.where("ada") == "attic"
    assert not any("stove" in memory for memory in memories(house.dee))


def test_an_effect_that_cannot_finish_does_nothing(house):
    house.ada.inventory.capacity = 2
    house.world.items["key"].effects = [
        Effect(sets=(Fact("door", "locked", False), Fact("doll", "location", "?actor")))
    ]
    assert "carry" in house.refused("use_item", item_id="key")


def walks(result):
    moves = (each.data.attributes for each in result.events if each.type == "agenda_moved")
    return [(each["character_id"], each["new_location_id"], each["minute_of_day"]) for each in moves]


def test_one_long_wait_keeps_every_appointment_room_by_room(house):
    house.do("unlock", passage_id="door")
    house.do("open", passage_id="door")
    house.world.add_agenda("dee", "study", 500, 501)
    house.world.add_agenda("dee", "attic", 1380, 60)
    assert walks(house.do("wait", minutes=1440)) == [
        ("dee", "hall", 500),
        ("dee", "study", 500),
        ("dee", "hall", 1380),
        ("dee", "attic", 1380),
    ]
    assert (house.world.clock.day, house.world.clock.minute_of_day) == (2, 480)


def test_an_agenda_waits_at_a_shut_door(house):
    house.world.add_agenda("ben", "study", 480, 600)
    assert walks(house.do("wait", minutes=5)) == []
    house.do("unlock", passage_id="door")
    assert walks(house.do("wait", minutes=5)) == []
    house.do("open", passage_id="door")
    assert walks(house.do("wait", minutes=5)) == [("ben", "study", 490)]


def test_the_last_agenda_wins_and_the_earlier_one_resumes(house):
    house.world.add_agenda("ben", "hall", 0, 1440)
    house.world.add_agenda("ben", "attic", 490, 500)
    assert walks(house.do("wait", minutes=20)) == [("ben", "attic", 490), ("ben", "hall", 500)]


def test_agendas_move_neither_the_player_nor_the_dead(house):
    house.ben.state.status = "dead"
    for who in ("ada", "ben", "cy"):
        house.world.add_agenda(who, "attic", 485, 600)
    assert walks(house.do("wait", minutes=10)) == [("cy", "attic", 485)]


def test_talk_warms_and_a_refusal_cools(house):
    deltas = house.do("say_to", topic="Good morning.", target_character_id="ben").relationship_deltas
    assert [(each.from_character_id, each.to_character_id) for each in deltas] == [("ben", "ada"), ("ada", "ben")]
    assert house.ben.relationships.get("ada").trust > 0
    house.do("refuse", topic="the key", questioner_id="cy")
    assert house.cy.relationships.get("ada").suspicion > 0
