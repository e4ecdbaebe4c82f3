"""What people do about masks, impostors and strangers. That a disguise fools them at all needs no module."""

from pathlib import Path

from aether.modules.base import AetherModule, ModuleRegistry
from aether.modules.disguise import behaviour, verbs
from aether.modules.disguise.messages import MESSAGES, WORDINGS


class DisguiseModule(AetherModule):
    name = "disguise"

    def register(self, registry: ModuleRegistry) -> None:
        verbs.declare(registry, self.name)
        behaviour.declare(registry, self.name)
        for attribute, (wording, denial) in WORDINGS.items():
            registry.attributes.register(attribute, many=True, wording=wording, denial=denial)
        registry.templates.register(MESSAGES)
        registry.rules.register_file(Path(__file__).with_name("rules.yaml"))
