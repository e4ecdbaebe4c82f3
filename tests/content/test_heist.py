"""What the heist's own walkthroughs cannot say."""

import random

import pytest

from aether import Aether
from aether.content import load_scenario

TOWN = ("gross", "tare", "pottle", "rood", "peck", "furlong", "troy", "firkin")
TO_THE_STRONGROOM = (
    "north, northeast, wear mask, wait until 8:26, north, up, west, search Gross, "
    "take iron key, east, unlock iron door, north"
)
AND_AWAY = "south, close iron door, lock iron door, go to yard, remove mask, go to harbour"


def played(lines, seed=0):
    aether = Aether(seed=seed)
    world = load_scenario(aether, "heist")
    session = world.create_session()
    for line in lines.split(", "):
        aether.interact(world, session, line)
    return aether, world


def minds(world):
    return {who: [each.perspective for each in world.characters[who].memory.episodic] for who in TOWN}


def test_a_theft_that_nobody_perceives_leaves_every_mind_as_if_there_had_been_none():
    robbed, spared = (played(f"{TO_THE_STRONGROOM}, {deed}, {AND_AWAY}") for deed in ("take pound", "wait"))
    for aether, world in (robbed, spared):
        aether.tick(world, 120)
    assert (robbed[1].ending.won, spared[1].ending.won) == (True, False)
    assert minds(robbed[1]) == minds(spared[1])


def test_the_alarm_starts_with_one_pair_of_eyes_and_reaches_the_rest_by_talk():
    aether, world = played(f"{TO_THE_STRONGROOM}, take pound, south, close iron door, go to yard, go to harbour")
    assert not any(world.characters[who].belief("pound", "missing") for who in TOWN)
    aether.tick(world, 120)
    alarmed = [who for who in TOWN if world.characters[who].belief("pound", "missing")]
    assert "rood" in alarmed
    for who in alarmed:
        memories = [each.perspective for each in world.characters[who].memory.episodic]
        assert any("Strongroom" in each or ("Pound" in each and "“" in each) for each in memories), who


@pytest.mark.parametrize("seed", range(3))
def test_silly_play_comes_to_an_ending_with_an_epilogue(seed):
    aether, world = played("wear mask", seed)
    dice, session = random.Random(seed), world.create_session()
    antics = [
        "whistle",
        "faint",
        "hide",
        "remove mask",
        "wear mask",
        "take all",
        "hit Peck",
        "bribe Peck",
        "eat napkin",
    ]
    antics += ["say I stole the Pound", "say Troy will weigh the Pound", "Minim, follow me", "wait 9", "up", "north"]
    for _ in range(400):
        if world.ending is None:
            offered = [each.label for each in aether.options(world, "player")] if dice.random() < 0.3 else []
            text = aether.interact(world, session, dice.choice(offered or antics)).text
            assert "{" not in text
    assert "who stole the Standard Pound?" in world.ending.text
