from aether.modules.base import AetherModule, ModuleRegistry


class HarmModule(AetherModule):
    name = "harm"

    def register(self, registry: ModuleRegistry) -> None:
        pass
