from masquerade import Game

from aether import Fact


def test_an_impostors_deeds_are_laid_at_the_real_ones_door():
    game = Game().rob_the_vault("mitre")
    assert game.believed("brandt", "seal", "location") == "bishop"
    assert game.thieves("brandt") == set()  # it is his own seal
    learned = [each for each in game["brandt"].knowledge.all() if each.source != "cultural_tradition"]
    shown = f"{game['brandt'].memory.model_dump()} {learned}"
    assert "I saw the Bishop pick up the seal." in shown
    assert not any(word in shown for word in ("false_bishop", "dressed", "esper"))


def test_a_closer_look_shows_the_real_ones_description():
    game = Game(people={"Deacon": {"location": "Chapel"}})
    game.type("wear mitre", "east", "south")
    assert "Stout and pink." in game.type("examine the Bishop", who="pip")


def test_one_who_knows_him_well_is_not_fooled_and_says_so():
    game = Game()
    assert "You are not the Bishop." in game.type("wear mitre", "east", "south")
    assert game.world.perceived_as("deacon", "vesper") == "false_bishop"
    assert game.trust("deacon", "bishop") == 0.8
    assert game.world.perceived_as("pip", "vesper") == "false_bishop"  # who heard him


def test_seeing_both_at_once_parts_the_past():
    game = Game().rob_the_vault("mitre")
    game.put("bishop", "vault")
    assert game.believed("brandt", "seal", "location") == "false_bishop"
    game.type("take off mitre")
    assert game.believed("brandt", "seal", "location") == "vesper"


def test_hearing_of_an_impostor_is_to_know_that_there_is_one():
    game = Game()
    game.type("wear mitre", "east", "east")
    game.put("bishop", "vault")
    game.do("bishop", "say_to", target_character_id="brandt", claim=Fact("false_bishop", "rude", True))
    assert game.believed("brandt", "bishop", "rude") is None
    assert game["brandt"].belief("false_bishop", "rude").proposition == "Someone dressed as the Bishop is rude."


def test_the_real_one_in_his_own_mitre_is_himself():
    game = Game()
    game.world.items["mitre"].move_to("bishop")
    game.do("bishop", "equip_item", item_id="mitre")
    game.put("deacon", "chapel")
    assert game.world.perceived_as("deacon", "bishop") == "bishop"
    assert game.world.truth("bishop", "guise") is None


def test_an_impostor_is_trusted_as_the_real_one_is():
    doubter = {"Oda": {"relationships": [{"target": "Vesper", "trust": -0.9}, {"target": "Bishop", "trust": 0.4}]}}
    game = Game(people=doubter)
    game.type("wear mitre", "east")
    game.do("vesper", "speak", claim=Fact("well", "poisoned", True))
    belief = game["oda"].belief("well", "poisoned")
    assert (belief.tellers, belief.confidence) == (["bishop"], 0.74)


def test_a_uniform_passes_with_the_faction_until_it_is_seen_through():
    salute = {
        "who": "watch",
        "on": {"meets": "?x"},
        "when": [{"faction": "watch", "of": "?x"}],
        "then": {"say": "Evening."},
    }
    game = Game(rules=[salute])
    assert "Evening." in game.type("wear tabard", "east", "north")
    assert game.believed("brandt", "watchman", "faction") == "watch"
    assert "Evening." not in game.type("take off tabard", "south", "wear tabard", "north")
    assert game.believed("brandt", "vesper", "faction") is None


def test_one_disguise_takes_the_place_of_another_and_not_of_a_coat():
    game = Game(items=[{"name": "coat", "owner": "Vesper"}])
    game.type("wear coat", "wear mask", "wear mitre")
    assert sorted(game["vesper"].inventory.equipped.values()) == ["coat", "mitre"]
