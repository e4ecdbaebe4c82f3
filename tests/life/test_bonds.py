"""Ties that grow and sour."""

from functools import partial

import pytest
from life_house import DAY, affinity, believes, hamlet, happened, person

from aether import Fact
from aether.insight import chronicle
from aether.modules.bonds import reflection

village = partial(hamlet, modules=["bonds"])


def single(name, *day, age=30, **more):
    return person(name, *day, age=age, personality={"traits": ["unattached"]}, **more)


def test_company_draws_strangers_together_and_time_wears_a_grudge_away():
    foes = [["Cy", "Di", -0.6, -0.6]]
    aether, world = village(
        person("Ann", "Inn"), person("Bo", "Inn"), person("Cy", "Mill"), person("Di", "Shop"), ties=foes, seed=1
    )
    aether.tick(world, 5 * DAY)
    assert 5 <= len(happened(world, "chatted")) <= 12 and affinity(world, "ann", "bo") > 0.05
    assert -0.5 < affinity(world, "cy", "di") < -0.3


def test_a_quarrel_is_regretted_and_made_up():
    aether, world = village(person("Ann", "Inn"), person("Bo", "Inn"), ties=[["Ann", "Bo", 0.6, 0.7]])
    aether.act(world, "ann", "quarrel", target="bo", over="a goat")
    assert affinity(world, "bo", "ann") == pytest.approx(0.3)
    world.characters["bo"].update_relationship("ann", affinity_delta=-1)
    assert aether.act(world, "ann", "make_peace", target="bo").events[-1].type == "peace_refused"
    world.characters["bo"].update_relationship("ann", affinity_delta=1)
    aether.tick(world, 9 * DAY)
    made_up = world.events.by_type("peace_made")[0].minute
    assert made_up > DAY and all(each.minute > made_up for each in world.events.by_type("chatted"))
    assert affinity(world, "bo", "ann") > 0.5
    (story,) = chronicle(world)
    assert story.kind == "a quarrel made up" and "a goat" in story.text


def test_a_lie_told_out_of_spite_is_traced_to_its_teller():
    mischief = {"description": "Make trouble", "kind": "make_mischief", "want": ["liz", "slandered", "fay"]}
    people = person("Liz", "Mill", "Liz House", goals=[mischief]), person("Dan", "Mill", "Inn"), person("Fay", "Inn")
    aether, world = village(*people, ties=[["Liz", "Dan"], ["Dan", "Fay"]])
    aether.tick(world, 5)
    assert believes(world, "dan", "fay", "called_a_fool", "dan") and affinity(world, "dan", "fay") < 0.3
    fond_of_liz = affinity(world, "dan", "liz")
    aether.tick(world, DAY)
    assert happened(world, "quarrelled") == [("dan", "fay")]
    assert believes(world, "fay", "liz", "slandered", "fay") and not believes(
        world, "dan", "fay", "called_a_fool", "dan"
    )
    assert affinity(world, "dan", "liz") < fond_of_liz - 0.1


def test_love_is_declared_in_time_and_a_rival_is_resented_on_hearsay_alone():
    ann = single("Ann", "Inn", beliefs=[["ann", "sweet_on", "bo"]])
    aether, world = village(ann, single("Bo", "Inn"), person("Cy", "Mill"), ties=[["Ann", "Bo", 0.8, 0.9]])
    aether.tick(world, 9 * DAY)
    assert len(happened(world, "courtship_began")) == 1
    world.characters["ann"].learn(Fact("cy", "sweet_on", "bo"))
    aether.tick(world)
    assert affinity(world, "ann", "cy") < -0.3
    assert [goal.description for goal in world.characters["ann"].goals.active] == ["Warn Cy off"]


def test_word_of_an_admirer_warms_the_heart_and_a_courtship_may_cool_by_itself(monkeypatch):
    monkeypatch.setattr(reflection, "TIRING_CHANCE", 10)
    people = single("Ann", "Inn"), single("Bo", "Inn"), person("Cy", "Inn")
    aether, world = village(*people, ties=[["Ann", "Bo", 0.8, 0.8]])
    aether.act(world, "cy", "whisper", target_character_id="bo", claim=Fact("ann", "sweet_on", "bo"))
    assert affinity(world, "bo", "ann") == pytest.approx(0.9)
    assert aether.act(world, "ann", "court", target="bo").events[-1].type == "courtship_began"
    aether.tick(world, 9 * DAY)
    assert world.events.by_type("courtship_ended")[0].minute > 4 * DAY
    [story] = (each for each in chronicle(world) if each.kind == "a courtship ended")
    assert "the shine had gone" in story.text and "broke it off" in story.text


@pytest.mark.parametrize(
    "other",
    [
        single("Bo", "Inn", age=17),
        single("Bo", "Inn", age=70),
        single("Bo", "Inn", home="Ann House"),
        person("Bo", "Inn", age=30),
    ],
)
def test_nobody_falls_for_a_child_their_own_household_or_someone_who_is_not_free(other):
    ann = single("Ann", "Inn", age=20 if other["age"] == 17 else 30, beliefs=[["ann", "sweet_on", "bo"]])
    aether, world = village(ann, other, ties=[["Ann", "Bo", 0.8, 0.9]])
    aether.tick(world, 6 * DAY)
    assert not world.characters["ann"].goals.active and not happened(world, "love_declared")


def test_a_player_may_court_an_adult_and_break_it_off_and_may_not_court_a_child():
    people = single("Pip", "Inn", role="Player"), single("Bo", "Inn"), single("Kit", "Inn", age=12)
    aether, world = village(*people, ties=[["Pip", "Bo", 0.9, 1]])
    session = world.create_session()
    assert "out of the question" in aether.interact(world, session, "court Kit").text
    assert "courtship_began" in aether.interact(world, session, "court Bo").report.event_types
    assert "courtship_ended" in aether.interact(world, session, "break it off with Bo").report.event_types
    assert not believes(world, "bo", "bo", "sweet_on", "pip")
