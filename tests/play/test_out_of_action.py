"""A player who is asleep, struck down or gone."""

import pytest

from aether import AetherModule, AetherValidationError


class Mishap(AetherModule):
    name = "mishap"

    def __init__(self, befall):
        self.befall = befall

    def register(self, registry):
        registry.systems.register("mishap", "consequences", lambda world, tick: self.befall(world))


@pytest.mark.parametrize("status", ["asleep", "dead"])
def test_the_senseless_are_shown_nothing_of_the_room(game, status):
    assert "umbrella" in game.aether.project(game.world, "ada").render()
    game.world.characters["ada"].state.status = status
    game.aether.save(game.world)
    game.world.items["dagger"].move_to("hall")
    assert {game.text(line) for line in ("look", "inventory", "exits")} == {f"You are {status}."}
    assert game.text("take dagger") == game.text("take unicorn") == f"You are {status}, and can do nothing."
    assert "dagger" not in game.aether.project(game.world, "ada").render()


def test_a_player_who_is_knocked_out_is_told_and_can_wait_to_come_round(game):
    def faint(world):
        world.characters["ada"].state.status = "unconscious" if world.clock.minute % 60 < 3 else "active"

    game.aether.use(Mishap(faint))
    assert game.text("take hat. take umbrella") == "You pick up the hat.\n\nYou are unconscious."
    game.play("wait")
    game.play("wait")
    assert game.world.characters["ada"].state.aware


def test_a_player_can_be_removed_in_mid_turn_and_nobody_else_is_taken_over(game):
    game.world.create_character("Bram", "Player", location_id="hall", id="bram")
    game.aether.use(Mishap(lambda world: "ada" in world.characters and world.remove("ada")))
    assert game.play("wait 10", actor_id="ada").text.endswith("You are gone.")
    with pytest.raises(AetherValidationError, match="played 'ada', who has been removed"):
        game.play("take hat")
    assert game.play("take hat", actor_id="bram").took_turn


def test_one_players_key_does_not_fetch_anothers_turn(game):
    game.play("whisper quince to Mara", actor_id="ada", idempotency_key="1")
    with pytest.raises(AetherValidationError, match="another character's turn"):
        game.play("wait", actor_id="arthur", idempotency_key="1")
