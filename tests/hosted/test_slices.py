import random

import pytest
from hosted_house import Keep
from interrupting import interrupt, lines_in

from aether import Aether, Fact, Observation, TickError
from aether.engine.tick import Phase

PEOPLE = ("ana", "ben", "cy", "di", *(f"p{number}" for number in range(12)))


def a_crowd(aether=None):
    keep = Keep(aether, PEOPLE).with_guards().with_errands()
    for who in PEOPLE[4:]:
        keep[who].factions = ["watch"]
        keep[who].add_goal("Get the coin", 40, want=Fact("coin", "location", who))
    return keep


def story(seed, think, keep=None):
    keep, dice, meant = keep or a_crowd(), random.Random(seed), []
    for _ in range(25):
        moved = Fact("coin", "location", dice.choice(["urn", "chest", "well"]))
        keep.observe("It [move].", facts=[moved], witnesses=dice.sample(PEOPLE, 4))
        keep.world.set_near({dice.choice(("ben", *PEOPLE)): dice.sample(PEOPLE, 2)})
        think(keep)
        meant += keep.pending
        for intention in keep.pending:
            if dice.random() < 0.6:
                keep.aether.resolve(keep.world, intention.id, dice.random() < 0.8)
    return keep.world.digest(), [each.id for each in meant], {each.action.type for each in meant}


def in_slices_of(size, reload=False):
    def think(keep):
        waiting = keep.tick(minds=0).still_to_think
        while waiting:
            if reload:
                keep.world = keep.aether.load_world(keep.world.id)
            left = keep.aether.think(keep.world, size).still_to_think
            assert left == max(0, waiting - size)
            waiting = left

    return think


@pytest.mark.parametrize("seed", range(3))
def test_the_story_is_the_same_however_it_is_sliced(seed):
    whole = story(seed, Keep.tick)
    assert whole[2] >= {"walk_to", "take", "say_to"}
    for size in (1, 3, 100):
        assert story(seed, in_slices_of(size)) == whole
    assert story(seed + 10, Keep.tick)[0] != whole[0]


def test_a_world_may_be_reloaded_between_slices():
    assert story(0, in_slices_of(7, reload=True)) == story(0, Keep.tick)


def test_the_next_tick_first_finishes_the_thinking_that_was_left():
    sliced, whole = a_crowd(), a_crowd()
    assert sliced.tick(minds=2).still_to_think == len(PEOPLE) - 2
    sliced.tick()
    whole.tick(2)
    assert sliced.world.digest() == whole.world.digest()


def test_with_nobody_waiting_a_slice_stores_nothing():
    keep = a_crowd()
    keep.tick()
    before = keep.aether.list_worlds()
    assert keep.aether.think(keep.world, 5).still_to_think == 0 and keep.aether.list_worlds() == before


def test_a_slice_that_fails_is_taken_back():
    keep = a_crowd()
    keep.tick(minds=0)
    digest = keep.world.digest()
    keep.aether.engine.modules.systems.register("broken", Phase.SHUTDOWN, lambda *_: 1 / 0, only_with="thoughts")
    with pytest.raises(TickError, match="broken"):
        keep.aether.think(keep.world, 3)
    assert keep.world.digest() == digest


@pytest.mark.parametrize("call", ["observe", "think", "resolve", "load_slot"])
def test_an_interrupt_anywhere_leaves_a_whole_step(call):
    def ready():
        keep = Keep(Aether(seed=3)).with_guards().with_errands()
        aether, world = keep.aether, keep.world
        aether.save_slot(world, "start")
        world.set_near({"ben": ["cy"]})
        keep.tick(minds=0 if call == "think" else None)
        seen = Observation(text="Hm.", facts=[Fact("cat", "colour", "grey")], witnesses=["ana"], unseen=["di"])
        return keep, {
            "observe": lambda: aether.observe(world, seen, seen),
            "think": lambda: aether.think(world),
            "resolve": lambda: keep.resolve("ben", distracted=["di"]),
            "load_slot": lambda: aether.load_slot(world, "start"),
        }[call]

    ready()[1]()  # so that imports are not counted
    keep, work = ready()
    before, lines = keep.world.digest(), lines_in(work)
    after = keep.world.digest()
    assert after != before
    for nth in random.Random(1).sample(range(1, lines), 15):
        keep, work = ready()
        interrupt(work, nth)
        if keep.world.digest() == before:
            work()
        assert keep.world.digest() == keep.aether.load_world(keep.world.id).digest() == after
