"""Asking someone to do something. To be refused is a result with a reason, not a failure."""

from aether.engine.giving_way import giving_way
from aether.modules.base import AetherModule, ModuleRegistry
from aether.modules.requests import events, favours, verbs
from aether.modules.requests.messages import MESSAGES


class RequestModule(AetherModule):
    name = "requests"

    def register(self, registry: ModuleRegistry) -> None:
        verbs.declare(registry, self.name)
        with giving_way(registry, self.name):
            favours.declare(registry, self.name)
        events.declare(registry, self.name)
        registry.templates.register(MESSAGES)
