"""Promises and debts: made in talk, kept as goals, and resented by whoever believes them broken."""

from pathlib import Path

from aether.modules.base import AetherModule, ModuleRegistry
from aether.modules.promises import behaviour, events, keeping, verbs
from aether.modules.promises.ledger import LEDGERS
from aether.modules.promises.messages import ATTRIBUTES, MESSAGES
from aether.modules.trade import TradeModule


class PromiseModule(AetherModule):
    name = "promises"

    def register(self, registry: ModuleRegistry) -> None:
        if TradeModule.name not in registry.installed:  # a debt is paid with trade's verbs
            registry.install(TradeModule())
        verbs.declare(registry, self.name)
        events.declare(registry, self.name)
        keeping.declare(registry, self.name)
        behaviour.declare(registry)
        registry.components.register(LEDGERS)
        for name, (wording, denial) in ATTRIBUTES.items():
            registry.attributes.register(name, many=True, wording=wording, denial=denial)
        registry.templates.register(MESSAGES)
        registry.rules.register_file(Path(__file__).with_name("rules.yaml"))
