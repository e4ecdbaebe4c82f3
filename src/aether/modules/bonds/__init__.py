"""Ties that grow and sour: company, friendship, courtship, jealousy, grudges and making peace."""

from pathlib import Path

from aether.modules.base import AetherModule, ModuleRegistry
from aether.modules.bonds import company, courtship, feuds, reflection
from aether.modules.bonds.hearts import HEARTS
from aether.modules.bonds.messages import ATTRIBUTES, MESSAGES
from aether.modules.shared.dealings import WEIGHTS


class BondsModule(AetherModule):
    name = "bonds"

    def register(self, registry: ModuleRegistry) -> None:
        for part in (company, feuds, courtship, reflection):
            part.declare(registry, self.name)
        registry.components.register(HEARTS)
        for name, (wording, denial, importance) in ATTRIBUTES.items():
            registry.attributes.register(name, many=True, wording=wording, denial=denial, importance=importance)
        registry.templates.register(WEIGHTS | MESSAGES)
        registry.rules.register_file(Path(__file__).with_name("rules.yaml"))
