"""Pulling off a disguise, and giving a name."""

from collections.abc import Iterable
from functools import partial

from aether.core.deferred import DeferredModel
from aether.core.facts import IDENTITY
from aether.domain.tables import tables_of
from aether.language.en.offices import keeps_the_peace
from aether.modules.base import (
    LOCATION,
    Action,
    Attempt,
    Character,
    Fact,
    ModuleRegistry,
    Refusal,
    Role,
    Viewpoint,
    World,
    WorldEvent,
    event,
    person_present,
    worded,
)

COWED_FROM = 0.5
"""The fear of someone from which one lets them pull a disguise off."""


class NoParams(DeferredModel):
    pass


class Unmasked(DeferredModel):
    item_id: str


class IntroduceParams(DeferredModel):
    person_id: str | None = None
    """By default, the actor."""


def unmask(world: World, action: Action) -> list[WorldEvent]:
    """An impostor who has not been seen through is refused like anyone who has nothing to take off."""
    tables, actor, who = tables_of(world), world.characters[action.actor_id], action.target_id
    if who == actor.id:
        raise Refusal("refusal.oneself")
    if who is None or who not in world.characters or not world.can_see(actor.id, who):
        raise Refusal("refusal.nobody")
    guise = tables.worn_guise(who)
    if guise is None or guise in tables.identities(actor.id).fooled_by:
        raise Refusal("unmask.nothing", person=who)
    if not _would_let(world, world.characters[who], actor):
        raise Refusal("unmask.resisted", person=who)
    item = world.items[tables.guises.rows[guise].source]
    item.move_to(world.location_of(actor.id) if actor.inventory.full else actor.id)
    return [event(world, actor.id, "unmasked", targets=[who], item_id=item.id)]


def _would_let(world: World, wearer: Character, actor: Character) -> bool:
    nature = actor.personality
    by_right = keeps_the_peace(actor.role, actor.factions, (*nature.values, *nature.traits))
    is_cowed = wearer.relationships.get(world.perceived_as(wearer.id, actor.id)).fear >= COWED_FROM
    return by_right or is_cowed or not (wearer.state.aware and world.can_see(wearer.id, actor.id))


def seeing_it_pulled_off(world: World, unmasked: WorldEvent) -> Iterable[Viewpoint]:
    item = unmasked.data.attributes["item_id"]
    yield Viewpoint(facts=[Fact(item, LOCATION, world.truth(item, LOCATION))])


def introduce(registry: ModuleRegistry, world: World, action: Action) -> Iterable[WorldEvent]:
    """It is something said, and is believed or not as anything said is."""
    speaker, body = action.actor_id, IntroduceParams(**action.data.parameters).person_id or action.actor_id
    person = body if body == speaker else world.perceived_as(speaker, person_present(world, speaker, body).id)
    if person not in world.characters:
        raise Refusal("introduce.unknown")
    words = worded(world, "introduce.self" if body == speaker else "introduce.other", name=world.label(person, speaker))
    role, to = (Role.TELL, {"person": action.target_id}) if action.target_id else (Role.ANNOUNCE, {})
    saying = registry.actions.action_for(speaker, role, topic=words, claim=Fact(person, IDENTITY, person), **to)
    if saying is None:
        raise Refusal("introduce.no_way")
    return registry.actions.get(saying.type).handler(world, saying)


def _is_masked(attempt: Attempt) -> bool:
    return bool(attempt.sees(attempt.named("person"), "masked"))


def _are_strangers(attempt: Attempt) -> bool:
    return bool(attempt.sees(attempt.named("person"), "stranger"))


def declare(registry: ModuleRegistry, module: str) -> None:
    registry.actions.register(
        "unmask",
        module,
        NoParams,
        unmask,
        phrases=["unmask {target:person}"],
        habits=["unhood|unveil {target:person}", "pull|tear|rip|snatch [off] {_:item} off|from {target:person}"],
        roles={Role.UNMASK: {"person": "target"}},
        worth_offering=_is_masked,
    )
    registry.actions.register(
        "introduce",
        module,
        IntroduceParams,
        partial(introduce, registry),
        phrases=["introduce myself to {target:person}"],
        habits=["introduce myself", "introduce {person_id:person}", "introduce {person_id:person} to {target:person}"],
        worth_offering=_are_strangers,
    )
    registry.events.register(
        "unmasked", module, Unmasked, importance=0.8, emotional_weight=0.3, viewpoints=seeing_it_pulled_off
    )
