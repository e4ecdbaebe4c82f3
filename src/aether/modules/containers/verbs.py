"""The verbs of containers."""

from aether.core.deferred import DeferredModel
from aether.modules.base import (
    LOCKED,
    OPEN,
    Action,
    Fact,
    ModuleRegistry,
    Refusal,
    Role,
    World,
    WorldEvent,
    carried_item,
    event,
)
from aether.modules.shared.handling import (
    container_in_reach,
    could_be_taken,
    expose,
    placing,
    stands_open,
    stands_shut,
    stow,
    swinging,
    take,
)


class ContainerParams(DeferredModel):
    container_id: str


class TransferParams(ContainerParams):
    item_id: str


def open_container(world: World, action: Action) -> list[WorldEvent]:
    actor = action.actor_id
    container = container_in_reach(world, actor, ContainerParams(**action.data.parameters).container_id, open_one=False)
    if container.container_open:
        raise Refusal("open.already", thing=container.id)
    if container.locked:
        raise Refusal("open.locked", thing=container.id, learned=[Fact(container.id, LOCKED, True)])
    expose(world, actor, container.id)
    container.container_open = True
    for item in container.item_ids:
        world.items[item].hidden = False
    return [event(world, actor, "container_opened", container_id=container.id, actor_id=actor, container_open=True)]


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


def declare(registry: ModuleRegistry, module: str) -> None:
    registry.actions.register(
        "open_container",
        module,
        ContainerParams,
        open_container,
        phrases=["open {container_id:container}"],
        habits=[
            "search|rummage|rifle|frisk|loot [in|through] {container_id:container}",
            "look|l|reach|feel|peek in|inside|into {container_id:container}",
            "go|look through {container_id:container}",
            "open up {container_id:container}",
            "empty {container_id:container}",
        ],
        roles={Role.OPEN_BOX: {"container": "container_id"}},
        worth_trying=stands_shut,
        **swinging("?container_id", "item", opening=True),
    )
    registry.actions.register(
        "close_container",
        module,
        ContainerParams,
        close_container,
        phrases=["close|shut {container_id:container}"],
        roles={Role.SHUT_BOX: {"container": "container_id"}},
        worth_trying=stands_open,
        **swinging("?container_id", "item", opening=False),
    )
    registry.actions.register(
        "put_in",
        module,
        TransferParams,
        put_in,
        phrases=["put|place|insert|drop {item_id:held} in|into|inside|on {container_id:container}"],
        habits=["throw|toss|slip|stow {item_id:held} in|into {container_id:container}"],
        roles={Role.PART_WITH: {"item": "item_id", "container": "container_id"}},
        worth_trying=stands_open,
        **placing("?container_id", "item", Fact("?container_id", OPEN, True)),
    )
    registry.actions.register(
        "take_from",
        module,
        TransferParams,
        take_from,
        phrases=[
            "take|get|remove {item_id:item} from {container_id:container}",
            "take|get|remove {item_id:item} out of {container_id:container}",
        ],
        roles={Role.TAKE: {"item": "item_id", "container": "container_id"}},
        worth_trying=could_be_taken,
    )
