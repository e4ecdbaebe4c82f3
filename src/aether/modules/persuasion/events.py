"""The events of bribes and threats, and how they are perceived."""

from collections.abc import Iterable

from aether.core.deferred import DeferredModel
from aether.language.templates import fill_line
from aether.modules.base import Fact, MemoryCategory, ModuleRegistry, Viewpoint, World, WorldEvent
from aether.modules.persuasion.verbs import THREATENED
from aether.modules.social.misdeeds import BRIBED
from aether.modules.trade.purses import sum_of


class Pressed(DeferredModel):
    deed: str = ""
    """What was asked for, if anything was."""


class Bribed(Pressed):
    amount: int | None = None
    item_id: str | None = None


def seeing_an_offer(world: World, offered: WorldEvent) -> Iterable[Viewpoint]:
    slots = {"bribe": _bribe(world, offered), "words": _words(world, offered)}
    yield Viewpoint(slots=slots, facts=[Fact(offered.actor_id, BRIBED, offered.target_ids[0])])


def seeing_it_taken(world: World, taken: WorldEvent) -> Iterable[Viewpoint]:
    """The sum is also there in figures, for rules."""
    amount = taken.data.attributes["amount"]
    yield Viewpoint(slots={"bribe": _bribe(world, taken), **({"amount": amount} if amount else {})})


def seeing_a_threat(world: World, made: WorldEvent) -> Iterable[Viewpoint]:
    yield Viewpoint(slots={"words": _words(world, made)}, facts=[Fact(made.actor_id, THREATENED, made.target_ids[0])])


def _bribe(world: World, happened: WorldEvent) -> str:
    attributes = happened.data.attributes
    return str(attributes["item_id"] or sum_of(world, attributes["amount"]))


def _words(world: World, happened: WorldEvent) -> str:
    """Of a template's alternatives, the next each minute, so that a bully does not repeat itself."""
    deed = happened.data.attributes["deed"]
    alternatives = (world.template(f"{happened.type}.{'words' if deed else 'bare'}") or "").split("|")
    return fill_line(alternatives[world.clock.minute_of_day % len(alternatives)], {"deed": deed})


def declare(registry: ModuleRegistry, module: str) -> None:
    for event_type, model, importance, weight, viewpoints in (
        ("bribe_offered", Bribed, 0.6, 0.0, seeing_an_offer),
        ("bribe_taken", Bribed, 0.4, 0.0, seeing_it_taken),
        ("threat_made", Pressed, 0.7, 0.4, seeing_a_threat),
        ("silence_promised", Pressed, 0.5, 0.0, None),
    ):
        registry.events.register(
            event_type,
            module,
            model,
            importance=importance,
            emotional_weight=weight,
            category=MemoryCategory.SOCIAL,
            viewpoints=viewpoints,
        )
