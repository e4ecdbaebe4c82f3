"""Chests, drawers and bags."""

from collections.abc import Iterable

from pydantic import BaseModel

from aether.modules.base import (
    Action,
    AetherModule,
    Fact,
    ModuleRegistry,
    Refusal,
    Viewpoint,
    World,
    WorldEvent,
    carried_item,
    event,
    showing,
)
from aether.modules.handling import SHUTTING, STOWING, container_in_reach, expose, placing, stow, swinging, take


class ContainerParams(BaseModel):
    container_id: str


class TransferParams(ContainerParams):
    item_id: str


class LidMoved(ContainerParams):
    actor_id: str
    container_open: bool


class Transferred(TransferParams):
    actor_id: str


def open_container(world: World, action: Action) -> list[WorldEvent]:
    actor = action.actor_id
    container = container_in_reach(world, actor, ContainerParams(**action.data.parameters).container_id, open_one=False)
    if container.container_open:
        raise Refusal("open.already", thing=container.id)
    if container.locked:
        raise Refusal("open.locked", thing=container.id, learned=[Fact(container.id, "locked", True)])
    expose(world, actor, container.id)
    container.container_open = True
    for item in container.item_ids:
        world.items[item].hidden = False
    return [event(world, actor, "container_opened", container_id=container.id, actor_id=actor, container_open=True)]


def seeing_inside(world: World, opened: WorldEvent) -> Iterable[Viewpoint]:
    container = world.items[opened.data.attributes["container_id"]]
    contents = list(container.item_ids)
    facts = [Fact(container.id, "open", True), *(Fact(item, "location", container.id) for item in contents)]
    if contents:
        yield Viewpoint(wording="container_opened.revealing", slots={"contents": contents}, facts=facts, importance=0.5)
    else:
        yield Viewpoint(facts=facts)


def close_container(world: World, action: Action) -> list[WorldEvent]:
    actor = action.actor_id
    container = container_in_reach(world, actor, ContainerParams(**action.data.parameters).container_id, open_one=False)
    if not container.container_open:
        raise Refusal("close.already", thing=container.id)
    expose(world, actor, container.id)
    container.container_open = False
    return [event(world, actor, "container_closed", container_id=container.id, actor_id=actor, container_open=False)]


def put_in(world: World, action: Action) -> list[WorldEvent]:
    actor, params = action.actor_id, TransferParams(**action.data.parameters)
    item = carried_item(world, actor, params.item_id)
    stow(world, actor, item, params.container_id)
    return [event(world, actor, "item_put_in", actor_id=actor, **dict(params))]


def take_from(world: World, action: Action) -> list[WorldEvent]:
    actor, params = action.actor_id, TransferParams(**action.data.parameters)
    container = container_in_reach(world, actor, params.container_id, open_one=True)
    if params.item_id not in container.item_ids or not world.in_reach(actor, params.item_id):
        raise Refusal("take_from.not_inside", thing=container.id)
    expose(world, actor, container.id)
    take(world, actor, world.items[params.item_id])
    return [event(world, actor, "item_taken_from", actor_id=actor, **dict(params))]


class ContainerModule(AetherModule):
    name = "containers"

    def register(self, registry: ModuleRegistry) -> None:
        verb, name = registry.actions.register, self.name
        for action_type, handler, words in (
            ("open_container", open_container, "open"),
            ("close_container", close_container, "close|shut"),
        ):
            use = swinging("?container_id", "item", opening=words == "open")
            verb(action_type, name, ContainerParams, handler, phrases=[f"{words} {{container_id:container}}"], **use)
        putting = ["put|place|insert|drop {item_id:held} in|into|inside|on {container_id:container}"]
        use = placing("?container_id", "item", Fact("?container_id", "open", True))
        verb("put_in", name, TransferParams, put_in, phrases=putting, **use)
        taking = [f"take|get|remove {{item_id:item}} {word} {{container_id:container}}" for word in ("from", "out of")]
        verb("take_from", name, TransferParams, take_from, phrases=taking)

        where = showing("item_id", "location")
        for event_type, model, wording, importance, viewpoints in (
            ("container_opened", LidMoved, "{actor} [open] {container_id}, revealing nothing.", 0.3, seeing_inside),
            ("container_closed", LidMoved, "{actor} [close] {container_id}.", 0.2, showing("container_id", "open")),
            ("item_put_in", Transferred, "{actor} [put/puts/put] {item_id} in {container_id}.", 0.5, where),
            ("item_taken_from", Transferred, "{actor} [take/takes/took] {item_id} from {container_id}.", 0.5, where),
        ):
            registry.events.register(
                event_type, name, model, wording=wording, importance=importance, viewpoints=viewpoints
            )
        registry.templates.register(
            {
                **SHUTTING,
                **STOWING,
                "container_opened.revealing": "{actor} [open] {container_id}, revealing {contents}.",
                "take_from.not_inside": "{actor} [see/sees/saw] no such thing in {thing}.",
            }
        )
