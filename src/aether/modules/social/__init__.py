"""Relationships shift with talk, gifts and evidence. Whether a speaker lied plays no part until it is found out."""

from pathlib import Path

from aether.modules.base import AetherModule, ModuleRegistry
from aether.modules.social import reactions


class SocialModule(AetherModule):
    name = "social"

    def register(self, registry: ModuleRegistry) -> None:
        reactions.declare(registry, self.name)
        registry.rules.register_file(Path(__file__).with_name("rules.yaml"))
