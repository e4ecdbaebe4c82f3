"""No one knows what they did not perceive.

Two worlds get the same onstage play. One also gets a second, random play offstage, out of the watcher's sight.
"""

import random
from typing import Any

import pytest
from minds_house import OFFSTAGE, ONSTAGE, THINGS, House, attempt

from aether import Fact

WATCHER = "mara"
VOLATILE = {"created_at", "source_event_ids", "event_ids"}


def build() -> House:
    house = House()
    house.world.create_item("vial", id="vial", location_id="study")
    house.world.create_item("box", id="box", location_id="study", is_container=True)
    house.world.add_inference([Fact("vial", "location", "?where")], Fact("?where", "dangerous", True))
    house.save()
    return house


def steady(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: steady(item) for key, item in value.items() if key not in VOLATILE}
    if isinstance(value, list):
        return [steady(item) for item in value]
    return steady(value.model_dump()) if hasattr(value, "model_dump") else value


def inner_life(house: House) -> dict[str, Any]:
    mind = house[WATCHER]
    chains = [("arthur",), ("colin",), ("edith", "arthur"), ("arthur", "mara", "dora")]
    return steady(
        {
            "memory": mind.memory,
            "forgotten": mind.memory.forgotten(),
            "recall": [mind.recall(query) for query in ("", "key", "vial cellar", "Colin")],
            "pack": mind.recall_pack("vial"),
            "beliefs": mind.knowledge.all(),
            "history": [mind.belief_history(thing, "location") for thing in ("key", "vial", "colin")],
            "nested": [mind.thinks(*chain).all() for chain in chains],
            "ties": [mind.relationships.get(who) for who in ("arthur", "edith", "colin")],
        }
    )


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
    assert inner_life(quiet) == inner_life(busy)


def test_the_comparison_notices_a_single_thing_perceived() -> None:
    quiet, busy = build(), build()
    busy.go("colin", "hall", "study")
    for house in (quiet, busy):
        play(house, 0, offstage=False)
    assert inner_life(quiet) != inner_life(busy)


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
        lives.append(inner_life(house))
    assert lives[0] == lives[1]
