"""What is learned outlives the memory of learning it, and fades by degrees."""

import random
from itertools import pairwise

import pytest

from aether import Aether, Fact
from aether.mind.beliefs import shedding
from aether.modules import standard_modules

DAY = 1440
RUMOUR = Fact("well", "water", "bad")


@pytest.fixture
def aether():
    return Aether(seed=1).use(*standard_modules())


@pytest.fixture
def world(aether):
    world = aether.create_world("The pump")
    world.create_location("pump", id="pump")
    for name in ("ann", "bo"):
        world.create_character(name.title(), id=name, location_id="pump")
    return world


def days_believed(aether, world, fact):
    """How sure Bo is at the end of each day, until he is not."""
    sureness = []
    while belief := world.characters["bo"].belief(fact.subject, fact.attribute):
        sureness.append(belief.confidence)
        aether.tick(world, DAY)
    return sureness


def test_a_thing_heard_many_times_is_kept_as_one_hearing_and_believed_as_firmly(aether, world, monkeypatch):
    def after_ten_tellings():
        for _ in range(10):
            aether.act(world, "ann", "speak", claim=RUMOUR)
        aether.tick(world, 6 * DAY)
        return world.characters["bo"].belief("well", "water")

    kept = after_ten_tellings()
    monkeypatch.setattr(shedding, "drop_echoes", lambda *_: None)
    world = aether.create_world("The other pump")
    world.create_location("pump", id="pump")
    for name in ("ann", "bo"):
        world.create_character(name.title(), id=name, location_id="pump")
    whole = after_ten_tellings()
    assert (len(kept.evidence), len(whole.evidence)) == (1, 10) and kept.confidence == whole.confidence


def test_confidence_falls_by_degrees_after_the_memory_has_gone(aether, world):
    aether.act(world, "ann", "speak", claim=RUMOUR)
    aether.tick(world, 4 * DAY)
    assert not world.characters["bo"].memory.episodic
    sureness = days_believed(aether, world, RUMOUR)
    assert 0.6 > sureness[0] > sureness[1] > 0.15
    aether.tick(world, 5 * DAY)
    assert not world._tables.gists.rows and all(
        each.attribute != "water" for each in world.characters["bo"].knowledge.all()
    )


def test_what_matters_is_rehearsed_or_concerns_oneself_lasts_longer(aether, world):
    world.declare_attribute("plague", importance=0.7)
    world.characters["bo"].configure(sure_of_self=False)
    facts = [RUMOUR, Fact("mill", "roof", "leaky"), Fact("will", "heir", "bo"), Fact("town", "plague", True)]
    for fact in (*facts, *[facts[1]] * 2):
        aether.act(world, "ann", "speak", claim=fact)
    lasted = dict.fromkeys(facts, 0)
    for _ in range(20):
        aether.tick(world, DAY)
        for fact in facts:
            lasted[fact] += world.characters["bo"].belief(fact.subject, fact.attribute) is not None
    assert all(shorter < longer for shorter, longer in pairwise(lasted.values()))


def test_forgetting_on_purpose_leaves_no_gist_and_nor_does_the_setting(aether, world):
    bo = world.characters["bo"]
    aether.act(world, "ann", "speak", claim=RUMOUR)
    memory = bo.memory.episodic[-1].id
    aether.tick(world, 4 * DAY)
    bo.memory.restore(memory)
    assert bo.belief("well", "water").confidence == 0.6
    bo.memory.forget(memory)
    assert bo.belief("well", "water") is None
    bo.configure(gist_lasts=0)
    aether.act(world, "ann", "speak", claim=RUMOUR)
    assert len(days_believed(aether, world, RUMOUR)) == 4


def test_a_rumour_does_not_come_back_when_its_correction_fades(aether, world):
    world.create_character("Cy", id="cy", location_id="pump")
    world.characters["bo"].update_relationship("cy", 0.9)
    for _ in range(6):
        aether.act(world, "ann", "speak", claim=RUMOUR)
    aether.act(world, "cy", "speak", claim=RUMOUR._replace(denied=True))
    for _ in range(25):
        assert world.characters["bo"].belief("well", "water") is None
        aether.tick(world, DAY)


def test_a_crowd_gives_a_rumour_up_gradually(aether):
    world, dice = aether.create_world("The market"), random.Random(0)
    rooms = [world.create_location(f"stall {number}").id for number in range(8)]
    for room in rooms[1:]:
        world.connect_locations(rooms[0], room)
    people = [world.create_character(f"Trader {number}", location_id=dice.choice(rooms)) for number in range(40)]
    for who in people:
        for hour in (9, 12, 15):
            world.add_agenda(who.id, dice.choice(rooms), hour * 60, (hour + 3) * 60)
        for friend in dice.sample([each for each in people if each is not who], 3):
            who.update_relationship(friend.id, dice.random(), 0.5)
    people[0].learn(RUMOUR)
    aether.act(world, people[0], "speak", claim=RUMOUR)
    believers = []
    for _ in range(18):
        aether.tick(world, DAY)
        believers.append(sum(who.belief("well", "water") is not None for who in people))
    assert max(believers) >= 25 and believers[-1] <= 3
    assert max(before - after for before, after in pairwise(believers)) <= max(believers) / 3
