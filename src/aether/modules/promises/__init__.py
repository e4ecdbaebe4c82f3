from aether.modules.base import AetherModule, ModuleRegistry


class PromiseModule(AetherModule):
    name = "promises"

    def register(self, registry: ModuleRegistry) -> None:
        pass
