"""`aether why --rule`."""

from pathlib import Path

import pytest

from aether import Aether
from aether.content import load_scenario
from aether.insight.rules import inquiry

TOWER = """
name: The Tower
locations: [{name: Nave, exits: {up: Belfry}}, {name: Belfry}]
characters:
  - {name: Visitor, role: Player, location: Nave, money: 9}
  - {name: Sexton, location: Nave, factions: [clergy], beliefs: [[bell, weight, 3]]}
  - {name: Ringer, location: Belfry}
  - {name: Tramp, location: Nave, status: asleep}
items: [{name: candle, location: Nave}, {name: book, location: Nave}, {name: bell, location: Belfry},
        {name: mask, owner: Visitor, disguise: a masked figure}]
"""
TAKEN = "on: {event: item_picked_up, actor: '?x', item: candle}"
FEEL = "then: {feel: {stress: 0.1}}"
MANNER = "demand one's own back"


@pytest.fixture
def played(cli):
    def play(rules, typed="", section="rules", more=""):
        Path("tower.yaml").write_text(f"{TOWER}{more}{section}: [{rules}]\n")
        ran = cli("play", "tower.yaml", "--save", "t.db", "--new", typed=typed.replace("; ", "\n"))
        assert ran.status == 0, ran.err

    return play


@pytest.mark.parametrize(
    ("rule", "typed", "who", "reason", "told"),
    [
        (f"{TAKEN}, {FEEL}", "wait; take candle; wait", "sexton", "fired", ["1 time", "On: day 1, 08:01"]),
        (f"who: clergy, {TAKEN}, {FEEL}", "", "ringer", "not_in_who", ["Ringer is not in its `who`, which has clergy"]),
        (f"{TAKEN}, {FEEL}", "", "visitor", "not_in_who", ["a player's character"]),
        (f"{TAKEN}, {FEEL}", "wait", "sexton", "no_moment", ["has never come."]),
        (f"{TAKEN}, {FEEL}", "take book", "sexton", "no_moment", ["Visitor picked up the book.", "not quite"]),
        (
            f"{TAKEN}, {FEEL}",
            "take candle; take book",
            "ringer",
            "not_perceived",
            ["(day 1, 08:00): Visitor picked up the candle.", "Ringer did not perceive it, being in the Belfry."],
        ),
        (f"{TAKEN}, {FEEL}", "take candle", "tramp", "not_perceived", ["being asleep"]),
        (f"who: visitor, {TAKEN}, {FEEL}", "take candle", "visitor", "not_perceived", ['only with `actor: "?me"`']),
        (
            f"{TAKEN}, when: [['?x', location, belfry]], {FEEL}",
            "take candle; up",
            "sexton",
            "when",
            ["Sexton believes [visitor, location, belfry]", "With: ?x = visitor", "believes [visitor, location, nave]"],
        ),
        (
            f"{TAKEN}, unless: [[tramp, old, true], [book, location, nave]], {FEEL}",
            "take candle, then take book",
            "sexton",
            "unless",
            ["This holds, and must not: Sexton believes [book, location, nave]."],
        ),
        (
            f"{TAKEN}, once: true, {FEEL}",
            "take candle; drop candle; take candle",
            "sexton",
            "once",
            ["08:02", "1 time"],
        ),
        (f"{TAKEN}, cooldown: 30, {FEEL}", "take candle; drop it; take it; wait 90", "sexton", "cooldown", ["08:30"]),
        ("on: {asked: bell}, then: {say: Six.}", "ask sexton about the book", "sexton", "no_moment", ["book"]),
        ("on: {asked: bell}, then: {say: Six.}", "ask sexton about bell; ask sexton about book", "sexton", "fired", []),
        (
            "on: {asked: bell}, then: {say: Six.}}, {name: b, on: {asked: bell}, when: {sees: book}, then: {say: One.}",
            "ask sexton about the bell",
            "sexton",
            "outranked",
            ["“b” did, which is more specific"],
        ),
        (
            "on: {asked: bell}, then: {say: Six.}}, {name: b, priority: 150, on: {asked: anything}, then: {say: No.}",
            "ask sexton about the bell",
            "sexton",
            "outranked",
            ["higher `priority`"],
        ),
        (
            f"on: {{told: [bell, location, '?where']}}, when: [['?where', '=', belfry]], {FEEL}",
            "tell sexton that the candle is in the nave; up; down; tell sexton that the bell is in the nave",
            "sexton",
            "when",
            ["?where is the same as belfry", "?where = nave"],
        ),
        (
            f"on: {{meets: visitor}}, when: {{holds: bell}}, {FEEL}",
            "up; wait",
            "ringer",
            "when",
            ["Ringer holds the bell", "Ringer holds nothing"],
        ),
        (
            f"on: {{shown: book}}, when: {{alone: true}}, {FEEL}",
            "take book; show book to sexton",
            "sexton",
            "unless",
            [],
        ),
        ("on: {requested: take}, then: {refuse: No.}", "sexton, take the book", "sexton", "fired", ["1 time"]),
        ("on: {requested: take}, then: {refuse: No.}", "sexton, follow me", "sexton", "no_moment", ["follow"]),
        (
            "on: {requested: take, with: a bribe}, when: {money: {above: 50}}, then: {refuse: No.}",
            "bribe sexton to take the book",
            "sexton",
            "when",
            ["the money of Sexton is above 50"],
        ),
        (
            "on: {requested: anything}, then: {refuse: No.}}, {name: b, on: {requested: take}, then: {agree: true}",
            "sexton, take the book",
            "sexton",
            "outranked",
            ["“b”"],
        ),
        (f"when: [['?x', thief, true]], {FEEL}", "", "sexton", "when", ["believes nothing about [?x, thief]"]),
        (f"when: [[bell, weight, {{above: 5}}]], {FEEL}", "", "sexton", "when", ["[bell, weight] is 3"]),
        (
            f"when: {{thinks: visitor, fact: [book, location, belfry]}}, {FEEL}",
            "",
            "sexton",
            "when",
            ["Instead: Sexton thinks that Visitor believes [book, location, nave]."],
        ),
        (
            f"when: {{any: [{{faction: watch}}, {{clock: {{after: '22:00'}}}}]}}, {FEEL}",
            "",
            "sexton",
            "when",
            ["Sexton is of the faction watch, or it is between 22:00 and", "it is day 1, 08:00"],
        ),
        (f"when: {{sees: book}}, {FEEL}", "wait", "sexton", "fired", ["only after they cease to"]),
        (f"when: {{clock: {{after: '08:01'}}}}, {FEEL}", "wait 3", "tramp", "senseless", ["Tramp is asleep"]),
        ("when: {sees: book}, then: {say: Hello., to: ringer}", "wait", "sexton", "fired", ["still waiting"]),
    ],
)
def test_it_gives_the_first_thing_that_failed(cli, played, rule, typed, who, reason, told):
    played(f"{{name: a, {rule}}}", typed)
    out = cli("why", "t.db", who, "--rule", "a").out
    (verdict,) = cli("why", "t.db", who, "--rule", "a", "--json").data["verdicts"]
    assert (verdict["finding"]["reason"], [each for each in told if each not in out]) == (reason, []), out


