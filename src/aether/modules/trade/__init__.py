"""Buying, selling and paying. What a seller asks, and whether it serves at all, follow what it believes of you."""

from pathlib import Path

from aether.core.facts import PRICE
from aether.modules.base import AetherModule, ModuleRegistry
from aether.modules.trade import behaviour, events, records, verbs
from aether.modules.trade.messages import MESSAGES, PRICE_DENIAL, PRICE_WORDING


class TradeModule(AetherModule):
    name = "trade"

    def register(self, registry: ModuleRegistry) -> None:
        verbs.declare(registry, self.name)
        events.declare(registry, self.name)
        behaviour.declare(registry, self.name)
        registry.components.register(records.LAST_PRICES)
        registry.components.register(records.DEALERS)
        registry.attributes.register(PRICE, changes=True, wording=PRICE_WORDING, denial=PRICE_DENIAL)
        registry.templates.register(MESSAGES)
        registry.rules.register_file(Path(__file__).with_name("rules.yaml"))
