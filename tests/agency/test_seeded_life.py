"""Random play among characters who live, mixing turns, ticks, undo, forks and reloads."""

import random

import pytest

from aether import Aether
from aether.content import load_scenario
from aether.modules import standard_modules


def manor(aether):
    world = load_scenario(aether.use(*standard_modules()), "manor")
    return world, world.create_session(), next(who.id for who in world.characters.values() if who.is_player)


@pytest.mark.parametrize("seed", range(3))
def test_detours_and_reloads_leave_the_story_as_it_would_have_been(seed, tmp_path):
    dice = random.Random(seed)
    straight, winding = Aether(seed=seed), Aether.sqlite(tmp_path / "save", seed=seed)
    world, session, player = manor(straight)
    twin, other, _ = manor(winding)

    def any_action():
        return dice.choice([each.action for each in straight.options(world, player) if each.action.type != "accuse"])

    for _ in range(25):
        if dice.random() < 0.4:
            winding.interact(twin, other, any_action(), player)
            winding.tick(twin, dice.randint(1, 40), session=other)
            winding.undo(twin, other)
            winding.undo(twin, other)
        if dice.random() < 0.2:
            winding.fork(twin, other)
        if dice.random() < 0.4:
            winding.save(twin, other)
            twin = winding.load_world(twin.id)
            other = twin.sessions[other.id]
        action, minutes = any_action(), dice.choice([0, 0, 3, 25])
        assert (
            winding.interact(twin, other, action, player).text == straight.interact(world, session, action, player).text
        )
        winding.tick(twin, minutes)
        straight.tick(world, minutes)
        assert twin.digest() == world.digest(), f"seed {seed}"
        if world.ending:
            break
    assert world.state.version > 50
    winding.close()
