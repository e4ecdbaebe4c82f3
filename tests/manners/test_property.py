"""Whose things are, and what comes of taking one."""

from collections import Counter

import pytest
import yaml

from aether import Aether, Fact
from aether.cli import main
from aether.content import load_scenario
from aether.modules import built_in_rules, standard_modules

THEFT = Fact("mink", "stole", "lamp")


class Quay:
    """Stall - Quay - Tollgate, with a chandlery two rooms north of the quay. The lamp on the stall is Dora's."""

    def __init__(self, *, aether=None, lamp=None, rules=(), **people):
        cast = {
            "mink": {"role": "Player", "location": "stall", "money": 20},
            "dora": {"location": "chandlery"},
            "holt": {"role": "Constable", "location": "tollgate"},
        }
        for name, more in people.items():
            cast[name] = cast.get(name, {}) | more
        self.aether = (aether or Aether(seed=3)).use(*standard_modules())
        scenario = {
            "name": "The Quay",
            "locations": [
                {"name": "Stall", "exits": {"east": "Quay"}},
                {"name": "Quay", "exits": {"east": "Tollgate", "north": "Alley"}},
                {"name": "Tollgate"},
                {"name": "Alley", "exits": {"north": "Chandlery"}},
                {"name": "Chandlery"},
            ],
            "characters": [{"name": name.title(), **more} for name, more in cast.items()],
            "items": [
                {"name": "lamp", "belongs_to": "dora", **(lamp or {"location": "stall"})},
                {"name": "crate", "location": "stall", "is_container": True, "container_open": True},
                {"name": "knife", "owner": "mink", "belongs_to": "mink"},
            ],
            "rules": list(rules),
        }
        self.world = load_scenario(self.aether, scenario)
        self._session = self.world.create_session()

    def play(self, *lines):
        return "\n".join(self.aether.interact(self.world, self._session, line).text for line in lines)

    def act(self, who, verb, **parameters):
        assert self.aether.act(self.world, who, verb, **parameters).reason is None

    def believes(self, who, fact):
        held = self.world.characters[who].knowledge.values(fact.subject, fact.attribute)
        return fact.value in [each.value for each in held]

    def trust(self, who, other="mink"):
        return self.world.characters[who].relationships.get(other).trust

    def where(self, who):
        return self.world.location_of(who)


AT_THE_STALL = {"location": "stall"}


def test_an_unseen_theft_comes_to_nothing():
    quay = Quay()
    text = quay.play("take lamp", "wait 60", "go to tollgate", "wait 5", "go to chandlery", "wait 5")
    assert "says" not in text
    assert not quay.believes("dora", THEFT)
    assert quay.trust("holt") == quay.trust("dora") == 0


def test_a_witness_finds_a_constable_she_never_met_and_goes_back():
    quay = Quay(nan=AT_THE_STALL)
    assert "That belongs to Dora" in quay.play("take lamp")
    assert not quay.believes("holt", THEFT)
    quay.play("wait 40")
    assert quay.believes("holt", THEFT)
    assert quay.believes("dora", THEFT)
    assert (quay.where("nan"), quay.where("dora")) == ("stall", "chandlery")
    assert "Stop there, Mink! You stole the lamp." in quay.play("go to tollgate")


def test_those_who_care_more_trust_less():
    quay = Quay(nan=AT_THE_STALL)
    quay.play("take lamp", "wait 40")
    assert quay.trust("dora") < quay.trust("holt") < quay.trust("nan") < 0


def test_word_reaches_the_owners_guild_later_and_nobody_else():
    guild = {"factions": ["guild"]}
    quay = Quay(nan=AT_THE_STALL, dora=guild, ezra={"location": "alley", **guild}, fitch={"location": "alley"})
    quay.world.configure(overhearing=False)
    quay.world.characters["fitch"].state.location_id = "quay"
    quay.play("take lamp", "wait 4")
    assert not quay.believes("ezra", THEFT)
    quay.play("wait 40")
    assert quay.believes("ezra", THEFT)
    assert not quay.believes("fitch", THEFT)


def test_a_witness_who_shields_the_thief_tells_nobody():
    quay = Quay(nan=AT_THE_STALL)
    quay.play("take lamp")
    quay.world.characters["nan"].learn(Fact("nan", "shields", "mink"))
    quay.play("wait 40")
    assert quay.where("nan") == "stall"
    quay.world.characters["nan"].state.location_id = "tollgate"
    quay.play("wait 60")
    assert quay.believes("nan", THEFT)
    assert not quay.believes("holt", THEFT)


@pytest.mark.parametrize(
    ("line", "is_hushed"),
    [
        ("pay Nan 10 to keep quiet", True),
        ("bribe Nan with 10 coins", True),
        ("pay Nan 10", True),
        ("bribe Nan with 1 coin", False),
        ("pay Nan 1", False),
    ],
)
def test_paying_the_witness_enough_keeps_it_from_the_constable(line, is_hushed):
    quay = Quay(nan=AT_THE_STALL)
    text = quay.play("take lamp", line, "wait 40", "go to tollgate")
    assert ("Stop there" in text) != is_hushed


