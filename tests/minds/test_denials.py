"""A denial is weighed and passed on as the claim that it denies would be."""

import pytest

from aether import Aether, Fact
from aether.content import load_scenario
from aether.experiments import sweep

DRY = Fact.proposition("The well is dry")
NOT_DRY = DRY._replace(denied=True)


def homes(names, ties):
    return {
        "name": "Homes",
        "modules": ["dialogue", "messages"],
        "settings": {"gossip_by": "message", "gossip_chance": 1},
        "locations": [{"name": f"{name}'s"} for name in names],
        "characters": [{"name": name, "location": f"{name}'s"} for name in names],
        "ties": ties,
    }


@pytest.mark.parametrize("denial_first", [True, False])
@pytest.mark.parametrize(
    ("gossip", "denier", "believes"), [("friend", "stranger", True), ("stranger", "friend", False)]
)
def test_the_more_trusted_word_wins_whichever_comes_first(denial_first, gossip, denier, believes):
    aether = Aether()
    world = load_scenario(
        aether, homes(["ann", "friend", "stranger"], [["ann", "friend", 0.9], ["ann", "stranger", 0.1]])
    )
    for who, claim in [(gossip, DRY), (denier, NOT_DRY)][:: -1 if denial_first else 1]:
        assert aether.act(world, who, "message", target_character_id="ann", claim=claim).accepted
    assert world.characters["ann"].answer(DRY) == (DRY if believes else NOT_DRY)


def test_a_denial_keeps_its_origin_and_whoever_spread_the_claim_can_take_it_back():
    row = homes("abcd", [["a", "b"], ["b", "c"], ["c", "d"]])
    changes = [{"tick": 0, "start": "dry", "by": "a"}, {"tick": 10, "correct": "dry", "by": "a"}]
    results = sweep(row, ticks=20, every=10, seeds=1, workers=0, claims={"dry": DRY}, interventions=changes)
    denials = [(each["hearer"], each["origin"], each["hops"]) for each in results.tellings if each["denied"]]
    assert denials == [("b", "a", 1), ("c", "a", 2), ("d", "a", 3)]
    assert [each["dry_believers"] for each in results.rows] == [1, 3, 0]
