import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from play_house import Game

from aether import ai


@pytest.mark.parametrize(
    "line",
    [
        "take umbrella",
        "TAKE THE UMBRELLA!",
        "get an umbrella",
        "pick up umbrella",
        "pick the umbrella up",
        "please grab umb",
        "tkae umbrela",
        'take "umbrella"',
        "x umbrella. take it",
        "examine the umbrella, then take it",
        "x umbrella and take it",
        "ｔａｋｅ　ｕｍｂｒｅｌｌａ",
    ],
)
def test_the_ways_to_take_a_thing(game: Game, line: str) -> None:
    game.play(line)
    assert game.holder("umbrella") == "ada"
    assert game.session.turn_count == 1


@pytest.mark.parametrize(
    "line", ["w", "West", "go west", "go w", "go to the library", "library", "enter libary", "wset"]
)
def test_the_ways_to_go(game: Game, line: str) -> None:
    assert "This is the library." in game.text(line)
    assert game.holder("ada") == "library"


def test_walking_opens_a_closed_door_and_finds_the_way_to_a_far_room(game: Game) -> None:
    assert [kind for kind, _ in game.did("go to shed")] == ["passage_opened", "character_moved", "character_moved"]
    game.play("sw")
    assert game.holder("ada") == "garden"


def test_a_locked_door_stops_the_line_and_says_why(game: Game) -> None:
    result = game.play("n. take hat")
    assert (result.text, result.took_turn) == ("The door is locked.", True)
    assert game.holder("hat") == "hall"
    game.play("unlock north door with brass key, n")
    assert game.holder("ada") == "study"


def test_all_lists_and_exceptions(game: Game) -> None:
    game.play("take all but the hat")
    assert set(game.world.characters["ada"].inventory.item_ids) == {"brass_key", "iron_key", "umbrella"}
    game.play("open chest; put iron key, umbrella and hat in chest")
    assert set(game.world.items["chest"].item_ids) == {"letter", "iron_key", "umbrella", "hat"}
    game.play("get all from chest then drop everything")
    assert {game.holder(each) for each in ("letter", "iron_key", "hat", "brass_key")} == {"hall"}


def test_a_thing_at_hand_is_taken_before_it_is_worn(game: Game) -> None:
    assert game.text("wear hat") == "You pick up the hat. You put on the hat."


@pytest.mark.parametrize("answer", ["iron", "the iron one", "2", "second", "iron key"])
def test_an_ambiguous_noun_asks_which_and_the_line_goes_on(game: Game, answer: str) -> None:
    before = game.world.digest()
    assert game.text("take key. w") == "Which do you mean, the brass key or the iron key?"
    assert (game.world.digest(), game.session.turn_count) == (before, 0)
    game.play(answer)
    assert (game.holder("iron_key"), game.holder("brass_key"), game.holder("ada")) == ("ada", "hall", "library")


def test_a_new_command_drops_the_question(game: Game) -> None:
    game.play("take key")
    game.play("take hat")
    assert not game.play("iron").took_turn
    assert game.holder("iron_key") == "hall"


def test_the_sensible_one_is_taken_without_asking(game: Game) -> None:
    game.play("take brass key. take key")
    assert game.holder("iron_key") == "ada"


def test_a_missing_noun_is_asked_for(game: Game) -> None:
    assert game.text("give hat") == "Give hat to whom?"
    game.play("to Mara")
    assert game.holder("hat") == "mara"


def test_pronouns_follow_the_person(game: Game) -> None:
    game.play("x arthur. x mara. give hat to him. give umbrella to her")
    assert (game.holder("hat"), game.holder("umbrella")) == ("arthur", "mara")


@pytest.mark.parametrize(
    ("line", "reply"),
    [
        ("", "What do you want to do?"),
        ("xyzzy", "“xyzzy” is not a command"),
        ("exmn hat", "not a command"),
        ("unlk door", "Did you mean “unlock”?"),
        ("take ombrela", "Did you mean the umbrella?"),
        ("take dagger", "no such thing"),
        ("take arthur", "cannot do that with Arthur Penn"),
        ("take it", "not clear what “it” refers to"),
        ("hat", "examine hat"),
        ("up", "cannot go that way"),
        ("go to paris", "no such place"),
        ("wait 3 days", "up to a day"),
        ("g", "no command to repeat"),
        ("ask mara to frobnicate the moon", "not a command"),
    ],
)
def test_what_is_not_understood_says_so_and_takes_no_turn(game: Game, line: str, reply: str) -> None:
    before = game.world.digest()
    result = game.play(line)
    assert reply in result.text
    assert (result.status, result.took_turn, result.events) == ("failed", False, [])
    assert (game.world.digest(), game.session.turn_count) == (before, 0)


@pytest.mark.parametrize(
    ("line", "minutes"),
    [("z", 1), ("wait 5", 5), ("wait for half an hour", 30), ("wait 1 hour 5 minutes", 65), ("wait until 8:20 am", 20)],
)
def test_waiting(game: Game, line: str, minutes: int) -> None:
    game.play(line)
    assert game.world.clock.minute_of_day == 480 + minutes


