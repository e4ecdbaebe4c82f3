"""A number that is too large gets an error of Aether's own, wherever it is given, and changes nothing."""

import math

import pytest
from oversized import EMPTY, doubled, load

from aether import Action, Aether, AetherValidationError, Fact, WorldAction
from aether.companion import Companion
from aether.content import generate_town
from aether.content.cards import card_of, read_card
from aether.domain.tables import CARDS
from aether.experiments import sweep
from aether.modules import standard_modules

HUGE = 10**5000


@pytest.fixture
def aether():
    return Aether().use(*standard_modules())


@pytest.fixture
def world(aether):
    world = aether.create_world("House")
    world.create_location("hall", id="hall")
    world.create_character("Ann", id="ann", location_id="hall")
    aether.save(world)
    return world


def saying(value):
    return Action(actor_id="ann", data=WorldAction(type="speak", parameters={"claim": Fact("ann", "age", value)}))


TRIES = {
    "a belief": lambda _, world, n: world.characters["ann"].learn(Fact("ann", "age", n)),
    "a fact's time": lambda _, world, n: world.add_lore(Fact("ann", "age", 1, at=(n, 0))),
    "a property": lambda _, world, n: world.characters["ann"].set_property("age", n),
    "a deadline": lambda _, world, n: world.characters["ann"].add_goal("Rest", deadline=n),
    "a capacity": lambda _, world, n: setattr(world.characters["ann"].inventory, "capacity", n),
    "a setting": lambda _, world, n: world.configure(memory_capacity=n),
    "meta": lambda _, world, n: setattr(world, "meta", {"n": n}),
    "a scheduled minute": lambda _, world, n: world.schedule(n, saying(1)),
    "ticks": lambda aether, world, n: aether.tick(world, n),
    "the clock": lambda _, world, n: world.clock.advance(n),
    "the day": lambda _, world, n: setattr(world.clock, "day", n),
    "a seed": lambda aether, _, n: aether.create_world("Other", seed=n),
    "a town's size": lambda _, __, n: generate_town(n),
    "a town's seed": lambda _, __, n: generate_town(1, n),
    "a scenario": lambda _, __, n: load(EMPTY | {"start_minute": n}),
    "a card": lambda _, __, n: read_card({"name": n}),
    "a payload": lambda _, __, n: Companion(None, "Ada").add_episode("note", {"n": n}),
    "a payload's key": lambda _, __, n: Companion(None, "Ada").add_episode("note", {n: 1}),
    "a companion's clock": lambda _, __, n: Companion(None, "Ada", clock=lambda: n),
    "a sweep's seeds": lambda _, __, n: sweep(EMPTY, ticks=1, seeds=[n], workers=0),
    "a sweep's grid": lambda _, __, n: sweep(EMPTY, ticks=1, grid={"memory_capacity": [n]}, workers=0),
    "a sweep's workers": lambda _, __, n: sweep(EMPTY, ticks=1, workers=n),
}


@pytest.mark.parametrize("number", [HUGE, -HUGE, math.nan, math.inf], ids=["huge", "negative", "nan", "inf"])
@pytest.mark.parametrize("where", TRIES)
def test_it_is_refused_briefly(aether, world, where, number):
    before = world.digest()
    with pytest.raises(AetherValidationError) as caught:
        TRIES[where](aether, world, number)
    assert len(str(caught.value)) < 400
    assert world.digest() == before


def test_a_claim_of_it_is_rejected(aether, world):
    assert "too many digits" in aether.step(world, saying(HUGE)).reason
    assert "too many digits" in aether.act(world, "ann", "speak", claim=Fact("ann", "age", HUGE)).reason
    assert "more values" in aether.act(world, "ann", "speak", topic=doubled(50)).reason
    with pytest.raises(AetherValidationError, match="too many digits"):
        world.schedule(999, saying(HUGE))


def test_a_number_that_is_merely_large_is_kept_exactly(aether, world):
    world.characters["ann"].learn(Fact("sky", "stars", 10**300 + 1))
    aether.save(world)
    assert aether.load_world(world.id).characters["ann"].belief("sky", "stars").value == 10**300 + 1


def test_the_clock_runs_to_its_limit_and_no_further(tmp_path):
    with Aether.sqlite(tmp_path / "w.db") as aether:
        world = aether.create_world("Late")
        world.clock.advance(10**12 - world.clock.minute)
        aether.save(world)
        with pytest.raises(AetherValidationError, match="limit"):
            world.clock.advance(1)
        assert aether.load_world(world.id).clock.minute == 10**12


def test_what_a_save_already_holds_meets_no_limit(aether, world):
    world.component(CARDS)["ann"] = f'{{"name": "{"A" * 5000}", "n": {10**400}}}'
    aether.save(world)
    assert card_of(aether.load_world(world.id), "ann").to_dict()["n"] == 10**400
