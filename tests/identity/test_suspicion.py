"""Saying who it was, asking who it was, and accusing them."""

import pytest
from masquerade import Game, town

from aether.content import check_scenario

ROOK = {"name": "Rook", "location": "Alley"}
ENDINGS = [
    {"accused": "Rook", "text": "Rook hangs.", "won": True},
    {"accused": "Bishop", "text": "The wrong man hangs.", "won": False},
]


def worn_by_rook(disguise):
    return {
        "characters": [ROOK],
        "items": [{"name": "robe", "owner": "Rook", "equipped": "body", "disguise": disguise}],
    }


@pytest.fixture
def robbed():
    """Brandt saw the theft, and Vesper has come back with her face bare."""
    game = Game().rob_the_vault()
    game.type("south", "west", "take off mask", "east", "north")
    return game


def test_a_lie_does_not_bear_itself_out(robbed):
    robbed.type("tell Brandt that the masked figure is Oda")
    belief = robbed["brandt"].belief("masked_figure", "identity")
    assert [each.tellers for each in belief.evidence] == [["vesper"]]


def test_a_witness_does_not_swear_to_a_face_that_he_was_only_told_of(robbed):
    told = robbed.type("tell Brandt that the masked figure is Oda", "ask Brandt where the seal is")
    assert "Oda has it" in told and "I saw" not in told


def test_it_falls_when_its_teller_owns_up(robbed):
    robbed.type("tell Brandt that the masked figure is Oda", "tell Brandt I am the masked figure")
    assert robbed.thieves("brandt") == {"vesper"}


def test_one_who_finds_out_for_himself_reproaches_the_liar(robbed):
    robbed.type("tell Brandt that the masked figure is Oda")
    told = robbed.type("wear mask", "wait", "wait")
    assert "So you lied to me." in told or "not what you told me before" in told


def test_a_witness_who_named_the_wrong_thief_tells_the_watch_the_right_one():
    friend = {"relationships": [{"target": "Deacon", "trust": 0.7, "affinity": 0.4}], "location": "Vault"}
    game = Game(people={"Oda": friend, "Brandt": {"location": "Chapel"}, "Pip": {"location": "Street"}})
    game.rob_the_vault().type("south", "west", "take off mask")

    def she_goes_about():
        game.put("vesper", None)
        game.put("oda", "inn")
        for _ in range(20):
            game.aether.tick(game.world)

    game.put("vesper", game["oda"].state.location_id)
    game.type("tell Oda that the masked figure is Pip")
    she_goes_about()
    assert game.thieves("brandt") == {"pip"}
    for who in ("oda", "vesper"):
        game.put(who, "alley")
    game.type("wear mask")
    she_goes_about()
    assert "vesper" in game.thieves("brandt")


def test_finding_the_mask_on_the_suspect_does_bear_it_out(robbed):
    robbed.type("tell Brandt that the masked figure is Oda")
    before = robbed["brandt"].belief("masked_figure", "identity").confidence
    robbed.world.items["mask"].move_to("oda")
    robbed.put("oda", "vault")
    robbed.type("show mask to Brandt", who="oda")
    assert robbed["brandt"].belief("masked_figure", "identity").confidence > before + 0.1


@pytest.mark.parametrize("words", ["Oda wore the mask", "Oda was wearing the mask", "Oda was behind the mask"])
def test_to_say_who_wore_it_is_to_say_who_it_was(robbed, words):
    robbed.type(f"tell Brandt that {words}")
    assert robbed.thieves("brandt") == {"oda"}


def test_a_witness_who_does_not_know_who_it_was_says_so(robbed):
    reply = robbed.turn("ask Brandt who the masked figure is").dialogue[-1].text
    assert reply in ("I don't know.", "I couldn't tell you.", "I have no idea.")


def test_that_the_figure_wore_a_mask_is_told_only_of_the_mask(robbed):
    robbed.type("south")
    assert "wore the mask" not in robbed.type("ask Oda about the masked figure")
    assert "masked figure wore the mask." in robbed.type("show mask to Oda")


def test_an_impostor_can_be_denounced_in_plain_words():
    game = Game(**worn_by_rook({"as": "bishop", "id": "sham"}))
    game.do("rook", "unequip_item", item_id="robe")
    game.type("east")
    game.put("rook", "alley")
    game.do("rook", "equip_item", item_id="robe")
    game.put("rook", "street")
    assert game.world.perceived_as("oda", "rook") == "bishop"
    game.type("tell Oda that the bishop is an impostor")
    assert game.world.perceived_as("oda", "rook") == "sham"


def test_what_is_said_to_an_impostor_of_the_real_one_stays_his():
    game = Game()
    assert "It belongs to you." in game.type("wear mitre", "east", "ask Oda about the seal")
    assert game["vesper"].belief("seal", "belongs_to").counter_evidence == []


def test_a_double_who_follows_you_in_is_told_of_in_order_and_once():
    game = Game(people={"Bishop": {"location": "Street"}, "Oda": {"location": "Inn"}}, **worn_by_rook({"as": "bishop"}))
    game.type("ask the bishop who he is", "ask the bishop who he is", "ask the bishop to follow me")
    told = game.type("east")
    assert told.index("The Bishop is here.") < told.index("comes in") < told.index("who is here too")
    assert told.count("in a lie: it cannot be that this is the Bishop.") == 1
    assert "wearing a robe" in game.type("examine the impostor")


def test_to_accuse_an_impostor_is_to_accuse_whom_he_is_taken_for():
    assert "The wrong man hangs." in Game(endings=ENDINGS, **worn_by_rook({"as": "bishop"})).type("accuse the bishop")


def test_a_mask_cannot_be_accused_to_find_out_who_is_in_it():
    game = Game(endings=ENDINGS, **worn_by_rook("a monk"))
    assert "an accusation needs a name" in game.type("accuse the monk")
    assert game.world.ending is None
    game.do("rook", "unequip_item", item_id="robe")
    game.do("rook", "equip_item", item_id="robe")
    assert "Rook hangs." in game.type("accuse the monk")


def test_an_ending_may_name_a_guise():
    scenario = town(
        endings=[*ENDINGS, {"accused": "the monk", "text": "Caught.", "won": True}], **worn_by_rook("a monk")
    )
    assert check_scenario(scenario)["endings"][-1]["accused"] == "monk"
    assert "Caught." in Game(scenario).type("accuse the monk")


def test_what_someone_is_wearing_is_not_said_to_be_missing():
    assert Game(**worn_by_rook("a monk")).type("take robe") == "The monk is wearing the robe."


def test_a_strangers_description_does_not_name_her():
    oda = {"looks": "a tall woman", "description": "Oda is grey. Flour coats Oda's hands."}
    game = Game(people={"Oda": oda}, settings={"knows_faces": False})
    assert "The tall woman is grey. Flour coats the tall woman's hands." in game.type("east", "examine woman")
    assert "Oda is grey." in game.type("ask woman who she is", "examine woman")
