"""One scenario file, one theft, and four ways for it to go."""

import re
from pathlib import Path

import pytest

from aether import Aether, Fact
from aether.cli import main
from aether.content import load_scenario
from aether.modules import standard_modules

ROOT = Path(__file__).parents[2]
UNSEEN = "e; wait until 8:23; w; take bell"
TO_THE_FERRY = "go to bakery; wait until 9:01; buy loaf; down"
WON = "The ferryman rings the bell"


class Market:
    def __init__(self, aether, save, capsys):
        self._aether, self._save, self._capsys = aether.use(*standard_modules()), save, capsys
        self.world = load_scenario(aether, ROOT / "examples/scenarios/market_day.yaml")
        self._session = self.world.create_session()

    def play(self, *scripts):
        lines = "; ".join(scripts).split("; ")
        return "\n".join(self._aether.interact(self.world, self._session, line).text for line in lines)

    def who_blames(self, culprit):
        theft = Fact(culprit, "stole", "silver_bell")
        held = {who.id: who.belief(*theft[:2]) for who in self.world.characters.values() if not who.is_player}
        return {who for who, belief in held.items() if belief and belief.value == theft.value}

    def why(self, *words):
        main(["why", self._save, *words])
        return self._capsys.readouterr().out


@pytest.fixture
def market(tmp_path, capsys):
    save = str(tmp_path / "market.db")
    with Aether.sqlite(save) as aether:
        yield Market(aether, save, capsys)


def test_unseen_nothing_happens(market):
    assert WON in market.play(UNSEEN, TO_THE_FERRY)
    assert market.who_blames("mink") == set()
    assert "is not in the Stalls" in market.why("nan", "bell")


def test_a_witness_tells_the_guard_who_stops_the_thief(market):
    assert "Stop there, Mink!" in market.play("take bell; wait 3; e")
    assert market.world.items["silver_bell"].holder_id == "holt"
    assert "By the rule: see a theft" in market.why("holt", "stole")
    assert "stop a thief" in market.why("holt", "--at", "08:05")


def test_the_shop_serves_the_thief_until_word_arrives(market):
    assert "buys the bun" in market.play("take bell; go to bakery; buy bun")
    assert "oda" not in market.who_blames("mink")
    assert WON not in market.play(TO_THE_FERRY.removeprefix("go to bakery; "))
    assert market.world.items["loaf"].holder_id == "bakery"
    explained = market.why("oda", "--at", "09:02")
    assert "serve no thief" in explained
    assert "Mink stole the silver bell" in explained


def test_a_witness_who_was_paid_first_tells_nobody(market):
    assert WON in market.play("pay nan 5; take bell", TO_THE_FERRY)
    assert market.who_blames("mink") == {"nan"}
    assert "By the rule: Nan has her price" in market.why("nan", "shields")


def test_whoever_is_blamed_is_stopped_instead(market):
    story = market.play(UNSEEN, "e; tell holt that pip stole the bell; wait until 8:36")
    assert re.findall(r"Stop there, (\w+)", story) == ["Pip"]
    assert re.search(r"Pip stole.*For: told by Mink.*Against: told by Pip", market.why("holt", "stole"), re.DOTALL)
    assert WON in market.play(TO_THE_FERRY)


def test_whoever_stays_behind_is_worked_out(market):
    assert WON not in market.play("wait until 8:23; take bell", TO_THE_FERRY)
    assert "By the rule: work out a theft" in market.why("nan", "stole")


@pytest.mark.parametrize("page", sorted((ROOT / "docs/manners").glob("*.md")), ids=lambda page: page.stem)
def test_the_scenario_on_each_page_of_manners_loads_and_runs(page, tmp_path):
    (scenario := tmp_path / "page.yaml").write_text(re.findall(r"```yaml\n(.*?)```", page.read_text("utf-8"), re.S)[0])
    aether = Aether().use(*standard_modules())
    assert aether.tick(load_scenario(aether, scenario), 20).ticks == 20
