"""Examining, searching and showing. What a thing carries as facts becomes evidence."""

from collections.abc import Container, Iterable
from typing import Self

from pydantic import BaseModel, model_validator

from aether.modules.base import (
    Action,
    AetherModule,
    Fact,
    MemoryCategory,
    ModuleRegistry,
    Refusal,
    Viewpoint,
    World,
    WorldEvent,
    carried_item,
    event,
    person_present,
)


class ExamineParams(BaseModel):
    item_id: str | None = None
    location_id: str | None = None
    character_id: str | None = None
    passage_id: str | None = None

    @model_validator(mode="after")
    def _names_one_thing(self) -> Self:
        if sum(each is not None for each in (self.item_id, self.location_id, self.character_id, self.passage_id)) != 1:
            raise ValueError("give exactly one of item_id, location_id, character_id and passage_id")
        return self


class SearchParams(BaseModel):
    location_id: str | None = None


class PresentParams(BaseModel):
    item_id: str
    target_character_id: str


class Examined(ExamineParams):
    actor_id: str
    findings: str


class Searched(BaseModel):
    actor_id: str
    location_id: str
    found_item_ids: list[str]
    found_character_ids: list[str]


class Presented(PresentParams):
    actor_id: str


def examine(world: World, action: Action) -> list[WorldEvent]:
    actor, params = action.actor_id, ExamineParams(**action.data.parameters)
    kinds: Iterable[tuple[str | None, Container[str]]]
    kinds = zip(dict(params).values(), (world.items, world.locations, world.characters, world.passages), strict=True)
    thing = next((each for each, kind in kinds if each in kind), None)
    if thing is None or not world.can_see(actor, thing):
        raise Refusal("refusal.not_here")
    findings = world.entity(thing).description
    return [event(world, actor, "examined", targets=[thing], actor_id=actor, findings=findings, **dict(params))]


def seeing_an_examination(world: World, examined: WorldEvent) -> Iterable[Viewpoint]:
    actor, thing = examined.data.attributes["actor_id"], world.entity(examined.target_ids[0])
    clue = bool(thing.facts)
    states = [world.phrase(Fact(thing.id, name, value)) for name, value in thing.properties.items()]
    if thing.id not in world.characters:
        states = [each.replace(f"{world.label(thing.id)} is ", "it is ", 1) for each in states]
    findings = " ".join(filter(None, [thing.description, *(f"{each[:1].upper()}{each[1:]}." for each in states)]))
    key = "examined.findings" if findings else "examined" if clue else "examined.nothing"
    slots = {"findings": findings} if states else {}
    yield Viewpoint([actor], key, slots, facts=thing.facts, read_from=thing.id, importance=0.7 if clue else 0.35)
    onlookers = [who for who in examined.witnessed_by if who != actor]
    if any(item and item.hidden for item in map(world.get_item, (thing.id, *world.holders_of(thing.id)))):
        yield Viewpoint(onlookers, "examined.unseen")
    elif thing.id in world.characters[actor].inventory.item_ids:
        # What is in someone's pocket is out of it while they study it.
        yield Viewpoint(onlookers, facts=[Fact(thing.id, "location", actor)], also_knowing=[actor])
    else:
        yield Viewpoint(onlookers)


def search_location(world: World, action: Action) -> list[WorldEvent]:
    actor, room = action.actor_id, world.location_of(action.actor_id)
    if room is None:
        raise Refusal("refusal.nowhere")
    if SearchParams(**action.data.parameters).location_id not in (None, room):
        raise Refusal("search_location.elsewhere")
    things = list(world.locations[room].item_ids)
    for item in map(world.items.__getitem__, things):
        things += item.item_ids if item.container_open else []
    found = [item for item in things if world.items[item].hidden]
    lurkers = [who for who in world.locations[room].character_ids if world.characters[who].state.hidden]
    for each in (*found, *lurkers):
        world.make_true(Fact(each, "hidden", False))
    attributes = {"actor_id": actor, "location_id": room, "found_item_ids": found, "found_character_ids": lurkers}
    return [event(world, actor, "location_searched", targets=(), witnesses=None, **attributes)]


def seeing_a_search(world: World, searched: WorldEvent) -> Iterable[Viewpoint]:
    attributes = searched.data.attributes
    found = [*attributes["found_item_ids"], *attributes["found_character_ids"]]
    facts = [Fact(each, "location", world.truth(each, "location")) for each in found]
    if found:
        yield Viewpoint(wording="location_searched.found", slots={"found": found}, facts=facts, importance=0.7)
    else:
        yield Viewpoint()


def present_evidence(world: World, action: Action) -> list[WorldEvent]:
    actor, params = action.actor_id, PresentParams(**action.data.parameters)
    carried_item(world, actor, params.item_id, free=False)
    shown_to = person_present(world, actor, params.target_character_id).id
    return [event(world, actor, "evidence_presented", targets=[shown_to], actor_id=actor, **dict(params))]


def seeing_evidence(world: World, presented: WorldEvent) -> Iterable[Viewpoint]:
    """The room sees what is shown. Only the two who hold it between them see what it says."""
    item = world.items[presented.data.attributes["item_id"]]
    close = [presented.data.attributes["actor_id"], *presented.target_ids]
    yield Viewpoint(close, facts=item.facts, read_from=item.id)
    onlookers = [who for who in presented.witnessed_by if who not in close]
    yield Viewpoint(onlookers, facts=[Fact(item.id, "location", item.holder_id)], also_knowing=close)


class DetectiveModule(AetherModule):
    name = "detective"

    def register(self, registry: ModuleRegistry) -> None:
        verb, name = registry.actions.register, self.name
        slots = ("item_id:item", "character_id:person", "passage_id:door", "location_id:place")
        looks = ("examine|x|inspect|study|read|check", "look|l at|in|inside")
        verb(
            "examine", name, ExamineParams, examine, phrases=[f"{look} {{{slot}}}" for look in looks for slot in slots]
        )
        verb("search_location", name, SearchParams, search_location, phrases=["search [{location_id:place}]"])
        shows = [
            "show|present {item_id:held} to {target_character_id:person}",
            "show {target_character_id:person} {item_id:held}",
        ]
        verb("present_evidence", name, PresentParams, present_evidence, phrases=shows)

        for event_type, model, importance, viewpoints in (
            ("examined", Examined, 0.2, seeing_an_examination),
            ("location_searched", Searched, 0.3, seeing_a_search),
            ("evidence_presented", Presented, 0.7, seeing_evidence),
        ):
            category = MemoryCategory.DISCOVERY
            registry.events.register(
                event_type, name, model, importance=importance, category=category, viewpoints=viewpoints
            )
        registry.templates.register(
            {
                "examined": "{actor} [examine] {target}.",
                "examined.findings": "{actor} [examine] {target}. {findings}",
                "examined.nothing": "{actor} [examine] {target} and [find/finds/found] nothing remarkable.",
                "examined.unseen": "{actor} [peer] at something.",
                "location_searched": "{actor} [search] {location_id} and [find/finds/found] nothing new.",
                "location_searched.found": "{actor} [search] {location_id} and [discover] {found}.",
                "evidence_presented": "{actor} [show] {item_id} to {target}.",
                "search_location.elsewhere": "{actor} [can/can/could] only search the room {actor} [be] in.",
            }
        )
