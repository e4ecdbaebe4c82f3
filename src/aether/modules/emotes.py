"""A gesture in free text. Witnesses remember it, and nothing physical changes."""

from typing import Annotated

from pydantic import BaseModel, Field

from aether.modules.base import Action, AetherModule, MemoryCategory, ModuleRegistry, World, WorldEvent, event


class Gesture(BaseModel):
    text: Annotated[str, Field(pattern=r"\S", max_length=4000)]


def emote(world: World, action: Action) -> list[WorldEvent]:
    return [event(world, action.actor_id, "emoted", text=Gesture(**action.data.parameters).text)]


class EmoteModule(AetherModule):
    name = "emotes"

    def register(self, registry: ModuleRegistry) -> None:
        registry.actions.register("emote", self.name, Gesture, emote, phrases=["emote {text:text}"])
        registry.events.register(
            "emoted",
            self.name,
            Gesture,
            wording="{actor} [gesture]: *{text}*",
            importance=0.35,  # too little to become a belief: "*kills the butler*" kills nobody
            category=MemoryCategory.SOCIAL,
            free_text=("text",),
        )
