"""Moments, and authored dialogue."""

import pytest
from rules_house import COUNT, THIEF

from aether import AetherValidationError, Fact


def test_the_most_specific_rule_answers_and_the_others_do_nothing(inn):
    inn.rule(on={"asked": "anything"}, then=[{"say": "Hm?"}])
    inn.rule(on={"asked": "ale|beer"}, then=[{"say": "Tuppence."}, *COUNT])
    inn.rule(on={"asked": "ale", "by": "?x"}, when=[["?x", "thief", True]], then=[{"say": "Pay first, {x}."}])
    assert "Hm?" in inn.type("ask Odile about the weather")
    assert "Tuppence." in inn.type("ask Odile about the beers")
    inn["odile"].learn(THIEF)
    assert inn.type("ask Odile about the ale").endswith("Odile tells you, “Pay first, Wren.”")
    assert inn.fear() == 1


def test_the_longer_topic_is_the_closer_and_priority_beats_both(inn):
    inn.rule(on={"asked": "ale"}, then={"say": "Tuppence."})
    inn.rule(on={"asked": "dark ale"}, then={"say": "Threepence."})
    assert "Threepence." in inn.type("ask Odile about the dark ale")
    inn.rule(on={"asked": "anything"}, priority=150, then={"say": "Closed."})
    assert "Closed." in inn.type("ask Odile about the dark ale")


def test_variants_are_said_in_turn(inn):
    inn.rule(on={"asked": "ale"}, then={"say": ["One.|Two.", "Three."]})
    assert [inn.type("ask Odile about ale").rpartition("“")[2] for _ in range(4)] == [
        "One.”",
        "Two.”",
        "Three.”",
        "One.”",
    ]


def test_an_everyday_question_is_one_topic_however_it_is_put(inn):
    inn.rule(on={"asked": "how are you"}, then={"say": "On my feet since five."})
    assert "since five" in inn.type("Odile, are you well?")
    assert "since five" not in inn.type("ask Odile about the tankard")


def test_a_variable_topic_is_whatever_was_named(inn):
    inn.rule(on={"asked": "?x"}, when=[["?x", "cracked", True]], then={"say": "{x} leaks."})
    inn["odile"].learn(Fact("tankard", "cracked", True))
    assert "“The tankard leaks.”" in inn.type("ask Odile about the tankard")
    assert "leaks" not in inn.type("ask Odile about Bram")


def test_a_line_in_place_of_a_fact_gives_the_fact_away_to_nobody(inn):
    inn["odile"].learn(Fact("bram", "location", "yard"))
    inn.rule(on={"asked": ["bram", "location"]}, then={"say": "I am not his keeper."})
    assert inn.type("ask Odile where Bram is", "wait").count("“") == 2
    assert inn["wren"].belief("bram", "location") is None


@pytest.mark.parametrize(("believed", "truthfulness"), [("cellar", "truthful"), ("yard", "lie")])
def test_a_line_can_carry_a_claim_true_or_not(inn, believed, truthfulness):
    inn["odile"].learn(Fact("bram", "location", believed))
    inn.rule(on={"asked": "bram"}, then={"say": "Downstairs", "claim": ["bram", "location", "cellar"]})
    assert "“Downstairs.”" in inn.type("ask Odile about Bram")
    assert inn["wren"].belief("bram", "location").value == "cellar"
    assert inn.world.events.by_type("question_answered")[-1].data.attributes["truthfulness"] == truthfulness


def test_being_told_a_fact_or_some_words(inn):
    inn.rule(on={"told": ["?x", "location", "cellar"]}, then={"say": "What does {x} want down there?"})
    inn["odile"].update_relationship("bram", 0.1)  # so that the name means something to her
    inn.rule(on={"told": "rats"}, then={"say": "There are no rats."})
    assert inn.type("tell Odile that Bram is in the cellar").endswith("“What does Bram want down there?”")
    assert "down there" not in inn.type("tell Odile that Bram is in the yard")
    assert inn.type("say I saw a rat to Odile").endswith("“There are no rats.”")


def test_what_is_said_to_another_is_not_told(inn):
    inn.go("bram", "taproom")
    inn.rule(who="odile", on={"told": THIEF}, then=COUNT)
    inn.do("wren", "say_to", target_character_id="bram", claim=THIEF)
    assert inn.fear() == 0
    inn.do("wren", "speak", claim=THIEF)
    assert inn.fear() == 1


