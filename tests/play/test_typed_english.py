"""What people really type: remarks, plurals, names, negations and nonsense."""

import pytest
from everyday_house import Hall
from typed_house import is_understood, lines, played


@pytest.fixture
def hall():
    return Hall()


@pytest.mark.parametrize(
    ("line", "step", "shown"),
    [
        ("I don't believe you", "speak", "“I don't believe you.”"),
        ("why?", "ask_question", "“Why?”"),
        ("Brandt, I need help", "say_to", "You say to Brandt, “I need help”"),
        ("I pour her a drink", "emote", "*I pour her a drink*"),
        ("I take a deep breath", "emote", "*I take a deep breath*"),
        ("Hello Brandt, how are you?", "ask_question", "You ask Brandt, “How are you?”"),
        ("How are you, Brandt?", "ask_question", "You ask Brandt, “How are you?”"),
        ("brandt how are you", "ask_question", "You ask Brandt, “How are you?”"),
        ("Brandt is a liar", "speak", "“Brandt is a liar.”"),
        ("Mara, hello", "say_to", "You say to Mara"),
        ("yes", "speak", "“Yes.”"),
        ("sorry", "speak", "“Sorry.”"),
        ("stay here", "wait", "You wait"),
        ("ask Brandt for the purse", "request", "please give the purse to me"),
        ("take the hat, Mara", "request", "Mara, please take the hat"),
        ("Mara, pull yourself together", "say_to", "pull yourself together"),
        ("carefully take the hat", "pick_up_item", "the hat"),
        ("I'd like to take the hat", "pick_up_item", "the hat"),
        ("take hat to see if it fits", "pick_up_item", "the hat"),
        ("take stop and go sign", "pick_up_item", "the stop and go sign"),
        ("pay Mara 1,000", "pay", "1000 coins"),
    ],
)
def test_a_line_is_the_one_deed_that_was_meant(hall, line, step, shown):
    result = hall.play(line)
    assert result.trace.steps == [step] and shown in result.text


def test_a_remark_goes_to_whomever_the_player_is_talking_with(hall):
    hall.play("talk to Mara")
    assert hall.text("I don't believe you").startswith("You say to Mara")


@pytest.mark.parametrize(
    ("line", "taken"),
    [("take coin", 1), ("take coins", 3), ("take two coins", 2), ("take all coins", 3), ("take 2 of the coins", 2)],
)
def test_plurals_and_counts(hall, line, taken):
    hall.play(line)
    assert hall.carried == ["coin"] * taken


def test_a_count_that_cannot_be_met_takes_nothing(hall):
    assert hall.text("take five coins") == "There are not that many: only 3." and hall.carried == []


def test_them_is_the_last_list_until_another_thing_is_named(hall):
    hall.play("take two coins and the ring")
    assert hall.carried == ["coin", "coin", "ring"]
    hall.play("talk to Mara")
    hall.play("drop them")
    assert hall.carried == []
    hall.play("x hat")
    hall.play("take them")
    assert hall.carried == ["hat"]


@pytest.mark.parametrize("lines", [["talk to guard", "second"], ["talk to guard", "2"], ["talk to the second guard"]])
def test_either_of_two_namesakes_can_be_addressed(hall, lines):
    *asked, result = map(hall.play, lines)
    assert [each.text for each in asked] == ["Which do you mean, the first Guard or the second Guard?"] * len(asked)
    assert result.events[0].target_ids == ["second_guard"]


def test_a_whisper_to_two_reaches_both_and_nobody_else(hall):
    hall.play("whisper to Mara and Brandt that the ring is in the vault")
    heard = lambda who: any("vault" in each.summary for each in hall.world.characters[who].memory.episodic)  # noqa: E731
    assert [heard(who) for who in ("mara", "brandt", "first_guard")] == [True, True, False]


def test_someone_who_has_left_is_not_taken_for_what_he_wears(hall):
    hall.world.create_item("waistcoat", owner_id="brandt", aliases=["Brandt's pocket"], id="waistcoat")
    hall.aether.act(hall.world, "brandt", "equip_item", item_id="waistcoat")
    hall.aether.act(hall.world, "brandt", "move", destination_location_id="yard")
    assert hall.text("search Brandt") == "You do not see Brandt here."


@pytest.mark.parametrize(
    "line", ["don't take the hat", "do not go east", "never pull the lever", "I don't want to eat the apple"]
)
def test_a_negated_command_does_nothing(hall, line):
    before, result = hall.world.digest(), hall.play(line)
    assert not result.took_turn and hall.world.digest() == before


@pytest.mark.parametrize(
    "line", ["asdf qwer", "frobnicate the hat", "xyzzy", "polish the unicorn", "I take the unicorn"]
)
def test_nonsense_costs_no_turn_and_gets_no_suggestion(hall, line):
    result = hall.play(line)
    assert not result.took_turn and not is_understood(result) and "Did you mean" not in result.text


def test_oops_corrects_the_word_that_meant_nothing(hall):
    assert hall.text("oops hat") == "There is no misread word to correct."
    hall.play("give the zzz to Mara")
    hall.play("oops hat")
    assert hall.world.truth("hat", "location") == "mara"


def test_help_is_help_and_names_the_worlds_own_verbs(hall):
    result = hall.play("help")
    assert not result.took_turn and "pray; pray at THING" in result.text


def test_a_question_with_nobody_to_ask_is_a_look_or_a_thought(hall):
    hall.play("take ring then east")
    assert hall.play("whose ring is this?").trace.steps == ["examine"]
    result = hall.play("where is the hat?")
    assert not result.took_turn and "nobody here to ask" in result.text and "hat is in the Hall" in result.text


def test_a_question_with_nobody_to_ask_goes_to_the_model():
    from model_house import Scripted

    hall = Hall()
    hall.play("east")
    hall.aether.use_model(Scripted(script={"read": "go to the Hall"}))
    assert hall.play("how do I get back?").report.readings == ["Go to the Hall"]


def test_of_a_fresh_players_commands_only_nonsense_and_what_is_not_there_are_refused():
    refused = {line.typed for line, result in played(lines("ordinary")) if not is_understood(result)}
    not_there = {"ring doorbell", "x cat", "x footprints", "steal a spoon", "turn on light", "read labels"}
    not_there |= {"look under pillow", "lift mattress", "accuse lucian"}
    no_way = {"go south", "I want to go home", "visit her ladyship"}
    assert refused == not_there | no_way | {"xyzzy", "undo"}
