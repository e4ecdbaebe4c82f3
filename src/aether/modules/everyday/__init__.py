"""What players try besides the business of a story: pushing, sitting, eating, smelling, and a world's own verbs."""

from pathlib import Path

from aether.modules.base import AetherModule, ModuleRegistry
from aether.modules.everyday import events, improvised, looking, nourishment, plain_deeds, resting, switches
from aether.modules.everyday.messages import MESSAGES


class EverydayModule(AetherModule):
    name = "everyday"

    def register(self, registry: ModuleRegistry) -> None:
        for part in (looking, resting, nourishment, switches, plain_deeds, improvised, events):
            part.declare(registry, self.name)
        registry.templates.register(MESSAGES)
        registry.rules.register_file(Path(__file__).with_name("rules.yaml"))
