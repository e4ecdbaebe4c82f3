import pytest
from masquerade import Game

from aether import Fact

LOOKS = {"Oda": {"looks": "a tall woman", "role": "Baker", "aliases": ["Floury"]}, "Vesper": {"looks": "a redhead"}}


@pytest.fixture
def game():
    return Game(people=LOOKS, settings={"knows_faces": False})


def test_a_stranger_goes_by_her_looks_and_by_nothing_else(game):
    assert "A tall woman is here." in game.type("east")
    assert not any(game.turn(f"examine {name}").took_turn for name in ("Oda", "baker", "Floury"))
    assert not any("oda" in repr(option).casefold() for option in game.aether.options(game.world, "vesper"))
    assert game.turn("examine the tall woman").took_turn


def test_with_no_looks_one_goes_by_pronouns(game):
    assert "A stranger and a man are here." in game.type("east", "south")


def test_asking_who_she_is_joins_up_the_past(game):
    game.type("east")
    assert "I am Oda, the baker." in game.type("ask the woman who she is")
    assert "Oda is here." in game.type("look")
    assert game.believed("vesper", "oda", "location") == "street"
    assert game.turn("examine baker").took_turn


@pytest.mark.parametrize("line", ["introduce myself", "say I am Vesper", "tell the woman my name is Vesper"])
def test_a_player_gives_her_name(game, line):
    game.type("east")
    assert game.world.perceived_as("oda", "vesper") == "redhead"
    assert "says to you" in game.type(line, "hello woman")
    assert game.world.perceived_as("oda", "vesper") == "vesper"


def test_a_false_name_is_believed_until_its_owner_walks_in():
    game = Game(people=LOOKS | {"Oda": {"knows": ["Pip"]}}, settings={"knows_faces": False})
    game.type("east", "say I am Pip")
    assert game.world.perceived_as("oda", "vesper") == "pip"
    game.put("pip", "street")
    assert game.world.perceived_as("oda", "vesper") == "redhead"
    assert game.trust("oda", "redhead") < 0


def test_someone_is_pointed_out_or_hailed(game):
    game["deacon"].know_by_sight("oda", "pip")
    for who in ("vesper", "deacon", "pip"):
        game.put(who, "street")
    assert "She is Oda." in game.type("ask the stranger who the tall woman is")
    game.do("deacon", "say_to", target_character_id="pip", topic="Mind the step, Pip.")
    assert "Oda and Pip are here" in game.type("look")


def test_ties_and_factions_know_each_other_from_the_start():
    game = Game(people={"Oda": {"factions": ["Watch"]}}, settings={"knows_faces": False})
    known = [("deacon", "bishop"), ("bishop", "deacon"), ("oda", "brandt"), ("oda", "pip")]
    assert [game.world.perceived_as(*each) == each[1] for each in known] == [True, False, True, False]


def test_a_description_means_a_name_to_one_who_knows_the_face(game):
    game["brandt"].know_by_sight("oda")
    game.type("east", "north")
    game.do("vesper", "say_to", target_character_id="brandt", claim=Fact("tall_woman", "rich", True))
    assert game.believed("brandt", "oda", "rich") is True


def test_a_name_outlasts_the_memory_of_hearing_it(game):
    game.type("east", "ask the woman who she is")
    game.world.clock.advance(60 * 24 * 90)
    assert "Oda is here." in game.type("wait", "look")


def test_only_the_newcomer_need_be_a_stranger():
    game = Game(people=LOOKS | {"Vesper": {"settings": {"knows_faces": False}}})
    assert "A tall woman is here." in game.type("east")
    assert game.world.perceived_as("oda", "vesper") == "vesper"
    game.world.create_character("Late", location_id="street", pronouns="he/him")
    assert "A tall woman and a man are here." in game.type("wait", "look")
