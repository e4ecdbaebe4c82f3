"""Where play has moved on, it wins, and the change is named."""

import pytest
import yaml
from updating_house import GONE, MILL, Game, edited

from aether import Fact
from aether.content import update_scenario
from aether.modules import find_module


@pytest.fixture
def game():
    return Game()


def test_a_thing_that_was_picked_up_stays_in_hand_and_is_named_once_with_its_line(tmp_path):
    path = tmp_path / "mill.yaml"
    path.write_text(yaml.safe_dump(MILL, sort_keys=False))
    game = Game(path)
    game.type("take lamp")
    text = yaml.safe_dump(edited(MILL, {"items.0.location": "Loft", "items.0.description": "Tin."}), sort_keys=False)
    path.write_text(text)
    update, line = game.update(path), text.splitlines().index("- name: lamp") + 2
    assert update.applied == ["Changed `description` of the lamp."]
    assert update.not_applied == [
        f"line {line}: items[0].location: Did not change the place of the lamp. "
        "The story has moved on, so this stays as it is. It is with Visitor."
    ]
    game.type("drop lamp")
    assert game.update(path) == ([], [])
    assert game.world.items["lamp"].holder_id == "yard"


def test_of_a_tie_only_the_feeling_that_shifted_is_kept(game):
    tam = game.world.characters["tam"]
    tam.update_relationship("una", trust_delta=-0.2)
    update = game.edit({"ties.0.trust": 0.9, "ties.0.affinity": 0.1})
    tie, back = tam.relationships.get("una"), game.world.characters["una"].relationships.get("tam")
    assert (tie.trust, tie.affinity, back.trust) == (0.3, 0.1, 0.9)
    assert ["`trust` in the tie from Tam to Una" in each for each in update.not_applied] == [True]


def test_someone_who_has_left_the_room_is_not_moved(game):
    game.type("north")
    assert "`location` of Visitor" in game.edit({"characters.0.location": "Lane"}).not_applied[0]
    assert game.world.location_of("visitor") == "loft"


def test_a_door_that_was_shut_stays_shut_though_its_wording_changes(game):
    game.type("close hatch")
    game.edit({"passages.0.description": "Oak."})
    assert (game.world.passages["hatch"].is_open, game.world.passages["hatch"].description) == (False, "Oak.")


def test_what_is_added_offstage_is_unknown_and_what_is_added_in_view_is_seen(game):
    twin = Game()
    game.edit({"items.+": {"name": "rope", "location": "Loft"}, "characters.+": {"name": "Wat", "location": "Cellar"}})
    assert game.aether.project(game.world, "visitor") == twin.aether.project(twin.world, "visitor")
    assert game.type("take rope", "think about wat", "notes") == twin.type("take rope", "think about wat", "notes")
    assert game.world.characters["visitor"].belief("rope", "location") is None
    assert game.world.characters["tam"].belief("rope", "location").value == "loft"


@pytest.mark.parametrize(
    ("changes", "thing", "name"),
    [
        ({"items.0.name": "oil lamp"}, "lamp", "oil lamp"),
        ({"items.0.name": "lantern", "items.0.aliases": ["lamp"]}, "lamp", "lantern"),
        ({"items.0.id": "light"}, "lamp", "lamp"),
        (
            {
                "characters.0.name": "Robin",
                "characters.1.relationships.0.target": "robin",
                "triggers.0.when.0.0": "robin",
            },
            "visitor",
            "Robin",
        ),
        (
            {"locations.1.name": "Attic", "locations.0.exits.0.to": "attic", "characters.1.location": "Attic"},
            "loft",
            "Attic",
        ),
    ],
)
def test_a_thing_that_is_renamed_is_the_same_thing(game, changes, thing, name):
    game.type("take lamp")
    things = [*game.world.items, *game.world.characters, *game.world.locations]
    assert game.edit(changes).not_applied == []
    assert game.edit({"intro": "Again."}) == (["Changed `intro`."], [])
    assert game.world.entity(thing).name == name
    assert [*game.world.items, *game.world.characters, *game.world.locations] == things
    assert game.world.items["lamp"].holder_id == "visitor"


