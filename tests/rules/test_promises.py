"""With rules on: nobody knows what they did not perceive, a reload changes nothing, and an undo takes all back."""

import random

import pytest
from minds_house import OFFSTAGE, ONSTAGE, THINGS, House, attempt, inner_life, steady
from rules_house import THIEF, Inn

from aether import AetherValidationError

WATCHER = "mara"
RULES = [
    {
        "on": {"event": "item_picked_up", "actor": "?x", "item": "?it"},
        "then": [{"conclude": ["?x", "grasping", True]}, {"say": "Mind {it}, {x}.|Careful."}],
    },
    {"when": [["?x", "grasping", True], {"sees": "?x"}], "cooldown": 7, "then": {"tie": {"to": "?x", "trust": -0.05}}},
    {"when": [["vial", "location", "?where"]], "then": {"conclude": ["?where", "dangerous", True]}},
    {"when": [["?x", "location", "attic"]], "unless": [{"holds": "key"}], "then": {"feel": {"curiosity": 0.1}}},
    {
        "when": [{"thinks": "arthur", "fact": ["key", "location", "?where"]}],
        "then": {"tie": {"to": "arthur", "fear": 0.01}},
    },
    {"when": [{"fact": ["key", "location"], "age": {"above": 30}}], "then": {"tie": {"to": "edith", "fear": 0.01}}},
    {"when": [{"alone": True}, {"faction": "spies", "of": "?x"}], "then": {"feel": {"stress": 0.2}}},
    {"on": {"meets": "?x"}, "when": [{"tie": "?x", "trust": {"below": 0}}], "then": {"say": "You, {x}."}},
    {"on": {"told": ["?it", "location", "?where"]}, "once": True, "per": "?it", "then": {"say": "{where}, is it?"}},
]


def ruled(path=None):
    house = House(path)
    house.world.create_item("vial", id="vial", location_id="study")
    house.world.create_item("box", id="box", location_id="study", is_container=True)
    for rule in RULES:
        house.world.add_rule(rule)
    house.world.add_trigger(
        when=[["vial", "location", "cellar"]], then={"schedule": {"set": ["box", "hot", True]}, "after": 9}
    )
    house.save()
    return house


def play(house, seed, *, offstage):
    dice, other_dice = random.Random(seed), random.Random(-seed - 1)
    for _ in range(60):
        for who, verb, parameters in [
            attempt(dice, ONSTAGE, THINGS),
            *[attempt(other_dice, OFFSTAGE, THINGS)] * offstage,
        ]:
            house.aether.act(house.world, who, verb, **parameters)
        if offstage and other_dice.random() < 0.1:
            house.world.characters["dora"].factions = other_dice.choice([[], ["spies"]])
        if dice.random() < 0.3:
            house.aether.tick(house.world, dice.choice([1, 3, 40]))
        house.save()


def walled(house):
    """With no way between the stages, nobody who acts for themselves can carry news across."""
    house.world.create_passage("hall", "study", locked=True, is_open=False)
    return house


@pytest.mark.parametrize("seed", range(6))
def test_twin_worlds_hold_with_rules_on(seed):
    quiet, busy = walled(ruled()), walled(ruled())
    play(quiet, seed, offstage=False)
    play(busy, seed, offstage=True)
    assert any("follow the rule" in each.why for each in busy[WATCHER].decisions(None))
    assert inner_life(quiet[WATCHER]) == inner_life(busy[WATCHER])
    assert steady(quiet[WATCHER].decisions(None)) == steady(busy[WATCHER].decisions(None))


@pytest.mark.parametrize("seed", range(3))
def test_a_world_reloaded_at_every_step_fires_the_same_rules(seed, tmp_path):
    unbroken, reloaded = ruled(), ruled(tmp_path / "house.db")
    for house in (unbroken, reloaded):
        play(house, seed, offstage=True)
    assert reloaded.world.digest() == unbroken.world.digest()
    reloaded.aether.close()


def test_an_undo_takes_back_a_firing_so_that_it_can_happen_again():
    inn = Inn()
    inn.rule(on={"event": "item_picked_up"}, once=True, then=[{"conclude": THIEF}, {"say": "Thief!|Again!"}])
    before = inn.world.digest()
    first = inn.type("take tankard")
    inn.aether.undo(inn.world, inn.session)
    assert inn.world.digest() == before
    assert inn.type("take tankard") == first
    assert "Thief!" in first


@pytest.mark.parametrize(
    "prying",
    [
        {"when": [{"tie": "wren", "who": "bram", "fear": {"above": 0}}], "then": {"say": "Hm."}},
        {"on": {"event": "emoted", "who": "bram"}, "then": {"say": "Hm."}},
        {"when": [THIEF], "then": {"set": THIEF}},
        {"when": [THIEF], "then": {"who": "bram", "conclude": THIEF}},
    ],
)
def test_a_mind_rule_cannot_be_written_to_reach_past_its_mind(inn, prying):
    with pytest.raises(AetherValidationError, match=r"trigger|its own"):
        inn.rule(**prying)
