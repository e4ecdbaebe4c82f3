"""What is said reads as a person would say it, and still carries its fact to everyone who hears."""

import pytest

from aether import Fact


@pytest.fixture(autouse=True)
def _heard_of_the_dagger(game):
    game.world.metadata.intro = "Someone has mislaid a dagger."


def reply(game, line):
    return game.play(line).dialogue[-1].text


def latest_words(game):
    newest = max(game.world.characters["ada"].recall("said", limit=50), key=lambda each: int(each.id[4:]))
    return newest.summary.partition("“")[2].rstrip("”")


@pytest.mark.parametrize(
    ("claim", "words"),
    [
        (Fact("dagger", "location", "mara"), "You have the silver dagger."),
        (Fact("mara", "hair", "red"), "Your hair is red."),
        (Fact("dagger", "stolen_by", "mara"), "You took the silver dagger."),
        (Fact("mara", "fond_of", "arthur"), "You are fond of me."),
        (Fact("mara", "habit", "bites her nails"), "You bite your nails."),
    ],
)
def test_the_listener_is_you_and_a_bystander_gets_the_fact(game, claim, words):
    game.world.declare_attribute("stolen_by", wording="{value} [take/took/took] {subject}")
    game.world.declare_attribute("fond_of", wording="{subject} is fond of {value}")
    game.world.declare_attribute("habit", wording="{subject} {value}")
    game.aether.act(game.world, "arthur", "say_to", target_character_id="mara", claim=claim)
    assert latest_words(game) == words
    assert game.world.characters["ada"].belief(claim.subject, claim.attribute).value == claim.value


def test_what_came_from_the_listener_is_from_you(game):
    game.play("tell Mara the dagger is in the study")
    assert reply(game, "ask Mara where the dagger is") == "I heard from you that the silver dagger is in the Study."


def test_a_rumour_names_its_origin_once(game):
    claim = Fact("arthur", "hair", "dyed")
    game.aether.act(game.world, "arthur", "whisper", target_character_id="ada", claim=claim)
    game.aether.act(game.world, "ada", "say_to", target_character_id="mara", claim=claim)
    game.aether.act(game.world, "mara", "say_to", target_character_id="ada", claim=claim)
    assert latest_words(game) == "I heard from you, and you had it from Arthur Penn himself, that his hair is dyed."


def test_only_one_who_saw_a_thing_says_so(game):
    game.world.characters["mara"].learn(Fact("dagger", "location", "library"))
    game.world.characters["ada"].learn(Fact("dagger", "location", "study"))
    game.play("wait")
    game.aether.act(game.world, "edith", "move", destination_location_id="hall")
    game.play("wait 29")
    assert reply(game, "ask Edith where the dagger is") == "I saw it in the Library half an hour ago."
    assert "saw" not in reply(game, "ask Mara where the dagger is")
    assert "The silver dagger is in the Library" in game.text("notes")


def test_an_answer_that_says_it_is_still_recalled_by_the_name(game):
    assert reply(game, "ask Mara about the umbrella") == "It is right here."
    assert any("right here" in each.summary for each in game.world.characters["arthur"].recall("umbrella"))


def test_a_thing_is_named_if_the_question_did_not_use_its_name(game):
    game.world.characters["mara"].learn(Fact("dagger", "location", "cellar"))
    assert reply(game, "ask Mara where the dagger is").startswith("The silver dagger is in the Cellar")


def test_a_message_does_not_say_here(game):
    game.aether.use("messages")
    game.world.characters["ada"].update_relationship("edith", 0.5)
    game.world.characters["edith"].update_relationship("ada", 0.5)
    claim = Fact("dagger", "location", "library")
    game.aether.act(game.world, "edith", "message", target_character_id="ada", claim=claim)
    assert "in the Library" in game.world.characters["ada"].recall("dagger")[0].summary


def test_a_characters_question_says_you(game):
    about = Fact("ada", "location", at=1335)
    game.aether.act(game.world, "arthur", "ask_question", target_character_id="ada", about=about)
    asked = game.world.characters["ada"].recall("asked")[0].summary
    assert asked.endswith("“Can you tell me where you were at a quarter past ten last night?”")


def test_a_rules_slot_says_you(game):
    game.world.add_rule(who="mara", on={"asked": "luck", "by": "?x"}, then={"say": "{x} has none, {x}."})
    assert reply(game, "ask Mara about luck") == "You have none, Ada."


@pytest.mark.parametrize(
    ("line", "narrated"),
    [
        ("ask Mara what she's cooking", "You ask Mara, “Can you tell me what you're cooking?”"),
        ("ask Arthur does he like mara", "You ask Arthur Penn, “Do you like Mara?”"),
        ("ask Mara about theft", "You ask Mara about the theft."),
        ("ask Mara about aunt", "You ask Mara, “What can you tell me about your aunt?”"),
        ("ask Mara about my coat", "You ask Mara, “What can you tell me about my coat?”"),
        ("ask Mara about me", "You ask Mara, “What can you tell me about me?”"),
        ("ask Mara where she was", "You ask Mara, “Where were you?”"),
        ("tell Mara about theft", "You say to Mara, “Let me tell you about the theft.”"),
        ("tell Arthur that he has the dagger", "You say to Arthur Penn, “You have the dagger.”"),
    ],
)
def test_the_player_is_made_to_speak_english(game, line, narrated):
    assert game.text(line).startswith(narrated)


def test_only_a_greeting_is_answered_with_one(game):
    assert reply(game, "say what a wild night to Mara") in ("Is that so?", "I shall bear that in mind.", "I see.")
    assert "Good " in reply(game, "say well, hello there to Arthur")
