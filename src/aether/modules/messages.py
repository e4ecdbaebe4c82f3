"""Reaching someone whom one knows, in any room. Optional, since not every world has a post or a telephone."""

from collections.abc import Iterable

from aether.modules.base import (
    Action,
    AetherModule,
    MemoryCategory,
    ModuleRegistry,
    Refusal,
    Viewpoint,
    World,
    WorldEvent,
    event,
)
from aether.modules.dialogue import Said, SayParams, said


class Sent(Said):
    listener_id: str


def message(world: World, action: Action) -> list[WorldEvent]:
    sender, params = world.characters[action.actor_id], SayParams(**action.data.parameters)
    to = params.target_character_id
    if to not in sender.relationships.relationships:
        raise Refusal("message.stranger")
    # Whether it arrives is not the sender's to know.
    readers = [sender.id, *([to] if to in world.characters and world.characters[to].state.aware else [])]
    return [
        event(
            world,
            sender.id,
            "message_sent",
            targets=[to],
            witnesses=readers,
            listener_id=to,
            **said(world, sender.id, params),
        )
    ]


def reading(world: World, sent: WorldEvent) -> Iterable[Viewpoint]:
    """Each end has a viewpoint of its own, in its own room."""
    told = Sent(**sent.data.attributes)
    slots = (
        {} if told.claim and told.topic == world.phrase(told.claim, known_to=told.speaker_id) else {"words": told.topic}
    )
    both = [told.speaker_id, told.listener_id]
    for reader in sent.witnessed_by:
        others = [who for who in both if who != reader]
        yield Viewpoint(
            [reader],
            slots=slots,
            claim=told.claim,
            hedged=told.hedged,
            room=world.location_of(reader),
            also_knowing=others,
        )


class MessageModule(AetherModule):
    name = "messages"

    def register(self, registry: ModuleRegistry) -> None:
        phrases = ["message|text {target_character_id:acquaintance} [that] {topic:statement}"]
        registry.actions.register("message", self.name, SayParams, message, phrases=phrases, covert=True)
        registry.events.register(
            "message_sent",
            self.name,
            Sent,
            wording="{actor} [write/writes/wrote] to {target}, “{words}”",
            importance=0.5,
            category=MemoryCategory.SOCIAL,
            free_text=("topic", "claim"),
            viewpoints=reading,
        )
        registry.templates.register({"message.stranger": "{actor} [have] no way to reach such a person."})
