"""Requests, bribes, threats and standing goals, as a player meets them."""

import subprocess
import sys
from itertools import pairwise

import pytest
import yaml

from aether import Aether, AetherValidationError, Fact
from aether.modules import standard_modules


class Keep:
    """The vault, the yard, the lane and the mill lie in a line. All start in the vault, where Brandt is on duty."""

    def __init__(self):
        self.aether = Aether(seed=3).use(*standard_modules())
        world = self.world = self.aether.create_world("Keep")
        rooms = ["vault", "yard", "lane", "mill"]
        for room in rooms:
            world.create_location(room, id=room)
        for near, far in pairwise(rooms):
            world.connect_locations(near, far)
        self.vesper = world.create_character("Vesper", "Player", id="vesper", location_id="vault")
        self.brandt = world.create_character("Brandt", "Guard", id="brandt", location_id="vault")
        self.ilse = world.create_character("Ilse", "Clerk", id="ilse", location_id="vault")
        world.add_agenda("brandt", "vault", 0, 1439)
        self.seal = world.create_item("seal", id="seal", location_id="vault")
        self.vesper.money = 20
        self.session = world.create_session()

    def play(self, *lines):
        return "\n".join(self.aether.interact(self.world, self.session, line).text for line in lines)

    def refusal(self, line):
        turn = self.aether.interact(self.world, self.session, line)
        assert turn.took_turn, turn.text
        assert turn.report.reject_reasons == []
        return next((each.reason for each in turn.report.decisions if each.kind == "refusal"), None)

    def walk(self, who, minutes):
        """The rooms that someone is in as the minutes pass, without repeats."""
        rooms = [who.state.location_id]
        for _ in range(minutes):
            self.aether.tick(self.world)
            rooms += [who.state.location_id] * (who.state.location_id != rooms[-1])
        return rooms

    def gate(self):
        self.world.create_location("crypt", id="crypt")
        self.world.create_item("key", id="key", owner_id="brandt")
        return self.world.create_passage(
            "vault", "crypt", name="gate", id="gate", is_open=False, locked=True, key_item_id="key"
        )

    def guard_the_seal(self):
        self.brandt.add_goal("Mind the seal", kind="guard", want=Fact("seal", "location", "vault"))


@pytest.fixture
def keep():
    return Keep()


class TestWeighing:
    @pytest.mark.parametrize(
        ("line", "reason"),
        [
            ("Brandt, give me the seal", "charge"),
            ("Brandt, give me the purse", "own"),
            ("Brandt, go to the yard", "post"),
            ("Brandt, go away", "post"),
            ("Brandt, follow me", "post"),
            ("Brandt, open the gate", "charge"),
            ("Brandt, examine the seal", None),
            ("Ilse, go to the yard", None),
        ],
    )
    def test_what_a_stranger_is_refused(self, keep, line, reason):
        keep.gate()
        keep.world.create_item("purse", id="purse", owner_id="brandt")
        keep.vesper.learn(Fact("purse", "location", "brandt"))
        assert keep.refusal(line) == reason
        assert keep.walk(keep.brandt, 3) == ["vault"]

    def test_a_friend_unlocks_and_opens_the_gate(self, keep):
        gate = keep.gate()
        keep.brandt.update_relationship("vesper", 0.5)
        keep.play("Brandt, open the gate", "wait 4")
        assert gate.is_open

    def test_nobody_gives_away_what_they_believe_is_anothers(self, keep):
        keep.seal.belongs_to = "brandt"
        assert keep.refusal("Ilse, take the seal") is None
        keep.ilse.learn(Fact("seal", "belongs_to", "brandt"))
        assert keep.refusal("Ilse, give me the seal") == "theirs"

    def test_a_long_walk_is_too_much_to_ask(self, keep):
        keep.ilse.configure(goodwill=3)
        keep.world.create_location("moor", id="moor")
        keep.world.connect_locations("mill", "moor")
        assert keep.refusal("Ilse, go to the moor") == "far"
        assert keep.refusal("Ilse, go to the mill") is None

    def test_what_was_drunk_is_not_hunted_for(self, keep):
        keep.world.create_item("wine", owner_id="vesper", use_mode="consume")
        assert "It is gone." in keep.play("give wine to Ilse", "Ilse, drink the wine", "Ilse, drink the wine")
        assert keep.walk(keep.ilse, 5) == ["vault"]

    def test_the_decision_holds_what_was_weighed(self, keep):
        keep.play("offer Brandt 2 to go to the yard")
        weighed = next(each for each in keep.brandt.decisions(None) if "refuse" in each.choice).options[1:]
        assert {each.motive: each.score for each in weighed} == {
            "common courtesy": 20,
            "what is offered": 24,
            "leaving its post": -70,
        }


