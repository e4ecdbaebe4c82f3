"""A role or an alias that gives something away, and a name that nobody has told you."""

import pytest
from masquerade import Game

from aether import Fact

GIVEAWAYS = [
    ({"role": "Murderer"}, "murderer"),
    ({"aliases": ["the killer"]}, "killer"),
    ({"aliases": ["Fox"], "secrets": ["I am the Fox."]}, "fox"),
    ({"role": "Heiress", "secrets": [{"fact": ["Oda", "heiress", True]}]}, "heiress"),
]
PRYING = ["think about {}", "examine the {}", "ask Oda about the {}", "tell Oda that the {} is in the Inn", "notes"]


@pytest.mark.parametrize(("oda", "word"), GIVEAWAYS)
def test_it_tells_nothing_to_one_who_has_not_learned_it(oda, word):
    secrets = {"secrets": oda.get("secrets", [])}
    guilty, plain = (Game(people={"Oda": each}) for each in (oda, secrets))
    lines = ["east", "Oda, who are you?", *(line.format(word) for line in PRYING)]
    assert guilty.type(*lines) == plain.type(*lines)


@pytest.mark.parametrize(
    "learned", [Fact("oda", "murderer", True), Fact("oda", "killed", "pip"), "Oda is the murderer"]
)
def test_it_names_whoever_is_believed_to_be_it(learned):
    game = Game(people={"Brandt": {"role": "Murderer"}})
    game["vesper"].learn(learned)
    assert "You examine Oda" in game.type("east", "examine the murderer")
    assert not game.turn("north").report.reject_reasons
    assert not game.turn("examine the murderer").took_turn


def test_a_confession_teaches_it():
    game = Game(people={"Oda": GIVEAWAYS[2][0]})
    game.type("east")
    game.do("oda", "confess", secret_id="secret_1", target_character_id="vesper")
    assert "You examine Oda" in game.type("examine the fox")


def test_an_ordinary_role_or_alias_is_open_to_all():
    game = Game(people={"Oda": {"role": "Baker", "aliases": ["Floury"], "secrets": ["The baker's flour is chalk."]}})
    assert game.type("east", "examine the baker", "examine Floury").count("You examine Oda") == 2


GUESSES = [
    "ask Oda where the ruby is",
    "ask Oda where Zed is",
    "tell Oda that Zed has the ruby",
    "tell Oda that the ruby is in the Inn",
    "ask Oda for the ruby",
    "ask Oda about the ruby",
    "tell Oda that Zed is in the Inn",
    "think about the ruby",
    "go to Zed",
    "notes",
]


def test_a_name_that_nobody_has_told_you_is_just_words():
    offstage = {"characters": [{"name": "Zed Quill"}], "items": [{"name": "great ruby", "location": "Chapel"}]}
    one, other = Game(**offstage), Game()
    assert one.type("east", *GUESSES, *GUESSES) == other.type("east", *GUESSES, *GUESSES)


def test_it_means_something_to_a_listener_who_knows_it_and_teaches_the_speaker_nothing():
    game = Game(characters=[{"name": "Zed Quill"}], people={"Oda": {"relationships": [{"target": "Zed Quill"}]}})
    game["oda"].update_relationship("zed_quill", 0.1)
    game.type("east", "tell Oda that Zed is in the Inn")
    assert game.believed("oda", "zed_quill", "location") == "inn"
    assert "Quill" not in game.type("notes", "think about Zed") + repr(game.aether.options(game.world, "vesper"))


def test_one_that_was_in_the_intro_has_been_told():
    game = Game(intro="You have come for the ruby.", items=[{"name": "great ruby", "location": "Chapel"}])
    game.type("east", "tell Oda that the ruby is in the Inn")
    assert game.believed("oda", "great_ruby", "location") == "inn"