def test_whoever_is_blamed_is_stopped_instead_and_protests():
    quay = Quay(pip={"location": "quay"})
    text = quay.play("take lamp", "go to tollgate", "tell Holt that Pip stole the lamp")
    quay.world.characters["pip"].state.location_id = "tollgate"
    text += quay.play("wait", "wait", "wait")
    assert "Stop there, Pip!" in text
    assert "I never touched the lamp!" in text
    assert "Stop there, Mink" not in text
    assert not quay.believes("pip", Fact("pip", "stole", "lamp"))


def test_a_trusted_denial_clears_the_accused():
    quay = Quay(pip={"location": "tollgate"}, mink={"location": "tollgate"}, ned={"location": "quay"})
    charge = Fact("ned", "stole", "lamp")
    quay.act("pip", "say_to", target_character_id="holt", topic="", claim=charge)
    quay.world.characters["holt"].update_relationship("mink", 0.8)
    suspected = quay.trust("holt", "ned")
    quay.play("tell Holt that Ned did not steal the lamp")
    assert not quay.believes("holt", charge)
    assert quay.trust("holt", "ned") > suspected


def test_an_owner_demands_it_back_and_returning_it_mends_part_of_the_harm():
    quay = Quay(dora=AT_THE_STALL)
    assert "Give me back the lamp" in quay.play("take lamp")
    robbed = quay.trust("dora")
    text = quay.play("give the lamp back")
    assert "conscience" in text
    assert "Thank you" not in text
    assert robbed < quay.trust("dora") < 0
    quay.play("wait 30")
    assert not quay.believes("holt", THEFT)


def test_stealing_it_a_second_time_is_reported():
    quay = Quay(nan=AT_THE_STALL)
    quay.play("take lamp", "drop lamp", "wait 20")
    assert not quay.believes("holt", THEFT)
    quay.play("take lamp", "wait 20")
    assert quay.believes("holt", THEFT)


def test_a_constable_takes_what_is_handed_in_to_its_owner():
    quay = Quay(nan=AT_THE_STALL)
    quay.play("take lamp", "wait 40", "go to tollgate", "return lamp")
    assert "Mink" not in quay.play("wait 40").replace("Mink waits", "")
    assert quay.world.truth("lamp", "location") == "dora"
    assert quay.where("holt") == "tollgate"


def test_an_owner_who_has_it_back_calls_off_the_constable():
    quay = Quay(nan=AT_THE_STALL)
    quay.play("take lamp", "wait 40", "go to chandlery", "return lamp", "wait 20")
    assert quay.believes("holt", THEFT)
    assert "Stop there" not in quay.play("go to tollgate", "wait")


def test_saying_that_it_was_given_back_does_not_satisfy_the_owner():
    quay = Quay(dora=AT_THE_STALL)
    quay.play("take lamp", "tell Dora that I gave back the lamp")
    assert quay.believes("dora", Fact("mink", "returned", "lamp"))
    quay.play("wait 30", "go east")
    assert "Where is the lamp?" in quay.play("wait 15", "go west")


def test_an_owner_works_out_who_took_it():
    quay = Quay(dora=AT_THE_STALL)
    dora = quay.world.characters["dora"]
    quay.act(dora, "move", destination_location_id="quay")
    quay.play("take lamp")
    assert not quay.believes("dora", THEFT)
    quay.act(dora, "move", destination_location_id="stall")
    assert "reason to think that you took the lamp" in quay.play("wait", "wait")


def test_nobody_is_suspected_who_was_seen_to_go_while_it_was_still_there():
    quay = Quay(dora=AT_THE_STALL)
    quay.act("mink", "move", destination_location_id="quay")
    quay.act("dora", "move", destination_location_id="quay")
    quay.act("dora", "move", destination_location_id="alley")
    quay.play("west", "take lamp", "go to tollgate")
    quay.act("dora", "move", destination_location_id="quay")
    quay.act("dora", "move", destination_location_id="stall")
    quay.play("wait 3")
    assert quay.world.characters["dora"].belief("lamp", "location") is None
    assert not quay.believes("dora", THEFT)


def test_whoever_is_asked_for_what_he_has_not_got_says_so():
    quay = Quay(pip={"location": "tollgate"})
    quay.play("go to tollgate")
    said = quay.play("Pip, give me the lamp")
    assert "I have not got the lamp" in said or "I do not have the lamp" in said


def test_an_owner_knows_her_own_when_it_is_worn():
    quay = Quay()
    quay.play("take lamp", "wear lamp")
    assert "Thief!" in quay.play("go to chandlery")


def test_taking_from_a_container_is_theft_too():
    quay = Quay(lamp={"inside": "crate"}, nan=AT_THE_STALL)
    quay.play("take lamp from crate")
    assert quay.believes("nan", THEFT)


