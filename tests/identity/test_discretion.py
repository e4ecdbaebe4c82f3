"""A character in a disguise does not give itself away, and nor does its friend."""

import pytest
from masquerade import Game, town

from aether import Aether
from aether.content import load_scenario

ROOK = {"name": "Rook", "location": "Alley", "pronouns": "he/him", "memories": ["I baked the wedding cake."]}
HOOD = {"name": "hood", "owner": "Rook", "equipped": "head", "disguise": "a hooded man"}
JUG = {"name": "jug", "location": "Alley", "belongs_to": "Rook"}


@pytest.fixture
def game():
    return Game(characters=[ROOK], items=[HOOD, JUG])


@pytest.fixture
def afterwards():
    """Rook put the hood on before Oda, took the seal in it, and took it off alone."""

    def did(action, **parameters):
        return {"actor": "Rook", "action": action, "parameters": parameters}

    def went(*rooms):
        return [did("move", destination_location_id=room) for room in rooms]

    return Game(
        people={"Oda": {"relationships": [{"target": "Rook", "affinity": 0.7}]}, "Vesper": {"location": "Chapel"}},
        characters=[ROOK | {"location": "Street"}],
        items=[HOOD | {"equipped": None}],
        prologue=[
            did("equip_item", item_id="hood"),
            *went("Vault"),
            did("pick_up_item", item_id="seal"),
            *went("Street", "Alley"),
            did("unequip_item", item_id="hood"),
        ],
    )


@pytest.mark.parametrize(
    ("topic", "telltale"), [("the hood", "Rook"), ("the cake", "baked"), ("the jug", "to me"), ("himself", "Rook")]
)
def test_a_wearer_says_nothing_of_who_it_is(game, topic, telltale):
    reply = game.turn(f"ask the man about {topic}").dialogue[-1]
    assert reply.character_id == "hooded_man" and telltale not in reply.text
    assert game.believed("vesper", "hooded_man", "identity") is None


def test_nor_does_it_in_a_world_without_the_module():

    aether = Aether()
    world = load_scenario(aether, town(characters=[ROOK], items=[HOOD], modules=["inventory", "dialogue"]))
    told = aether.interact(world, world.create_session(), "ask the man who he is", "vesper").text
    assert "That is my own affair." in told


def test_bare_faced_it_speaks_of_itself_again(game):
    game.do("rook", "unequip_item", item_id="hood")
    assert "I baked the wedding cake." in game.type("ask Rook about the cake")


def test_a_wearer_does_not_agree_that_it_is_itself(game):
    told = game.type("tell the man that he is Rook")
    assert "I would be the first to know" in told or "You are mistaken about me" in told


@pytest.mark.parametrize("line", ["ask the man to take off the hood", "ask the man for the hood"])
def test_a_wearer_does_not_take_it_off_for_the_asking(game, line):
    game.type(line, "wait")
    assert game.world.perceived_as("vesper", "rook") == "hooded_man"


def test_it_does_for_someone_who_saw_it_go_on():
    game = Game(characters=[ROOK], items=[HOOD | {"equipped": None}])
    game.do("rook", "equip_item", item_id="hood")
    assert "takes off the hood" in game.type("ask Rook to take off the hood", "wait")


@pytest.mark.parametrize("question", ["about the hood", "about the hooded man", "who took the seal"])
def test_afterwards_it_does_not_own_to_the_guise_or_its_deeds(afterwards, question):
    afterwards.put("vesper", "alley")
    reply = afterwards.turn(f"ask Rook {question}").dialogue[-1].text
    assert not any(each in reply for each in ("is me", "I picked", "I put on", "I took", "wore"))
    assert afterwards.believed("vesper", "hooded_man", "identity") is None


@pytest.mark.parametrize("topic", ["Rook", "the hood"])
def test_a_friend_does_not_let_it_slip_on_another_topic(afterwards, topic):
    afterwards.put("vesper", "street")
    told = afterwards.type(*[f"ask Oda about {topic}"] * 3)
    assert "is Rook" not in told and "put on" not in told
    assert afterwards.believed("vesper", "hooded_man", "identity") is None


def test_a_disguised_player_who_asks_after_herself_uses_her_name():
    game = Game()
    assert "You ask Oda about Vesper." in game.type("wear mask", "east", "ask Oda about Vesper")
    asked = game.type("ask Oda where Vesper is")
    assert "Can you tell me where Vesper is?" in asked and "right here" not in asked
    assert "I am" not in game.type("tell Oda about Vesper")


def test_a_name_is_asked_about_as_it_was_typed(game):
    game.put("oda", "alley")
    game.do("oda", "say_to", target_character_id="vesper", claim=["hooded_man", "identity", "rook"])
    assert "You ask Oda about Rook." in game.type("ask Oda about Rook")
    assert "You ask Oda where Rook is." in game.type("ask Oda where Rook is")
