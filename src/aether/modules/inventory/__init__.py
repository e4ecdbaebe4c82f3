"""Taking, dropping, giving, using and wearing things."""

from aether.modules.base import AetherModule, ModuleRegistry
from aether.modules.inventory import events, verbs
from aether.modules.inventory.messages import MESSAGES
from aether.modules.shared import blows


class InventoryModule(AetherModule):
    name = "inventory"

    def register(self, registry: ModuleRegistry) -> None:
        verbs.declare(registry, self.name)
        events.declare(registry, self.name)
        blows.declare(registry, self.name)
        registry.templates.register(MESSAGES)
