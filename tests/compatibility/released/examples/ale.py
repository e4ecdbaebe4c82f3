"""A verb for scenarios/salt_lantern.yaml: buy someone a pint, and you trust each other more."""

from pydantic import BaseModel

from aether.modules.base import AetherModule, Component, Refusal, event, person_present

PINTS_AFFORDED = 3


class Treat(BaseModel):
    target_character_id: str


class Slate(BaseModel, frozen=True):
    pints: int = 0


SLATES = Component("ale.slates", Slate)


def treat(world, action):
    buyer, slates = action.actor_id, world.component(SLATES)
    guest = person_present(world, buyer, Treat(**action.data.parameters).target_character_id)
    bought = slates.get(buyer, Slate()).pints
    if bought == PINTS_AFFORDED:
        raise Refusal("treat.penniless")
    slates[buyer] = Slate(pints=bought + 1)
    guest.update_relationship(buyer, trust_delta=0.4)
    world.characters[buyer].update_relationship(guest.id, trust_delta=0.4)
    return [event(world, buyer, "treated", targets=[guest.id], target_character_id=guest.id)]


class AleModule(AetherModule):
    name = "ale"

    def register(self, registry):
        phrases = ["treat {target_character_id:person}", "buy {target_character_id:person} [a] pint|drink|ale"]
        registry.components.register(SLATES)
        registry.actions.register("treat", self.name, Treat, treat, phrases=phrases)
        registry.events.register("treated", self.name, Treat, wording="{actor} [buy/buys/bought] {target} a pint.")
        registry.templates.register({"treat.penniless": "{actor} [have] not a penny left."})