@pytest.mark.parametrize(
    ("moment", "line"), [("shown", "show the tankard to Odile"), ("given", "give the tankard to Odile")]
)
def test_a_rule_s_line_takes_the_place_of_the_stock_reply(inn, moment, line):
    inn.go("bram", "taproom")
    inn.rule(on={moment: "tankard"}, then={"say": "That was my father's."})
    story = inn.type("take tankard", line, "wait")
    assert story.count("“") == 1
    assert "Odile says to you, “That was my father's.”" in story


def test_people_meet_when_they_come_into_view_and_not_while_they_stay(inn):
    inn.rule(who="bram", on={"meets": "?x"}, then={"say": "Evening, {x}.|You again, {x}."})
    assert "Evening, Wren." in inn.type("go to the yard")
    assert "“" not in inn.type("wait 90")
    assert "You again, Wren." in inn.type("go to the taproom", "go to the yard")


def test_a_line_that_hails_someone_waits_for_them(inn):
    inn.rule(who="bram", when=[["?x", "thief", True]], then={"say": "Stop, {x}!"})
    inn["bram"].learn(THIEF)
    inn.go("odile", "yard")
    assert inn.said_within(20, "bram") == []
    assert "Bram says to you, “Stop, Wren!”" in inn.type("go to the yard")


def test_a_reply_lapses_when_its_hearer_has_gone(inn):
    inn.rule(who="odile", on={"event": "item_picked_up"}, then={"say": "Put it back."})
    inn.do("wren", "pick_up_item", item_id="tankard")
    inn.go("wren", "cellar")
    assert inn.said_within(1) == []
    inn.go("wren", "taproom")
    assert inn.said_within(5) == []


def test_a_whisper_is_for_one_alone(inn):
    inn.go("bram", "taproom")
    inn.rule(who="odile", when=[THIEF], then={"claim": THIEF, "to": "bram", "whisper": True})
    inn["odile"].learn(THIEF)
    assert "Odile whispers something." in inn.type("wait")
    assert (inn["bram"].belief("wren", "thief").value, inn["wren"].belief("wren", "thief")) == (True, None)


def test_one_s_own_deed_is_a_moment_only_if_the_rule_says_so(inn):
    inn.rule(on={"event": "item_picked_up", "actor": "?x"}, then=COUNT)
    inn.do("odile", "pick_up_item", item_id="tankard")
    assert inn.fear() == 0
    inn.rule(on={"event": "item_dropped", "actor": "?me", "item_id": "tankard"}, then=COUNT)
    inn.do("odile", "drop_item", item_id="tankard")
    assert inn.fear() == 1


def test_a_thought_is_a_moment(inn):
    inn.rule(who="odile", on={"event": "noticed.gone", "item": "?it"}, then={"say": "Where is {it}?"})
    inn.go("odile", "cellar")
    inn.do("wren", "pick_up_item", item_id="tankard")
    inn.go("odile", "taproom")
    assert "Where is the tankard?" in inn.said_within(1)


def test_a_request_is_answered_by_the_most_specific_rule(inn):
    inn.rule(on={"requested": "anything"}, then={"refuse": "I am busy."})
    inn.rule(name="fetch", on={"requested": "take", "about": "tankard", "by": "?x"}, then={"agree": "For you, {x}."})
    assert "“I am busy.”" in inn.type("Odile, go to the yard")
    assert "“For you, Wren.”" in inn.type("Odile, take the tankard")
    assert (inn["odile"].state.location_id, inn["odile"].has_item("tankard")) == ("taproom", True)
    assert "follow the rule “fetch”" in [each.why for each in inn["odile"].decisions()]


def test_stock_remarks_can_be_put_in_a_character_s_own_voice(inn):
    inn["odile"].set_line("no_idea", "Search me.")
    assert "Search me." in inn.type("ask Odile about comets")
    assert "Search me." not in inn.type("go to the yard", "ask Bram about comets")
    with pytest.raises(AetherValidationError, match=r"no stock line 'no_ideas'.*no_idea"):
        inn["odile"].set_line("no_ideas", "Eh?")


def test_a_name_or_a_line_is_never_read_as_markup(inn):
    inn["wren"].name = "{me} [be] | ?x"
    inn.rule(on={"asked": "ale", "by": "?x"}, then={"say": "None, {x}. [sic] {{today}}."})
    assert "None, {me} [be] | ?x. [sic] {today}." in inn.type("ask Odile about ale")
