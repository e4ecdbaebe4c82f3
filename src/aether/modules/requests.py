"""Asking someone to do something. To be refused is a result with a reason, not a failure."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from aether.modules.base import (
    Action,
    AetherModule,
    MemoryCategory,
    ModuleRegistry,
    Refusal,
    Viewpoint,
    World,
    WorldAction,
    WorldEvent,
    event,
    label_action,
    person_present,
)

Priority = Annotated[float, Field(ge=0, le=10, allow_inf_nan=False)]


class Errand(BaseModel):
    model_config = ConfigDict(extra="forbid")

    type: str
    parameters: dict[str, Any] = Field(default_factory=dict)
    target_id: str | None = None


class RequestParams(BaseModel):
    target_character_id: str
    action: Errand
    priority: Priority = 3
    """A higher one costs the listener more. None gets round a refusal."""


class Requested(RequestParams):
    deed: str


class Responded(BaseModel):
    requester_id: str
    deed: str
    priority: float
    energy: float
    reason: str | None = None
    """Why it was refused: tired, distrust, fear, secret or values. For the author; the requester hears only words."""


def request(registry: ModuleRegistry, world: World, action: Action) -> Iterator[WorldEvent]:
    asker, params = action.actor_id, RequestParams(**action.data.parameters)
    listener, errand = person_present(world, asker, params.target_character_id), params.action
    spec = registry.actions.get(errand.type)
    try:
        parameters = spec.parameter_model.model_validate(errand.parameters).model_dump(mode="json", exclude_unset=True)
    except ValidationError:
        raise Refusal("request.unclear", person=listener.id) from None
    values = {**parameters, "target": errand.target_id}
    named = [each for value in values.values() for each in (value if isinstance(value, list) else [value])]
    deed = label_action(spec, values, lambda each: "me" if each == asker else world.label(each))
    yield event(world, asker, "request_made", targets=[listener.id], deed=deed, **dict(params))
    if listener.is_player:  # a player answers for itself
        return
    reason = listener.weigh_demand(
        asker, params.priority, errand.type, [each for each in named if isinstance(each, str)]
    )
    if reason is None:
        data = WorldAction(type=errand.type, parameters=parameters)
        listener.take_on(Action(actor_id=listener.id, target_id=errand.target_id, data=data), asker)
    response = {"requester_id": asker, "deed": deed, "priority": params.priority, "energy": listener.energy.level}
    outcome = "request_refused" if reason else "request_accepted"
    yield event(world, listener.id, outcome, targets=[asker], witnesses=None, reason=reason, **response)


def hearing_a_request(world: World, requested: WorldEvent) -> Iterable[Viewpoint]:
    attributes = requested.data.attributes
    yield Viewpoint(slots={"words": f"{world.label(attributes['target_character_id'])}, please {attributes['deed']}."})


def hearing_a_response(world: World, response: WorldEvent) -> Iterable[Viewpoint]:
    reason = response.data.attributes["reason"]
    yield Viewpoint(
        slots={"words": world.template(f"request_refused.{reason}" if reason else "request_accepted.words")}
    )


class RequestModule(AetherModule):
    name = "requests"

    def register(self, registry: ModuleRegistry) -> None:
        phrases = [
            "ask|tell {target_character_id:person} to {action:command}",
            "{target_character_id:person}, {action:command}",
        ]
        registry.actions.register("request", self.name, RequestParams, partial(request, registry), phrases=phrases)
        for event_type, model, viewpoints in (
            ("request_made", Requested, hearing_a_request),
            ("request_accepted", Responded, hearing_a_response),
            ("request_refused", Responded, hearing_a_response),
        ):
            registry.events.register(
                event_type,
                self.name,
                model,
                wording="{actor} [say/says/said] to {target}, “{words}”",
                importance=0.35,
                category=MemoryCategory.SOCIAL,
                sense="sound",
                viewpoints=viewpoints,
            )
        registry.templates.register(
            {
                "request.unclear": "{person} would not know what {actor} [mean/means/meant].",
                "request_accepted.words": "Very well.",
                "request_refused.tired": "Not now. I am worn out, and I need to rest.",
                "request_refused.distrust": "Not for you.",
                "request_refused.fear": "I dare not.",
                "request_refused.secret": "I would rather not.",
                "request_refused.values": "No. That is not something I do.",
            }
        )
