"""Scenario files: `reader` checks one against `models`, and `builder` makes its world.

They are imported late, since a game that is resumed reads no scenario.
"""

from collections.abc import Callable, Mapping
from typing import Any

from aether.content.files import Source
from aether.domain.world import World
from aether.engine.host import Host
from aether.errors import ScenarioLoadError

__all__ = ["ScenarioLoadError", "load_scenario"]


def load_scenario(aether: Host, path: Source) -> World:
    """Build and save the world in a JSON or YAML file, a bundled scenario or a mapping.

    It installs the scenario's `modules` or, if it lists none and needs some, the standard ones.
    The world reaches the store whole or not at all.
    """
    from aether.content.scenario.builder import build
    from aether.content.scenario.reader import read_scenario
    from aether.content.updating.baseline import remembering
    from aether.content.updating.fingerprints import fingerprint_of

    scenario, problems = read_scenario(path)
    fingerprint = None if isinstance(path, Mapping) else fingerprint_of(problems.files, problems.folders)
    return build(aether, scenario, problems, finish=remembering(scenario, fingerprint))


def check_scenario(path: Source, rehearse: Callable[[], Host] | None = None) -> dict[str, Any]:
    """A scenario in its normal form, which loads as the original does; or a `ScenarioLoadError`.

    `rehearse` makes a throwaway `Aether`. With it, the world is built and its prologue played, which finds what only
    the rules can: an action that they reject, two exits north, more items than their owner can carry.
    """
    from aether.content.scenario.builder import build
    from aether.content.scenario.reader import read_scenario

    scenario, problems = read_scenario(path, walkthroughs=True)
    if rehearse is not None:
        build(rehearse(), scenario, problems)
    return scenario.normal_form()


def scenario_schema() -> dict[str, Any]:
    """The JSON Schema of a scenario file, for editors."""
    from aether.content.scenario.models import Scenario

    schema = Scenario.model_json_schema()
    del schema["required"]  # `name`, which a file that another includes does not have
    schema["properties"]["$schema"] = {"type": "string"}
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema}
