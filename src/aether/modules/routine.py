"""Resting, sleeping, waking, and getting on with one's work."""

from collections.abc import Iterable

from pydantic import BaseModel, Field

from aether.modules.base import (
    Action,
    AetherModule,
    Fact,
    ModuleRegistry,
    Refusal,
    Viewpoint,
    World,
    WorldEvent,
    event,
    showing,
)


class NoParams(BaseModel):
    pass


class WakeParams(BaseModel):
    target_character_id: str | None = None
    """Whom to wake. By default, oneself."""


class Activity(BaseModel):
    activity: str = Field(pattern=r"\S", max_length=1000)
    """A template with the slot `actor`."""


class Somebody(BaseModel):
    character_id: str


def rest(world: World, action: Action) -> list[WorldEvent]:
    actor = world.characters[action.actor_id]
    actor.energy.restore(actor.settings.rest_recovery)
    return [event(world, actor.id, "rested", character_id=actor.id)]


def sleep(world: World, action: Action) -> list[WorldEvent]:
    dozed = event(world, action.actor_id, "fell_asleep", character_id=action.actor_id)
    world.characters[action.actor_id].state.status = "asleep"
    return [dozed]


def wake(world: World, action: Action) -> list[WorldEvent]:
    actor = world.characters[action.actor_id]
    who = WakeParams(**action.data.parameters).target_character_id or actor.id
    if who != actor.id and not (actor.state.aware and who in world.characters and world.can_see(actor.id, who)):
        raise Refusal("refusal.nobody")
    state = world.characters[who].state
    if state.status.casefold() != "asleep":
        raise Refusal("wake.not_asleep", person=who)
    state.status = "active"
    return [event(world, actor.id, "woke", character_id=who)]


def seeing_a_waking(world: World, woke: WorldEvent) -> Iterable[Viewpoint]:
    who = woke.data.attributes["character_id"]
    yield Viewpoint(wording="woke" if who == woke.actor_id else "woke.other", facts=[Fact(who, "status", "active")])


def carry_on(world: World, action: Action) -> list[WorldEvent]:
    return [event(world, action.actor_id, "carried_on", activity=Activity(**action.data.parameters).activity)]


def seeing_work(world: World, worked: WorldEvent) -> Iterable[Viewpoint]:
    activity = worked.data.attributes["activity"]
    template = activity if "{actor" in activity else f"{{actor}} [be] busy: {activity}"
    yield Viewpoint(template=template if template.endswith((".", "!", "?", "”")) else f"{template}.")


class RoutineModule(AetherModule):
    name = "routine"

    def register(self, registry: ModuleRegistry) -> None:
        verb, declare, name = registry.actions.register, registry.events.register, self.name
        verb("rest", name, NoParams, rest, phrases=["rest"], minutes=lambda _: 10)
        verb("sleep", name, NoParams, sleep)
        verb(
            "wake",
            name,
            WakeParams,
            wake,
            phrases=["wake [up] {target_character_id:person}", "wake [up]"],
            while_asleep=True,
        )
        verb("carry_on", name, Activity, carry_on)
        declare("rested", name, Somebody, wording="{actor} [rest] a while.", importance=0.1)
        wording = "{actor} [fall/falls/fell] asleep."
        declare(
            "fell_asleep", name, Somebody, wording=wording, importance=0.1, viewpoints=showing("character_id", "status")
        )
        declare(
            "woke", name, Somebody, wording="{actor} [wake/wakes/woke].", importance=0.1, viewpoints=seeing_a_waking
        )
        declare("carried_on", name, Activity, importance=0.1, viewpoints=seeing_work)
        registry.templates.register(
            {"woke.other": "{actor} [wake/wakes/woke] {character_id}.", "wake.not_asleep": "{person} [be] not asleep."}
        )
