"""The events of requests, and how they are perceived."""

from collections.abc import Iterable

from aether.core.deferred import DeferredModel
from aether.domain.recognition import named_as
from aether.domain.tables import tables_of
from aether.language.en.guises import A_STRANGER
from aether.modules.base import MemoryCategory, ModuleRegistry, Viewpoint, World, WorldEvent, worded
from aether.modules.requests.messages import as_addressed
from aether.modules.requests.verbs import RequestParams


class Requested(RequestParams):
    deed: str


class Responded(DeferredModel):
    requester_id: str
    deed: str
    priority: float
    energy: float
    reason: str | None = None
    """Why it was refused, such as tired, distrust or post. The requester hears only words."""
    own_words: str = ""
    rule: str | None = None
    """The rule that decided it, if one did."""


def hearing_a_request(world: World, requested: WorldEvent) -> Iterable[Viewpoint]:
    attributes = requested.data.attributes
    known_as = named_as(tables_of(world), requested.actor_id or "", attributes["target_character_id"])
    person = as_addressed(world.label(known_as) if known_as in world.characters else A_STRANGER)
    yield Viewpoint(slots={"words": worded(world, "request_made.words", person=person, deed=attributes["deed"])})


def hearing_a_response(world: World, response: WorldEvent) -> Iterable[Viewpoint]:
    reason = response.data.attributes["reason"]
    key = f"request_refused.{reason}" if reason else "request_accepted.words"
    usual = world.template(key) or world.template("request_refused.words")
    yield Viewpoint(slots={"words": response.data.attributes.get("own_words") or usual})


def declare(registry: ModuleRegistry, module: str) -> None:
    for event_type, model, viewpoints in (
        ("request_made", Requested, hearing_a_request),
        ("request_accepted", Responded, hearing_a_response),
        ("request_refused", Responded, hearing_a_response),
    ):
        registry.events.register(
            event_type,
            module,
            model,
            importance=0.35,
            category=MemoryCategory.SOCIAL,
            sense="sound",
            free_text=("action",),
            viewpoints=viewpoints,
        )
