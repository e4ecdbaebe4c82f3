"""Striking, knocking out, reviving and searching people, and what victims and witnesses make of it."""

from pathlib import Path

from aether.modules.base import AetherModule, ModuleRegistry
from aether.modules.harm import events, fleeing, testimony, verbs, wounds
from aether.modules.harm.messages import LINES, MESSAGES
from aether.modules.shared import blows


class HarmModule(AetherModule):
    name = "harm"

    def register(self, registry: ModuleRegistry) -> None:
        verbs.declare(registry, self.name)
        blows.declare(registry, self.name)
        events.declare(registry, self.name)
        wounds.declare(registry, self.name)
        fleeing.declare(registry)
        testimony.declare(registry)
        registry.templates.register(MESSAGES | LINES)
        registry.rules.register_file(Path(__file__).with_name("rules.yaml"))
