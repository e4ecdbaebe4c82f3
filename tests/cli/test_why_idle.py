"""`aether why`, of a character who does nothing."""

from pathlib import Path

import pytest
import yaml

from aether import Aether
from aether.content import load_scenario
from aether.insight.idleness.outlook import outlook
from aether.insight.rules import inquiry
from aether.modules import standard_modules

STREET = """
name: The Street
locations: [{name: Street, exits: {north: Shop}}, {name: Shop}, {name: Vault}, {name: Island}]
passages: [{name: vault door, from_location: Shop, to_location: Vault, locked: true, key: iron key}]
items:
  - {name: iron key}
  - {name: gem, location: Vault}
  - {name: coin, location: Street}
  - {name: lamp, location: Street, portable: false}
  - {name: match, location: Island, effects: [{target: lamp, sets: [[lamp, lit, true]]}]}
  - {name: pie, location: Shop, belongs_to: Oda, price: 5}
  - {name: hat, owner: Oda}
characters:
  - {name: Vesper, role: Player, location: Street}
  - {name: Oda, location: Shop}
"""
FOLLOW = "{description: Stay with Vesper, priority: 90, want: [pip, location, vesper]}"
SHOP = "{description: Go shopping, want: [pip, location, shop]}"
DAY = "start_minute: '07:00', end_minute: '18:00'"


def getting(thing):
    return f"goals: [{{description: Get the {thing}, want: [{thing}, location, pip]}}]"


@pytest.fixture
def why(cli):
    def asked(pip, *arguments, ticks=1, more=""):
        room = "" if "location:" in pip else "location: Street, "
        Path("street.yaml").write_text(f"{STREET}  - {{name: Pip, {room}{pip}}}\n{more}")
        assert cli("run", "street.yaml", "--ticks", ticks, "--save", "s.db", "--new").status == 0
        ran = cli("why", "s.db", "pip", *arguments)
        assert (ran.status, ran.err) == (0, "")
        return ran.out

    return asked


@pytest.mark.parametrize(
    ("pip", "ticks", "told"),
    [
        ("role: idler", 1, ["Pip would do nothing now", "Pip has no goal to pursue, nowhere to be"]),
        ("role: Player", 1, ["Pip is a player's character, and does only what is typed."]),
        (f"goals: [{FOLLOW}]", 1, ["there is nothing to do about it", "Pip is with Vesper already."]),
        (f"goals: [{FOLLOW}, {SHOP}]", 1, ["“Stay with Vesper”, with a score of 90, keeps Pip here."]),
        (getting("iron key"), 40, ["Pip does not know where the iron key is, and has no way left to find out."]),
        (getting("iron key"), 40, ["(rattled: the vault door), and will not try again before day 1, 12:09."]),
        (
            f"beliefs: [[gem, location, vault]], {getting('gem')}",
            40,
            ["Pip is in the Vault; and for that, the vault door is not locked; and for that, Pip has the iron key."],
        ),
        (getting("iron key"), 400, ["it was given up on day 1, 1", "Patience ran out.", "does not know where"]),
        (
            f"personality: {{values: [property]}}, {getting('coin')}",
            1,
            ["Get the coin: it was given up on day 1, 08:01", "it goes against property"],
        ),
        (f"capabilities: [speak], goals: [{SHOP}]", 1, ["Pip would have a plan with `move` under `capabilities`."]),
        (f"status: asleep, goals: [{SHOP}]", 1, ["Pip is asleep, and will stay so until woken.", "it must wait"]),
        (f"status: unconscious, goals: [{SHOP}]", 1, ["Pip is unconscious, and so decides nothing."]),
        (f"goals: [{SHOP[:-1]}, start: '23:00'}}]", 1, ["it has not started", "It starts on day 1, 23:00."]),
        ("goals: [Be happy]", 1, ["It has no `want`"]),
        (f"goals: [{SHOP}]", 5, ["Go shopping: it was achieved on day 1, 08:02"]),
        (
            "goals: [{description: Swim, want: [pip, location, island], deadline: '08:20'}]",
            30,
            ["given up on day 1, 08:20", "Its deadline came.", "knows of no way from the Street to the Island"],
        ),
        ("goals: [{description: Light, want: [lamp, lit, true]}]", 1, ["Using the match would do it, but Pip does"]),
        ("goals: [{description: Fly, want: [pip, flying, true]}]", 1, ["No verb, and no thing that Pip knows of"]),
        (f"location: Shop, {getting('pie')}", 1, ["The price of the pie is 5 coins, and Pip has 0."]),
        (
            f"location: Shop, settings: {{furtive: true}}, beliefs: [[hat, location, oda]], {getting('hat')}",
            1,
            ["Pip believes that Oda has the hat, and will not take it by force."],
        ),
        (f"settings: {{furtive: true}}, {getting('coin')}", 1, ["waiting to be out of the sight of Vesper"]),
        (f"settings: {{furtive: true}}, {getting('coin')}", 40, ["it is put off", "will come back to it by"]),
        (f"settings: {{plan_budget: 1}}, {getting('coin')}", 1, ["ran past the setting `plan_budget`, 1."]),
    ],
)
def test_it_says_why_someone_is_idle(why, pip, ticks, told):
    out = why(pip, ticks=ticks)
    assert [each for each in told if each not in out] == [], out


