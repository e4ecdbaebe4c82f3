from aether.modules.base import AetherModule, ModuleRegistry


class PropertyModule(AetherModule):
    name = "property"

    def register(self, registry: ModuleRegistry) -> None:
        pass
