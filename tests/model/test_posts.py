"""Role-play posts and gestures. They need no model."""

import pytest
from play_house import Game


def heard(game: Game, who: str, word: str) -> bool:
    return any(word in each.summary for each in game.world.characters[who].memory.episodic)


def test_a_gesture_is_remembered_and_is_not_so() -> None:
    game = Game()
    assert game.text("emote burns the hat") == "You gesture: *burns the hat*"
    assert heard(game, "mara", "burns") and not heard(game, "edith", "burns") and game.holder("hat") == "hall"
    assert not any("burns" in each.proposition for each in game.world.characters["mara"].knowledge.beliefs.values())


@pytest.mark.parametrize(
    ("post", "steps", "listener"),
    [
        ('*takes the hat* "Is this yours, Mara?" *smiles*', ["pick_up_item", "ask_question", "emote"], "mara"),
        ("*nods at the butler* Fine weather. Take care.", ["emote", "say_to"], "arthur"),
        ('"Quince." *whispers to Mara*', ["whisper"], "mara"),
        ("*goes west* “Good day.”", ["move", "say_to"], "edith"),
    ],
)
def test_a_post_is_its_actions_in_order(post: str, steps: list[str], listener: str) -> None:
    result = Game().play(post)
    assert result.trace.steps == steps
    spoken = [each for each in result.events if each.actor_id == "ada" and "topic" in each.data.attributes]
    assert [each.target_ids for each in spoken] == [[listener]]


def test_an_unclear_audience_is_asked_about_before_anything_is_said() -> None:
    game = Game()
    assert game.text('*whispers* "The word is quince."') == "Who is that said to, Arthur Penn or Mara?"
    assert not heard(game, "ada", "quince")
    game.play("Mara")
    assert heard(game, "mara", "quince") and not heard(game, "arthur", "quince")


def test_a_whisper_for_someone_absent_does_not_go_to_whoever_is_there() -> None:
    game = Game()
    game.play("west")
    assert game.text('*whispers to Mara* "The word is quince."') == "Who is that said to, Edith?"
    assert not heard(game, "edith", "quince")


def test_a_post_does_not_finish_an_unfinished_command() -> None:
    game = Game()
    game.play("examine")
    assert game.text("*smiles*") == "You gesture: *smiles*"


def test_an_asterisk_in_a_command_does_not_make_a_post() -> None:
    assert Game().play("say that is *very* odd").trace.steps == ["speak"]
