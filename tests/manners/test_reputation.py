"""Who gets to hear of a misdeed, and what they make of it."""

import pytest

from aether import Aether, Fact
from aether.content import load_scenario
from aether.modules import standard_modules

BLOW = ["rook", "struck", "ames"]


def village(*people, ties=()):
    aether = Aether(seed=5).use(*standard_modules())
    rooms = [
        {"name": "Inn", "exits": {"east": "Green"}},
        {"name": "Green", "exits": {"east": "Mill"}},
        {"name": "Mill"},
    ]
    cast = [{"name": "Rook", "location": "inn"}, {"name": "Ames", "location": "mill"}, *people]
    scenario = {"name": "Village", "locations": rooms, "characters": cast, "ties": list(ties)}
    return aether, load_scenario(aether, scenario)


def has_heard(world, who, fact=BLOW):
    return world.characters[who].belief(*fact[:2]) is not None


def with_a_goal(kind, fact=BLOW, **more):
    goal = {"description": "Tell", "kind": kind, "want": fact, "priority": 70}
    return {"name": "Tess", "location": "inn", "beliefs": [fact], "goals": [goal], **more}


@pytest.mark.parametrize("kind", ["spread", "report"])
def test_the_culprit_is_never_the_one_who_is_told(kind):
    teller = with_a_goal(kind, beliefs=[BLOW, ["gar", "location", "mill"]])
    aether, world = village(teller, {"name": "Gar", "role": "Guard", "location": "mill"}, ties=[["Tess", "Gar"]])
    aether.tick(world, 10)
    assert has_heard(world, "gar")
    assert not has_heard(world, "rook")


@pytest.mark.parametrize(
    ("office", "keeps_the_peace"),
    [
        ({"role": "Captain of the Guard"}, True),
        ({"factions": ["Night Watch"]}, True),
        ({"personality": {"values": ["keeper of the peace"]}}, True),
        ({"role": "Guardian"}, False),
        ({"role": "Watchmaker"}, False),
    ],
)
def test_gossip_of_a_misdeed_goes_to_a_stranger_only_if_he_keeps_the_peace(office, keeps_the_peace):
    tess = {"name": "Tess", "location": "mill"}
    aether, world = village(tess, {"name": "Gar", "location": "green", **office})
    world.configure(overhearing=False)
    aether.act(world, "ames", "say_to", target_character_id="tess", topic="", claim=Fact(*BLOW))
    aether.act(world, "tess", "move", destination_location_id="green")
    aether.tick(world, 30)
    assert has_heard(world, "gar") == keeps_the_peace


def test_a_faction_hears_from_a_member_who_must_look_for_it():
    aether, world = village(
        with_a_goal("report", ["rook", "cheated", "tess"], factions=["millers"]),
        {"name": "Bo", "location": "mill", "factions": ["millers"]},
        {"name": "Cy", "location": "green"},
    )
    aether.tick(world, 20)
    assert has_heard(world, "bo", ["rook", "cheated"])
    assert not has_heard(world, "cy", ["rook", "cheated"])


def test_with_nobody_to_tell_it_looks_once_and_goes_home():
    aether, world = village(with_a_goal("report", ["rook", "bribed", "ames"]))
    aether.tick(world, 60)
    assert len([each for each in world.events.by_type("character_moved") if each.actor_id == "tess"]) == 4
    assert not world.characters["tess"].goals.active


@pytest.mark.parametrize("misdeed", ["struck", "killed", "threatened", "cheated"])
def test_the_victims_friend_minds_more_than_a_stranger(misdeed):
    listeners = [{"name": name, "location": "green"} for name in ("Tess", "Bo", "Cy")]
    aether, world = village(*listeners, ties=[["Bo", "Ames"]])
    aether.act(world, "tess", "speak", topic="", claim=Fact("rook", misdeed, "ames"))
    friend, stranger = (world.characters[who].relationships.get("rook").trust for who in ("bo", "cy"))
    assert friend < stranger < 0