@pytest.mark.parametrize(
    ("trigger", "typed", "reason", "told"),
    [
        (
            "when: [[candle, location, '?x'], ['?x', location, belfry]]",
            "take candle",
            "when",
            "[visitor, location, nave]",
        ),
        ("when: [candle, location, visitor]", "take candle; drop candle; take candle", "fired", "08:02; day 1, 08:00"),
        (f"{TAKEN}, when: [book, location, '?x']", "take candle; take book", "when", "[book, location, nave]"),
        ("on: {did: pull, thing: bell}", "pull candle", "no_moment", "gave the candle a tug"),
        ("on: {event: item_picked_up, who: ringer}", "take candle", "not_perceived", "Ringer did not perceive it"),
    ],
)
def test_a_trigger_needs_no_character(cli, played, trigger, typed, reason, told):
    played(f"{{name: alarm bell, {trigger}, then: {{tell: Clang.}}}}", typed, "triggers")
    assert cli("why", "t.db", "--rule", "alarm", "--json").data["verdicts"][0]["finding"]["reason"] == reason
    assert told in cli("why", "t.db", "--rule", "alarm").out


def test_a_disguise_can_be_what_stopped_it(cli, played):
    rule = f"{{name: a, who: ringer, on: {{event: item_picked_up, actor: visitor}}, {FEEL}}}"
    played(rule, "wear mask; up; take bell")
    out = cli("why", "t.db", "--rule", "a").out
    assert "It waits for: {event: item_picked_up, actor: visitor}" in out
    assert "masked figure picked up the bell" in out.partition("did not make out all that `on` names")[2]