@pytest.mark.parametrize("stored", ["NFC", "NFD"])
@pytest.mark.parametrize("typed", ["NFC", "NFD"])
def test_names_in_any_script(game: Game, stored: str, typed: str) -> None:
    for who, name in (("z", "Zoë"), ("d", "Дмитрий"), ("m", "田中美咲")):
        game.world.create_character(unicodedata.normalize(stored, name), location_id="hall", id=who)
    lines = {"ask zoe about the hat": "z", "greet ZOË": "z", "talk to дмитрий": "d", "talk to 美咲": "m"}
    for line, who in lines.items():
        assert game.play(unicodedata.normalize(typed, line)).events[0].target_ids == [who]


def test_a_title_does_not_end_the_command(game: Game) -> None:
    game.world.create_character("Dr. J. Finch", location_id="hall", id="finch")
    game.play("give hat to Dr. J. Finch. w")
    assert (game.holder("hat"), game.holder("ada")) == ("finch", "library")


@pytest.mark.parametrize("line", ["ask edith about the hat", "say hello to edith", "Edith, come here", "ask edith"])
def test_someone_in_another_room_neither_answers_nor_turns_up(game: Game, line: str) -> None:
    game.play("w. e")
    result = game.play(line)
    assert (result.text, result.dialogue, result.events) == ("You do not see Edith here.", [], [])
    assert game.holder("edith") == "library"


def test_a_hidden_thing_is_answered_exactly_like_a_missing_one() -> None:
    bare, rich = Game(), Game()
    rich.world.create_item("ruby key", "", "hall", id="ruby", hidden=True)
    lines = [
        "look",
        "take ruby",
        "x rubby",
        "take key",
        "ask mara about ruby",
        "ask mara where the ruby is",
        "take all",
    ]
    assert [rich.text(line) for line in lines] == [bare.text(line) for line in lines]
    assert "ruby" not in ai.vocabulary(rich.aether.engine, rich.world, "ada")
    rich.play("search. take ruby")
    assert rich.holder("ruby") == "ada"
    assert "ruby" in ai.vocabulary(rich.aether.engine, rich.world, "ada")


def test_a_grave_verb_is_not_run_on_a_typo(game: Game) -> None:
    assert game.text("acuse mara") == "Are you sure that you want to accuse Mara? Answer yes or no."
    assert not game.play("n").took_turn
    game.play("acuse mara")
    assert game.did("yes")[0][0] == "accusation_made"
    assert game.did("accuse arthur")[0][0] == "accusation_made"


@pytest.mark.parametrize("line", ["Mara, open the chest", "ask mara to open chest", "tell Mara to open the oak chest"])
def test_a_request(game: Game, line: str) -> None:
    kind, attributes = game.did(line)[0]
    assert (kind, attributes["target_character_id"]) == ("request_made", "mara")
    assert attributes["action"] == {
        "type": "open_container",
        "parameters": {"container_id": "chest"},
        "target_id": None,
    }


def test_asking_for_a_thing_is_a_request_to_be_given_it(game: Game) -> None:
    game.play("give hat to mara")
    errand = game.did("ask mara for the hat")[0][1]["action"]
    assert errand == {"type": "give_item", "parameters": {"item_id": "hat"}, "target_id": "ada"}


_WORDS = (
    "take put give ask tell say go open unlock wait think x g all but and then it her me to in with about where who is "
    "was not at 11 pm between key hat chest door north mara arthur hall yes the 's , . ? \" 美"
    " \x00 \x1b[2J { [be] 1e9 ²"
)


@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(
    st.lists(st.lists(st.sampled_from(_WORDS.split(" ")), max_size=8).map(" ".join) | st.text(max_size=9), max_size=6)
)
def test_any_line_gets_a_reply_and_changes_the_world_only_by_a_turn(lines: list[str]) -> None:
    game = Game()
    for line in lines:
        before = game.world.digest()
        result = game.play(line)
        assert result.text.strip()
        assert result.took_turn or game.world.digest() == before


def test_following_goes_where_someone_is_believed_to_be(game: Game) -> None:
    assert game.text("follow mara") == "Mara is here."
    assert game.text("find edith") == "You do not know where to look."
    game.aether.act(game.world, "mara", "move", destination_location_id="library")
    game.world.characters["mara"].state.location_id = "cellar"
    game.play("follow mara")
    assert game.holder("ada") == "library"


@pytest.mark.parametrize(
    ("line", "event"),
    [
        ("search chest", "container_opened"),
        ("look for clues", "location_searched"),
        ("open north door with brass key", "passage_unlocked"),
        ("confront mara with hat", "evidence_presented"),
        ("x umbrella with hat", "item_used"),
        ("hello", "dialogue_spoken"),
        ("hi, butler", "dialogue_spoken"),
    ],
)
def test_habits(game: Game, line: str, event: str) -> None:
    assert game.did(line)[-1][0] == event
