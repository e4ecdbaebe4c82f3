"""Ties drawn at random, by networkx, and then rewired so that like keeps to like."""

from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from random import Random

from aether.content.problems import Problems
from aether.content.scenario.models import Character, Network, Scenario, Tie
from aether.content.scenario.population.columns import value_in
from aether.limits import quoted

MOST_TIES = 1_000_000
SWAPS_TRIED = 20
"""For each tie. Small groups may have no room for all the ties that were asked for."""

Edge = tuple[int, int]


def check_networks(scenario: Scenario, problems: Problems) -> None:
    people, total = scenario.characters, 0
    for position, network in enumerate(scenario.ties):
        if not isinstance(network, Network):
            continue
        place, total = ("ties", position), total + len(people) * network.degree // 2
        if find_spec("networkx") is None:
            problems.add(place, 'Generated ties need networkx. In the checkout, run: pip install ".[networks]"')
        if network.degree >= len(people):
            problems.add((*place, "degree"), f"This must be less than the number of characters, {len(people):,}.")
        elif total > MOST_TIES:
            problems.add((*place, "degree"), f"That makes {total:,} ties, and the limit is {MOST_TIES:,}.")
        if network.alike and all(_group(person, network.alike) is None for person in people):
            problems.add((*place, "alike"), f"No character has a value for {quoted(network.alike)}.")


def drawn(network: Network, people: Sequence[Character], seed: int) -> Iterator[Tie]:
    """`seed` is the world's, for a network that has none of its own."""
    dice = Random(f"ties/{seed if network.seed is None else network.seed}")
    # In order of id first, so that sorting the spreadsheet changes nobody's friends.
    seated = dice.sample(sorted(people, key=lambda person: person.id), len(people))
    if (column := network.alike) and network.generate == "small_world":
        seated.sort(key=lambda person: repr(_group(person, column)))  # neighbours on the ring are then alike
    edges = _edges(network, len(seated), dice)
    if column:
        _bring_like_together(edges, [_group(person, column) for person in seated], network.homophily, dice)
    for one, other in edges:
        ends = seated[one].id, seated[other].id
        yield Tie.model_construct(source=ends[0], target=ends[1], trust=network.trust, affinity=network.affinity)


def _group(person: Character, column: str) -> object:
    value = value_in(person, column)
    return None if value in ("", []) else value.casefold() if isinstance(value, str) else value


def _edges(network: Network, size: int, dice: Random) -> list[Edge]:
    import networkx

    if network.generate == "small_world":
        graph = networkx.watts_strogatz_graph(size, network.degree, network.rewire, seed=dice)
    elif network.generate == "preferential":
        graph = networkx.barabasi_albert_graph(size, network.degree // 2, seed=dice)
    else:
        graph = networkx.gnm_random_graph(size, size * network.degree // 2, seed=dice)
    return sorted(_edge(*ends) for ends in graph.edges)


def _edge(one: int, other: int) -> Edge:
    return min(one, other), max(one, other)


def _bring_like_together(edges: list[Edge], groups: Sequence[object], share: float, dice: Random) -> None:
    """Pairs of ties swap ends until that share are within a group. Everyone keeps their number of ties."""

    def is_within(edge: Edge) -> bool:
        return groups[edge[0]] is not None and groups[edge[0]] == groups[edge[1]]

    present = set(edges)
    across = [position for position, edge in enumerate(edges) if not is_within(edge)]
    for _ in range(SWAPS_TRIED * len(edges)):
        if len(across) < 2 or len(edges) - len(across) >= share * len(edges):
            return
        picked = sorted(dice.sample(range(len(across)), 2), reverse=True)
        old = [edges[across[each]] for each in picked]
        new = [_edge(*ends) for ends in zip(old[0], dice.sample(old[1], 2), strict=True)]
        if len({*old[0], *old[1]}) < 4 or not present.isdisjoint(new) or not any(map(is_within, new)):
            continue
        present.symmetric_difference_update([*old, *new])
        for each, edge in zip(picked, new, strict=True):
            edges[across[each]] = edge
            if is_within(edge):
                across[each] = across[-1]
                across.pop()
