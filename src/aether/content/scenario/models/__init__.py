"""The scenario format. The JSON Schema is made from these models."""

from aether.content.scenario.models.people import Character, Feelings, Tie
from aether.content.scenario.models.scenario import Scenario
from aether.content.scenario.models.story import FACT_PARAMETERS, Deed
from aether.content.scenario.models.things import Disguise, Effect, Item, Thing

__all__ = ["FACT_PARAMETERS", "Character", "Deed", "Disguise", "Effect", "Feelings", "Item", "Scenario", "Thing", "Tie"]
