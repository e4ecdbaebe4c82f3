"""Rules in a scenario: what `check` says of bad ones, and what `why` says of those that fired."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from aether import Aether
from aether.content import ScenarioLoadError, check_scenario, load_scenario

PAGE = (Path(__file__).parents[2] / "docs" / "rules.md").read_text("utf-8")
TOWER = re.findall(r"```yaml\n(.*?)```", PAGE, re.DOTALL)[0]
HEAD = """name: Inn
locations: [{name: Taproom}]
characters: [{name: Wren, role: Player, location: Taproom}, {name: Odile, location: Taproom, factions: [guild]}]
items: [{name: tankard, location: Taproom}]
rules:
  - name: first
"""


@pytest.mark.parametrize(
    ("body", "line", "complaint"),
    [
        ('when: [["?x", thief, true]]\nthen:\n  - say: Hm.\n  - say: "Stop, {y}!"', 10, "Nothing gives ?y a value"),
        ('when: [[wren, thief, true]]\nthen:\n  - tie: {to: "?x", trust: 1}', 9, "Nothing gives ?x a value"),
        ('when:\n  - [wren, thief, true]\n  - ["?n", ">", 3]\nthen: {say: Hm.}', 9, "Nothing gives ?n a value"),
        ('when: [wren, thief, true]\nunless: [["?x", spy, true]]\nthen: {say: "{x}"}', 9, "Nothing gives ?x a value"),
        ("whn: [[wren, thief, true]]\nthen: {say: Hm.}", 7, "Did you mean 'when'?"),
        ("on: {asked: ale}\nthen:\n  - sya: Hm.", 9, "Did you mean 'say'?"),
        ("who: gild\non: {asked: ale}\nthen: {say: Hm.}", 7, "no character or faction 'gild'. Did you mean 'guild'?"),
        ("on: {shown: tankerd}\nthen: {say: Hm.}", 7, "Did you mean 'tankard'?"),
        ("on: {event: item_pickd_up}\nthen: {say: Hm.}", 7, "Did you mean 'item_picked_up'?"),
        ("on: {event: item_picked_up, thing: tankard}\nthen: {say: Hm.}", 7, "item_picked_up has no part 'thing'"),
        ("on: {asked: ale}\nthen:\n  - try: pick_up", 9, "Did you mean 'pick_up_item'?"),
        ("on: {asked: ale}\nthen:\n  - try: pick_up_item", 9, "needs the parameter 'item_id'"),
        ("on: {asked: ale}\nthen:\n  - goal: {description: Go, kind: wander}", 9, "no kind of goal 'wander'"),
        ("on: {asked: ale}\nthen:\n  - end: Over.", 9, "Move this to `triggers`"),
        ("on: {asked: ale}\nthen: {refuse: No.}", 8, "need `requested`"),
        ("when: [{tie: wren, trust: 0.5}]\nthen: {say: Hm.}", 7, "bounds such as {at_least: 0.5}"),
        ("when: [{clock: {after: teatime}}]\nthen: {say: Hm.}", 7, "Expected a time"),
        ("on: {asked: ale}\ncooldown: soon\nthen: {say: Hm.}", 8, "Expected a number"),
        ("on: {asked: ale}", 6, "This needs `then`"),
        ("then: {say: Hm.}", 6, "A rule needs a moment"),
        ("enabled: false", 6, "no rule 'first' to switch off"),
    ],
)
def test_check_gives_the_line_of_a_bad_rule(tmp_path, body, line, complaint):
    path = tmp_path / "inn.yaml"
    path.write_text(HEAD + "".join(f"    {each}\n" for each in body.splitlines()), "utf-8")
    with pytest.raises(ScenarioLoadError) as caught:
        check_scenario(path, Aether)
    (problem,) = caught.value.problems
    assert problem.startswith(f"line {line}: rules[0]")
    assert complaint in problem


def test_two_rules_cannot_share_a_name():
    rule = {"name": "twice", "on": {"asked": "ale"}, "then": {"say": "Hm."}}
    with pytest.raises(ScenarioLoadError, match=r"rules.1..name: Another rule is already called 'twice'"):
        check_scenario({"name": "Inn", "rules": [rule, rule]})


@pytest.fixture
def tower(tmp_path):
    (tmp_path / "tower.yaml").write_text(TOWER, "utf-8")
    return tmp_path / "tower.yaml"


def test_the_normal_form_loads_as_the_file_does(tower):
    worlds = [load_scenario(Aether(), each) for each in (tower, check_scenario(tower))]
    assert worlds[0].digest() == worlds[1].digest()
    assert worlds[0].rules["mind the plate"]["on"]["item"] == "candlestick"


def test_the_manual_s_game_plays_and_why_names_its_rules(tower):
    def aether(*arguments, typed=""):
        command = [sys.executable, "-m", "aether", *arguments]
        return subprocess.run(
            command, input=typed, capture_output=True, encoding="utf-8", cwd=tower.parent, check=True
        ).stdout

    lines = "ask sexton about bells\ntake candlestick\nask sexton about the bells\nup\n"
    story = aether("play", "tower.yaml", "--save", "tower.db", typed=lines)
    told = ["Six, and one cracked.", "since the flood, Visitor.", "too heavy", "trapdoor drops", "found at evensong"]
    assert re.search(".*".join(told), story, re.DOTALL)
    belief = aether("why", "tower.db", "sexton", "pilferer")
    assert "By the rule: mind the plate" in belief
    assert "I saw Visitor pick up the candlestick." in belief
    assert "follow the rule “mind the plate”" in aether("why", "tower.db", "sexton", "--deed", "flood")
    assert "The trigger “trigger 1” fired." in aether("log", "tower.db")


def test_the_manual_s_program_runs():
    (program,) = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
    exec(compile(program, "rules.md", "exec", dont_inherit=True), {})
