"""A module of your own: one verb, with its refusal, its wording and a table that is saved and undone."""

from pydantic import BaseModel

from aether import Aether
from aether.modules.base import (
    Action,
    AetherModule,
    Component,
    ModuleRegistry,
    Refusal,
    World,
    WorldEvent,
    event,
    reachable_item,
)

WINDINGS: Component[int] = Component("clockwork.windings", int)
FULLY_WOUND = 2


class WindParams(BaseModel):
    item_id: str


class Wound(WindParams):
    turns: int


def wind(world: World, action: Action) -> list[WorldEvent]:
    item = reachable_item(world, action.actor_id, WindParams(**action.data.parameters).item_id)
    windings = world.component(WINDINGS)
    turns = windings.get(item.id, 0) + 1
    if "clockwork" not in item.tags:
        raise Refusal("wind.no_spring", item=item.id)
    if turns > FULLY_WOUND:
        raise Refusal("wind.tight", item=item.id)
    windings[item.id] = turns
    return [event(world, action.actor_id, "item_wound", item_id=item.id, turns=turns)]


class ClockworkModule(AetherModule):
    name = "clockwork"

    def register(self, registry: ModuleRegistry) -> None:
        registry.components.register(WINDINGS)
        registry.actions.register("wind", self.name, WindParams, wind, phrases=["wind [up] {item_id:item}"])
        registry.events.register("item_wound", self.name, Wound, wording="{actor} [wind/winds/wound] {item_id}.")
        registry.templates.register(
            {"wind.no_spring": "{item} [have] no spring.", "wind.tight": "{item} [be] wound tight."}
        )


if __name__ == "__main__":
    aether = Aether().use(ClockworkModule())
    world = aether.create_world("The Toyshop")
    shop = world.create_location("Shop")
    ines = world.create_character("Ines", role="Player", location_id=shop.id)
    tomas = world.create_character("Tomas", location_id=shop.id)
    bird = world.create_item("tin bird", location_id=shop.id, tags=["clockwork"])
    session = world.create_session()

    for _ in range(3):
        result = aether.act(world, ines, "wind", item_id=bird, session=session)
        print(result.reason or f"Tomas remembers: {tomas.memory.episodic[-1].perspective}")
    aether.undo(world, session)
    print(f"Turns on the spring after an undo: {world.component(WINDINGS)[bird.id]}")