def test_a_loan_is_no_theft_until_it_has_ended():
    quay = Quay(dora=AT_THE_STALL, nan=AT_THE_STALL)
    quay.world.characters["dora"].update_relationship("mink", 0.9, 0.9)
    quay.play("borrow lamp", "wait", "drop lamp", "take lamp", "wear lamp", "remove lamp")
    assert quay.world.truth("lamp", "location") == "mink"
    assert quay.world.items["lamp"].belongs_to == "dora"
    assert not quay.believes("nan", THEFT)
    assert not quay.believes("dora", THEFT)
    assert "safe and sound" in quay.play("return lamp")
    quay.act("dora", "drop_item", item_id="lamp")
    quay.play("take lamp")
    assert quay.believes("nan", THEFT)


def test_a_story_of_leave_fools_a_bystander_but_not_the_owner():
    quay = Quay(dora=AT_THE_STALL, nan=AT_THE_STALL)
    quay.act("mink", "speak", topic="", claim=Fact("mink", "may_take", "lamp"))
    quay.act("mink", "pick_up_item", item_id="lamp")
    assert quay.believes("dora", THEFT)
    assert not quay.believes("nan", THEFT)


def test_an_owners_gift_changes_whose_it_is_but_a_thiefs_does_not():
    quay = Quay(nan=AT_THE_STALL, pip=AT_THE_STALL, rules=[{"name": "report a theft", "enabled": False}])
    quay.play("give knife to Nan")
    assert quay.world.items["knife"].belongs_to == "nan"
    quay.act("nan", "drop_item", item_id="knife")
    quay.act("nan", "pick_up_item", item_id="knife")
    assert not quay.believes("pip", Fact("nan", "stole", "knife"))
    quay.play("take lamp", "give lamp to Nan")
    assert (
        quay.world.items["lamp"].belongs_to == quay.world.characters["pip"].belief("lamp", "belongs_to").value == "dora"
    )


def test_whoever_the_owner_asks_to_pick_it_up_has_leave():
    quay = Quay(nan=AT_THE_STALL, pip=AT_THE_STALL)
    quay.world.characters["nan"].update_relationship("mink", 0.9, 0.9)
    quay.play("drop knife", "ask Nan to take the knife", "wait")
    assert quay.world.truth("knife", "location") == "nan"
    assert not quay.believes("pip", Fact("nan", "stole", "knife"))


def test_naming_a_new_owner_is_no_lie_to_one_who_read_the_old_name():
    marked = {"owner": "dora", "facts": [["lamp", "belongs_to", "dora"]]}
    quay = Quay(lamp=marked, dora=AT_THE_STALL, nan=AT_THE_STALL, pip=AT_THE_STALL)
    claim = Fact("lamp", "belongs_to", "pip")
    quay.act("dora", "present_evidence", target_character_id="nan", item_id="lamp")
    quay.act("mink", "say_to", target_character_id="nan", topic="", claim=claim)
    assert quay.trust("nan") < 0
    quay.act("dora", "give_item", target="pip", item_id="lamp")
    quay.act("pip", "say_to", target_character_id="nan", topic="", claim=claim)
    assert quay.trust("nan", "pip") >= 0


def test_one_cannot_lend_anothers_or_return_a_thing_to_nobody():
    quay = Quay(nan=AT_THE_STALL, rules=[{"name": "report a theft", "enabled": False}])
    quay.play("take lamp")
    assert "can only lend" in quay.play("lend lamp to Nan")
    assert "belongs to Dora, who is not here" in quay.play("return lamp")
    assert "already belongs to Mink" in quay.play("return knife")


def test_a_witness_sets_out_the_same_way_wherever_the_constable_is():
    first_moves = []
    for post in ("tollgate", "alley"):
        quay = Quay(nan=AT_THE_STALL, holt={"location": post})
        quay.play("take lamp", "wait", "wait")
        first_moves.append(quay.where("nan"))
    assert first_moves[0] == first_moves[1] != "stall"


def test_why_reads_every_theft_in_a_save_and_names_the_rule(tmp_path, capsys):
    save = str(tmp_path / "quay.db")
    with Aether.sqlite(save) as aether:
        quay = Quay(aether=aether, nan=AT_THE_STALL)
        quay.play("take lamp", "wait 20")
        quay.act("mink", "move", destination_location_id="quay")
        quay.play("go to tollgate", "tell Holt that I stole the crate")
    main(["why", save, "holt", "mink"])
    shown = capsys.readouterr().out
    assert "Mink stole the lamp.  (active" in shown
    assert "Mink stole the crate.  (active" in shown
    assert "By the rule: see a theft" in shown


def test_no_built_in_manner_hides_another_of_its_name():
    rules = built_in_rules().rules
    names = Counter(rule["name"] for each in rules.sources for rule in yaml.safe_load(each.read_text()))
    paced_for_a_town = {"remind a debtor", "reproach a cheat"}  # `livelihood` replaces them on purpose
    assert {name for name, count in names.items() if count > 1} == paced_for_a_town
    assert len(rules.manners()) == len(names)