class TestFavours:
    @pytest.mark.parametrize("dismissal", ["Ilse, stop following me", "Ilse, wait here"])
    def test_following_until_told_not_to(self, keep, dismissal):
        keep.world.add_agenda("ilse", "vault", 0, 1439)
        keep.play("Ilse, follow me", "go to the lane", "wait 20")
        assert keep.ilse.state.location_id == "lane"
        keep.play(dismissal, "go to the mill", "wait 2")
        assert keep.ilse.state.location_id == ("lane" if "wait" in dismissal else "vault")

    def test_talk_that_starts_like_a_favour_is_still_talk(self, keep):
        assert "please" not in keep.play("Ilse, keep calm")
        assert keep.ilse.memory.episodic[0].summary.lower().count("keep calm") == 1

    def test_whoever_is_told_to_leave_picks_a_way_out(self, keep):
        keep.gate()
        keep.play("Ilse, leave")
        assert keep.walk(keep.ilse, 3) == ["yard"]

    def test_a_follower_takes_its_leave_in_the_end(self, keep):
        keep.ilse.configure(patience=10)
        keep.ilse.set_line("far_enough", "No further.")
        assert "No further." in keep.play("Ilse, follow me", "wait 15")
        keep.play("go to the yard", "wait 2")
        assert keep.ilse.state.location_id == "vault"


class TestBribes:
    @pytest.mark.parametrize(
        "line", ["offer Brandt 5 to leave", "bribe Brandt with 5 coins to go away", "pay Brandt to go to the yard"]
    )
    def test_a_bought_guard_stays_away_a_while(self, keep, line):
        assert keep.refusal(line) is None
        assert (keep.vesper.money, keep.brandt.money) == (15, 5)
        assert keep.ilse.belief("vesper", "bribed").value == "brandt"
        assert keep.walk(keep.brandt, 20) == ["yard"]
        assert keep.walk(keep.brandt, 15) == ["yard", "vault"]

    def test_too_little_is_kept_by_the_briber_and_still_remembered(self, keep):
        assert keep.refusal("offer Brandt 1 to leave") == "post"
        assert keep.vesper.money == 20
        assert keep.brandt.belief("vesper", "bribed").value == "brandt"

    def test_the_honest_take_offence_unless_the_rule_is_off(self, keep):
        keep.brandt.personality.values = ["honesty"]
        assert keep.refusal("offer Brandt 15 to leave") == "rule"
        assert keep.brandt.relationships.get("vesper").trust < 0
        keep.world.add_rule(name="the honest refuse a bribe", enabled=False)
        assert keep.refusal("offer Brandt 15 to leave") is None

    def test_a_gift_with_nothing_asked_smooths_the_next_request(self, keep):
        gate, wine = keep.gate(), keep.world.create_item("wine", owner_id="vesper")
        keep.play("bribe Brandt with the wine", "bribe Brandt with 1", "Brandt, open the gate", "wait 4")
        assert (wine.holder_id, gate.is_open) == ("brandt", True)

    @pytest.mark.parametrize(("amount", "said"), [("21", "only 20 coins"), ("-3", "whole number"), ("1.5", "whole")])
    def test_a_bad_sum_is_no_offer(self, keep, amount, said):
        assert said in keep.play(f"bribe Brandt with {amount} to leave")
        assert keep.ilse.belief("vesper", "bribed") is None

    @pytest.mark.parametrize("verb", ["pay", "bribe", "threaten"])
    def test_silence(self, keep, verb):
        theft = Fact("vesper", "stole", "seal")
        keep.brandt.state.location_id = "mill"
        keep.world.add_agenda("brandt", "mill", 0, 1439)
        keep.ilse.learn(theft)
        keep.ilse.add_goal("Tell the guard", kind="report", want=theft)
        keep.play(f"{verb} Ilse to keep quiet", "wait 30")
        assert keep.ilse.belief("ilse", "shields").value == "vesper"
        assert keep.ilse.goals.active == []
        keep.brandt.state.location_id = keep.ilse.state.location_id
        keep.aether.act(keep.world, "brandt", "ask_question", target_character_id="ilse", about=Fact("vesper", "stole"))
        keep.play("wait 5")
        assert keep.brandt.belief("vesper", "stole") is None


