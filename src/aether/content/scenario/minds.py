"""Gives a character what a scenario says is in its mind, in a new world or in a game under way."""

from collections.abc import Iterator

from aether.content.problems import Place
from aether.content.scenario import models
from aether.content.scenario.arguments import all_but
from aether.domain.character import Character


def give_memory(character: Character, memory: models.Memory) -> None:
    own = all_but(memory, "participants", "locations", "meta")
    character.remember(**own, participant_ids=memory.participants, location_ids=memory.locations)


def give_pin(character: Character, pin: models.Pin) -> None:
    character.pin_fact(pin.text, pin.key, pin.kind)


def give_secret(character: Character, secret: models.Secret) -> None:
    terms = all_but(secret, "fact", "cover", "meta")
    character.add_secret(secret.fact.fact, cover=secret.cover.fact if secret.cover else None, **terms)


def give_goal(character: Character, goal: models.Goal) -> None:
    character.add_goal(**all_but(goal, "want", "meta"), want=goal.want.fact if goal.want else None)


def ties_of(scenario: models.Scenario, seed: int) -> dict[tuple[str, str], tuple[Place, models.Feelings]]:
    """By owner and target. A character's own `relationships` win over the edge list, and in that a later edge wins."""
    ties: dict[tuple[str, str], tuple[Place, models.Feelings]] = {}
    for position, tie in _edges(scenario, seed):
        ties[tie.source, tie.target] = written = ("ties", position), tie
        if not tie.one_way:
            ties[tie.target, tie.source] = written
    for position, person in enumerate(scenario.characters):
        for number, each in enumerate(person.relationships):
            ties[person.id, each.target] = ("characters", position, "relationships", number), each
    return ties


def _edges(scenario: models.Scenario, seed: int) -> Iterator[tuple[int, models.Tie]]:
    for position, entry in enumerate(scenario.ties):
        if isinstance(entry, models.Network):
            from aether.content.scenario.population.networks import drawn

            yield from ((position, tie) for tie in drawn(entry, scenario.characters, seed))
        else:
            yield position, entry
