"""Each built-in action: what it does, the event it leaves, and when it is refused."""

import pytest
from sdk_house import memories

from aether import Fact

UNLOCK, OPEN = ("unlock", {"passage_id": "door"}), ("open", {"passage_id": "door"})
WEAR, OPEN_CHEST = ("equip_item", {"item_id": "hat"}), ("open_container", {"container_id": "chest"})
DOOR = {"passage_id": "door", "actor_id": "ada", "from_location_id": "hall", "to_location_id": "study"}
SAID = {"speaker_id": "ada", "topic": "Rain again.", "truthfulness": "unspecified"}
RAIN = {"topic": "Rain again."}

# action: steps before it, its parameters, its module, its event, that event's attributes, a fact that then holds
ACCEPTED = {
    "pick_up_item": (
        [], {"item_id": "lamp"}, "inventory", "item_picked_up",
        {"item_id": "lamp", "previous_location_id": "hall", "new_owner_id": "ada"}, ("lamp", "location", "ada"),
    ),
    "drop_item": (
        [], {"item_id": "key"}, "inventory", "item_dropped",
        {"item_id": "key", "previous_owner_id": "ada", "new_location_id": "hall"}, ("key", "location", "hall"),
    ),
    "give_item": (
        [], {"item_id": "key", "target": "ben"}, "inventory", "item_given",
        {"item_id": "key", "from_character_id": "ada", "to_character_id": "ben"}, ("key", "location", "ben"),
    ),
    "use_item": (
        [("pick_up_item", {"item_id": "apple"})], {"item_id": "apple", "target_ids": ["ben"]}, "inventory", "item_used",
        {"item_id": "apple", "target_ids": ["ben"], "used_by_id": "ada", "effect": "consume", "consumed": True},
        ("apple", "consumed", True),
    ),
    "equip_item": (
        [], {"item_id": "hat"}, "inventory", "item_equipped",
        {"item_id": "hat", "character_id": "ada", "slot": "default", "previous_item_id": None}, None,
    ),
    "unequip_item": (
        [WEAR], {"slot": "default"}, "inventory", "item_unequipped",
        {"item_id": "hat", "character_id": "ada", "slot": "default"}, ("hat", "location", "ada"),
    ),
    "move": (
        [], {"destination_location_id": "attic"}, "navigation", "character_moved",
        {"character_id": "ada", "previous_location_id": "hall", "new_location_id": "attic"},
        ("ada", "location", "attic"),
    ),
    "speak": ([], RAIN, "dialogue", "dialogue_spoken", SAID | {"listener_id": None, "addressed_room": True}, None),
    "say_to": (
        [], RAIN | {"target_character_id": "ben", "truthfulness": "lie"}, "dialogue", "dialogue_spoken",
        SAID | {"listener_id": "ben", "addressed_room": False, "truthfulness": "lie"}, None,
    ),
    "ask_question": (
        [], RAIN, "dialogue", "question_asked", SAID | {"listener_ids": ["ben", "cy"], "addressed_crowd": True}, None,
    ),
    "answer_question": (
        [], RAIN | {"questioner_id": "cy"}, "dialogue", "question_answered",
        SAID | {"questioner_id": "cy", "listener_ids": ["cy"], "addressed_crowd": False}, None,
    ),
    "whisper": (
        [], RAIN | {"target_character_ids": ["cy"], "target_character_id": "ben"}, "dialogue", "dialogue_whispered",
        SAID | {"listener_ids": ["cy", "ben"], "private": True}, None,
    ),
    "refuse": (
        [], RAIN | {"questioner_id": "ben"}, "dialogue", "dialogue_refused",
        RAIN | {"speaker_id": "ada", "questioner_id": "ben", "listener_ids": ["ben"], "addressed_room": False}, None,
    ),
    "examine": (
        [], {"item_id": "key"}, "detective", "examined",
        {"actor_id": "ada", "item_id": "key", "findings": "Small and bright."}, None,
    ),
    "search_location": (
        [], {}, "detective", "location_searched",
        {"actor_id": "ada", "location_id": "hall", "found_item_ids": ["coin"]}, ("coin", "hidden", False),
    ),
    "present_evidence": (
        [], {"item_id": "key", "target_character_id": "ben"}, "detective", "evidence_presented",
        {"actor_id": "ada", "item_id": "key", "target_character_id": "ben"}, ("key", "location", "ada"),
    ),
    "unlock": (
        [], UNLOCK[1], "access", "passage_unlocked", DOOR | {"locked": False, "is_open": False},
        ("door", "locked", False),
    ),
    "lock": (
        [UNLOCK], UNLOCK[1], "access", "passage_locked", DOOR | {"locked": True, "is_open": False},
        ("door", "locked", True),
    ),
    "open": (
        [UNLOCK], OPEN[1], "access", "passage_opened", DOOR | {"locked": False, "is_open": True},
        ("door", "open", True),
    ),
    "close": (
        [UNLOCK, OPEN], OPEN[1], "access", "passage_closed", DOOR | {"locked": False, "is_open": False},
        ("door", "open", False),
    ),
    "open_container": (
        [], OPEN_CHEST[1], "containers", "container_opened",
        {"container_id": "chest", "actor_id": "ada", "container_open": True}, ("letter", "hidden", False),
    ),
    "close_container": (
        [], {"container_id": "basket"}, "containers", "container_closed",
        {"container_id": "basket", "actor_id": "ada", "container_open": False}, ("basket", "open", False),
    ),
    "put_in": (
        [], {"item_id": "key", "container_id": "basket"}, "containers", "item_put_in",
        {"item_id": "key", "container_id": "basket", "actor_id": "ada"}, ("key", "location", "basket"),
    ),
    "take_from": (
        [OPEN_CHEST], {"item_id": "letter", "container_id": "chest"}, "containers", "item_taken_from",
        {"item_id": "letter", "container_id": "chest", "actor_id": "ada"}, ("letter", "location", "ada"),
    ),
    "wait": (
        [], {"minutes": 1000}, "time", "time_passed",
        {"actor_id": "ada", "minutes": 1000, "minute_of_day": 40, "day": 2}, None,
    ),
}  # fmt: skip

