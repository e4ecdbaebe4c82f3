import pytest
from minds_house import House, key_in

from aether import Fact
from aether.cognition import Perception

WORD = "The vault word is quince."


def test_the_actor_and_the_room_each_remember_from_their_own_viewpoint(house: House) -> None:
    house.do("mara", "pick_up_item", item_id="key")
    assert house.memories("mara") == ["I picked up the key."]
    assert house.memories("arthur") == ["I saw Mara pick up the key."]
    assert house.memories("colin") == []
    assert [house.believed(who) for who in ("mara", "arthur", "colin")] == ["mara", "mara", None]


def test_the_room_that_one_is_authored_into_gives_beliefs_and_no_episodes(house: House) -> None:
    belief = house["mara"].belief("key", "location")
    assert (belief.value, belief.source, belief.confidence) == ("hall", "direct_observation", 1.0)
    assert house.believed("mara", "arthur") == "hall"
    assert house.believed("mara", "colin") is None
    assert house.memories("mara") == []


def test_arriving_shows_the_room_but_not_pockets_closed_containers_or_hidden_things(house: House) -> None:
    create = house.world.create_item
    create("coin", id="coin", container_id="chest")
    create("ring", id="ring", owner_id="mara")
    create("vial", id="vial", location_id="hall", hidden=True)
    create("bowl", id="bowl", location_id="hall", is_container=True, container_open=True)
    create("plum", id="plum", container_id="bowl")
    house.go("colin", "hall")
    seen = {thing: house.believed("colin", thing) for thing in ("key", "plum", "coin", "ring", "vial")}
    assert seen == {"key": "hall", "plum": "bowl", "coin": None, "ring": None, "vial": None}
    house.do("mara", "open_container", container_id="chest")
    house.do("mara", "search_location")
    assert (house.believed("colin", "coin"), house.believed("colin", "vial")) == ("chest", "hall")


def test_both_rooms_see_a_walk(house: House) -> None:
    house.go("mara", "study")
    assert house.memories("arthur") == ["I saw Mara leave for the Study."]
    assert house.memories("colin") == ["I saw Mara enter the Study from the Hall."]
    assert house.believed("arthur", "mara") == house.believed("colin", "mara") == "study"


def test_coming_back_one_notices_what_is_gone_and_only_once(house: House) -> None:
    house.go("mara", "attic")
    house.do("arthur", "pick_up_item", item_id="key")
    assert house.believed("mara") == "hall"
    house.go("mara", "hall", "attic", "hall")
    assert house.history("mara") == [("hall", "contradicted")]
    assert house.memories("mara").count("I noticed that the key was no longer in the Hall.") == 1


def test_words_stay_in_the_room_where_they_are_said(house: House) -> None:
    house.do("mara", "speak", topic=WORD)
    knowing = {who for who in house.world.characters if "quince" in house.everything_in(who)}
    assert knowing == {"mara", "arthur", "edith"}


def test_bystanders_to_a_whisper_learn_only_that_there_was_one(house: House) -> None:
    house.go("colin", "hall")
    house.go("dora", "hall")
    house.do("mara", "whisper", target_character_ids=["arthur", "edith"], claim=Fact("vault", "word", "quince"))
    knowing = {who for who in house.world.characters if "quince" in house.everything_in(who)}
    assert knowing == {"mara", "arthur", "edith"}
    assert house.memories("colin")[-1] == "I heard Mara whisper something."
    assert house["colin"].thinks("arthur").belief("vault", "word") is None
    assert house["edith"].thinks("arthur").belief("vault", "word").value == "quince"


def test_a_perception_handler_is_not_run_for_those_who_missed_the_words(house: House) -> None:
    def verbatim(world, who, event):
        words = event.data.attributes["topic"]
        return Perception(character_id=who, event_id=event.id, summary=words, perspective=words)

    house.aether.engine.modules.perceptions.register("dialogue_whispered", "test", verbatim)
    house.do("mara", "whisper", target_character_id="arthur", topic=WORD)
    assert house.memories("arthur") == [WORD]
    assert house.memories("edith") == ["I heard Mara whisper something."]


@pytest.mark.parametrize(("shut", "verb", "heard"), [(False, "say_to", 1), (True, "say_to", 0), (False, "whisper", 0)])
def test_speech_carries_through_an_open_door(house: House, shut: bool, verb: str, heard: int) -> None:
    house.do("colin", "open", passage_id="door")
    house.world.create_character("Cook", id="cook", location_id="cellar")
    if shut:
        house.do("colin", "close", passage_id="door")
    house.do("colin", verb, target_character_id="dora", claim=Fact("vault", "word", "quince"))
    assert len(house.recalled("cook", "quince")) == heard
    if heard:
        assert house["cook"].belief("vault", "word").confidence < house["dora"].belief("vault", "word").confidence
        assert house["colin"].thinks("cook").belief("vault", "word") is None


def test_an_eavesdropper_hears_through_a_shut_door_until_they_do_something_else(house: House) -> None:
    house.world.create_character("Cook", id="cook", location_id="cellar")
    house.do("cook", "eavesdrop", passage_id="door")
    house.do("colin", "speak", topic=WORD)
    house.do("cook", "search_location")
    house.do("colin", "speak", topic="The other word is medlar.")
    assert house.recalled("cook", "quince medlar") == [f"I overheard Colin say, “{WORD}”"]


