import pytest
from play_house import SECOND, Game

from aether import Action, Fact, InteractOptions, PresentationStyle, WorldAction, ai


def walk(game: Game, minutes: int, who: str, room: str) -> None:
    move = WorldAction(type="move", parameters={"destination_location_id": room})
    game.world.schedule(game.world.clock.minute + minutes, Action(actor_id=who, data=move))


def test_a_room_reads_as_prose(game: Game) -> None:
    game.play("open chest")
    game.world.characters["mara"].state.status = "asleep"
    assert game.text("look") == (
        "You are in the Hall. A draughty hall with an oak chest.\n\n"
        "You can see a brass key, an iron key, an umbrella and a hat here. The oak chest holds a letter. "
        "Arthur Penn is here. Mara is here, asleep.\n\n"
        "Exits lead west to the Library, north to the Study and south to the Garden. "
        "The door to the Study is closed. The door to the Garden is closed."
    )
    assert ai.describe(game.world, "ada", SECOND) == game.text("l")


def test_a_lock_shows_only_once_it_has_been_tried(game: Game) -> None:
    assert "locked" not in game.text("exits")
    game.play("n")
    assert "The door to the Study is locked." in game.text("exits")


def test_inventory_and_time(game: Game) -> None:
    assert game.text("i") == "You are carrying nothing."
    game.play("take umbrella and wear hat")
    assert game.text("inventory") == "You are carrying an umbrella. You are wearing a hat."
    assert game.text("time") == "It is 08:03 on day 2."


def test_point_of_view_and_length(game: Game) -> None:
    assert game.play("take hat", options=InteractOptions()).text == "Ada picks up the hat."
    terse = InteractOptions(style=PresentationStyle(length="terse"))
    assert game.play("w", options=terse).text == (
        "Ada enters the Library from the Hall.\n\nAda can see a silver dagger here. Edith is here."
    )
    game.world.characters["edith"].description = "Tall and grey."
    assert "Tall and grey." in game.play("l", options=InteractOptions(style=PresentationStyle(length="expansive"))).text


def test_a_world_can_reword_anything(game: Game) -> None:
    game.world.set_template("scene.empty_handed", "{actor} [have] only lint.")
    game.world.set_template("parser.no_way", "A wall.")
    assert (game.text("i"), game.text("up")) == ("You have only lint.", "A wall.")


def test_comings_and_goings_are_merged(game: Game) -> None:
    walk(game, 2, "arthur", "library")
    walk(game, 3, "mara", "library")
    walk(game, 4, "edith", "hall")
    assert game.text("wait 6") == (
        "You wait a while.\n\n"
        "Edith comes in from the Library. Arthur Penn and Mara leave for the Library.\n\nIt is now 08:06."
    )


def test_a_long_wait_does_not_flood(game: Game) -> None:
    for minute in range(1, 60):
        remark = WorldAction(type="speak", parameters={"topic": f"Remark number {minute}."})
        game.world.schedule(game.world.clock.minute + minute, Action(actor_id="mara", data=remark))
        walk(game, minute, "arthur", ("hall", "library")[minute % 2])
    result = game.play("wait an hour")
    assert len(result.events) > 100
    assert len(result.dialogue) == 10
    assert result.text.count("Arthur") == 1


def test_what_happens_out_of_sight_is_reported_but_not_told(game: Game) -> None:
    theft = WorldAction(type="pick_up_item", parameters={"item_id": "dagger"})
    game.world.schedule(game.world.clock.minute + 1, Action(actor_id="edith", data=theft))
    result = game.play("wait 3")
    assert result.report is not None
    assert "item_picked_up" in result.report.event_types
    assert result.text == "You wait a while. It is now 08:03."


def test_a_crowd_is_counted_and_its_small_talk_gives_way_to_news(game: Game) -> None:
    for number in range(12):
        guest = game.world.create_character(f"Guest {number}", location_id="hall").id
        chat = WorldAction(type="say_to", parameters={"topic": "Nice weather.", "target_character_id": "mara"})
        game.world.schedule(game.world.clock.minute + 1, Action(actor_id=guest, data=chat))
        walk(game, 5, guest, "library")
    news = WorldAction(type="speak", parameters={"claim": Fact("dagger", "location", "shed")})
    game.world.schedule(game.world.clock.minute + 3, Action(actor_id="arthur", data=news))
    text = game.text("wait 6")
    assert "The silver dagger is in the Shed" in text
    assert "weather" not in text
    assert "Guest 0, Guest 1, Guest 2, Guest 3 and 8 others leave for the Library." in text


@pytest.mark.parametrize(
    ("name", "verb"),
    [
        ("garden shears", "are"),
        ("letters of credit", "are"),
        ("Mara's boots", "are"),
        ("box of matches", "is"),
        ("book on ferns", "is"),
        ("glass", "is"),
        ("lens", "is"),
    ],
)
def test_a_verb_agrees_with_a_things_number(name, verb):
    game = Game()
    game.world.create_item(name, "", "library", id="thing")
    game.play("west then east")
    labels = [each.label for each in game.aether.options(game.world, "ada")]
    assert any(each.endswith(f"{name} {verb} in the Library” to Mara") for each in labels)
    assert any(each.startswith("Ask Mara where") and each.endswith(f"{name} {verb}") for each in labels)
    assert game.did(f"ask Mara where the {name} {verb}")[0][1]["about"]["subject"] == "thing"
