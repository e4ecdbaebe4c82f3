"""The built-in rules."""

from collections.abc import Sequence
from functools import cache

from aether.engine.registries import ModuleRegistry
from aether.engine.verbs import ActionSpec
from aether.errors import ModuleNotFoundError
from aether.modules.access import AccessModule
from aether.modules.base import AetherModule
from aether.modules.bonds import BondsModule
from aether.modules.containers import ContainerModule
from aether.modules.detective import DetectiveModule
from aether.modules.dialogue import DialogueModule
from aether.modules.disguise import DisguiseModule
from aether.modules.emotes import EmoteModule
from aether.modules.everyday import EverydayModule
from aether.modules.gatherings import GatheringsModule
from aether.modules.harm import HarmModule
from aether.modules.inventory import InventoryModule
from aether.modules.livelihood import LivelihoodModule
from aether.modules.messages import MessageModule
from aether.modules.mystery import MysteryModule
from aether.modules.navigation import NavigationModule
from aether.modules.persuasion import PersuasionModule
from aether.modules.promises import PromiseModule
from aether.modules.property import PropertyModule
from aether.modules.requests import RequestModule
from aether.modules.routine import RoutineModule
from aether.modules.social import SocialModule
from aether.modules.stealth import StealthModule
from aether.modules.time import TimeModule
from aether.modules.trade import TradeModule

__all__ = [
    "AccessModule",
    "BondsModule",
    "ContainerModule",
    "DetectiveModule",
    "DialogueModule",
    "DisguiseModule",
    "EmoteModule",
    "EverydayModule",
    "GatheringsModule",
    "HarmModule",
    "InventoryModule",
    "LivelihoodModule",
    "MessageModule",
    "MysteryModule",
    "NavigationModule",
    "PersuasionModule",
    "PromiseModule",
    "PropertyModule",
    "RequestModule",
    "RoutineModule",
    "SocialModule",
    "StealthModule",
    "TimeModule",
    "TradeModule",
    "find_module",
    "module_names",
    "standard_modules",
]

ENTRY_POINT_GROUP = "aether.modules"

_STANDARD: tuple[type[AetherModule], ...] = (
    InventoryModule,
    NavigationModule,
    DialogueModule,
    SocialModule,
    AccessModule,
    ContainerModule,
    TimeModule,
    DetectiveModule,
    StealthModule,
    RoutineModule,
    RequestModule,
    MysteryModule,
    EmoteModule,
    PropertyModule,
    HarmModule,
    TradeModule,
    PromiseModule,
    PersuasionModule,
    DisguiseModule,
    EverydayModule,
)
_BUILT_IN: tuple[type[AetherModule], ...] = (*_STANDARD, MessageModule, BondsModule, GatheringsModule, LivelihoodModule)

HOSTED_MODULES = ("dialogue", "social", "property")
"""What a hosted world has without asking: speech, and the manners."""


def standard_modules() -> list[AetherModule]:
    return [module() for module in _STANDARD]


def rules_for(names: Sequence[str], extra: Sequence[AetherModule] = ()) -> list[AetherModule]:
    """The modules that a scenario lists, or if it lists none the standard ones; and then `extra`."""
    given = {module.name for module in extra}
    return [*([find_module(name) for name in names if name not in given] if names else standard_modules()), *extra]


def built_in_names() -> list[str]:
    return [module.name for module in _BUILT_IN]


def built_in_verb(name: str) -> ActionSpec | None:
    return built_in_rules().actions.specs.get(name)


@cache
def built_in_rules() -> ModuleRegistry:
    """Every built-in module, installed in a registry that is only for looking things up."""
    registry = ModuleRegistry()
    for module in _BUILT_IN:
        registry.install(module())
    return registry


def module_names() -> list[str]:
    """The built-in modules, and those that installed packages offer."""
    from importlib.metadata import entry_points

    return built_in_names() + sorted(entry_points(group=ENTRY_POINT_GROUP).names)


def find_module(name: str) -> AetherModule:
    """A built-in module, or one that an installed package offers under the entry point group `aether.modules`."""
    from importlib.metadata import entry_points

    for module in _BUILT_IN:
        if module.name == name:
            return module()
    for offered in entry_points(group=ENTRY_POINT_GROUP, name=name):
        try:
            found: AetherModule = offered.load()()
        except (ImportError, AttributeError, TypeError) as error:
            raise ModuleNotFoundError(f"The module {name!r} cannot be loaded from {offered.value}: {error}.") from error
        return found
    raise ModuleNotFoundError(f"There is no module {name!r}. There are: {', '.join(module_names())}.")