NOT_HERE, NOBODY = "You see no such thing here.", "You see no such person here."
NOT_CARRIED = "You are not carrying that."
TO_STUDY = ("move", {"destination_location_id": "study"})
REFUSED = [
    ([], "pick_up_item", {"item_id": "key"}, "You have the key already."),
    ([], "pick_up_item", {"item_id": "stove"}, "The stove cannot be moved."),
    ([], "pick_up_item", {"item_id": "ben"}, NOT_HERE),
    ([], "drop_item", {"item_id": "lamp"}, NOT_CARRIED),
    ([WEAR], "drop_item", {"item_id": "hat"}, "You must take off the hat first."),
    ([WEAR], "give_item", {"item_id": "hat", "target": "ben"}, "You must take off the hat first."),
    ([WEAR], "use_item", {"item_id": "hat"}, "You must take off the hat first."),
    ([WEAR], "put_in", {"item_id": "hat", "container_id": "basket"}, "You must take off the hat first."),
    ([], "give_item", {"item_id": "key"}, "You need someone to give the key to."),
    ([], "give_item", {"item_id": "key", "target": "ada"}, "That would take someone else."),
    ([], "give_item", {"item_id": "key", "target": "lamp"}, NOBODY),
    ([], "use_item", {"item_id": "lamp"}, NOT_CARRIED),
    ([], "use_item", {"item_id": "key", "target_ids": ["dee"]}, NOT_HERE),
    ([], "equip_item", {"item_id": "lamp"}, NOT_CARRIED),
    ([WEAR], "unequip_item", {"item_id": "hat", "slot": "feet"}, "You are not wearing that."),
    ([], "move", {"destination_location_id": "hall"}, "You are in the Hall already."),
    ([], "move", {"destination_location_id": "island"}, "You cannot get there from here."),
    ([], "move", {"destination_location_id": "study"}, "The door is locked."),
    ([UNLOCK], "move", {"destination_location_id": "study"}, "The door is closed."),
    ([], "speak", {"topic": " "}, "Bad parameters for speak: give a topic or a claim."),
    ([], "say_to", RAIN | {"target_character_id": "dee"}, NOBODY),
    ([], "ask_question", RAIN | {"target_character_ids": ["ben", "dee"]}, NOBODY),
    ([UNLOCK, OPEN, TO_STUDY], "ask_question", RAIN, "You see nobody here to ask."),
    ([], "answer_question", RAIN | {"questioner_id": "dee"}, NOBODY),
    ([], "whisper", RAIN, "You need someone to whisper to."),
    ([], "refuse", RAIN | {"questioner_id": "dee"}, NOBODY),
    ([], "examine", {"location_id": "attic"}, NOT_HERE),
    ([], "examine", {"item_id": "ben"}, NOT_HERE),
    ([], "search_location", {"location_id": "attic"}, "You can only search the room you are in."),
    ([], "present_evidence", {"item_id": "lamp", "target_character_id": "ben"}, NOT_CARRIED),
    ([], "lock", {"passage_id": "door"}, "The door is already locked."),
    ([], "lock", {"container_id": "basket"}, "The basket has no lock."),
    ([OPEN_CHEST], "lock", {"container_id": "chest"}, "The chest must be closed first."),
    ([UNLOCK], "unlock", {"passage_id": "door"}, "The door is not locked."),
    ([("drop_item", {"item_id": "key"})], "unlock", {"passage_id": "door"}, "You have no key that fits the door."),
    ([], "unlock", {"passage_id": "door", "key_item_id": "hat"}, "The hat does not fit the door."),
    ([("move", {"destination_location_id": "attic"})], "unlock", {"passage_id": "door"}, NOT_HERE),
    ([], "open", {"passage_id": "door"}, "The door is locked."),
    ([UNLOCK, OPEN], "open", {"passage_id": "door"}, "The door is already open."),
    ([], "close", {"passage_id": "door"}, "The door is already closed."),
    ([], "open_container", {"container_id": "lamp"}, "The lamp cannot hold anything."),
    ([], "open_container", {"container_id": "basket"}, "The basket is already open."),
    ([("lock", {"container_id": "chest"})], "open_container", {"container_id": "chest"}, "The chest is locked."),
    ([], "close_container", {"container_id": "chest"}, "The chest is already closed."),
    ([], "put_in", {"item_id": "key", "container_id": "chest"}, "The chest is closed."),
    ([], "take_from", {"item_id": "letter", "container_id": "chest"}, "The chest is closed."),
    ([], "take_from", {"item_id": "lamp", "container_id": "basket"}, "You see no such thing in the basket."),
    ([], "wait", {"minutes": 1441}, "Bad parameters for wait: minutes: Input should be less than or equal to 1440."),
    ([], "hide", {"container_id": "basket"},
     "Bad parameters for hide: give the item_id of what goes in the container."),
    ([], "eavesdrop", {}, "You must choose a room or a door to listen at."),
    ([], "eavesdrop", {"passage_id": ""}, "You cannot hear that far from here."),
]  # fmt: skip


