"""Parties, and meetings of two: deciding on one, inviting, coming or staying away, and noticing who did."""

from pathlib import Path

from aether.modules.base import AetherModule, ModuleRegistry
from aether.modules.gatherings import attending, hosting, invitations
from aether.modules.gatherings.guest_lists import GUEST_LISTS, VENUE
from aether.modules.gatherings.messages import ATTRIBUTES, MESSAGES
from aether.modules.shared.dealings import WEIGHTS


class GatheringsModule(AetherModule):
    name = "gatherings"

    def register(self, registry: ModuleRegistry) -> None:
        for part in (hosting, invitations, attending):
            part.declare(registry, self.name)
        registry.components.register(GUEST_LISTS)
        for name, (many, wording, denial) in ATTRIBUTES.items():
            importance = 0.0 if name == VENUE else 0.2
            registry.attributes.register(name, many=many, wording=wording, denial=denial, importance=importance)
        registry.templates.register(WEIGHTS | MESSAGES)
        registry.rules.register_file(Path(__file__).with_name("rules.yaml"))
