"""The events that a host reports, whether it observed them or played out one of its verbs."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from pydantic import ConfigDict

from aether.core.deferred import DeferredModel
from aether.core.facts import Fact, Value
from aether.domain.events import WorldEvent, new_event
from aether.domain.hosted import HOST, note_what_is_so
from aether.domain.tables import tables_of
from aether.domain.undeclared import note_things
from aether.domain.world import World
from aether.engine.registries import EventSpec, ModuleRegistry
from aether.engine.viewpoints import Viewpoint
from aether.mind.records import MemoryCategory

OBSERVED, SPOKEN = "observed", "dialogue_spoken"
"""The usual types: of what is seen, and of what is said."""


class _AsGiven(DeferredModel):
    model_config = ConfigDict(extra="allow")


def spec_of(modules: ModuleRegistry, event: WorldEvent) -> EventSpec:
    data = event.data
    return _spec(data.type, "claim" in data.attributes) if data.module == HOST else modules.events.get(data.type)


def host_event(
    world: World,
    event_type: str,
    actor: str | None,
    target: str | None,
    *,
    text: str,
    facts: Sequence[Fact],
    parts: Mapping[str, Value],
    importance: float,
    claim: Fact | None = None,
) -> WorldEvent:
    """In a hosted world its facts are so from now on. The presence in force says who perceives it."""
    tables = tables_of(world)
    for fact in facts if tables.is_hosted else ():
        note_what_is_so(tables, fact)
    note_things(tables, [*facts, claim] if claim else facts, (target, *parts.values()))
    shown = {"text": text, "facts": [each._asdict() for each in facts], "importance": importance}
    attributes = {**parts, **shown, "parts": [*parts]}
    if claim is not None:
        attributes |= _as_speech(world, str(actor), target, claim)
    made = new_event(actor, event_type, attributes, [target] if target else [], world.determine_witnesses(actor or ""))
    made.data.__dict__["module"] = HOST
    return made


def _as_speech(world: World, speaker: str, target: str | None, claim: Fact) -> dict[str, Any]:
    """The attributes of any other statement, for whatever reads those."""
    listener = target if target in world.characters else None
    return {
        "claim": claim._asdict(),
        "topic": world.phrase(claim, known_to=speaker),
        "speaker_id": speaker,
        "listener_id": listener,
        "addressed_room": listener is None,
        "truthfulness": "unspecified",
        "hedged": False,
    }


@lru_cache(maxsize=1024)
def _spec(event_type: str, is_speech: bool) -> EventSpec:
    category = MemoryCategory.SOCIAL if is_speech else MemoryCategory.ENVIRONMENTAL
    free_text = ("text", "facts", "topic", "claim")
    sense: Any = "sound" if is_speech else "sight"
    return EventSpec(event_type, HOST, _AsGiven, 0.5, 0.0, category, sense, free_text, _as_reported, (event_type,))


def _as_reported(world: World, reported: WorldEvent) -> tuple[Viewpoint]:
    told = reported.data.attributes
    slots = {name: told[name] for name in told["parts"]}
    if reported.target_ids:
        slots["target"] = reported.target_ids[0]
    template = told["text"] or world.template("observed.said" if reported.target_ids else "observed.said.aloud")
    facts, claim = [*map(_fact, told["facts"])], _fact(told["claim"]) if "claim" in told else None
    return (Viewpoint(slots=slots, facts=facts, importance=told["importance"], template=template, claim=claim),)


def _fact(given: Mapping[str, Any]) -> Fact:
    fact = Fact(**given)
    return fact._replace(at=tuple(fact.at)) if isinstance(fact.at, list) else fact
