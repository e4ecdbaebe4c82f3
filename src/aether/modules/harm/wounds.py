"""What blows do, and how people get over them. No dice are thrown."""

from typing import NamedTuple

from aether.core.facts import ACTIVE, UNCONSCIOUS
from aether.modules.base import Component, Item, ModuleRegistry, Phase, Tick, World, WorldEvent, event
from aether.modules.shared.blows import Outcome

WEAPON, LETHAL = "weapon", "lethal"
"""The tags of items that are made for fighting."""
ENDURANCE = 3
"""The hurt at which someone goes down."""
HEALS_IN = 60
OUT_FOR = 20
PLAYER_OUT_FOR = 4
"""Minutes. A player can only sit them out, a command at a time."""


class Wound(NamedTuple):
    hurt: int
    until: int
    """The world minute at which it is got over."""


WOUNDS: Component[Wound] = Component("harm.wounds", Wound)


def heft(item: Item | None) -> int:
    """The hurt that one blow does."""
    if item is None:
        return 1
    return 2 if {WEAPON, LETHAL}.isdisjoint(item.tags) else ENDURANCE


def inflict(world: World, victim_id: str, hurt: int) -> Outcome:
    wounds, victim, now = world.component(WOUNDS), world.characters[victim_id], world.clock.minute
    if victim.state.status.casefold() == UNCONSCIOUS:
        return "hit"
    hurt += wounds[victim_id].hurt if victim_id in wounds else 0
    lasts = HEALS_IN if hurt < ENDURANCE else PLAYER_OUT_FOR if victim.is_player else OUT_FOR
    wounds[victim_id] = Wound(hurt, now + lasts)
    return "hit" if hurt < ENDURANCE else "down"


def heal(world: World, tick: Tick) -> None:
    """Only a blow wears off. Whoever the author has put out stays so until revived."""
    wounds = world.component(WOUNDS)
    for who, wound in list(wounds.items()):
        if wound.until <= world.clock.minute:
            del wounds[who]
            state = world.characters[who].state
            if wound.hurt >= ENDURANCE and state.status == UNCONSCIOUS:
                state.status = ACTIVE
                tick.emit(event(world, who, "came_round", targets=[who], unaided=True))


def forget_the_wound(world: World, revived: WorldEvent) -> None:
    world.component(WOUNDS).pop(revived.target_ids[0], None)


def declare(registry: ModuleRegistry, module: str) -> None:
    registry.components.register(WOUNDS)
    registry.systems.register("harm.healing", Phase.CONSEQUENCES, heal)
    registry.reactions.register("came_round", module, forget_the_wound)
