from aether.modules.base import AetherModule, ModuleRegistry


class PersuasionModule(AetherModule):
    name = "persuasion"

    def register(self, registry: ModuleRegistry) -> None:
        pass
