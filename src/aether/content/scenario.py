"""The scenario loader and its error, at the path where aether-sim keeps them."""

from aether.content import ScenarioLoadError, load_scenario

__all__ = ["ScenarioLoadError", "load_scenario"]
