"""Installs the modules that a scenario lists, or needs."""

from functools import cache

from aether.content.problems import Problems, did_you_mean
from aether.content.scenario import models
from aether.engine.host import Host
from aether.engine.registries import ModuleRegistry
from aether.errors import ModuleNotFoundError
from aether.limits import quoted
from aether.modules import HOSTED_MODULES, find_module, module_names, standard_modules


def install_modules(host: Host, scenario: models.Scenario, problems: Problems) -> None:
    missing = []
    for position, name in enumerate(scenario.modules):
        if name not in host.engine.modules.installed:
            try:
                missing.append(find_module(name))
            except ModuleNotFoundError:
                hint = did_you_mean(name, module_names()) or " Install its package, or pass it to `aether.use` first."
                problems.add(("modules", position), f"There is no module {quoted(name)}.{hint}")
    problems.raise_any()
    host.use(*missing)
    if scenario.hosted:
        host.use(*(find_module(name) for name in HOSTED_MODULES if name not in host.engine.modules.installed))
    if not scenario.modules and _needs_standard_modules(host.engine.modules, scenario):
        own = dict(host.engine.modules.installed)
        # The host's own come last, as they do on the command line, so that their verbs still win.
        host.use(*(each for each in standard_modules() if each.name not in own), *own.values())


def _needs_standard_modules(installed: ModuleRegistry, scenario: models.Scenario) -> bool:
    """Whether it could not be built without them. Otherwise the choice of rules stays with the host."""
    if (scenario.rules or scenario.triggers or scenario.verbs) and not installed.installed.keys() >= set(
        standard_rules().installed
    ):
        return True
    if "story_ended" not in installed.events.specs and any(each.at is not None for each in scenario.endings):
        return True
    verbs = {deed.action for deed in (*scenario.prologue, *scenario.schedule) if deed.action}
    return any(verb in standard_rules().actions.specs for verb in verbs - installed.actions.specs.keys())


@cache
def standard_rules() -> ModuleRegistry:
    registry = ModuleRegistry()
    for module in standard_modules():
        registry.install(module)
    return registry
