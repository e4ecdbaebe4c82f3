"""Bribes and threats: requests that come with something more, and that onlookers remember."""

from pathlib import Path

from aether.modules.base import AetherModule, ModuleRegistry
from aether.modules.persuasion import events, verbs
from aether.modules.persuasion.messages import ATTRIBUTES, MESSAGES
from aether.modules.requests import events as request_events
from aether.modules.requests.messages import MESSAGES as REQUEST_MESSAGES


class PersuasionModule(AetherModule):
    name = "persuasion"

    def register(self, registry: ModuleRegistry) -> None:
        if "request_made" not in registry.events.specs:  # they are answered as requests are
            request_events.declare(registry, self.name)
            registry.templates.register(REQUEST_MESSAGES)
        verbs.declare(registry, self.name)
        events.declare(registry, self.name)
        registry.templates.register(MESSAGES)
        for name, (wording, denial) in ATTRIBUTES.items():
            registry.attributes.register(name, many=True, wording=wording, denial=denial)
        registry.rules.register_file(Path(__file__).with_name("rules.yaml"))
