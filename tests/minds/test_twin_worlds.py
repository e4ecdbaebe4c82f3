"""No one knows what they did not perceive.

Two worlds get the same onstage play. One also gets a second, random play offstage, out of the watcher's sight.
"""

import random

import pytest
from minds_house import OFFSTAGE, ONSTAGE, THINGS, House, attempt, inner_life

from aether import Fact

WATCHER = "mara"


def build() -> House:
    house = House()
    house.world.create_item("vial", id="vial", location_id="study")
    house.world.create_item("box", id="box", location_id="study", is_container=True)
    house.world.add_inference([Fact("vial", "location", "?where")], Fact("?where", "dangerous", True))
    house.save()
    return house


def play(house: House, seed: int, *, offstage: bool) -> list[str | None]:
    """Play the seed's onstage story, and return why each of the watcher's attempts was refused."""
    dice, other_dice = random.Random(seed), random.Random(-seed - 1)
    reasons = []
    for _ in range(120):
        who, verb, parameters = attempt(dice, ONSTAGE, THINGS)
        result = house.aether.act(house.world, who, verb, **parameters)
        reasons += [result.reason] * (who == WATCHER)
        if dice.random() < 0.1:
            house.wait(dice.choice([5, 60, 900]))
        if offstage:
            who, verb, parameters = attempt(other_dice, OFFSTAGE, THINGS)
            house.aether.act(house.world, who, verb, **parameters)
            if other_dice.random() < 0.05:
                house.world.create_item("dust", location_id="cellar")
                house.world.characters["dora"].state.status = other_dice.choice(["asleep", "active"])
    return reasons


@pytest.mark.parametrize("seed", range(12))
def test_what_happens_offstage_leaves_no_mark(seed: int) -> None:
    quiet, busy = build(), build()
    assert play(quiet, seed, offstage=False) == play(busy, seed, offstage=True)
    assert busy.memories("colin") or busy["colin"].memory.forgotten_count
    assert inner_life(quiet[WATCHER]) == inner_life(busy[WATCHER])


def test_the_comparison_notices_a_single_thing_perceived() -> None:
    quiet, busy = build(), build()
    busy.go("colin", "hall", "study")
    for house in (quiet, busy):
        play(house, 0, offstage=False)
    assert inner_life(quiet[WATCHER]) != inner_life(busy[WATCHER])


def test_what_is_hidden_or_whispered_in_the_same_room_leaves_no_mark() -> None:
    lives = []
    for word in ("quince", "medlar"):
        house = build()
        house.wait(30)
        if word == "quince":
            house.world.create_item("dagger", location_id="hall", hidden=True)
            house.world.create_item("ring", owner_id="arthur")
            house.world.create_item("coin", container_id="chest")
            house.world.create_character("Spy", location_id="hall").state.hidden = True
        house.tell("arthur", "edith", Fact("vault", "word", word))
        house.do("arthur", "speak", claim=Fact("will", "heir", "dora"))
        house.go(WATCHER, "attic", "hall")
        lives.append(inner_life(house[WATCHER]))
    assert lives[0] == lives[1]