@pytest.mark.parametrize(
    ("activity", "told"),
    [
        ("sleep", "Pip is asleep by the agenda, until 18:00."),
        ("", "The agenda keeps Pip in the Street until 18:00. Only a goal with a priority above 45"),
    ],
)
def test_an_agenda_can_be_what_stops_him(why, activity, told):
    agenda = f"agendas: [{{character: pip, location: street, {DAY}, activity: '{activity}'}}]"
    assert told in why(f"goals: [{SHOP[:-1]}, priority: 10}}]", more=agenda, ticks=3)


def test_an_agenda_is_stopped_as_a_goal_is(why):
    out = why("role: clerk", more=f"agendas: [{{character: pip, location: island, {DAY}}}]")
    assert "Pip knows of no way from the Street to the Island." in out


def test_a_rule_that_dropped_a_goal_is_named(why):
    rule = "rules: [{name: think again, who: pip, when: {clock: {after: '08:03'}}, then: {drop: Stay with Vesper}}]"
    assert "That was to follow the rule “think again”" in why(f"goals: [{FOLLOW}]", more=rule, ticks=5)


def test_not_picks_the_motive_and_names_what_outranks_it(why):
    pip = "goals: [{description: Get the gem, priority: 70, want: [gem, location, pip]}, " + SHOP + "]"
    now = why(pip, "--not", "shopping").partition("Pip would next")[2]
    assert "“Get the gem” comes first, with a score of 70." in now
    assert "is trying to find out" not in now
    assert "Pip does not know where the gem is, and is trying to find out." in why(pip, "--not", "gem")
    assert "No goal, duty or habit has the words 'dance'" in why(pip, "--not", "dance")
    assert "Pip would" not in why(pip)


@pytest.mark.parametrize(
    ("pip", "told"),
    [
        ("capabilities: [speak]", "Pip cannot take: "),
        ("personality: {values: [never pick_up_item]}", "Pip will not take: it goes against the value “never pick_up"),
        (
            f"personality: {{values: [property]}}, beliefs: [[match, location, shop]], {getting('match')}",
            "Pip will not take: it goes against the value “property”",
        ),
    ],
)
def test_not_with_a_verb_says_what_rules_it_out(why, pip, told):
    assert told in why(pip, "--not", "take")


def test_a_value_that_will_stop_a_later_step_is_foreseen(why):
    pip = f"personality: {{values: [property]}}, beliefs: [[gem, location, vault]], {getting('gem')}"
    assert "at the step “take the gem”, which goes against property" in why(pip, "--not", "gem", "--at", "08:00")


