"""Each condition stays quiet until it is met, and then fires its rule with no other prompting."""

import pytest
from rules_house import COUNT, THIEF

from aether import Fact


def learns(fact, **options):
    return lambda inn: inn["odile"].learn(fact, **options)


def hears(fact):
    return lambda inn: inn.do("wren", "say_to", target_character_id="odile", claim=fact)


def moves(who, room):
    return lambda inn: inn.go(who, room)


def waits(minutes):
    return lambda inn: inn.aether.tick(inn.world, minutes)


def regards(**shift):
    return lambda inn: inn["odile"].update_relationship("bram", **shift)


def sets(who, name, value):
    return lambda inn: setattr(inn[who], name, value)


def depth(number):
    return learns(Fact("well", "depth", number))


def takes(who):
    return lambda inn: inn.do(who, "pick_up_item", item_id="tankard")


def shows_traits(*traits):
    return lambda inn: setattr(inn["odile"].personality, "traits", list(traits))


CASES = {
    "a belief": ([["wren", "thief", True]], learns(Fact("bram", "thief", True)), learns(THIEF)),
    "one fact, not in a list": (["wren", "thief", True], learns(Fact("wren", "thief", False)), learns(THIEF)),
    "any value": ([["well", "depth"]], learns(Fact("well", "width", 2)), depth(2)),
    "a sentence": (["The ale is off"], learns("The ale is fine"), learns("the ale is off")),
    "a denial": ([THIEF._replace(denied=True)], hears(Fact("bram", "thief", True)), hears(THIEF._replace(denied=True))),
    "what is seen": ([["bram", "location", "taproom"]], moves("wren", "yard"), moves("bram", "taproom")),
    "what is missed": (
        [Fact("tankard", "location", "taproom", denied=True)],
        moves("bram", "taproom"),
        takes("wren"),
    ),
    "a bound": ([["well", "depth", {"above": 3, "at_most": 9}]], depth(3), depth(9)),
    "a comparison": ([["?d", ">=", 4], ["well", "depth", "?d"]], depth("deep"), depth(4)),
    "a difference": ([["?x", "thief", True], ["?x", "!=", "?me"]], learns(Fact("odile", "thief", True)), learns(THIEF)),
    "a kind": (
        [["?x", "lost", True], ["?x", "kind", "item"]],
        learns(Fact("bram", "lost", True)),
        learns(Fact("tankard", "lost", True)),
    ),
    "confidence": ([{"fact": THIEF, "confidence": {"at_least": 0.9}}], hears(THIEF), learns(THIEF)),
    "a teller": (
        [{"fact": ["bram", "thief", True], "teller": "wren"}],
        hears(THIEF),
        hears(Fact("bram", "thief", True)),
    ),
    "a time": (
        [{"fact": ["bram", "location", "cellar", "07:30"], "time": {"before": "07:45"}}],
        hears(Fact("bram", "location", "cellar", 470)),
        hears(Fact("bram", "location", "cellar", (440, 460))),
    ),
    "another's belief": (
        [{"thinks": "wren", "fact": THIEF}],
        learns(THIEF),
        lambda inn: inn.do("odile", "speak", claim=THIEF),
    ),
    "a tie": ([{"tie": "bram", "trust": {"below": -0.2}}], regards(trust_delta=-0.2), regards(trust_delta=-0.1)),
    "any tie": ([{"tie": "?x", "affinity": {"above": 0.5}}], regards(trust_delta=0.9), regards(affinity_delta=0.6)),
    "energy": (
        [{"feel": {"energy": {"below": 0.99}}}],
        lambda inn: inn["bram"].energy.demand(5),
        lambda inn: inn["odile"].energy.demand(5),
    ),
    "money": ([{"money": {"at_least": 3}}], sets("odile", "money", 2), sets("odile", "money", 3)),
    "a faction": ([{"faction": "guild"}], sets("bram", "factions", ["guild"]), sets("odile", "factions", ["Guild"])),
    "another's faction": (
        [{"faction": "watch", "of": "?x"}],
        moves("bram", "taproom"),
        learns(Fact("bram", "faction", "watch")),
    ),
    "a nature": ([{"nature": "Timid"}], shows_traits("bold"), shows_traits("timid")),
    "what is held": ([{"holds": "tankard"}], moves("bram", "taproom"), takes("odile")),
    "who is in view": ([{"sees": "bram"}], moves("wren", "cellar"), moves("bram", "taproom")),
    "being alone": ([{"alone": True}], moves("wren", "yard"), None),
    "the hour": ([{"clock": {"after": "08:30", "before": "02:00"}}], waits(29), waits(1)),
    "the day": ([{"clock": {"after": "day 2, 08:10"}}], waits(1449), waits(1)),
    "any": ([{"any": [THIEF, {"holds": "tankard"}]}], depth(1), takes("odile")),
}


