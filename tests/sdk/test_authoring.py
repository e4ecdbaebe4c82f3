"""Authoring a world, the handles on it, its event log, and removing things."""

import json

import pytest
from sdk_house import memories

from aether import (
    Action,
    AetherValidationError,
    DuplicateError,
    NotFoundError,
    WorldAction,
    WorldActionEvent,
    WorldEvent,
)


def taking(item_id):
    return Action(actor_id="ada", data=WorldAction(type="pick_up_item", parameters={"item_id": item_id}))


BAD = {
    "must not be empty": lambda w: w.create_location(" "),
    "name": lambda w: w.create_character(None),
    "Did you mean 'hall'": lambda w: w.create_character("Eve", location_id="Hal"),
    "no location with the id ''": lambda w: w.create_character("Eve", location_id=""),
    "no character with the id 'hall'": lambda w: w.create_item("cup", owner_id="hall"),
    "one place only": lambda w: w.create_item("cup", location_id="hall", owner_id="ada"),
    "lamp is not a container": lambda w: w.create_item("cup", container_id="lamp"),
    "cannot be locked": lambda w: w.create_item("cup", locked=True),
    "use_mode": lambda w: w.create_item("cup", use_mode="eat"),
    "no item with the id ''": lambda w: w.create_item("box", is_container=True, key_item_id=""),
    "already taken": lambda w: w.create_item("cup", id="ada"),
    "cannot be an id": lambda w: w.create_item("cup", id="a\tb"),
    "JSON": lambda w: w.create_item("cup", meta={1, 2}),
    "surrogate": lambda w: w.create_item("cup", "\ud800"),
    "to itself": lambda w: w.connect_locations("hall", "hall"),
    "already has an exit up": lambda w: w.connect_locations("hall", "island", direction="up"),
    "already joins": lambda w: w.create_passage("study", "hall"),
    "no item with the id 'ben'": lambda w: w.create_passage("hall", "island", key_item_id="ben"),
    "end_minute": lambda w: w.add_agenda("ben", "hall", 0, 1441),
    "priority": lambda w: w.characters["ada"].add_goal("Win", priority=101),
    "capability": lambda w: w.characters["ada"].add_capability(3),
    "capabilities": lambda w: setattr(w.characters["ada"].capabilities, "capabilities", "move"),
    "capacity": lambda w: setattr(w.characters["ada"].inventory, "capacity", -1),
    "without carrying it": lambda w: w.characters["ada"].inventory.equip("lamp"),
    "inside itself": lambda w: w.items["basket"].move_to("basket"),
    "while it holds apple": lambda w: setattr(w.items["basket"], "is_container", False),
    "no item with the id 'kye'": lambda w: setattr(w.passages["door"], "key_item_id", "kye"),
    "hidden: Input": lambda w: setattr(w.items["key"], "hidden", "very"),
    "known_to": lambda w: w.items["key"].hide("ben"),
    "not a property": lambda w: w.locations["hall"].set_property("location", "attic"),
    "Did you mean 'attic'": lambda w: w.route("hall", "atic"),
    "set back": lambda w: setattr(w.clock, "minute_of_day", 0),
    "Cannot remove Attic": lambda w: w.remove("attic"),
    "'nothing'": lambda w: w.remove("nothing"),
}


@pytest.mark.parametrize("cause", BAD)
def test_bad_authoring_names_its_cause_and_changes_nothing(house, cause):
    before = house.fingerprint()
    with pytest.raises(AetherValidationError, match=cause):
        BAD[cause](house.world)
    assert house.fingerprint() == before


def test_authoring_takes_positional_arguments(house):
    world = house.world
    cellar = world.create_location("Cellar", "Damp.")
    world.connect_locations(cellar.id, "hall", False)
    eve = world.create_character("Eve", "Guard", "Ex-navy.", cellar.id)
    cup = world.create_item("cup", "Tin.", None, eve.id)
    assert (cellar.description, cellar.connected_location_ids) == ("Damp.", ["hall"])
    assert cellar.id not in world.locations["hall"].connected_location_ids
    assert (eve.name, eve.role, eve.identity.background, eve.state.location_id) == (
        "Eve",
        "Guard",
        "Ex-navy.",
        cellar.id,
    )
    assert world.get_character_items(eve.id) == [cup] == [world.get_item(cup.id)]
    assert (world.describe_item(cup.id), world.describe_character(eve.id)) == ("cup", "Eve")
    assert (world.describe_location(cellar.id), world.describe_location("gone")) == ("Cellar", "somewhere")
    assert world.create_session("discord:7").external_player_id == "discord:7"


def test_the_way_back_has_the_opposite_direction(house):
    assert [(way.to, way.direction) for way in house.world.locations["attic"].exits] == [("hall", "down")]


def test_handles_are_live_across_an_undo(house):
    lamp, state = house.world.items["lamp"], house.world.items["lamp"].state
    house.turn("pick_up_item", item_id=lamp)
    assert (state.owner_id, state.location_id) == ("ada", None)
    house.aether.undo(house.world, house.session)
    assert (state.owner_id, state.location_id) == (None, "hall")
    assert {lamp} == {house.world.items["lamp"]}


@pytest.mark.parametrize(
    ("change", "instead"),
    [
        (lambda h: h.ada.inventory.item_ids.append("lamp"), "add_item"),
        (lambda h: h.ada.inventory.equipped.update(head="hat"), "equip"),
        (lambda h: h.ada.personality.traits.append("kind"), r"\.traits"),
        (lambda h: h.world.locations["hall"].connected_location_ids.append("island"), "connect_locations"),
        (lambda h: h.world.items.pop("key"), "remove"),
        (lambda h: h.world.agendas.clear(), "add_agenda"),
    ],
)
def test_a_collection_that_is_mutated_names_what_to_call(house, change, instead):
    with pytest.raises(AetherValidationError, match=instead):
        change(house)


