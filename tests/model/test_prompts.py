"""What a recording model is sent over seeded play."""

import random
import re

import pytest
from model_house import scripted, task_of
from play_house import Game

from aether import Fact

LINES = [
    *("take hat", "drop hat", "open chest", "close chest", "juggle the keys", "wait", "nab the umbrella"),
    *(
        "ask Mara where the hat is",
        "ask Arthur about the weather",
        "talk to Arthur",
        "tell Mara the hat is in the shed",
    ),
]


def play(game: Game, seed: int, turns: int = 40) -> None:
    dice = random.Random(seed)
    for _ in range(turns):
        game.play(dice.choice(LINES))


@pytest.mark.parametrize("seed", range(3))
def test_no_prompt_holds_an_id_or_what_its_character_may_not_use(seed: int) -> None:
    game, model = scripted()
    people = game.world.characters
    people["edith"].pin_fact("The marker is medlar.")
    people["mara"].pin_fact("The marker is damson.")
    people["arthur"].add_secret(Fact("vault", "word", "quince"))
    play(game, seed)
    assert {task_of(each) for each in model.prompts} == {"read", "narrate", "voice"}
    for prompt in model.prompts:
        assert not re.search(r"\w_\w|medlar|quince|dagger", prompt)
        assert ("damson" in prompt) == ("I am Mara." in prompt)
    assert any("damson" in each for each in model.prompts) and any("I am Arthur" in each for each in model.prompts)


def test_twin_worlds_give_the_same_prompts_to_the_byte() -> None:
    (one, first), (two, second) = scripted(), scripted()
    two.world.create_item("ruby", "", "hall", hidden=True)
    two.aether.act(two.world, "edith", "pick_up_item", item_id="dagger")
    two.aether.act(two.world, "edith", "speak", topic="The vault word is quince.")
    play(one, 1)
    play(two, 1)
    assert first.prompts == second.prompts != []
    assert one.world.digest() != two.world.digest()


def test_each_branch_has_its_own_prompts() -> None:
    game, model = scripted()
    game.play("wait")
    game.aether.fork(game.world, game.session, name="side")
    game.session.pin_fact("It is hailing.")
    game.play("take hat")
    game.aether.checkout(game.world, game.session, "main")
    game.play("take hat")
    assert ["hailing" in each for each in model.prompts[-2:]] == [True, False]


def test_a_turn_stays_in_budget_with_the_same_openings_however_long_the_game() -> None:
    game, model = scripted(read="take the umbrella")
    turns = []
    for _ in range(2):
        game.world.characters["arthur"].state.location_id = "shed"
        game.play("talk to Mara")  # so that no greeting joins the measured turn
        model.prompts.clear()
        game.world.characters["mara"].energy.restore(1)
        game.world.characters["mara"].update_relationship("ada", trust_delta=2)
        game.play("nab the umbrella then ask Mara where the hat is")
        turns.append(list(model.prompts))
        game.play("drop umbrella")
        play(game, 0, 100)
        for number in range(500):
            game.world.characters["mara"].remember(f"The hat had {number} feathers in it, that year.")
        game.play("drop umbrella")
    for prompts in turns:
        assert [task_of(each) for each in prompts] == ["read", "narrate", "voice"]
        assert sum(map(len, prompts)) <= 9000
    assert [each.split("\n\n")[0] for each in turns[0]] == [each.split("\n\n")[0] for each in turns[1]]


def test_a_line_with_an_id_in_it_is_not_sent() -> None:
    game, model = scripted()
    assert "was not sent" in game.play("nab brass_key").report.model.fallbacks[0] and not model.prompts
