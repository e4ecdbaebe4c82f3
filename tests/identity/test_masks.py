import pytest
from masquerade import Game

from aether import Fact, ai

FIGURE = "masked_figure"


@pytest.fixture
def robbed():
    return Game().rob_the_vault()


def all_that_is_in(game, who):
    mind = game[who]
    learned = [each for each in mind.knowledge.all() if each.source != "cultural_tradition"]  # that is all the town's
    return f"{mind.memory.model_dump()} {learned} {mind.relationships.model_dump()}".casefold()


def test_a_masked_figure_has_the_seal(robbed):
    belief = robbed["brandt"].belief("seal", "location")
    assert (belief.value, belief.proposition) == (FIGURE, "The masked figure has the seal.")
    assert robbed.thieves("brandt") == {FIGURE}
    assert robbed.trust("brandt", FIGURE) < 0 == robbed.trust("brandt", "vesper")
    assert "vesper" not in all_that_is_in(robbed, "brandt")


def test_a_mask_that_is_worn_from_the_start_was_not_seen_going_on():
    game = Game(people={"Vesper": {"location": "Vault"}}, items=[])
    assert game.world.perceived_as("brandt", "vesper") == "vesper"
    hood = {"name": "hood", "owner": "Vesper", "equipped": "head", "disguise": "a hooded man"}
    game = Game(people={"Vesper": {"location": "Vault"}}, items=[hood])
    game.type("take seal")
    assert game.thieves("brandt") == {"hooded_man"}


def test_one_put_on_in_front_of_someone_does_not_fool_them():
    game = Game()
    game.type("east", "north", "wear mask", "south", "north", "take seal")
    assert game.thieves("brandt") == {"vesper"}
    assert game["brandt"].recall("seal pick")[0].perspective == "I saw Vesper pick up the seal."


def test_a_hidden_watcher_sees_it_go_on_and_the_wearer_does_not_know():
    game = Game()
    game.put("pip", "alley")
    game.put("vesper", "inn")
    game.do("pip", "hide")
    game.put("vesper", "alley")
    game.type("wear mask")
    assert game.believed("pip", FIGURE, "identity") == "vesper"
    assert game["vesper"].thinks("pip").belief(FIGURE, "identity") is None


def test_watching_it_come_off_joins_up_the_past_once(robbed):
    held_against_the_guise = robbed["brandt"].relationships.get(FIGURE)
    robbed.do("vesper", "unequip_item", item_id="mask")
    assert robbed.thieves("brandt") == {"vesper"}
    assert robbed.believed("brandt", "seal", "location") == "vesper"
    assert robbed["brandt"].relationships.get("vesper").trust == held_against_the_guise.trust
    assert list(robbed["brandt"].relationships.relationships) == ["vesper"]
    assert "I saw that the masked figure was Vesper." in [each.perspective for each in robbed["brandt"].memory.episodic]


def test_undo_parts_them_again(robbed):
    before = all_that_is_in(robbed, "brandt")
    robbed.type("take off mask")
    robbed.aether.undo(robbed.world, robbed.sessions["vesper"])
    assert all_that_is_in(robbed, "brandt") == before


def test_a_lie_joins_it_to_the_wrong_person_until_it_falls(robbed):
    robbed.type("south")
    robbed.put("brandt", "chapel")
    robbed.put("pip", "chapel")
    robbed.do("pip", "say_to", target_character_id="brandt", claim=Fact(FIGURE, "identity", "oda"))
    assert robbed.thieves("brandt") == {"oda"}
    assert robbed.trust("brandt", "oda") < 0

    robbed.put("brandt", "street")  # where Oda and the figure stand side by side
    assert robbed.thieves("brandt") == {FIGURE}
    assert robbed.trust("brandt", "oda") == 0 > robbed.trust("brandt", FIGURE)
    assert robbed.trust("brandt", "pip") < 0


def test_what_is_seen_while_a_lie_is_believed_comes_apart_too():
    game = Game()
    game.put("pip", "vault")
    game.do("pip", "say_to", target_character_id="brandt", claim=Fact(FIGURE, "identity", "oda"))
    game.put("pip", "inn")
    game.rob_the_vault()
    assert game.thieves("brandt") == {"oda"}
    game["brandt"].knowledge.reject(Fact(FIGURE, "identity", "oda"))
    assert game.thieves("brandt") == {FIGURE}
    assert game.trust("brandt", "oda") == 0


def test_she_knows_whether_he_has_recognised_her(robbed):
    his_mind = robbed["vesper"].thinks("brandt")
    assert robbed.believed("vesper", "seal", "location") == "vesper"
    assert his_mind.belief("seal", "location").value == FIGURE
    assert his_mind.belief(FIGURE, "identity") is None
    robbed.type("take off mask")
    assert his_mind.belief("seal", "location").value == his_mind.belief(FIGURE, "identity").value == "vesper"


def test_gossip_is_about_the_guise(robbed):
    robbed.type("south", "west")
    robbed.put("brandt", "inn")
    robbed["brandt"].update_relationship("pip", 0.5)
    assert "I saw a masked figure with it" in robbed.type("ask Brandt where the seal is", who="pip")
    assert robbed.believed("pip", "seal", "location") == FIGURE