def test_a_new_thing_may_take_the_name_that_another_gave_up(game):
    game.edit({"items.0.name": "oil lamp"})
    game.edit({"items.+": {"name": "lamp", "location": "Loft"}})
    game.edit({"items.6.description": "New."})
    lamps = {each.name: (each.holder_id, each.description) for each in game.world.items.values() if "lamp" in each.name}
    assert lamps == {"oil lamp": ("yard", ""), "lamp": ("loft", "New.")}


def test_a_thing_in_another_ones_place_is_another_thing(game):
    game.type("take lamp")
    update = game.edit({"items.0": {"name": "rope", "location": "Yard"}})
    assert [each.name for each in game.world.get_character_items("visitor")] == ["lamp"]
    assert update.applied == ["Added the item rope."] and "Did not remove the lamp" in update.not_applied[0]


def test_inserting_a_door_does_not_mix_up_the_others():
    door = {"name": "door", "from_location": "Yard", "to_location": "Lane"}
    game = Game(edited(MILL, {"passages.0": door}))
    game.type("close door")
    assert game.edit({"passages.^": door | {"to_location": "Loft"}}).not_applied == []
    assert [game.world.passage_between("yard", room).is_open for room in ("lane", "loft")] == [False, True]


def test_a_reworded_guise_is_the_one_that_people_have_seen(game):
    guise = game.world.items["hood"].disguise.id
    game.edit({"items.5.disguise": "a cowled figure", "lore.+": ["cowled figure", "thief", True]})
    assert game.world.items["hood"].disguise[::4] == ("a cowled figure", guise)
    assert game.world.characters["una"].belief(guise, "thief").value is True


def test_a_removal_waits_until_it_is_safe_and_can_be_put_back(game):
    game.type("take lamp")
    assert "The story has moved it" in game.edit({"items.0": GONE}).not_applied[0]
    assert game.edit({"intro": "A."}).not_applied == []
    game.type("drop lamp")
    assert "Removed the lamp." in game.edit({"intro": "B."}).applied
    assert "lamp" not in game.world.items
    game.update(MILL)
    game.type("take lamp")
    assert game.world.items["lamp"].holder_id == "visitor"


def test_a_room_with_the_player_in_it_stays_and_so_does_the_way_out(game):
    game.type("north")
    update = game.edit({"locations.1": GONE, "locations.0.exits": [], "characters.1.location": "Yard"})
    assert update.not_applied == ["Did not remove the Loft. That would take Visitor with it."]
    game.type("south")
    assert "Removed the Loft." in game.edit({"intro": "A."}).applied
    assert game.world.locations["yard"].connected_location_ids == ["lane", "cellar"]


def test_someone_whom_the_player_has_dealt_with_stays_and_a_stranger_goes():
    extras = {"characters.+": {"name": "Wat", "location": "Yard"}, " characters.+": {"name": "Ned", "location": "Lane"}}
    game = Game(edited(MILL, extras))
    game.type("ask wat about flour")
    update = game.update(MILL)
    assert update.applied == ["Removed Ned."] and "`id: wat`" in update.not_applied[0]
    game.update(edited(MILL, extras))
    game.aether.tick(game.world, 5)
    assert game.world.characters["ned"].belief("toll", "size").value == "small"


def test_what_is_on_a_thing_moves_with_it():
    game = Game(edited(MILL, {"items.4.location": GONE, "items.4.on": "bench"}))
    game.edit({"items.2.location": "Lane"})
    assert (game.world.location_of("flint"), game.world.truth("flint", "rests_on")) == ("lane", "bench")


def test_a_thing_for_a_full_pocket_arrives_once_there_is_room():
    game = Game(edited(MILL, {"characters.0.capacity": 1}))
    game.type("take lamp")
    assert "cannot carry" in game.edit({"items.+": {"name": "coin", "owner": "Visitor"}}).not_applied[0]
    game.type("drop lamp")
    game.edit({"intro": "A."})
    assert game.world.items["coin"].holder_id == "visitor"


