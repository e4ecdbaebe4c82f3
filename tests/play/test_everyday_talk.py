"""What a player says without thinking of it as a command."""

import pytest

from aether import Fact


def reply(game, line):
    return game.play(line).dialogue[-1].text


@pytest.mark.parametrize(
    ("line", "answers"),
    [
        ("ask Arthur about himself", {"I am Arthur Penn, the butler."}),
        ("Mara, who are you?", {"I am Mara."}),
        ("ask Mara how she is", {"Well enough, thank you.", "I cannot complain."}),
        ("ask Mara what is new", {"Nothing that you have not heard, I expect."}),
        ("ask Mara what she saw", {"Nothing worth the telling."}),
        ("thank Mara", {"Not at all.", "You are welcome."}),
        ("goodbye, Mara", {"Goodbye.", "Until next time."}),
        ("give hat to Mara", {"Thank you.", "That is kind of you."}),
        ("take hat. ask Mara who took the hat", {"You did. I saw you.", "You did, as you know very well."}),
    ],
)
def test_it_gets_a_fitting_reply(game, line, answers):
    assert reply(game, line) in answers


def test_a_mood_news_and_sights_are_the_speakers_own(game):
    aether, world = game.aether, game.world
    world.characters["mara"].state.emotion = "weary"
    world.characters["mara"].configure(gossip_chance=0)
    world.characters["arthur"].configure(gossip_chance=0)
    game.play("west")
    aether.act(world, "arthur", "pick_up_item", item_id="umbrella")
    aether.act(world, "arthur", "speak", claim=Fact("wedding", "day", "Friday"))
    game.play("go back")
    assert reply(game, "ask Mara how she is") == "A little weary, since you ask."
    assert reply(game, "ask Mara what she saw") == "I saw Arthur Penn pick up the umbrella."
    assert reply(game, "ask Mara what is new") == "I heard from Arthur Penn that wedding's day is Friday."
    assert "Nothing" in reply(game, "ask Mara what is new")


def test_a_secret_is_no_news(game):
    game.play("west")
    claim = Fact("wedding", "day", "Friday")
    game.aether.act(game.world, "arthur", "whisper", target_character_id="mara", claim=claim)
    game.play("east")
    for line in ("ask Mara what is new", "ask Mara what she saw"):
        assert "Friday" not in game.text(line)


@pytest.mark.parametrize(
    ("claim", "retold"),
    [
        (Fact.proposition("The bridge is down"), "I heard from Arthur Penn that the bridge is down."),
        (Fact.proposition("I crossed the bridge"), "In the words of Arthur Penn: ‘I crossed the bridge.’"),
        (Fact("arthur", "bridge", "new"), "I heard from Arthur Penn that his bridge is new."),
    ],
)
def test_hearsay_is_retold_grammatically(game, claim, retold):
    game.aether.act(game.world, "arthur", "speak", claim=claim)
    assert reply(game, "ask Mara about the bridge") == retold


@pytest.mark.parametrize("line", ["I take the hat", "i want to take the hat", "let me take the hat"])
def test_saying_what_one_means_to_do_does_it(game, line):
    game.play(line)
    assert game.holder("hat") == "ada"


def test_asking_for_what_is_no_known_thing_asks_about_it(game):
    assert game.text("ask Arthur for directions").startswith("You ask Arthur Penn about directions.")


def test_names_get_their_capitals_back_only_if_they_are_known(game):
    asked = game.play("ask arthur whether mara likes edith").dialogue[0].text
    assert asked == "Can you tell me whether Mara likes edith?"


def test_back_and_home_are_places(game):
    assert not game.play("go home").took_turn
    game.world.add_agenda("ada", "shed", 1380, 360, activity="sleep")
    for line, room in (("west", "library"), ("go back", "hall"), ("go home", "shed"), ("back", "garden")):
        game.play(line)
        assert game.holder("ada") == room


def test_a_rooms_whole_name_beats_part_of_a_nearer_one(game):
    game.world.create_location("Shed Lane", id="lane")
    game.world.connect_locations("hall", "lane")
    game.play("go to the shed")
    assert game.holder("ada") == "shed"


def test_the_notes_mark_a_goal_that_is_met(game):
    game.world.characters["ada"].add_goal("Get a hat", want=Fact("hat", "location", "ada"))
    assert "- Get a hat.\n" in game.text("notes") + "\n"
    game.play("take hat")
    assert "- Get a hat. (done)" in game.text("notes")


def test_a_world_can_word_the_question_about_an_attribute(game):
    game.world.set_template("question.sweetheart", "who {subject} [be] sweet on")
    assert game.world.phrase_question(Fact("mara", "sweetheart")) == "who Mara is sweet on"


@pytest.mark.parametrize(
    ("verb", "answer"),
    [("say_to", "Arthur Penn said to me, ‘The bridge fell down.’"), ("whisper", None)],
)
def test_what_was_said_openly_on_a_topic_can_be_quoted(game, verb, answer):
    game.play("west")
    game.aether.act(game.world, "arthur", verb, target_character_id="mara", topic="The bridge fell down.")
    game.play("east")
    said = reply(game, "ask Mara about the bridge")
    assert said == answer if answer else "fell" not in said


def test_examining_shows_what_is_plain_to_see(game):
    game.world.items["hat"].set_property("wet", True)
    game.world.items["brass_key"].set_property("bent", False)
    assert game.text("x hat").startswith("You examine the hat. It is wet.")
    assert game.text("x brass key").startswith("You examine the brass key. Worn smooth. It is not bent.")


@pytest.mark.parametrize(("room", "verdict"), [("library", "but no longer so"), ("hall", "not believed")])
def test_the_notes_tell_word_that_was_overtaken_from_word_that_was_wrong(game, room, verdict):
    claim = Fact("dagger", "location", room)
    game.play("west")
    game.aether.act(game.world, "edith", "say_to", target_character_id="ada", claim=claim)
    game.play("take dagger")
    assert f"(says Edith, {verdict})" in game.text("notes")


def test_a_confession_shows_the_cover_story_to_have_been_a_lie(game):
    night = (1320, 1380)
    truth, cover = (Fact("mara", "location", room, at=night) for room in ("cellar", "library"))
    game.world.characters["mara"].add_secret(truth, cover=cover, broken_by=["hat"])
    assert "I was in the Library" in game.text("ask Mara where she was at 10:30 pm")
    assert "You catch Mara in a lie" in game.text("take hat. show hat to Mara")
    ada = game.world.characters["ada"]
    assert ada.relationships.get("mara").trust < 0
    assert ada.belief("mara", "location", at=night).value == "cellar"


@pytest.mark.parametrize(("name", "label"), [("doctor's bag", "the doctor's bag"), ("old Tom's bag", "old Tom's bag")])
def test_only_a_named_owner_stands_in_for_the_article(game, name, label):
    game.world.create_item(name, location_id="hall")
    assert game.text("take bag").startswith(f"You pick up {label}.")


def test_the_notes_do_not_put_what_is_still_to_come_in_the_past(game):
    game.play("west")
    claim = Fact("edith", "location", "hall", at=game.world.clock.minute + 20)
    game.aether.act(game.world, "edith", "say_to", target_character_id="ada", claim=claim)
    assert "Edith is in the Hall on day" in game.text("notes")
    game.play("wait 30")
    assert "Edith was in the Hall " in game.text("notes")
