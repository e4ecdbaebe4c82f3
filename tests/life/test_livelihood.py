"""Work, food and money, and what comes of having none."""

from functools import partial

import pytest
from life_house import DAY, affinity, believes, hamlet, happened, person

from aether import AetherValidationError, Work
from aether.insight import chronicle
from aether.insight.truth.misconceptions import Misconceptions

village = partial(hamlet, modules=["livelihood"])
BAKER = person("Bea", "Shop", money=10, work={"at": "Shop", "makes": "bread", "food": True, "uses": "flour"})
MILLER = person("Mo", "Mill", money=60, work={"at": "Mill", "wage": 6, "makes": "flour", "output": 2, "price": 2})


def test_work_makes_sells_and_uses_things_up():
    aether, world = village(BAKER, MILLER)
    aether.tick(world, 6 * DAY)
    bought = {(each.actor_id, each.data.attributes["wares"]) for each in world.events.by_type("wares_bought")}
    assert bought == {("bea", "flour"), ("mo", "bread")}
    assert happened(world, "ate").count(("mo",)) >= 11 and not happened(world, "foraged")
    assert happened(world, "worked").count(("bea",)) == 6


def test_a_child_is_fed_at_home_and_someone_with_nothing_makes_do():
    child = person("Kit", "Green", "Mo House", age=9, home="Mo House")
    aether, world = village(
        BAKER, MILLER | {"day": ("Mill", "Mo House")}, child, person("Ned", "Inn"), ties=[["Kit", "Mo"]]
    )
    aether.tick(world, 6 * DAY)
    assert ("mo", "kit") in happened(world, "food_shared")
    assert set(happened(world, "foraged")) == {("ned",)}


def test_want_leads_to_a_loan_and_an_unpaid_loan_to_a_scene():
    idle = person("Ned", "Inn", "Mill", work={"at": "Inn"}, personality={"values": ["honesty"]})
    aether, world = village(MILLER, idle, BAKER, ties=[["Ned", "Mo"]])
    aether.tick(world, 9 * DAY)
    assert happened(world, "money_lent") == [("mo", "ned")] and not happened(world, "cash_box_robbed")
    assert believes(world, "mo", "ned", "cheated", "mo") and happened(world, "quarrelled") == [("mo", "ned")]
    assert any(each.kind == "a debt" and "borrowed 5 coins from Mo" in each.text for each in chronicle(world))


@pytest.fixture
def robbed():
    """Sly empties Mo's cash box in the night. Mo knows only that Ned has been in trouble before."""
    mo = MILLER | {"day": ("Mill", "Inn"), "beliefs": [["ned", "robbed", "bea"]]}
    aether, world = village(mo, person("Sly", "Green", "Sly House"), person("Ned", "Inn"), BAKER)
    aether.tick(world, 15 * 60)
    sly = world.characters["sly"]
    sly.state.status, sly.state.location_id = "active", "mill"
    assert aether.act(world, sly, "rob_cash_box").accepted
    return aether, world


def test_an_owner_knows_of_a_theft_only_on_counting_and_goes_by_what_it_believes(robbed):
    aether, world = robbed
    mo = world.characters["mo"]
    assert mo.belief("mo", "robbed_of") is None
    aether.tick(world, DAY)
    assert mo.belief("mo", "robbed_of").value == 15
    assert believes(world, "mo", "ned", "robbed", "mo") and not believes(world, "mo", "sly", "robbed", "mo")
    assert ("mo", "ned") in happened(world, "quarrelled")
    assert any("never went near it" in each.summary for each in mo.memory.episodic)
    assert ("ned", "robbed", "mo") in [each[:3] for each in Misconceptions(world).facts()]


def test_owning_up_clears_the_suspect_and_makes_a_story(robbed):
    aether, world = robbed
    aether.tick(world, DAY)
    before, sly = affinity(world, "mo", "ned"), world.characters["sly"]
    aether.tick(world, 10 * 60)
    sly.state.location_id = "mill"
    assert aether.act(world, sly, "make_amends", target="mo").accepted
    assert believes(world, "mo", "sly", "robbed", "mo") and not believes(world, "mo", "ned", "robbed", "mo")
    assert affinity(world, "mo", "ned") > before
    (story,) = (each for each in chronicle(world) if each.kind == "a theft wrongly blamed")
    assert story.title == "Ned takes the blame" and story.is_over
    assert "15 coins" in story.text and "who had a name for that sort of thing" in story.text
    assert not aether.act(world, sly, "make_amends", target="mo").accepted


def test_the_furtive_are_tempted_and_the_scrupulous_never():
    thieves = set()
    for nature in (
        {"settings": {"furtive": True}},
        {"settings": {"furtive": True}, "personality": {"values": ["property"]}},
    ):
        sly = person("Sly", "Inn", money=20, work={"at": "Inn", "wage": 3}, **nature)
        aether, world = village(MILLER | {"day": ("Mill", "Mo House")}, sly, BAKER | {"day": ("Shop", "Bea House")})
        aether.tick(world, 20 * DAY)
        thieves.add(bool(happened(world, "cash_box_robbed") or happened(world, "cash_box_tried")))
        assert thieves == ({True} if len(nature) == 1 else {True, False})


def test_a_player_can_buy_and_eat_and_is_never_made_to():
    aether, world = village(BAKER, person("Pip", "Shop", role="Player", money=2))
    session = world.create_session()
    aether.tick(world, 5)
    assert "bread from Bea for 1 coin" in aether.interact(world, session, "buy food from Bea").text
    aether.tick(world, 2 * DAY)
    assert ("pip",) not in happened(world, "ate")
    assert "a bite to eat" in aether.interact(world, session, "have a meal").text


def test_work_is_checked():
    _, world = village(BAKER)
    assert world.characters["bea"].work == Work("shop", makes="bread", food=True, uses="flour")
    for work in (Work("moon"), Work("shop", wage=-1)):
        with pytest.raises(AetherValidationError):
            world.characters["bea"].work = work
