"""How the search of a body is seen, and what one finds on coming round. For blows, see `shared/blows.py`."""

from collections.abc import Iterable

from aether.cognition.episodes import realise
from aether.core.deferred import DeferredModel
from aether.domain.tables import tables_of
from aether.mind.beliefs.believer import Believer
from aether.mind.beliefs.trail import Trail
from aether.mind.records import MemoryType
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


def take_stock(world: World, came_round: WorldEvent) -> None:
    """Whoever comes round, with help or without, finds their wits and then pats their pockets."""
    person = world.characters[came_round.target_ids[0]]
    realise(world, person.id, "noticed.daze", {}, importance=0.6, type=MemoryType.OBSERVED)
    believer = Believer(Trail(tables_of(world), person.id))
    for item in filter(None, believer.trail.subjects(LOCATION)):
        held = believer.belief(item, LOCATION)
        if held and held.value == person.id and not person.has_item(item):
            realise(world, person.id, "noticed.robbed", {"item": item}, importance=0.7, type=MemoryType.OBSERVED)


def declare(registry: ModuleRegistry, module: str) -> None:
    registry.reactions.register("came_round", f"{module}.taking_stock", take_stock)
    registry.events.register(
        "body_searched",
        module,
        BodySearched,
        importance=0.6,
        category=MemoryCategory.DISCOVERY,
        viewpoints=seeing_a_search,
    )