class TestThreats:
    @pytest.mark.parametrize(("nature", "holder"), [("timid", "vesper"), ("bold", "ilse")])
    def test_the_timid_give_way_and_the_bold_do_not(self, keep, nature, holder):
        keep.ilse.personality.traits = [nature]
        key = keep.world.create_item("key", id="key", owner_id="ilse")
        keep.ilse.learn(Fact("key", "belongs_to", "ilse"))
        keep.vesper.learn(Fact("key", "location", "ilse"))
        assert keep.refusal("Ilse, give me the key") == "own"
        keep.play("threaten Ilse to give me the key", "wait 2")
        tie = keep.ilse.relationships.get("vesper")
        assert (key.holder_id, tie.fear > 0, tie.affinity < 0) == (holder, nature == "timid", True)
        assert keep.brandt.belief("vesper", "threatened").value == "ilse"

    def test_a_bully_and_one_who_defies_it_do_not_repeat_themselves(self, keep):
        first, second = (set(keep.play("threaten Brandt").split("\n\n")) for _ in range(2))
        assert first.isdisjoint(second)

    def test_an_authors_answer_comes_before_a_manner_with_more_conditions(self, keep):
        keep.world.add_rule(on={"requested": "anything"}, then={"refuse": "Put it in writing."})
        assert "Put it in writing." in keep.play("threaten Brandt")

    def test_a_bribe_is_in_the_worlds_own_money(self, keep):
        keep.world.set_template("money.many", "{amount} groats")
        assert "takes 12 groats from" in keep.play("bribe Ilse with twelve groats")

    def test_what_is_extorted_is_stolen(self, keep):
        keep.ilse.personality.traits = ["timid"]
        ring = keep.world.create_item("ring", id="ring", owner_id="ilse")
        ring.belongs_to = "ilse"
        keep.world.add_lore(Fact("ring", "belongs_to", "ilse"))
        keep.play("threaten Ilse to give me the ring", "wait 2")
        assert (ring.holder_id, ring.belongs_to) == ("vesper", "ilse")
        assert [who.belief("vesper", "stole").value for who in (keep.ilse, keep.brandt)] == ["ring", "ring"]

    def test_fear_breaks_a_secret(self, keep):
        keep.ilse.add_secret(Fact("seal", "forger", "ilse"), fear_needed=0.5, confession="I cut it myself.")
        assert "I cut it myself" not in keep.play("threaten Ilse", "ask Ilse about the forger")
        assert "I cut it myself" in keep.play("threaten Ilse", "ask Ilse about the forger")


