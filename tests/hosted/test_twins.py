"""Two hosted worlds that differ only in what Ben did not perceive give Ben the same mind."""

import random

import pytest
from hosted_house import Keep

from aether import Fact

PLACES = ["urn", "chest", "well"]


def bens_life(seed, *, busy):
    keep, dice, offstage, life = Keep().with_guards().with_errands(), random.Random(seed), random.Random(seed + 1), []
    keep.observe("The keep [wake].", parts={place: place for place in PLACES})  # so that both have the same names
    for _ in range(20):
        if dice.random() < 0.3:
            moved = [Fact("coin", "location", dice.choice(PLACES))]
            keep.observe("{actor} [move] it.", actor="ana", facts=moved, witnesses=["ben"], unseen=["di"] * busy)
        if busy:
            moved = [Fact("coin", "location", offstage.choice(PLACES)), Fact("cy", "stole", "coin")]
            keep.observe("{actor} [snatch] it.", actor="cy", facts=moved, witnesses=["di"], distracted=["ben"])
            keep.world.set_near({"cy": ["di"] * offstage.randrange(2)})
        keep.tick()
        if intention := keep.meant_by("ben"):
            life.append(intention.model_dump())
            keep.resolve("ben", dice.random() < 0.5)
    return life, str(keep.aether.project(keep.world, "ben")), keep.aether.options(keep.world, "ben")


@pytest.mark.parametrize("seed", range(4))
def test_what_a_character_missed_changes_nothing_that_it_means_or_could_say(seed):
    quiet, busy = bens_life(seed, busy=False), bens_life(seed, busy=True)
    assert quiet[0] and quiet[:2] == busy[:2]
    assert [each.id for each in quiet[2]] == [each.id for each in busy[2]]
