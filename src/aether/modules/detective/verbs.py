"""The verbs of examining, searching and showing."""

from collections.abc import Container, Iterable
from typing import Self

from pydantic import model_validator

from aether.core.deferred import DeferredModel
from aether.modules.base import (
    HIDDEN,
    Action,
    Attempt,
    Fact,
    ModuleRegistry,
    Refusal,
    Role,
    World,
    WorldEvent,
    carried_item,
    event,
    person_present,
)


class ExamineParams(DeferredModel):
    item_id: str | None = None
    location_id: str | None = None
    character_id: str | None = None
    passage_id: str | None = None

    @model_validator(mode="after")
    def _names_one_thing(self) -> Self:
        if sum(each is not None for each in (self.item_id, self.location_id, self.character_id, self.passage_id)) != 1:
            raise ValueError("give exactly one of item_id, location_id, character_id and passage_id")
        return self


class SearchParams(DeferredModel):
    location_id: str | None = None


class PresentParams(DeferredModel):
    item_id: str
    target_character_id: str


def examine(world: World, action: Action) -> list[WorldEvent]:
    actor, params = action.actor_id, ExamineParams(**action.data.parameters)
    kinds: Iterable[tuple[str | None, Container[str]]]
    kinds = zip(dict(params).values(), (world.items, world.locations, world.characters, world.passages), strict=True)
    thing = next((each for each, kind in kinds if each in kind), None)
    if thing is None or not world.can_see(actor, thing):
        raise Refusal("refusal.not_here")
    findings = world.entity(thing).description
    return [event(world, actor, "examined", targets=[thing], actor_id=actor, findings=findings, **dict(params))]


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
        world.make_true(Fact(each, HIDDEN, False))
    attributes = {"actor_id": actor, "location_id": room, "found_item_ids": found, "found_character_ids": lurkers}
    return [event(world, actor, "location_searched", targets=(), witnesses=None, **attributes)]


def present_evidence(world: World, action: Action) -> list[WorldEvent]:
    actor, params = action.actor_id, PresentParams(**action.data.parameters)
    carried_item(world, actor, params.item_id, free=False)
    shown_to = person_present(world, actor, params.target_character_id).id
    return [event(world, actor, "evidence_presented", targets=[shown_to], actor_id=actor, **dict(params))]


def _names_no_other_room(attempt: Attempt) -> bool:
    return attempt.named("place") in (None, attempt.room)


_AND_WHY = "for {_:text}"


def declare(registry: ModuleRegistry, module: str) -> None:
    slots = ("item_id:item", "character_id:person", "passage_id:door", "location_id:place")
    looks = ("examine|x|inspect|study|read|check", "look|l at")
    registry.actions.register(
        "examine",
        module,
        ExamineParams,
        examine,
        phrases=[f"{look} {{{slot}}}" for look in looks for slot in slots],
        habits=[
            *(f"look|l in|inside|into {{{slot}}}" for slot in slots),
            *(f"look|l|see|watch|view|observe|describe|investigate|check {{{slot}}}" for slot in slots[:3]),
            "check out {item_id:item}",
            *(f"examine|x|inspect|study|read|check|look|l [at] {{{slot}}} {_AND_WHY}" for slot in slots[:3]),
            "examine|x|inspect|study|read|check|look|l [at] {item_id:item} on|in|by|near|behind|beside {_:anything}",
            "consult {item_id:item} about|on {_:text}",
            "look up {_:text} in {item_id:item}",
            "read|flip|leaf|browse|skim through {item_id:item}",
            "read [about] {_:text} in {item_id:item}",
        ],
        roles={
            Role.INSPECT: {"item": "item_id", "person": "character_id", "door": "passage_id", "place": "location_id"}
        },
        worth_trying=_names_no_other_room,
    )
    registry.actions.register(
        "search_location",
        module,
        SearchParams,
        search_location,
        phrases=["search [{location_id:place}]"],
        habits=[
            "search|rummage [in|through|among] {_:item}",
            "search|rummage [in|through|among] {_:scenery}",
            "look|search under|behind|beneath {_:thing}",
            "look|search|hunt|check|dust [around] for {_:text}",
            "search|check {location_id:place} for {_:text}",
            "feel|reach|grope [around] in|into|inside|among|up|down|through {_:anything}",
            "put|stick|slip [my|a] hand|arm|fingers in|into|inside|behind {_:anything}",
            "look|search|check between|among|amongst {_:anything}",
            "search|dust {_:anything} for {_:text}",
            "check|examine|x|inspect|scan {_:scenery} for {_:text}",
            "search {_:text} things|belongings|stuff|possessions",
            "investigate|explore|rummage [around] [{location_id:place}]",
        ],
        roles={Role.SEARCH: {"place": "location_id"}},
        worth_trying=_names_no_other_room,
    )
    registry.actions.register(
        "present_evidence",
        module,
        PresentParams,
        present_evidence,
        phrases=[
            "show|present {item_id:held} to {target_character_id:person}",
            "show {target_character_id:person} {item_id:held}",
        ],
        habits=["confront {target_character_id:person} with {item_id:held}"],
        roles={Role.SHOW: {"item": "item_id", "person": "target_character_id"}},
    )
