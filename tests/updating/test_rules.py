"""A rule takes along what it has done, however the list round it changes."""

import pytest
from updating_house import GONE, MILL, Game, edited

IN_THE_LOFT = [["visitor", "location", "loft"]]
BELL = {"when": IN_THE_LOFT, "once": True, "then": {"tell": "A bell rings."}}
OWL = {"when": [["visitor", "location", "lane"]], "once": True, "then": {"tell": "An owl calls."}}


def with_triggers(*triggers):
    return Game(edited(MILL, {"triggers": list(triggers)}))


def told(game):
    return [each.summary for each in game.world.characters["visitor"].memory.episodic if "story_told" in each.tags]


def test_inserting_one_neither_refires_the_others_nor_spends_itself():
    game = with_triggers(BELL)
    game.type("north")
    assert game.edit({"triggers.^": OWL}) == (["Added trigger 1."], [])
    game.type("south", "north", "south", "go to lane")
    assert told(game) == ["A bell rings.", "An owl calls."]


@pytest.mark.parametrize(
    "changes",
    [
        {"triggers.0.then": {"tell": "Something else altogether."}},
        {"triggers.0.when": [*IN_THE_LOFT, ["lamp", "location", "yard"]]},
        {"triggers.0.name": "the bell"},
        {"triggers.0.when": [*IN_THE_LOFT, ["tam", "location", "loft"]], "triggers.0.then": {"tell": "A bell rings!"}},
    ],
)
def test_once_stays_spent_through_an_edit(changes):
    game = with_triggers(BELL, OWL)
    game.type("north")
    assert game.edit(changes).applied[0].startswith("Changed")
    game.type("south", "north")
    assert told(game) == ["A bell rings."]


def test_one_that_holds_does_not_fire_again_for_being_edited_or_moved():
    game = with_triggers(BELL | {"once": False}, OWL)
    game.type("north")
    game.edit({"triggers": [OWL, BELL | {"once": False, "then": {"tell": "A gong."}}]})
    game.type("wait", "south", "north")
    assert told(game) == ["A bell rings.", "A gong."]


def test_once_can_be_added_and_taken_away():
    game = with_triggers(BELL | {"once": False})
    game.type("north", "south")
    game.edit({"triggers.0.once": True})
    game.type("north", "south")
    assert len(told(game)) == 1
    game.edit({"triggers.0.once": GONE, "triggers.0.cooldown": 1})
    game.type("north")
    assert len(told(game)) == 2


def test_once_for_each_value_stays_spent_for_that_value():
    each_room = {"when": [["visitor", "location", "?r"]], "once": True, "per": "?r", "then": {"tell": "Now {r}."}}
    game = with_triggers(each_room)
    game.type("north")
    game.edit({"triggers.^": {"when": [["lamp", "lit", True]], "then": {"tell": "Light."}}})
    game.type("south", "north", "south", "go to lane")
    assert told(game) == ["Now the Yard.", "Now the Loft.", "Now the Lane."]


def test_a_new_trigger_that_holds_fires_in_the_update_and_is_undone_with_it():
    game = with_triggers()
    game.type("north")
    game.edit({"triggers.+": BELL})
    assert told(game) == ["A bell rings."]
    game.aether.undo(game.world, game.session)
    assert told(game) == [] and game.world.triggers == {}


def test_what_a_trigger_has_scheduled_follows_it_or_goes_with_it():
    later = {"schedule": [{"tell": "An echo."}], "after": 5}
    game = with_triggers(BELL | {"then": [later]})
    game.type("north")
    game.edit(
        {"triggers": [OWL, BELL | {"then": [{"tell": "Ding."}, later | {"schedule": [{"tell": "A faint echo."}]}]}]}
    )
    game.aether.tick(game.world, 10)
    assert told(game) == ["A faint echo."]

    game = with_triggers(BELL | {"then": [later]}, OWL | {"then": [later]})
    game.type("north")
    assert "Cancelled what 'trigger 1' had scheduled." in game.edit({"triggers.0": GONE}).applied
    game.aether.tick(game.world, 10)
    assert told(game) == []


def test_a_line_that_is_waiting_is_still_its_own_rules():
    greet = {"who": "una", "when": [["toll", "size", "small"]], "then": {"say": "A small toll.", "to": "visitor"}}
    game = Game(edited(MILL, {"rules": [greet]}))
    game.edit({"rules.^": MILL["rules"][0]})
    assert "A small toll." in game.type("go to lane", "wait")


def test_a_new_order_is_applied():
    game = with_triggers(BELL, OWL)
    assert game.edit({"triggers": [OWL, BELL]}).applied == ["Changed the order of the rules."]
    assert "owl" in str(game.world.triggers["trigger 1"])
