from aether.modules.base import AetherModule, ModuleRegistry


class TradeModule(AetherModule):
    name = "trade"

    def register(self, registry: ModuleRegistry) -> None:
        pass