def test_a_trigger_misses_the_prologue(cli, played):
    prologue = "prologue: [{at: '07:00', actor: sexton, action: pick_up_item, parameters: {item_id: candle}}]\n"
    played(f"{{name: a, {TAKEN}, then: {{tell: Clang.}}}}", "wait", "triggers", prologue)
    assert "before it came into force" in cli("why", "t.db", "--rule", "a").out


def test_a_manner_may_be_switched_off_or_replaced(cli, played):
    played(f"{{name: {MANNER}, enabled: false, who: sexton}}")
    assert "switched off for Sexton" in cli("why", "t.db", "sexton", "--rule", MANNER).out
    assert "switched off" not in cli("why", "t.db", "ringer", "--rule", MANNER).out
    played(f"{{name: {MANNER}, who: sexton, when: {{holds: bell}}, {FEEL}}}")
    assert "It replaces the manner" in cli("why", "t.db", "sexton", "--rule", MANNER).out
    assert "replaces" not in cli("why", "t.db", "ringer", "--rule", MANNER).out


def test_with_no_character_it_is_told_for_all_who_have_it(cli, played):
    played(f"{{name: a, {TAKEN}, {FEEL}}}", "take candle")
    verdicts = cli("why", "t.db", "--rule", "a", "--json").data["verdicts"]
    assert {each["character_id"]: each["times"] for each in verdicts} == {"sexton": 1, "ringer": 0, "tramp": 0}
    played(f"{{name: a, {TAKEN}, {FEEL}}}")
    assert "has not fired for Sexton, Ringer and Tramp" in cli("why", "t.db", "--rule", "a").out


def test_at_looks_back(cli, played):
    played(f"{{name: a, who: sexton, {TAKEN}, once: true, {FEEL}}}", "wait 5; take candle; wait 5; drop it; take it")
    times = ("08:02", "08:07", "08:30")
    verdicts = [cli("why", "t.db", "--rule", "a", "--at", each, "--json").data["verdicts"][0] for each in times]
    found = [(each["times"], each["finding"]["reason"]) for each in verdicts]
    assert found == [(0, "no_moment"), (1, "fired"), (1, "once")]


def test_it_says_when_the_history_has_been_dropped(cli, played):
    played(f"{{name: a, who: sexton, {TAKEN}, {FEEL}}}", "take candle; wait 60; wait 60")
    assert cli("compact", "t.db", "--drop-before", "09:30").status == 0
    out = cli("why", "t.db", "--rule", "a").out
    assert "1 time" in out
    assert "the history that compacting has left" in out


def test_bad_arguments_are_explained_and_the_save_is_not_changed(cli, played):
    played(f"{{name: mind the plate, {TAKEN}, {FEEL}}}", "take candle")
    before = Path("t.db").read_bytes()
    assert "Did you mean 'mind the plate'?" in cli("why", "t.db", "--rule", "mind the plat").err
    assert "Give the whole name." in cli("why", "t.db", "--rule", "own back").err
    assert "quotes" in cli("why", "t.db", "sexton", "--rule", "mind", "the", "plate").err
    assert cli("why", "t.db").status == 2
    assert cli("why", "t.db", "--rule", "plate").status == 0
    assert Path("t.db").read_bytes() == before


def test_the_replay_agrees_with_what_the_engine_did():
    """For every rule of the manor that waits for a moment, the firings are the record to check it against."""
    aether = Aether()
    world = load_scenario(aether, "manor")
    session = world.create_session()
    for line in (
        "ask arthur about the cellar; ask lucian how he is; tell lucian that he took the halcyon; search",
        "ask lucian how he is; threaten arthur; bribe arthur; north; take key; lift dish",
        "ask edith about ink; wait 10; hit edith; south",
    ):
        aether.interact(world, session, line)
    rules = {name: rule for name, rule in (world.rules | world.triggers).items() if "on" in rule}
    verdicts = [each for name in rules for each in inquiry.report(world, aether.engine.modules, name).verdicts]
    assert sum(each.times > 0 for each in verdicts) > 15
    for verdict in verdicts:
        found = verdict.finding
        assert (found.reason == "fired") == (verdict.minutes[:1] == [found.minute]), verdict
        assert not verdict.times or found.reason not in ("no_moment", "not_perceived"), verdict
