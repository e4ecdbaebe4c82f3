"""The verbs of requests."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated, Any

from pydantic import ConfigDict, Field, ValidationError

from aether.core.deferred import DeferredModel, fresh
from aether.modules.base import (
    LOCATION,
    Action,
    Character,
    ModuleRegistry,
    Refusal,
    Role,
    World,
    WorldAction,
    WorldEvent,
    event,
    label_action,
    person_present,
    worded,
)

Priority = Annotated[float, Field(ge=0, le=10, allow_inf_nan=False)]

NOT_FOR_THE_ASKING = frozenset({Role.OWN_UP, Role.ASK_TO_ACT})
"""With verbs that need confirming: a request must not draw out a secret, end the story or chain for ever."""
FREE_WORDS = ("topic", "text", "activity", "slot", "reason")
"""Parameters that name nothing, even if they spell an id."""


class Errand(DeferredModel):
    model_config = ConfigDict(extra="forbid")

    type: str
    parameters: dict[str, Any] = fresh(dict)
    target_id: str | None = None


class RequestParams(DeferredModel):
    target_character_id: str
    action: Errand
    priority: Priority = 3
    """A higher one costs the listener more. None gets round a refusal."""


def request(registry: ModuleRegistry, world: World, action: Action) -> Iterator[WorldEvent]:
    asker, params = action.actor_id, RequestParams(**action.data.parameters)
    listener, errand = person_present(world, asker, params.target_character_id), params.action
    spec = registry.actions.get(errand.type)
    if spec.confirm or not NOT_FOR_THE_ASKING.isdisjoint(spec.roles):
        raise Refusal("request.out_of_place", person=listener.id)
    try:
        checked = spec.parameter_model.model_validate(errand.parameters)
    except ValidationError:
        raise Refusal("request.unclear", person=listener.id) from None
    parameters = checked.model_dump(mode="json", exclude_unset=True)
    values = {**parameters, "target": errand.target_id}
    ids = [value for name, value in values.items() if name not in FREE_WORDS]
    named = [each for value in ids for each in (value if isinstance(value, list) else [value])]
    deed = label_action(spec, values, partial(_as_named_by, world, world.characters[asker]))
    yield event(world, asker, "request_made", targets=[listener.id], deed=deed, **dict(params))
    if listener.is_player:  # a player answers for itself
        return
    concerning = [each for each in named if isinstance(each, str)]
    stance = listener.take_stance(asker, params.priority, errand.type, concerning, getattr(checked, "claim", None))
    reason = None if stance.agrees else stance.reason
    if reason is None:
        data = WorldAction(type=errand.type, parameters=parameters)
        listener.take_on(Action(actor_id=listener.id, target_id=errand.target_id, data=data), asker)
    response = {"requester_id": asker, "deed": deed, "priority": params.priority, "energy": listener.energy.level}
    response |= {"own_words": stance.words, "rule": stance.rule}
    outcome = "request_refused" if reason else "request_accepted"
    yield event(world, listener.id, outcome, targets=[asker], witnesses=None, reason=reason, **response)


def _as_named_by(world: World, asker: Character, value: object) -> str:
    """An asker cannot put a name to an item that it has never seen or heard of, nor tell it from none at all."""
    if value == asker.id:
        return worded(world, "request_made.asker")
    if not isinstance(value, str) or any(value in kind for kind in (world.locations, world.passages, world.characters)):
        return world.label(value, asker.id)
    known = world.can_see(asker.id, value) or asker.belief_history(value, LOCATION)
    return world.label(value, asker.id) if known else worded(world, "request_made.unknown")


def declare(registry: ModuleRegistry, module: str) -> None:
    registry.actions.register(
        "request",
        module,
        RequestParams,
        partial(request, registry),
        phrases=[
            "ask|tell {target_character_id:person} to {action:command}",
            "{target_character_id:person}, {action:command}",
        ],
        roles={Role.ASK_TO_ACT: {"person": "target_character_id"}},
    )