def test_a_belief_changes_though_it_was_told_but_not_against_what_was_seen(game):
    game.type("north", "ask tam about the harvest")
    update = game.edit(
        {"characters.1.beliefs.0.value": "rich", "characters.1.beliefs.+": ["visitor", "location", "lane"]}
    )
    tam = game.world.characters["tam"]
    assert (tam.belief("harvest", "quality").value, tam.belief("visitor", "location").value) == ("rich", "loft")
    assert ["seen or been told" in each for each in update.not_applied] == [True]


def test_a_goal_that_is_over_stays_over_when_it_is_reworded(game):
    goals = game.world.characters["tam"].goals
    goals.complete("goal_1")
    game.edit({"characters.1.goals.0.description": "Keep the old mill going"})
    assert (goals.active, [each.description for each in goals.completed]) == ([], ["Keep the old mill going"])


def test_a_new_goal_and_a_changed_agenda_are_acted_on_at_once(game):
    game.aether.tick(game.world, 5)
    fetch = {"description": "Fetch the lamp", "want": ["lamp", "location", "tam"], "priority": 90}
    game.edit({"agendas.0.location": "Cellar", "characters.1.goals.+": fetch})
    game.aether.tick(game.world, 10)
    assert (game.world.location_of("una"), game.world.items["lamp"].holder_id) == ("cellar", "tam")


def test_a_secret_that_has_come_out_stays_out(game):
    tam = game.world.characters["tam"]
    tam.share_secret("secret_1", ["visitor"])
    game.edit({"characters.1.secrets.0.confession": "Yes."})
    assert [(each.id, each.confession, each.shared_with) for each in tam.secrets] == [("secret_1", "Yes.", ["visitor"])]
    assert "It has come out" in game.edit({"characters.1.secrets": []}).not_applied[0]


def test_what_is_scheduled_happens_once_wherever_it_is_moved():
    def times_said():
        game.aether.tick(game.world, 30)
        return sum("Noon" in each.summary for each in game.world.characters["tam"].memory.episodic)

    game = Game(edited(MILL, {"schedule.0.at": "09:40"}))
    assert times_said() == 0
    assert len(game.edit({"schedule.0.at": "09:10"}).not_applied) == 2
    assert times_said() == 1
    assert "happened already" in game.edit({"schedule.0.at": "10:10"}).not_applied[-1]
    assert times_said() == 1


def test_what_a_program_added_is_left_alone(game):
    game.world.add_ending("Nobody.", won=False)
    game.world.create_item("stick", location_id="yard", id="stick")
    name = game.world.add_rule(when=[Fact("?x", "spy", True)], then=[{"say": "Halt."}])
    game.edit({"endings.0.text": "Tam!", "rules.+": {"on": {"asked": "toll"}, "then": {"say": "A tenth."}}})
    assert [each.text for each in game.world.endings] == ["Tam!", "Nobody."] and "stick" in game.world.items
    assert name == "rule 2" and "Halt" in str(game.world.rules["rule 3"]) and "tenth" in str(game.world.rules["rule 2"])


def test_a_module_arrives_and_does_not_go():
    game = Game(edited(MILL, {"modules": ["dialogue", "navigation"], "verbs": {}, "rules": [], "triggers": []}))
    update = game.edit({"modules": ["dialogue", "inventory"]})
    assert game.world.metadata.modules == ["dialogue", "navigation", "inventory"]
    assert update.applied == ["Added the module 'inventory'."] and "'navigation'" in update.not_applied[0]
    game.type("take lamp")
    assert game.world.items["lamp"].holder_id == "visitor"
    game.edit({"modules": []})
    assert find_module("trade").name in game.aether.engine.modules.installed


@pytest.mark.parametrize("name", ["manor", "town"])
def test_a_bundled_world_that_has_been_played_has_nothing_to_update(name):
    game = Game(name)
    game.aether.tick(game.world, 30)
    digest = game.world.digest()
    assert update_scenario(game.aether, game.world, name) == ([], [])
    assert game.world.digest() == digest