class TestStandingGoals:
    @pytest.mark.parametrize("kind", ["follow", None])
    def test_a_follower_keeps_up_whatever_its_agenda(self, keep, kind):
        keep.world.add_agenda("ilse", "vault", 0, 1439)
        keep.ilse.add_goal("Keep close", kind=kind, want=Fact("ilse", "location", "vesper"))
        keep.play("wait 5", "go to the mill")
        assert keep.walk(keep.ilse, 300) == ["mill"]
        assert len(keep.ilse.goals.active) == 1

    def test_a_follower_does_not_know_where_a_vanished_leader_went(self):
        def first_moves(hiding_place):
            keep = Keep()
            keep.ilse.add_goal("Keep close", kind="follow", want=Fact("ilse", "location", "vesper"))
            keep.play("wait 1")
            keep.vesper.state.location_id = hiding_place
            keep.aether.tick(keep.world, 4)
            return [each.choice for each in keep.ilse.decisions(None)][:3]

        assert first_moves("lane") == first_moves("mill") != []

    def test_a_guard_objects_pursues_and_puts_it_back(self, keep):
        keep.guard_the_seal()
        keep.brandt.set_line("hands_off", "Unhand {thing}!")
        told = keep.play("wait 1", "take the seal")
        assert "Unhand the seal!" in told
        assert "give the seal to me" in told
        keep.play("go to the lane")
        assert keep.brandt.state.location_id == "lane"
        keep.brandt.set_line("charge_returned", "About time.")
        assert "About time." in keep.play("give the seal to Brandt", "wait 5")
        assert (keep.seal.holder_id, keep.brandt.state.location_id) == ("vault", "vault")
        assert len(keep.brandt.goals.active) == 1

    def test_a_guard_does_not_demand_back_what_he_sold(self, keep):
        keep.guard_the_seal()
        assert "please" not in keep.play("offer Brandt 10 to give me the seal", "wait 1", "go to the lane", "wait 60")
        assert (keep.seal.holder_id, keep.brandt.state.location_id) == ("vesper", "vault")

    def test_a_guarded_door_is_locked_again_once_the_favour_is_over(self, keep):
        gate = keep.gate()
        keep.brandt.add_goal("Keep the gate", kind="guard", want=Fact("gate", "locked", True))
        keep.play("bribe Brandt with 5 to open the gate", "wait 20")
        assert gate.is_open
        keep.play("wait 20")
        assert gate.locked

    def test_a_patrol_walks_its_round_in_order(self, keep):
        keep.ilse.add_goal("Walk the round", rooms=["vault", "lane", "yard"])
        assert keep.walk(keep.ilse, 22) == ["vault", "yard", "lane", "yard", "vault", "yard", "lane"]

    def test_a_rule_can_start_a_patrol(self, keep):
        goal = {"description": "Search the grounds", "rooms": ["yard", "lane"]}
        keep.world.add_rule(who="ilse", on={"event": "item_picked_up"}, then={"goal": goal})
        keep.play("take the seal")
        assert keep.walk(keep.ilse, 15)[-3:] == ["yard", "lane", "yard"]

    @pytest.mark.parametrize(
        ("goal", "complaint"),
        [
            ({"kind": "patrol"}, "needs `rooms`"),
            ({"rooms": ["yard"]}, "at least two"),
            ({"rooms": ["yard", "lane"], "kind": "guard"}, "round of a patrol"),
            ({"kind": "follow"}, "LEADER"),
            ({"kind": "guard", "want": Fact("seal", "location")}, "to stay so"),
        ],
    )
    def test_a_goal_that_cannot_be_kept_is_refused(self, keep, goal, complaint):
        with pytest.raises(AetherValidationError, match=complaint):
            keep.ilse.add_goal("Do my job", **goal)


def test_a_scenario_file_gives_a_patrol_and_why_explains_a_refusal(tmp_path):
    scenario, save = tmp_path / "walls.yaml", tmp_path / "walls.db"
    sentry = {"name": "Osric", "location": "Gate", "goals": [{"description": "Watch", "rooms": ["Gate", "Wall"]}]}
    world = {
        "name": "Walls",
        "locations": [{"name": "Gate", "exits": {"up": "Wall"}}, {"name": "Wall"}],
        "characters": [{"name": "Vesper", "role": "Player", "location": "Gate"}, sentry],
    }
    scenario.write_text(yaml.safe_dump(world))

    def aether(*arguments, typed=""):
        command = [sys.executable, "-m", "aether", *map(str, arguments)]
        return subprocess.run(command, input=typed, capture_output=True, text=True, check=True).stdout

    assert "leaves for the Wall" in aether("play", scenario, "--save", save, typed="Osric, follow me\n")
    assert "leaving its post" in aether("why", save, "Osric", "--deed", "refuse")