@pytest.mark.parametrize("case", CASES)
def test_a_rule_fires_when_its_condition_comes_to_hold(inn, case):
    when, not_enough, enough = CASES[case]
    if enough is None:
        not_enough, enough = waits(1), not_enough
    inn.rule(who="odile", when=when, then=COUNT)
    not_enough(inn)
    assert inn.fear() == 0
    enough(inn)
    assert inn.fear() == 1
    inn.aether.tick(inn.world, 90)
    assert inn.fear() == 1


def test_a_belief_can_grow_old(inn):
    inn.rule(when=[{"fact": THIEF, "age": {"at_least": 20}}], then=COUNT)
    inn["odile"].learn(THIEF)
    waits(19)(inn)
    assert inn.fear() == 0
    waits(1)(inn)
    assert inn.fear() == 1


def test_one_rule_can_wait_for_another_and_for_its_feeling(inn):
    inn.rule(name="fret", who="odile", when=[THIEF], then=[{"feel": {"stress": 0.6}}])
    inn.rule(who="odile", when=[{"fired": "fret"}], then=COUNT)
    inn.rule(who="odile", when=[{"feel": {"stress": {"above": 0.5}}}], then=COUNT)
    assert inn.fear() == 0
    inn["odile"].learn(THIEF)
    assert inn.fear() == 2


def test_any_one_condition_under_unless_holds_a_rule_back(inn):
    inn.rule(when=[["?x", "thief", True]], unless=[["?x", "pardoned", True], {"sees": "bram"}], then=COUNT)
    inn["odile"].learn(Fact("wren", "pardoned", True))
    inn["odile"].learn(THIEF)
    inn.go("bram", "taproom")
    inn["odile"].learn(Fact("wren", "pardoned", False))
    assert inn.fear() == 0
    inn.go("bram", "yard")
    assert inn.fear() == 1


def test_a_rule_fires_once_for_each_match_and_again_after_it_has_ceased_to_hold(inn):
    inn.rule(who="odile", when=[["?x", "thief", True]], then=COUNT)
    for fact, count in (
        (THIEF, 1),
        (THIEF, 1),
        (Fact("bram", "thief", True), 2),
        (THIEF._replace(value=False), 2),
        (THIEF, 3),
    ):
        inn["odile"].learn(fact)
        assert inn.fear() == count


@pytest.mark.parametrize(
    ("limit", "counts"),
    [
        ({}, [1, 2, 3]),
        ({"once": True}, [1, 1, 1]),
        ({"cooldown": 10}, [1, 1, 2]),
        ({"once": True, "per": "?x"}, [1, 2, 2]),
    ],
)
def test_once_and_cooldown(inn, limit, counts):
    inn.go("bram", "taproom")
    inn.rule(who="odile", on={"event": "emoted", "actor": "?x"}, then=COUNT, **limit)
    seen = []
    for who in ("wren", "bram", "wren"):
        inn.do(who, "emote", text="nods")
        seen.append(inn.fear())
        waits(5)(inn)
    assert seen == counts


@pytest.mark.parametrize(
    ("who", "stirred"),
    [({}, ["odile", "bram"]), ({"who": "watch"}, ["bram"]), ({"who": ["odile", "wren"]}, ["wren", "odile"])],
)
def test_whose_rule_it_is(inn, who, stirred):
    inn.rule(**who, when=[THIEF], then=[{"goal": "Think it over"}])
    inn.world.add_lore(THIEF)
    assert [each for each in ("wren", "odile", "bram") if inn[each].goals.active] == stirred


def test_a_sleeper_s_rule_waits_until_it_wakes(inn):
    inn["odile"].state.status = "asleep"
    inn.rule(who="odile", when=[THIEF], then=COUNT)
    inn["odile"].learn(THIEF)
    assert inn.fear() == 0
    inn["odile"].state.status = "active"
    assert inn.fear() == 1
