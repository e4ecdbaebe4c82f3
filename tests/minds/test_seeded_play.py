"""What must hold of every mind, however the play goes."""

import random
from collections.abc import Iterator

import pytest
from minds_house import ONSTAGE, THINGS, House, attempt

from aether import Fact

PEOPLE = ONSTAGE[0]
SUBJECTS = (*PEOPLE, "key")
SEEDS = range(6)


def play(house: House, dice: random.Random, *, claims: bool) -> Iterator[None]:
    for _ in range(200):
        who, verb, parameters = attempt(dice, ONSTAGE, THINGS)
        if claims or "claim" not in parameters:
            house.aether.act(house.world, who, verb, **parameters)
        if dice.random() < 0.05:
            house.world.characters[who].state.status = dice.choice(["asleep", "active", "active"])
        if dice.random() < 0.15:
            house.wait(dice.choice([1, 5, 60, 900]))
        house.save()
        yield


@pytest.mark.parametrize("seed", SEEDS)
def test_what_went_cold_makes_no_difference_to_a_present_belief(seed: int) -> None:
    house, dice = House(), random.Random(seed)
    for _ in play(house, dice, claims=True):
        mind, subject = (
            house[dice.choice(PEOPLE)].thinks(*dice.sample(PEOPLE, dice.randrange(3))),
            dice.choice(SUBJECTS),
        )
        belief = mind.belief(subject, "location")
        held = [each for each in mind.belief_history(subject, "location") if each.status in ("active", "weakening")]
        assert [(each.value, each.status) for each in held] == ([(belief.value, belief.status)] if belief else [])


@pytest.mark.parametrize("seed", SEEDS)
def test_nobody_who_says_where_things_are_in_plain_truth_is_taken_for_a_liar(seed: int) -> None:
    house, dice = House(), random.Random(seed)
    world, heard = house.world, 0
    still: dict[str, tuple[object, int]] = {}  # where each subject is, and from what minute it has been in plain view
    for _ in play(house, dice, claims=False):
        now, subject = world.clock.minute, dice.choice(SUBJECTS)
        for each in SUBJECTS:
            place = None if world.truth(each, "hidden") else world.truth(each, "location")
            if each not in still or still[each][0] != place:
                still[each] = place, now + 1
        place, since = still[subject]
        if place is not None:
            at = dice.choice([None, (since, now), since]) if since < now else None
            truth = Fact(subject, "location", place, at)
            heard += house.aether.act(world, dice.choice(PEOPLE), "speak", claim=truth).accepted
        assert not any(house.caught(who, teller) for who in PEOPLE for teller in PEOPLE), truth
    assert heard > 20
