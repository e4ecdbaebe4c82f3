"""Random writes, rollbacks, travel and reloads, checked against plain copies of the state at each commit."""

import copy
import random

import pytest

OWNERS = ["mara", "edith", "arthur"]


def act(story, dice, cold):
    owner = dice.choice(OWNERS)
    hot = story.hot(owner)
    match dice.randrange(4):
        case 0:
            story.places.set(dice.choice("abc"), dice.choice(["hall", "study", None]))
        case 1 if hot:
            number = dice.choice(sorted(hot))
            story.heard.remove([(owner, number)])
            cold[owner][number] = hot[number]
        case 2 if hot:
            number = dice.choice(sorted(hot))
            record = story.heard.shelves[owner].rows[number]
            story.heard.put(owner, number, record._replace(words=story.journal.text(f"fixed {dice.random()}")))
        case _:
            story.say(f"said {dice.random()}", *dice.sample(OWNERS, dice.randint(1, 3)))


@pytest.mark.parametrize("seed", range(5))
def test_the_state_is_always_that_of_the_head_commit(story, reload, seed):
    dice = random.Random(seed)
    story.store.checkpoint_interval = 6
    expected = {1: (story.state.digest(), {owner: {} for owner in OWNERS})}
    for _ in range(70):
        roll = dice.random()
        if roll < 0.7:
            mark, cold = story.journal.mark(), copy.deepcopy(expected[story.journal.position.head][1])
            for _ in range(dice.randint(1, 4)):
                act(story, dice, cold)
            if roll < 0.1:
                story.journal.rollback(mark)
            else:
                digest = story.state.digest()
                expected[story.commit()] = digest, cold
        elif roll < 0.85:
            story.go(dice.choice(list(expected)), dice.choice(["main", "other"]))
        else:
            story = reload()
        found = story.state.digest(), {owner: story.cold(owner) for owner in OWNERS}
        assert found == expected[story.journal.position.head]
