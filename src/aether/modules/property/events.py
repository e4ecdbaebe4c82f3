"""A loan, and what a gift or an owner's request does to whose a thing is."""

from collections.abc import Iterable

from aether.cognition.inference import conclude
from aether.core.facts import BELONGS_TO
from aether.domain.tables import tables_of
from aether.mind.beliefs.believer import Believer
from aether.mind.beliefs.trail import Trail
from aether.modules.base import LOCATION, Fact, MemoryCategory, ModuleRegistry, Viewpoint, World, WorldEvent
from aether.modules.property.verbs import ThingParams
from aether.modules.social.misdeeds import STOLE

ENTRUSTED_WITH = "entrusted_with"


def seeing_a_loan(world: World, lent: WorldEvent) -> Iterable[Viewpoint]:
    item, (borrower,) = lent.data.attributes["item_id"], lent.target_ids
    yield Viewpoint(facts=[Fact(item, LOCATION, borrower), Fact(borrower, ENTRUSTED_WITH, item)])


def pass_the_title(world: World, given: WorldEvent) -> None:
    """An owner's gift is for keeps, unless it was made under threat."""
    item, (recipient,) = world.items[given.data.attributes["item_id"]], given.target_ids
    giver = given.actor_id or ""

    def looks_forced(who: str) -> bool:
        return _believes(
            world, who, Fact(world.perceived_as(who, recipient), "threatened", world.perceived_as(who, giver))
        )

    if item.belongs_to == giver and not looks_forced(giver):
        item.belongs_to = recipient
    for who in _taking_it_for_the_owner(world, given, item.id):
        if not looks_forced(who):
            conclude(world, who, Fact(item.id, BELONGS_TO, world.perceived_as(who, recipient)), (), 1.0)


def give_leave(world: World, request: WorldEvent) -> None:
    """Whoever is asked by an owner to do something with a thing may lay hands on it."""
    errand, (helper,) = request.data.attributes["action"], request.target_ids
    item = dict(errand)["parameters"].get("item_id")
    for who in _taking_it_for_the_owner(world, request, item) if isinstance(item, str) else ():
        taken_for = world.perceived_as(who, helper)
        has_it = Fact(item, LOCATION, taken_for), Fact(taken_for, STOLE, item)
        if not any(_believes(world, who, each) for each in has_it):  # asking for it back is no leave to keep it
            conclude(world, who, Fact(taken_for, ENTRUSTED_WITH, item), (), 1.0)


def _taking_it_for_the_owner(world: World, happened: WorldEvent, item: str) -> list[str]:
    """The witnesses who believe that a thing belongs to the actor."""
    actor = happened.actor_id or ""
    return [
        who
        for who in happened.witnessed_by
        if _believes(world, who, Fact(item, BELONGS_TO, world.perceived_as(who, actor)))
    ]


def _believes(world: World, who: str, fact: Fact) -> bool:
    return Believer(Trail(tables_of(world), who)).believes(fact)


def declare(registry: ModuleRegistry, module: str) -> None:
    registry.events.register(
        "item_lent", module, ThingParams, importance=0.6, category=MemoryCategory.SOCIAL, viewpoints=seeing_a_loan
    )
    registry.reactions.register("item_given", module, pass_the_title)
    registry.reactions.register("request_made", module, give_leave)
