"""Making a living: work, food and money, and the want, debt and temptation that come of them."""

from pathlib import Path

from aether.modules.base import AetherModule, ModuleRegistry
from aether.modules.bonds import BondsModule
from aether.modules.livelihood import cash_box, needs, provisions, work
from aether.modules.livelihood.means import BOXES, HARD_UP, MEANS, ROBBED_OF
from aether.modules.livelihood.messages import ATTRIBUTES, MESSAGES
from aether.modules.promises import PromiseModule


class LivelihoodModule(AetherModule):
    name = "livelihood"

    def register(self, registry: ModuleRegistry) -> None:
        for needed in (PromiseModule, BondsModule):  # for debts, and for having it out with a thief
            if needed.name not in registry.installed:
                registry.install(needed())
        for part in (work, provisions, cash_box):
            part.declare(registry, self.name)
        needs.declare(registry)
        registry.components.register(MEANS)
        registry.components.register(BOXES)
        for name, (wording, denial, importance) in ATTRIBUTES.items():
            changes = name in (HARD_UP, ROBBED_OF)
            declare = registry.attributes.register
            declare(name, many=not changes, changes=changes, wording=wording, denial=denial, importance=importance)
        registry.templates.register(MESSAGES)
        registry.rules.register_file(Path(__file__).with_name("rules.yaml"))
