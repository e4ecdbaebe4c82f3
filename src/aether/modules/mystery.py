"""Confessions, accusations, and time running out."""

from collections.abc import Iterable

from pydantic import BaseModel

from aether.modules.base import (
    Action,
    AetherModule,
    Ending,
    FactField,
    MemoryCategory,
    ModuleRegistry,
    Refusal,
    Viewpoint,
    World,
    WorldEvent,
    event,
    person_present,
)


class ConfessParams(BaseModel):
    secret_id: str
    target_character_id: str


class AccuseParams(BaseModel):
    suspect_id: str


class Confessed(BaseModel):
    secret_id: str
    listener_id: str
    claim: FactField
    confession: str | None


class Accused(AccuseParams):
    won: bool | None
    """None if no ending fits, and the story goes on."""


class Ended(BaseModel):
    text: str
    won: bool


def confess(world: World, action: Action) -> list[WorldEvent]:
    actor, params = world.characters[action.actor_id], ConfessParams(**action.data.parameters)
    listener = person_present(world, actor.id, params.target_character_id).id
    secret = next((each for each in actor.secrets if each.id == params.secret_id), None)
    if secret is None:
        raise Refusal("confess.nothing")
    actor.share_secret(secret.id, [who.id for who in world.visible_characters(actor.id) if who.state.aware])
    told = {"secret_id": secret.id, "listener_id": listener, "claim": secret.fact, "confession": secret.confession}
    return [event(world, actor.id, "secret_confessed", targets=[listener], witnesses=None, **told)]


def hearing_a_confession(world: World, confessed: WorldEvent) -> Iterable[Viewpoint]:
    told = Confessed(**confessed.data.attributes)
    slots = {"words": told.confession} if told.confession else {}
    yield Viewpoint(slots=slots, claim=told.claim, answers=told.listener_id, confession=True)


def accuse(world: World, action: Action) -> list[WorldEvent]:
    actor = world.characters[action.actor_id]
    suspect = person_present(world, actor.id, AccuseParams(**action.data.parameters).suspect_id)
    if world.ending is not None:
        raise Refusal("accuse.over")
    fitting = (
        ending
        for ending in world.endings
        if ending.accused in (None, suspect.id)
        and all(map(actor.has_item, ending.holding))
        and all(actor.answer(fact._replace(denied=False)) == fact for fact in ending.believing)
    )
    ending = next(fitting, None)
    if ending is not None:
        world.end(ending)
    suspect.update_relationship(actor.id, affinity_delta=-0.3, fear_delta=0.2, reason="accused")
    return [
        event(
            world, actor.id, "accusation_made", targets=[suspect.id], suspect_id=suspect.id, won=ending and ending.won
        )
    ]


def end_the_story(world: World, ended: WorldEvent) -> None:
    if world.ending is None:
        world.end(Ending(**ended.data.attributes))


class MysteryModule(AetherModule):
    name = "mystery"

    def register(self, registry: ModuleRegistry) -> None:
        registry.actions.register("confess", self.name, ConfessParams, confess)
        phrases = ["accuse|arrest {suspect_id:person}"]
        registry.actions.register("accuse", self.name, AccuseParams, accuse, phrases=phrases, confirm=True)
        registry.events.register(
            "secret_confessed",
            self.name,
            Confessed,
            wording="{actor} [confess] to {target}, “{words}”",
            importance=0.9,
            emotional_weight=0.5,
            category=MemoryCategory.EMOTIONAL,
            sense="sound",
            free_text=("claim", "confession"),
            viewpoints=hearing_a_confession,
        )
        registry.events.register(
            "accusation_made",
            self.name,
            Accused,
            wording="{actor} [accuse] {target}.",
            importance=0.9,
            emotional_weight=0.6,
            category=MemoryCategory.SOCIAL,
            sense="sound",
        )
        registry.events.register("story_ended", self.name, Ended)
        registry.reactions.register("story_ended", self.name, end_the_story)
        registry.templates.register(
            {"confess.nothing": "{actor} [have] no such secret.", "accuse.over": "The matter is already settled."}
        )