def test_fields_that_are_set_are_saved(stored):
    stored.ada.personality.traits = ["wry"]
    stored.ada.state.emotion = "bored"
    stored.ada.inventory.equip("hat", "head")
    stored.world.items["key"].name = "latchkey"
    stored.world.items["key"].meta = {"sprite": [1, 2]}
    stored.aether.save(stored.world)
    dump = stored.world.model_dump(mode="json")
    stored.restart()
    assert stored.world.model_dump(mode="json") == json.loads(json.dumps(dump))
    assert dump["characters"]["ada"]["inventory"] == {
        "item_ids": ["key", "hat"],
        "capacity": None,
        "equipped": {"head": "hat"},
    }
    assert (stored.ada.personality.traits, stored.world.items["key"].meta) == (["wry"], {"sprite": [1, 2]})


def test_handles_print_what_they_hold(house):
    assert repr(house.ada) == "Character('ada', name='Ada')"
    assert repr(house.world.clock) == "WorldClock(minute_of_day=480, day=1)"


def test_an_item_is_moved_by_its_state_or_by_its_owner_or_both(house):
    house.ada.inventory.equip("hat")
    house.ben.inventory.capacity = 2
    hat = house.world.items["hat"]
    hat.state.owner_id = "ben"
    house.ada.remove_item("hat")
    house.ben.add_item("hat")
    hat.state.location_id = None
    assert (house.ada.inventory.item_ids, house.ada.inventory.equipped) == (["key"], {})
    assert house.ben.inventory.item_ids == ["spoon", "hat"]


def test_a_consumed_item_is_nowhere_until_it_is_placed_again(house):
    basket = house.world.items["basket"]
    basket.state.consumed = True
    assert (house.where("basket"), house.where("apple")) == (None, "hall")
    house.ada.add_item("basket")
    assert not basket.state.consumed


def test_pending_authoring_survives_a_refusal_and_is_stored_by_the_next_step(stored):
    cup = stored.world.create_item("cup", location_id="hall")
    stored.refused("pick_up_item", item_id="doll")
    assert cup.state.location_id == "hall"
    assert cup.id not in stored.aether.load_world(stored.world.id).items
    stored.do("speak", topic="Hello.")
    stored.restart()
    assert stored.ben.belief(cup.id, "location").value == "hall"


def test_a_bare_step_is_not_perceived_and_is_pending(stored):
    assert stored.world.step(taking("lamp")).accepted
    assert not stored.world.step(taking("doll")).accepted
    assert (stored.where("lamp"), stored.world.state.version, memories(stored.ada)) == ("ada", 1, [])
    assert stored.aether.load_world(stored.world.id).state.version == 0
    stored.aether.save(stored.world)
    stored.restart()
    assert [event.type for event in stored.world.events.events] == ["item_picked_up"]


def test_events_are_queried_oldest_first(stored):
    took = stored.do("pick_up_item", item_id="lamp").events[0].id
    told = stored.do("whisper", "ben", topic="Psst.", target_character_id="cy").events[0].id
    sang = stored.do("speak", "dee", topic="La.").events[0].id
    stored.restart()
    events = stored.world.events
    for found, expected in [
        (events.latest(), [took, told, sang]),
        (events.latest(2), [told, sang]),
        (events.latest(0), []),
        (events.by_type("dialogue_whispered"), [told]),
        (events.by_actor("dee"), [sang]),
        (events.by_witness("cy"), [took, told]),
        (events.by_witness("ada"), [took]),
    ]:
        assert [event.id for event in found] == expected
    assert events.get(told).data.attributes["topic"] == "Psst."


def test_an_event_id_is_used_once(stored):
    note = WorldEvent(data=WorldActionEvent(type="thunder"))
    stored.world.events.append(note)
    stored.aether.save(stored.world)
    with pytest.raises(DuplicateError):
        stored.world.events.append(note)
    assert len(stored.world.events) == 1


def test_a_removed_character_drops_its_things_and_is_still_remembered(stored):
    stored.do("speak", "ben", topic="Farewell.")
    stored.do("move", destination_location_id="attic")
    stored.world.add_agenda("ben", "attic", 0, 1440)
    ben = stored.ben
    stored.world.remove("ben")
    with pytest.raises(NotFoundError):
        ben.remember("Anything.")
    stored.do("wait", minutes=1)
    stored.restart()
    assert ("ben" in stored.world.characters, stored.world.agendas, stored.where("spoon")) == (False, [], "hall")
    assert stored.ada.belief("ben", "location").value == "hall"
    assert "Ben" in memories(stored.ada)[0]


def test_a_removed_room_takes_its_exits_doors_and_appointments(house):
    house.world.add_agenda("ben", "study", 0, 1440)
    house.do("eavesdrop", passage_id="door")
    house.world.remove("study")
    assert house.world.locations["hall"].connected_location_ids == ["attic"]
    assert (len(house.world.passages), house.world.agendas, house.ada.state.listening_to) == (0, [], None)


def test_removing_a_key_leaves_its_lock_shut(house):
    house.world.remove("key")
    assert house.refused("unlock", passage_id="door") == "You have no key that fits the door."


def test_worlds_are_fetched_listed_and_deleted(stored):
    aether, world = stored.aether, stored.world
    assert aether.get_world(world.id) is world
    assert [each.name for each in aether.list_worlds()] == ["House"]
    aether.delete_world(world.id)
    with pytest.raises(NotFoundError):
        aether.get_world(world.id)
