"""The examples on the pages about town life."""

import re
from pathlib import Path

import yaml
from life_house import DAY, hamlet, happened, person

from aether import Aether
from aether.content import load_scenario
from aether.insight import chronicle


def example(page):
    text = (Path(__file__).parents[2] / "docs" / page).read_text("utf-8")
    (block,) = re.findall(r"^```yaml\n(.*?)^```", text, re.M | re.S)
    return yaml.safe_load(block)


def test_the_two_chimneys_trade_and_have_their_supper():
    aether = Aether(seed=1)
    world = load_scenario(aether, example("town.md"))
    aether.tick(world, 5 * DAY)
    assert set(happened(world, "wares_bought")) == {("bea", "mo"), ("mo", "bea")}
    assert ("mo", "bea") in happened(world, "gathering_joined")


def test_the_gift_is_passed_on():
    people = (person(name, "Inn") for name in ("Ann", "Bo", "Cy"))
    aether, world = hamlet(*people, modules=[], items=[{"name": "vase", "owner": "Ann"}], **example("chronicle.md"))
    for giver, taker in (("ann", "bo"), ("bo", "cy")):
        aether.act(world, giver, "give_item", item_id="vase", target=taker)
    (story,) = chronicle(world)
    assert story.title == "Ann's gift" and story.text.endswith("Bo gave it to Cy.")
