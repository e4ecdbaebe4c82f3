"""`aether check` and `aether schema`: tools for whoever writes a scenario."""

from typing import Annotated

import typer

from aether import Aether
from aether.cli import screen, stores
from aether.cli.screen import counted
from aether.content import check_scenario, scenario_schema
from aether.mind.wording import listed
from aether.modules import standard_modules


def check(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A scenario file, or a bundled scenario.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print the scenario in its normal form.")] = False,
) -> None:
    """List every problem of a scenario. The exit status is 0 if it has none, and 1 if it has."""
    stores.refuse_as_scenario(file)
    modules = [] if check_scenario(file)["modules"] else standard_modules()
    scenario = check_scenario(file, rehearse=lambda: Aether().use(*modules))
    if as_json:
        screen.data(scenario)
        return
    contents = listed(counted(len(scenario[f"{kind}s"]), kind) for kind in ("location", "character", "item", "passage"))
    screen.say(f"{file}: no problems. {scenario['name']} has {contents}.")


def schema() -> None:
    """Print the JSON Schema of a scenario file, for editors."""
    screen.data(scenario_schema())
