"""The scenario format. The JSON Schema is made from these models."""

from aether.content.scenario.models.network import Network
from aether.content.scenario.models.people import Character, Feelings, Goal, Memory, Pin, Secret, Tie
from aether.content.scenario.models.scenario import Scenario
from aether.content.scenario.models.story import FACT_PARAMETERS, Deed
from aether.content.scenario.models.things import Disguise, Effect, Item, Location, Passage, Thing

__all__ = [
    "FACT_PARAMETERS",
    "Character",
    "Deed",
    "Disguise",
    "Effect",
    "Feelings",
    "Goal",
    "Item",
    "Location",
    "Memory",
    "Network",
    "Passage",
    "Pin",
    "Scenario",
    "Secret",
    "Thing",
    "Tie",
]
