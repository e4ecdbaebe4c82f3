"""Parties, and meetings of two."""

from functools import partial

import pytest
from life_house import DAY, affinity, believes, hamlet, happened, person

from aether import Fact
from aether.content import ScenarioLoadError
from aether.insight import chronicle

village = partial(hamlet, modules=["gatherings"], seed=1)
FRIENDS = ("Bo", "Cy", "Di")


def with_a_feast(*others, day=2, **more):
    """Ann meets her three friends at the inn by day. In the evening each is at home."""
    feast = ["the feast", "venue", "mill", [f"day {day}, 18:00", f"day {day}, 20:00"]]
    ann = person(
        "Ann", "Inn", "Ann House", goals=[{"description": "Feast", "kind": "host", "want": feast, "priority": 55}]
    )
    friends = [person(name, "Inn", f"{name} House", personality={"traits": ["sociable"]}) for name in FRIENDS]
    ties = [["Ann", name, 0.9, 0.9] for name in FRIENDS] + more.pop("ties", [])
    return village(ann, *friends, *others, topics=["the feast"], ties=ties, **more)


def test_a_party_is_remembered_for_a_fortnight_and_happens_without_those_who_never_heard():
    aether, world = with_a_feast(person("Ed", "Shop"), day=15)
    aether.tick(world, 14 * DAY + 11 * 60)
    assert {each.id for each in world.characters.values() if each.state.location_id == "mill"} == {
        "ann",
        "bo",
        "cy",
        "di",
    }
    assert not any("Will you come" in each.summary for each in world.characters["bo"].memory.episodic)
    assert world.characters["bo"].belief("the feast", "venue").status == "active"
    aether.tick(world, 3 * 60)
    assert world.characters["bo"].belief("the feast", "turned_out").value == "a great success"
    assert world.characters["bo"].state.location_id != "mill" and not world.characters["ann"].goals.active
    (story,) = chronicle(world)
    assert story.title == "The feast" and "three people came" in story.text


def test_a_guest_thinks_again_on_the_day_and_the_absence_is_noticed():
    aether, world = with_a_feast()
    aether.tick(world, DAY)
    for name in ("bo", "cy"):
        world.characters[name].update_relationship("ann", affinity_delta=-3)
    aether.tick(world, DAY)
    assert sorted(happened(world, "stayed_away")) == [("bo",), ("cy",)]
    assert believes(world, "ann", "bo", "let_down", "ann") and affinity(world, "ann", "bo") < affinity(
        world, "ann", "di"
    )
    (story,) = chronicle(world)
    assert story.kind == "a party that flopped" and "only Di" in story.text and "no wish to see the host" in story.text


def test_an_answer_has_its_weights_and_a_rule_can_give_it():
    rule = {"who": "cy", "on": {"requested": "join_gathering"}, "then": {"refuse": "I never go out."}}
    aether, world = with_a_feast(rules=[rule])
    aether.tick(world, 60)
    assert happened(world, "invitation_refused") == [("cy", "ann")]
    weighed = [option.motive for each in world.characters["bo"].decisions() for option in each.options]
    assert "fondness for Ann" in weighed and "an evening out" in weighed


def test_someone_who_hears_at_second_hand_may_come_uninvited():
    ed = person("Ed", "Shop", "Bo House", personality={"traits": ["sociable"]})
    aether, world = with_a_feast(
        ed, ties=[["Ed", "Bo"], {"source": "Ed", "target": "Ann", "affinity": 1, "one_way": True}]
    )
    aether.tick(world, 2 * DAY)
    assert ("ann", "ed") not in happened(world, "invited") and ("ed", "ann") in happened(world, "gathering_joined")


def test_a_guest_goes_where_it_believes_that_the_party_is():
    aether, world = with_a_feast()
    aether.tick(world, DAY)
    hours = world.characters["bo"].belief("the feast", "venue").at
    world.characters["bo"].learn(Fact("the feast", "venue", "shop", hours))
    aether.tick(world, DAY)
    assert happened(world, "gathering_missed") == [("bo",)]


def test_two_meet_in_private_and_people_think_of_parties_by_themselves():
    people = person("Ann", "Inn"), person("Bo", "Inn"), person("Cy", "Inn")
    aether, world = village(*people, ties=[["Ann", "Bo", 1, 1], ["Bo", "Cy", 1, 1]])
    assert aether.act(world, "ann", "plan_gathering", place="mill", after=600, minutes=60, guest="bo").accepted
    aether.tick(world, 700)
    assert happened(world, "gathering_joined") == [("ann",), ("bo", "ann")]
    assert not [each for each in world.characters["cy"].knowledge.all() if each.attribute == "meeting_place"]
    world.characters["bo"].configure(party_chance=1)
    aether.tick(world, 5 * DAY)
    assert ("cy", "bo") in happened(world, "gathering_joined")


def test_a_gathering_needs_its_hours():
    goal = {"description": "Feast", "kind": "host", "want": ["the feast", "venue", "mill"]}
    with pytest.raises(ScenarioLoadError, match="span of time"):
        village(person("Ann", "Inn", goals=[goal]), topics=["the feast"])
