"""Whose things are: lending, giving and returning them, and what comes of taking one without leave."""

from pathlib import Path

from aether.core.facts import BELONGS_TO
from aether.modules.base import AetherModule, ModuleRegistry
from aether.modules.property import behaviour, events, verbs
from aether.modules.property.messages import MESSAGES, WORDINGS


class PropertyModule(AetherModule):
    name = "property"

    def register(self, registry: ModuleRegistry) -> None:
        verbs.declare(registry, self.name)
        events.declare(registry, self.name)
        behaviour.declare(registry)
        for attribute, (wording, denial) in WORDINGS.items():
            registry.attributes.register(attribute, many=attribute != BELONGS_TO, wording=wording, denial=denial)
        registry.templates.register(MESSAGES)
        registry.rules.register_file(Path(__file__).with_name("rules.yaml"))
