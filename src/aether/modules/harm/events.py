"""How the search of a body is perceived. Blows are in `shared/blows.py`, since an item's effect can deal one too."""

from collections.abc import Iterable

from aether.core.deferred import DeferredModel
from aether.modules.base import LOCATION, Fact, MemoryCategory, ModuleRegistry, Viewpoint, World, WorldEvent


class BodySearched(DeferredModel):
    found_item_ids: list[str]


def seeing_a_search(world: World, searched: WorldEvent) -> Iterable[Viewpoint]:
    found = searched.data.attributes["found_item_ids"]
    if found:
        facts = [Fact(each, LOCATION, world.truth(each, LOCATION)) for each in found]
        yield Viewpoint(wording="body_searched.found", slots={"found": found}, facts=facts)
    else:
        yield Viewpoint()


def declare(registry: ModuleRegistry, module: str) -> None:
    registry.events.register(
        "body_searched",
        module,
        BodySearched,
        importance=0.6,
        category=MemoryCategory.DISCOVERY,
        viewpoints=seeing_a_search,
    )