def test_at_looks_back(why):
    assert "is trying to find out" in why(getting("iron key"), "--not", "key", "--at", "08:02", ticks=400)


def test_a_time_that_cannot_be_gone_back_to(why, cli):
    assert "Pip is not in the world yet." in why(f"goals: [{SHOP}]", "--at", "01:00", ticks=200)
    assert "no such character" in cli("why", "s.db", "pip", "--rule", "demand one's own back", "--at", "01:00").err
    assert cli("compact", "s.db", "--drop-before", "11:00").status == 0
    assert cli("why", "s.db", "pip", "--at", "08:30").out.startswith("Pip chose: go to the Shop")
    assert "dropped" in cli("why", "s.db", "oda", "--at", "08:30").err
    assert "Go shopping: it was achieved\n" in cli("why", "s.db", "pip").out


def test_before_any_time_has_passed(cli):
    Path("street.yaml").write_text(f"{STREET}  - {{name: Pip, location: Shop, goals: [{FOLLOW}]}}")
    cli("play", "street.yaml", "--save", "s.db")
    found = cli("why", "s.db", "pip", "--not", "stay", "--json").data
    assert (found["decision"], found["instead"]) == (None, [])
    assert found["now"]["next_step"]
    assert "Pip has not yet had a turn" in found["now"]["circumstances"][0]
    assert found["now"]["prospects"][0]["because"] == ["Pip does not know where Vesper is, and is trying to find out."]


def test_tiredness_outranks_a_goal():
    aether = Aether().use(*standard_modules())
    world = load_scenario(aether, yaml.safe_load(f"{STREET}  - {{name: Pip, location: Street, goals: [{SHOP}]}}"))
    pip = world.characters["pip"]
    while pip.energy.demand(10):
        pass
    found = outlook(world, aether.engine.modules, pip, "shopping")
    assert "too tired" in found.circumstances[0]
    assert "rest" in found.prospects[0].because[0]


def test_a_module_that_is_missing_is_named_and_can_be_given(cli):
    Path("moods.py").write_text(
        "from aether.modules.base import AetherModule\n"
        "class Moods(AetherModule):\n"
        "    name = 'moods'\n"
        "    def register(self, registry):\n"
        "        registry.goal_kinds.register('sulk', plan=lambda view, goal: [], met=lambda view, goal: False)\n"
    )
    Path("street.yaml").write_text(f"{STREET}  - {{name: Pip, goals: [{{description: Sulk, kind: sulk}}]}}")
    assert cli("run", "street.yaml", "--ticks", 1, "--save", "s.db", "--module", "moods.py").err == ""
    without = cli("why", "s.db", "pip")
    assert "--module" in without.err
    assert "No installed module has goals of the kind `sulk`." in without.out
    assert "there is nothing to do about it" in cli("why", "s.db", "pip", "--module", "moods.py").out


def test_asking_changes_nothing_and_the_preview_comes_true():
    asked, twin = (Aether().use(*standard_modules()) for _ in range(2))
    world, untouched = load_scenario(asked, "manor"), load_scenario(twin, "manor")
    modules, lucian, foreseen = asked.engine.modules, world.characters["lucian"], []
    for _ in range(12):
        digest = world.digest()
        foreseen.append(outlook(world, modules, lucian).next_step)
        for who in world.characters.values():
            outlook(world, modules, who, "hide", world.clock.minute - 1)
        inquiry.report(world, modules, "Edith sees the doctor go down")
        inquiry.report(world, modules, "Lucian takes fright")
        assert world.digest() == digest
        asked.tick(world)
        twin.tick(untouched)
    assert world.digest() == untouched.digest()
    done = {each.minute - 22 * 60 - 1: each.choice for each in lucian.decisions(None)}
    assert foreseen[8] is not None
    assert foreseen[8] == done[8]
