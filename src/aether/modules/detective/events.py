"""The events of examining, searching and showing, and how they are perceived."""

from collections.abc import Iterable

from aether.core.deferred import DeferredModel
from aether.domain.recognition import description_of, named_as
from aether.domain.tables import tables_of
from aether.modules.base import (
    LOCATION,
    Fact,
    MemoryCategory,
    ModuleRegistry,
    Viewpoint,
    World,
    WorldEvent,
)
from aether.modules.detective.messages import with_a_pronoun
from aether.modules.detective.verbs import ExamineParams, PresentParams


class Examined(ExamineParams):
    actor_id: str
    findings: str


class Searched(DeferredModel):
    actor_id: str
    location_id: str
    found_item_ids: list[str]
    found_character_ids: list[str]


class Presented(PresentParams):
    actor_id: str


def seeing_an_examination(world: World, examined: WorldEvent) -> Iterable[Viewpoint]:
    actor, thing = examined.data.attributes["actor_id"], world.entity(examined.target_ids[0])
    tables = tables_of(world)
    facts = () if tables.worn_guise(thing.id) and thing.id != actor else thing.facts
    clue, seen_as = bool(facts), named_as(tables, actor, thing.id)
    states = [world.phrase(Fact(seen_as, name, value)) for name, value in thing.properties.items()]
    if thing.id not in world.characters:
        states = [with_a_pronoun(each, world.label(thing.id)) for each in states]
    findings = " ".join(
        filter(None, [description_of(tables, actor, thing.id), *(f"{each[:1].upper()}{each[1:]}." for each in states)])
    )
    key = "examined.findings" if findings else "examined" if clue else "examined.nothing"
    slots = {"findings": findings} if findings and findings != examined.data.attributes["findings"] else {}
    yield Viewpoint([actor], key, slots, facts=facts, read_from=thing.id, importance=0.7 if clue else 0.35)
    onlookers = [who for who in examined.witnessed_by if who != actor]
    if any(item and item.hidden for item in map(world.get_item, (thing.id, *world.holders_of(thing.id)))):
        yield Viewpoint(onlookers, "examined.unseen")
    elif thing.id in world.characters[actor].inventory.item_ids:
        # What is in someone's pocket is out of it while they study it.
        yield Viewpoint(onlookers, facts=[Fact(thing.id, LOCATION, actor)], also_knowing=[actor])
    else:
        yield Viewpoint(onlookers)


def seeing_a_search(world: World, searched: WorldEvent) -> Iterable[Viewpoint]:
    attributes = searched.data.attributes
    found = [*attributes["found_item_ids"], *attributes["found_character_ids"]]
    facts = [Fact(each, LOCATION, world.truth(each, LOCATION)) for each in found]
    if found:
        yield Viewpoint(wording="location_searched.found", slots={"found": found}, facts=facts, importance=0.7)
    else:
        yield Viewpoint()


def seeing_evidence(world: World, presented: WorldEvent) -> Iterable[Viewpoint]:
    """The room sees what is shown. Only the two who hold it between them see what it says."""
    item = world.items[presented.data.attributes["item_id"]]
    close = [presented.data.attributes["actor_id"], *presented.target_ids]
    yield Viewpoint(close, facts=item.facts, read_from=item.id)
    onlookers = [who for who in presented.witnessed_by if who not in close]
    yield Viewpoint(onlookers, facts=[Fact(item.id, LOCATION, item.holder_id)], also_knowing=close)


def declare(registry: ModuleRegistry, module: str) -> None:
    declare_event = registry.events.register
    declare_event(
        "examined",
        module,
        Examined,
        importance=0.2,
        category=MemoryCategory.DISCOVERY,
        viewpoints=seeing_an_examination,
    )
    declare_event(
        "location_searched",
        module,
        Searched,
        importance=0.3,
        category=MemoryCategory.DISCOVERY,
        viewpoints=seeing_a_search,
    )
    declare_event(
        "evidence_presented",
        module,
        Presented,
        importance=0.7,
        category=MemoryCategory.DISCOVERY,
        viewpoints=seeing_evidence,
    )