def prepare(house, steps):
    for verb, parameters in steps:
        house.do(verb, **parameters)


def test_the_tables_cover_all_25_actions(house):
    assert len(ACCEPTED) == 25
    assert set(ACCEPTED) <= set(house.aether.list_actions()) & {verb for _, verb, _, _ in REFUSED}


@pytest.mark.parametrize("verb", ACCEPTED)
def test_an_action_leaves_its_event_and_a_memory(house, verb):
    steps, parameters, module, event_type, attributes, fact = ACCEPTED[verb]
    prepare(house, steps)
    remembered = len(memories(house.ben))

    result = house.do(verb, **parameters)

    (event,) = result.events
    assert (event.type, event.module, event.actor_id, event.world_id) == (event_type, module, "ada", house.world.id)
    assert event.data.attributes.items() >= attributes.items()
    assert {"ada", "ben"} <= set(event.witnessed_by)
    assert ("dee" in event.witnessed_by) == (verb == "move")
    assert house.world.events.latest(1)[0].data == event.data
    assert house.world.state.version == len(steps) + 1
    if fact:
        assert house.world.truth(*fact[:2]) == fact[2]
    if verb != "wait":  # by its end, the waiting itself has faded
        assert "Ada" in memories(house.ben)[remembered]
        assert memories(house.ada)[-1].startswith("I ")


@pytest.mark.parametrize(("steps", "verb", "parameters", "reason"), REFUSED)
def test_a_refusal_says_why_and_changes_nothing(house, steps, verb, parameters, reason):
    prepare(house, steps)
    assert house.refused(verb, **parameters) == reason


@pytest.mark.parametrize("status", ["dead", "Unconscious", "asleep"])
def test_the_senseless_do_nothing(house, status):
    house.ada.state.status = status
    for verb, (_, parameters, *_) in ACCEPTED.items():
        assert status in house.refused(verb, **parameters)


@pytest.mark.parametrize("verb", ACCEPTED)
def test_a_capability_has_the_name_of_its_action(house, verb):
    steps, parameters, *_ = ACCEPTED[verb]
    prepare(house, steps)
    house.ada.add_capability("juggle")
    assert not house.ada.can(verb)
    assert verb in house.refused(verb, **parameters)
    house.ada.add_capability(verb)
    assert house.ada.capabilities.capabilities == {"juggle", verb}
    house.do(verb, **parameters)


@pytest.mark.parametrize("verb", ACCEPTED)
def test_bad_parameters_are_refused_by_name(house, verb):
    steps, parameters, *_ = ACCEPTED[verb]
    prepare(house, steps)
    assert "'colour'" in house.refused(verb, colour="red", **parameters)
    for name in parameters.keys() - {"target"}:
        for bad in (-1.5, True, {"a": 1}, [None], object()):
            assert name in house.refused(verb, **parameters | {name: bad})
        assert house.refused(verb, **parameters | {name: "\ud800"})


def test_an_unknown_action_or_actor_is_refused(house):
    assert "Did you mean 'pick_up_item'?" in house.refused("pickup_item", item_id="lamp")
    assert "'zed'" in house.refused("speak", "zed", topic="Hello.")
    assert "actor_id" in house.refused("speak", None, topic="Hello.")


def test_speech_has_a_length_limit(house):
    house.do("speak", topic="a" * 10_000)
    assert "10000" in house.refused("speak", topic="a" * 10_001)


@pytest.mark.parametrize("value", ["a" * 10_001, "\ud800"], ids=["long", "half a pair"])
@pytest.mark.parametrize(("verb", "name"), [("speak", "claim"), ("ask_question", "about")])
def test_a_spoken_fact_is_held_to_the_limits_of_speech(house, verb, name, value):
    assert name in house.refused(verb, topic="the key", **{name: Fact("key", "motto", value)})


def test_a_thing_is_used_on_each_other_thing_once(house):
    assert house.do("use_item", item_id="key", target_ids=["ben", "key", "ben"]).events[0].target_ids == ["ben"]