def test_a_hidden_watcher_sees_all_and_is_not_known_to(house: House) -> None:
    house.go("edith", "attic")
    house.do("edith", "hide")
    house.do("mara", "pick_up_item", item_id="key")
    house.go("mara", "attic")
    house.do("mara", "drop_item", item_id="key")
    assert house.memories("edith")[-1] == "Unseen, I saw Mara put down the key."
    assert house.believed("edith") == house["edith"].thinks("mara").belief("key", "location").value == "attic"
    assert house.believed("mara", "edith") is None
    assert house["mara"].thinks("edith").belief("key", "location").value == "hall"


def test_a_hider_known_to_the_speaker_is_still_unknown_to_a_newcomer(house: House) -> None:
    house.do("edith", "hide")
    house.do("mara", "speak", claim=Fact("vault", "word", "quince"))
    assert house["arthur"].thinks("edith").belief("vault", "word").value == "quince"
    house.go("colin", "hall")
    house.do("mara", "speak", claim=Fact("gate", "word", "medlar"))
    assert house.believed("edith", "gate", "word") == "medlar"
    assert house["colin"].thinks("edith").belief("gate", "word") is None


def test_a_sleeper_perceives_nothing_and_looks_round_on_waking(house: House) -> None:
    house["edith"].state.status = "asleep"
    house.do("mara", "speak", topic=WORD)
    house.do("mara", "pick_up_item", item_id="key")
    assert (house.memories("edith"), house.believed("edith")) == ([], "hall")
    assert house["mara"].thinks("edith").belief("key", "location").value == "hall"
    house["edith"].state.status = "active"
    assert house.memories("edith") == ["I noticed that the key was no longer in the Hall."]


def test_the_belief_that_someone_sleeps_ends_for_those_who_see_them_awake(house: House) -> None:
    house["edith"].state.status = "asleep"
    house.go("arthur", "attic")
    house["edith"].state.status = "active"
    statuses = [house.believed(who, "edith", "status") for who in ("mara", "edith", "arthur")]
    assert statuses == ["active", "active", "asleep"]
    house.go("edith", "study")
    for _ in range(5):
        house.wait(days=1)
        assert house.believed("mara", "edith", "status") != "asleep"


def test_a_hider_who_stays_beside_a_hidden_thing_keeps_sure_of_it(house: House) -> None:
    house.do("mara", "pick_up_item", item_id="key")
    house.go("mara", "attic")
    house.do("mara", "hide", item_id="key")
    house.do("mara", "hide")
    house.go("arthur", "attic")
    house.wait(days=8)
    for thing in ("key", "mara"):
        belief = house["mara"].belief(thing, "location")
        assert (belief.value, belief.status, belief.confidence) == ("attic", "active", 1.0)
        assert house.believed("arthur", thing) is None


def test_a_hider_misses_what_was_taken_from_the_hiding_place(house: House) -> None:
    house.do("mara", "pick_up_item", item_id="key")
    house.go("mara", "attic")
    house.do("mara", "hide", item_id="key")
    house.go("mara", "hall", "attic", "hall")
    assert house.believed("mara") == "attic"
    house.go("arthur", "attic")
    house.do("arthur", "search_location")
    house.do("arthur", "pick_up_item", item_id="key")
    house.go("mara", "attic")
    assert house.history("mara")[-1] == ("attic", "contradicted")


@pytest.mark.parametrize("thing", ["key", "edith"])
def test_removal_is_seen_by_those_present_and_leaves_the_absent_out_of_date(house: House, thing: str) -> None:
    house.go("arthur", "attic")
    house.world.remove(thing)
    assert house.history("mara", thing) == [("hall", "contradicted")]
    stale = house["arthur"].belief(thing, "location")
    assert stale.proposition.casefold().endswith(f"{thing} is in the hall.")
    house.go("arthur", "hall")
    assert house.believed("arthur", thing) is None


def test_a_removed_teller_is_still_named_and_can_still_be_found_out(house: House) -> None:
    house.tell("arthur", "mara", Fact("will", "heir", "arthur"))
    house.world.remove("arthur")
    house.read("mara", Fact("will", "heir", "edith"))
    assert any(memory.startswith("I caught Arthur in a lie") for memory in house.memories("mara"))


def test_removing_a_hidden_thing_tells_the_room_nothing(house: House) -> None:
    house.world.create_item("vial", id="vial", location_id="hall", hidden=True)
    house.wait(30)
    before = house["mara"].knowledge.all()
    house.world.remove("vial")
    assert house["mara"].knowledge.all() == before


def test_a_new_name_is_used_only_by_those_who_see_it(house: House) -> None:
    house.go("arthur", "attic")
    house.world.items["key"].name = "bent key"
    assert house["mara"].belief("key", "location").proposition == "The bent key is in the Hall."
    assert house["arthur"].belief("key", "location").proposition == "The key is in the Hall."


def test_only_those_shown_a_document_learn_what_it_says(house: House) -> None:
    house.world.create_item("note", id="note", owner_id="mara", facts=[key_in("attic", at=100)])
    house.do("mara", "present_evidence", item_id="note", target_character_id="arthur")
    assert house["arthur"].belief("key", "location", at=100).evidence[0].read_from == "note"
    assert house.believed("edith", at=100) is None
    assert house.believed("edith", "note") == "mara"
