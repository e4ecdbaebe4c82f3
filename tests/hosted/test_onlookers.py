"""`witnesses`, `unseen` and `distracted` on an action, in a world of rooms."""

import pytest
from hosted_house import believes

from aether import Action, Aether, Fact, WorldAction
from aether.modules import standard_modules

CLAIM = Fact("cat", "colour", "grey")


@pytest.fixture
def hall():
    aether = Aether().use(*standard_modules())
    world = aether.create_world("Hall")
    for room in ("hall", "yard", "far"):
        world.create_location(room.title(), id=room)
    world.connect_locations("hall", "yard")
    for who, room in {"ana": "hall", "ben": "hall", "cy": "hall", "di": "hall", "eve": "far"}.items():
        world.create_character(who.title(), id=who, location_id=room)
    world.create_item("coin", id="coin", location_id="hall")

    def do(verb, parameters, **onlookers):
        return aether.step(
            world, Action(actor_id="ana", data=WorldAction(type=verb, parameters=parameters), **onlookers)
        )

    return world, do


def believers(world):
    return [who.id for who in world.characters.values() if believes(who, CLAIM)]


def test_witnesses_are_all_who_hear_besides_whoever_is_addressed(hall):
    world, do = hall
    result = do("say_to", {"target_character_id": "ben", "claim": CLAIM}, witnesses=["eve"])
    assert believers(world) == ["ben", "eve"] and result.events[0].witnessed_by == ["ana", "ben", "eve"]
    do("speak", {"topic": "Good day."})
    assert world.characters["cy"].recall("good day") and not world.characters["eve"].recall("good day")


def test_those_left_out_find_the_coin_gone_and_do_not_know_who_has_it(hall):
    world, do = hall
    do("pick_up_item", {"item_id": "coin"}, witnesses=["ben"], distracted=["di"])
    held = {who: world.characters[who].belief("coin", "location") for who in ("ben", "cy", "di")}
    assert {who: belief and belief.value for who, belief in held.items()} == {"ben": "ana", "cy": None, "di": "hall"}


def test_a_whisper_is_overheard_by_a_spy_and_missed_by_a_dreamer(hall):
    world, do = hall
    do("whisper", {"target_character_id": "ben", "claim": CLAIM}, unseen=["cy"], distracted=["ben"])
    ana = world.characters["ana"]
    assert believers(world) == ["cy"]
    assert ana.thinks("ben").belief(*CLAIM[:2]) and not ana.thinks("cy").belief(*CLAIM[:2])
    assert not ana.thinks("di").belief(*CLAIM[:2])


@pytest.mark.parametrize(
    ("verb", "parameters", "onlookers", "reason"),
    [
        ("speak", {"topic": "Hm."}, {"witnesses": ["ann"]}, "`witnesses` has 'ann', which is no character's id."),
        ("speak", {"topic": "Hm."}, {"witnesses": ["cy"], "unseen": ["cy"]}, "cannot be both"),
        ("move", {"destination_location_id": "yard"}, {"witnesses": ["eve"]}, "eve cannot witness move"),
    ],
)
def test_what_cannot_be_honoured_is_refused(hall, verb, parameters, onlookers, reason):
    world, do = hall
    digest, result = world.digest(), do(verb, parameters, **onlookers)
    assert not result.accepted and reason in result.reason and world.digest() == digest
