"""Generated ties."""

import sys

import networkx
import pytest

from aether import Aether
from aether.content import check_scenario, load_scenario, update_scenario

PEOPLE = [{"name": f"p{number}", "meta": {"District": number % 3}} for number in range(60)]
KINDS = ["random", "small_world", "preferential"]


def town(**network):
    return {"name": "Town", "characters": PEOPLE, "ties": network}


def ties(world):
    felt = ((who, each.relationships.relationships) for who, each in world.characters.items())
    return {(who, other, tie.trust, tie.affinity) for who, own in felt for other, tie in own.items() if tie.trust}


def graph(scenario, seed=0):
    return networkx.Graph(tie[:2] for tie in sorted(ties(load_scenario(Aether(seed=seed), scenario))))


def degrees(found):
    return sorted(degree for _, degree in found.degree)


def test_each_kind_has_its_shape():
    random, small_world, preferential = (graph(town(generate=kind, degree=6)) for kind in KINDS)
    assert random.size() == small_world.size() == 180
    assert networkx.average_clustering(small_world) > 2 * networkx.average_clustering(random)
    assert degrees(preferential)[-1] > 1.5 * degrees(random)[-1]


def test_the_worlds_seed_draws_them_unless_they_have_one_and_the_order_of_people_does_not():
    free, fixed = town(generate="Small world"), town(generate="random", seed=7)
    assert graph(free, 1).edges == graph(free | {"characters": PEOPLE[::-1]}, 1).edges != graph(free, 2).edges
    assert graph(fixed, 1).edges == graph(fixed, 2).edges
    assert graph(check_scenario(free), 3).edges == graph(free, 3).edges


@pytest.mark.parametrize("kind", KINDS)
def test_like_keeps_to_like_and_nobody_gains_or_loses_a_tie(kind):
    plain, sorted_out = graph(town(generate=kind)), graph(town(generate=kind, alike="district", homophily=0.75))

    def within(found):
        return sum(int(one[1:]) % 3 == int(other[1:]) % 3 for one, other in found.edges) / found.size()

    assert within(plain) < 0.5 < 0.75 <= within(sorted_out)
    assert degrees(plain) == degrees(sorted_out)


def test_a_written_tie_goes_on_top(aether):
    world = load_scenario(aether, town() | {"ties": [{"generate": "random", "degree": 59}, ["p0", "p1", -1]]})
    assert [world.characters["p0"].relationships.get(who).trust for who in ("p1", "p2")] == [-1, 0.5]


def test_a_changed_key_gives_the_ties_that_a_new_game_would_have():
    network, aether = {"generate": "random"}, Aether(seed=4)
    world = load_scenario(aether, town(**network))
    assert update_scenario(aether, world, town(**network)).applied == []
    changes = {"degree": 2, "alike": "district", "homophily": 0.5, "generate": "small_world", "rewire": 0.5}
    for key, value in (changes | {"trust": 0.1, "affinity": 0.2, "seed": 9}).items():
        network[key] = value
        update = update_scenario(aether, world, town(**network))
        assert update.applied and not update.not_applied
        assert ties(world) == ties(load_scenario(Aether(seed=4), town(**network)))


@pytest.mark.parametrize(
    ("network", "complaint"),
    [
        ({"generate": "star"}, "Expected 'random', 'small_world' or 'preferential'"),
        ({"generate": "random", "degre": 2}, "Did you mean 'degree'"),
        ({"generate": "random", "degree": 60}, "less than the number of characters, 60"),
        ({"generate": "small_world", "degree": 3}, "even number"),
        ({"generate": "random", "homophily": 0.5}, "needs `alike`"),
        ({"generate": "random", "alike": "creed"}, "No character has a value for 'creed'"),
    ],
)
def test_a_mistake_is_named_once(refused, network, complaint):
    [problem] = refused(town(**network))
    assert complaint in problem


def test_too_many_ties_are_refused_before_any_is_drawn(refused):
    crowd = {"characters": [{"name": f"p{number}"} for number in range(1500)]}
    assert "the limit is 1,000,000" in refused(town(generate="random", degree=1400) | crowd)[0]


def test_without_networkx_it_says_what_to_install(refused, monkeypatch):
    monkeypatch.setitem(sys.modules, "networkx", None)
    assert 'pip install ".[networks]"' in refused(town(generate="random"))[0]
