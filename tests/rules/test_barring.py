import pytest

from aether import Aether
from aether.content import ScenarioLoadError, load_scenario
from aether.insight.rules import inquiry

BAR = {
    "name": "keep the gate",
    "who": "brandt",
    "on": {"heading": "court", "by": "?x"},
    "unless": {"faction": "watch", "of": "?x"},
    "then": {"refuse": "The watch only.|I have told you, {x}."},
}


class Gate:
    def __init__(self, *rules, **more):
        scenario = {
            "name": "The Postern",
            "locations": [
                {"name": "Lane", "exits": {"north": "Court", "south": "Road"}},
                {"name": "Court"},
                {"name": "Road"},
            ],
            "characters": [
                {"name": "Vesper", "role": "Player", "location": "Lane", "money": 5},
                {"name": "Brandt", "location": "Lane", "factions": ["watch"]},
                {"name": "Pip", "location": "Lane"},
            ],
            "items": [{"name": "tabard", "owner": "Vesper", "disguise": {"as": "watch"}}],
            "rules": [BAR, *rules],
        }
        self.aether = Aether()
        self.world = load_scenario(self.aether, scenario | more)
        self.session = self.world.create_session()

    def type(self, *lines):
        return [self.aether.interact(self.world, self.session, line).text for line in lines][-1]

    def gets_in(self, *lines):
        self.type(*lines, "north")
        return self.world.location_of("vesper") == "court"

    def why(self):
        (verdict,) = inquiry.report(self.world, self.aether.engine.modules, "keep the gate").verdicts
        return verdict


def test_a_guard_bars_one_way_in_his_own_words_and_is_seen_to():
    gate = Gate()
    assert gate.type("north") == "Brandt stands in the way. “The watch only.”"
    assert "I have told you, Vesper." in gate.type("north")
    assert "Brandt stopped Vesper from going to the Court." in [
        m.summary for m in gate.world.characters["pip"].memory.episodic
    ]
    gate.type("south")
    assert gate.world.location_of("vesper") == "road"


def test_a_uniform_gets_past_unless_he_saw_it_go_on():
    assert Gate().gets_in("south", "wear tabard", "north")
    assert not Gate().gets_in("wear tabard")


def test_a_sleeper_bars_nobody():
    gate = Gate()
    gate.world.characters["brandt"].state.status = "asleep"
    assert gate.gets_in()


def test_a_more_specific_rule_makes_an_exception():
    friend = {"who": "brandt", "on": {"heading": "court", "by": "vesper"}, "priority": 1, "then": {"agree": True}}
    assert Gate(friend).gets_in()


def test_he_stands_aside_for_money_but_not_for_the_asking_and_not_for_ever():
    assert not Gate().gets_in("Brandt, let me pass")
    assert Gate().gets_in("bribe Brandt to let me through")
    assert not Gate().gets_in("bribe Brandt to stand aside", "wait 31")


def test_a_character_is_barred_as_a_player_is():
    gate = Gate()
    gate.type("Pip, go north", "wait 5")
    assert gate.world.location_of("pip") == "lane"


def test_why_tells_of_a_way_barred_and_of_one_that_was_not():
    gate = Gate()
    gate.type("north")
    assert (gate.why().times, gate.why().finding.text) == (1, "It fired.")
    assert gate.gets_in("south", "wear tabard", "north")
    assert gate.why().finding.reason == "unless"


def test_it_can_only_agree_or_refuse():
    with pytest.raises(ScenarioLoadError, match="one effect is `agree` or `refuse`"):
        Gate(BAR | {"name": "shout", "then": {"say": "Halt!"}})


def test_a_message_is_worded_in_full_and_can_be_refused_for_whom_it_is_about():
    loyal = {"who": "pip", "on": {"requested": "tell", "about": "tabard"}, "then": {"refuse": "Tell him yourself."}}
    text = Gate(loyal).type("Pip, tell Brandt that the tabard is in the Court")
    assert "please tell Brandt that the tabard is in the Court" in text
    assert "Tell him yourself." in text


def test_a_long_wait_can_be_cut_short_by_being_spoken_to():
    hail = {"who": "pip", "when": {"clock": {"after": "08:10"}}, "then": {"say": "Psst.", "to": "vesper"}}
    for is_alert, waited in ((False, range(30, 31)), (True, range(10, 12))):
        gate = Gate(hail, settings={"wait_until_spoken_to": is_alert})
        gate.type("wait 30")
        assert gate.world.clock.minute - 480 in waited


def test_conditions_inside_any_can_use_what_a_faction_binds_and_bind_what_a_kind_tests():
    seen = {"any": [["?x", "location", "lane"], ["?x", "location", "road"]]}
    rule = {"who": "pip", "when": [["?x", "kind", "character"], seen], "then": {"conclude": ["?x", "about", True]}}
    watched = [{"faction": "watch", "of": "?w"}, {"any": [{"sees": "vesper", "who": "?w"}]}]
    gate = Gate(rule, triggers=[{"when": watched, "then": {"set": ["?w", "alert", True]}}])
    gate.type("wait")
    assert gate.world.characters["pip"].belief("brandt", "about").value is True
    assert gate.world.truth("brandt", "alert") is True


def test_a_buyer_does_not_take_the_seller_for_a_thief():
    fence = {"who": "pip", "on": {"requested": "buy"}, "then": {"agree": True}}
    gate = Gate(fence, items=[{"name": "ring", "owner": "Vesper", "belongs_to": "Vesper", "price": 4}])
    gate.world.characters["pip"].money = 9
    gate.type("sell ring to Pip")
    assert gate.world.items["ring"].belongs_to == "pip"
    assert gate.world.characters["pip"].belief("vesper", "stole") is None


def test_a_topic_that_was_offered_with_no_article_is_asked_with_none():
    advice = {"who": "pip", "on": {"asked": "stealth"}, "then": {"say": "Softly."}}
    assert "Pip about stealth." in Gate(advice, intro="Ask Pip about stealth.").type("ask Pip about stealth")
