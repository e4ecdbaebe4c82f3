"""Scenario files, and the worlds that come with Aether."""

from typing import TYPE_CHECKING

from aether.content.worlds import bundled_files
from aether.errors import ScenarioLoadError
from aether.lazy import late_exports

if TYPE_CHECKING:
    from aether.content.scenario import check_scenario, load_scenario, scenario_schema
    from aether.content.updating.revision import ScenarioUpdate, update_scenario
    from aether.content.worlds.town_generator import generate_town
else:
    __getattr__, __dir__ = late_exports(
        __name__,
        {
            "aether.content.scenario": "check_scenario load_scenario scenario_schema",
            "aether.content.updating.revision": "ScenarioUpdate update_scenario",
            "aether.content.worlds.town_generator": "generate_town",
        },
    )

__all__ = [
    "ScenarioLoadError",
    "ScenarioUpdate",
    "bundled_scenarios",
    "check_scenario",
    "generate_town",
    "load_scenario",
    "scenario_schema",
    "update_scenario",
]


def bundled_scenarios() -> list[str]:
    """The names that `load_scenario` takes in place of a path."""
    return list(bundled_files())
