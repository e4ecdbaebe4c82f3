"""Each setting that ranks or tempers a character changes how the town's first day goes."""

from functools import cache

import pytest

from aether import Aether, Fact
from aether.content import load_scenario
from aether.modules import standard_modules


@cache
def day_in_town(**settings):
    aether = Aether(seed=7).use(*standard_modules())
    world = load_scenario(aether, "town")
    world.configure(**settings)
    deeds = [(event.minute, event.actor_id, event.type) for event in aether.tick(world, 1440).events]
    return deeds, [
        (who.state.emotion, who.feelings, who.relationships.model_dump()) for who in world.characters.values()
    ]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("gossip_priority", 0),
        ("work_priority", 99),
        ("greeting_priority", 99),
        ("news_stale_after", 1),
        ("notice_above", 1),
        ("suspect_trust_loss", 1),
        ("suspect_suspicion_gain", 0),
        ("prying_suspicion_gain", 1),
        ("friend_above", 2),
        ("linger", 60),
        ("await_reply", 60),
        ("answer_priority", 0),
        ("suspect_confidence", 0),
    ],
)
def test_it_changes_the_day(name, value):
    assert day_in_town(**{name: value}) != day_in_town()


@pytest.mark.parametrize(("priority", "first_stop"), [(102, "study"), (10, "kitchen")])
def test_an_errand_can_rank_below_a_goal(house, priority, first_stop):
    house.arthur.configure(errand_priority=priority)
    house.arthur.add_goal("Eat", want=Fact("arthur", "location", "kitchen"))
    house.request(house.arthur, "move", destination_location_id="study")
    house.tick()
    assert house.arthur.state.location_id == first_stop


@pytest.mark.parametrize(("priority", "deed"), [(70, "rest"), (10, "move")])
def test_rest_can_rank_below_a_goal(house, priority, deed):
    house.arthur.configure(rest_priority=priority, depletion=0.9)
    house.arthur.add_goal("Eat", want=Fact("arthur", "location", "kitchen"))
    house.request(house.arthur, "move", destination_location_id="study")
    house.tick()
    assert house.deeds(house.arthur) == [deed]


@pytest.mark.parametrize(("enough", "completed"), [(0.95, 0), (0.5, 1)])
def test_how_much_rest_is_enough(house, enough, completed):
    house.arthur.configure(rested_from=enough, depletion=0.3)
    house.request(house.arthur, "move", destination_location_id="study")
    house.arthur.add_goal("Rest", kind="rest")
    house.tick()
    assert len(house.arthur.goals.completed) == completed


@pytest.mark.parametrize(
    ("settings", "emotion"),
    [({}, "pleased"), ({"emotion_shows_from": 0.9}, "neutral"), ({"sensitivity": 0}, "neutral")],
)
def test_a_feeling_can_be_kept_from_showing(house, settings, emotion):
    house.arthur.configure(**settings)
    house.arthur.add_goal("Be here", want=Fact("arthur", "location", "hall"))
    house.tick()
    assert house.arthur.state.emotion == emotion


@pytest.mark.parametrize(("priority", "deed"), [(40, "ask_question"), (90, "sleep")])
def test_sleep_can_rank_above_a_goal(house, priority, deed):
    house.arthur.configure(sleep_priority=priority)
    house.world.add_agenda("arthur", "hall", 0, 1439, activity="sleep")
    house.arthur.add_goal("Find the key", kind="find_out", want=Fact(house.thing("key", "cellar").id, "location"))
    house.tick()
    assert house.deeds(house.arthur) == [deed]


def test_who_counts_as_a_friend_follows_the_setting_through_an_undo(house):
    edith, session = house.person("Edith", "hall"), house.world.create_session()
    house.arthur.update_relationship(edith.id, affinity_delta=0.5)
    house.arthur.configure(friend_above=0.8)
    house.aether.tick(house.world, session=session)
    assert house.deeds(house.arthur) == []
    house.aether.undo(house.world, session)
    house.arthur.configure(friend_above=0.2)
    house.tick()
    assert house.deeds(house.arthur) == ["say_to"]


@pytest.mark.parametrize(("priority", "deed"), [(105, "say_to"), (10, "move")])
def test_a_reply_can_rank_below_a_goal(house, priority, deed):
    house.arthur.configure(reply_priority=priority, stay_for=0)
    house.arthur.add_goal("Eat", want=Fact("arthur", "location", "kitchen"))
    house.act(house.ada, "say_to", target_character_id="arthur", topic="Hello.")
    house.tick()
    assert house.deeds(house.arthur) == [deed]


@pytest.mark.parametrize(("priority", "deed"), [(120, "confess"), (10, "move")])
def test_a_confession_can_rank_below_a_goal(house, priority, deed):
    house.world.create_item("glove", id="glove", owner_id="ada")
    house.arthur.configure(confession_priority=priority, stay_for=0)
    house.arthur.add_secret(Fact("arthur", "location", "cellar", at=(300, 360)), broken_by=["glove"])
    house.arthur.add_goal("Eat", want=Fact("arthur", "location", "kitchen"))
    house.act(house.ada, "present_evidence", target_character_id="arthur", item_id="glove")
    house.tick()
    assert house.deeds(house.arthur) == [deed]


@pytest.mark.parametrize(
    ("minutes", "deeds"), [(10, ["answer_question"] * 3 + ["say_to"]), (1, ["answer_question"] * 3)]
)
def test_a_reply_that_has_waited_too_long_is_let_go(house, minutes, deeds):
    house.arthur.configure(reply_within=minutes)
    house.act(house.ada, "say_to", target_character_id="arthur", topic="Hello.")
    for topic in ("the tide", "the rain", "the rent"):
        house.act(house.ada, "ask_question", target_character_id="arthur", topic=topic)
    house.tick(5)
    assert house.deeds(house.arthur) == deeds


@pytest.mark.parametrize("utmost", [0.95, 0.7])
def test_trust_adds_to_a_word_only_so_far(house, utmost):
    house.arthur.configure(utmost_credence=utmost)
    house.arthur.update_relationship("ada", trust_delta=1)
    house.act(house.ada, "say_to", target_character_id="arthur", claim=Fact("the heir", "name", "Tom"))
    assert house.arthur.belief("the heir", "name").confidence == pytest.approx(utmost)


@pytest.mark.parametrize("confidence", [0.5, 0.3])
def test_how_sure_one_is_that_a_suspect_still_has_it(house, confidence):
    house.thing("cup", "hall")
    house.arthur.configure(assumption_confidence=confidence)
    house.act(house.arthur, "move", destination_location_id="study")
    house.act(house.ada, "pick_up_item", item_id="cup")
    house.act(house.arthur, "move", destination_location_id="hall")
    house.tick()
    belief = house.arthur.belief("cup", "location")
    assert (belief.value, belief.confidence) == ("ada", pytest.approx(confidence))