def test_whoever_is_found_with_the_mask_is_taken_for_the_figure(robbed):
    robbed.type("south", "west", "take off mask")
    box = robbed.world.create_item("box", location_id="inn", is_container=True, id="box")
    robbed.world.add_lore(Fact("box", "belongs_to", "oda"))
    robbed.world.items["mask"].move_to(box.id)
    robbed.put("brandt", "inn")
    assert robbed.thieves("brandt") == {FIGURE}
    robbed.do("brandt", "open_container", container_id="box")
    assert robbed.thieves("brandt") == {"oda"}


def test_whoever_is_seen_to_pick_it_up_is_not(robbed):
    robbed.type("south", "west", "take off mask")
    robbed.world.items["mask"].move_to("inn")
    robbed.put("brandt", "inn")
    robbed.type("take mask", "show mask to Brandt", who="pip")
    assert robbed.believed("brandt", "mask", "location") == "pip"
    assert robbed.thieves("brandt") == {FIGURE}


def test_a_mask_that_changes_hands_does_not_carry_the_deeds_with_it():
    game = Game()
    game.type("east", "north", "wear mask", "take seal", "take off mask", "south", "south", "give mask to Pip")
    game.aether.tick(game.world, 5)
    game.put("brandt", "alley")
    game.put("pip", "alley")
    game.type("wear mask", who="pip")
    assert game.believed("brandt", FIGURE, "identity") == "pip"
    assert game.thieves("brandt") == {"vesper"}
    assert game.trust("brandt", "vesper") < 0 == game.trust("brandt", "pip")


def test_a_debt_hangs_on_the_guise():
    game = Game(people={"Oda": {"role": "Player"}})
    game.type("wear mask", "east")
    game.type("lend 5 coins to the masked figure", who="oda")
    assert game.believed("oda", FIGURE, "in_debt_to") == "oda"
    assert game.believed("oda", "vesper", "in_debt_to") is None
    game.type("take off mask")
    assert game.believed("oda", "vesper", "in_debt_to") == "oda"
    game.type("repay Oda")
    assert game.believed("oda", "vesper", "in_debt_to") is None
    assert game["oda"].money == 20


def test_a_player_sees_and_names_only_the_figure():
    game = Game(people={"Vesper": {"description": "Red hair.", "aliases": ["Red"]}})
    game.type("look", "wear mask", "east", "south")
    assert "The Deacon and a masked figure are here." in ai.describe(game.world, "pip")
    assert "Red hair" not in game.type("examine the figure", who="pip")
    assert not game.turn("examine Red", "pip").took_turn
    assert not game.turn("talk to Vesper", "pip").took_turn
    assert "You are disguised as a masked figure." in game.type("look")


def test_unmasking_takes_right_or_surprise(robbed):
    robbed.type("south", "south")
    assert "out of reach" in robbed.type("unmask the figure", who="pip")
    assert "not in any disguise" in robbed.type("unmask the Deacon", who="pip")
    robbed.put("brandt", "inn")
    robbed.do("brandt", "unmask", target=FIGURE)
    assert robbed.believed("pip", FIGURE, "identity") == "vesper"
    assert robbed["brandt"].has_item("mask")


def test_a_wearer_keeps_its_name_and_a_friend_keeps_it_too():
    friend = {"location": "Alley", "relationships": [{"target": "Oda", "affinity": 0.6}]}
    hood = {"name": "hood", "owner": "Oda", "disguise": "a hooded woman"}
    game = Game(people={"Deacon": friend, "Bishop": {"location": "Alley"}, "Oda": {"location": "Alley"}}, items=[hood])
    game.put("vesper", "street")
    game.do("oda", "equip_item", item_id="hood")
    game.put("vesper", "alley")
    game.put("bishop", "chapel")
    said = game.type("hooded woman, who are you?", "ask the Deacon who the hooded woman is", "ask the woman about Oda")
    assert game.believed("vesper", "hooded_woman", "identity") is None
    assert said.count("Oda") == 1
    game.put("bishop", "alley")
    assert "The hooded woman is Oda." in game.type("ask the Bishop who the hooded woman is")


def test_rules_take_a_guise_as_they_do_a_person():
    game = Game(
        rules=[
            {"on": {"meets": "masked_figure"}, "who": "Oda", "then": {"say": "Carnival is next week."}},
            {"who": "Brandt", "when": [["?x", "stole", "seal"]], "then": {"say": "Halt, {x}!"}},
        ],
        triggers=[
            {
                "when": [{"thinks": "Brandt", "fact": ["?x", "stole", "seal"]}, ["?x", "identity", "?who"]],
                "then": [{"set": ["?x", "wanted", True]}, {"tell": "The {who} of it is still your secret."}],
            }
        ],
    )
    story = game.type("wear mask", "east", "north", "take seal", "wait")
    assert "Carnival is next week." in story
    assert "Halt, stranger!" in story
    assert game.world.truth("vesper", "wanted") is True
    assert "Halt" not in game.type("take off mask", "wait")
