"""A small house to play in, and a player at the keyboard."""

from typing import Any

from aether import Aether, Fact, InteractOptions, PresentationStyle, World
from aether.domain.interactions import InteractionResult
from aether.modules import standard_modules

SECOND = PresentationStyle(pov="second")


def build_house(aether: Aether) -> World:
    world = aether.create_world("House")
    world.clock.day = 2
    world.create_location("Hall", "A draughty hall with an oak chest.", id="hall")
    for name in ("Library", "Study", "Garden", "Shed", "Cellar"):
        world.create_location(name, f"This is the {name.lower()}.", id=name.lower())
    world.connect_locations("hall", "library", direction="west")
    world.connect_locations("garden", "shed", direction="northeast")
    world.create_item("brass key", "Worn smooth.", "hall", id="brass_key")
    world.create_item("iron key", "", "hall", id="iron_key")
    world.create_item("umbrella", "", "hall", id="umbrella")
    world.create_item("hat", "", "hall", id="hat")
    world.create_item("oak chest", "", "hall", id="chest", is_container=True, portable=False)
    clue = Fact("arthur", "location", "garden", at=(1320, 1380))
    world.create_item("letter", "A hasty note.", container_id="chest", id="letter", facts=[clue])
    world.create_item("silver dagger", "", "library", id="dagger")
    world.create_passage(
        "hall", "study", id="study_door", direction="north", is_open=False, locked=True, key_item_id="brass_key"
    )
    world.create_passage("hall", "garden", id="garden_door", direction="south", is_open=False)
    world.create_character("Ada", "Player", location_id="hall", id="ada")
    world.create_character("Arthur Penn", "Butler", location_id="hall", id="arthur", pronouns="he/him")
    world.create_character("Mara", location_id="hall", id="mara", pronouns="she/her")
    world.create_character("Edith", location_id="library", id="edith", pronouns="she/her")
    return world


class Game:
    def __init__(self, aether: Aether | None = None, world: World | None = None) -> None:
        self.aether = (aether or Aether()).use(*standard_modules())
        self.world = world or build_house(self.aether)
        self.session = next(iter(self.world.sessions.values()), None) or self.world.create_session()

    def play(self, message: Any, **options: Any) -> InteractionResult:
        options.setdefault("options", InteractOptions(style=SECOND))
        return self.aether.interact(self.world, self.session, message, **options)

    def text(self, message: str) -> str:
        return self.play(message).text

    def did(self, message: str) -> list[tuple[str, dict[str, Any]]]:
        """The player's own events."""
        return [(each.type, each.data.attributes) for each in self.play(message).events if each.actor_id == "ada"]

    def holder(self, entity_id: str) -> object:
        return self.world.truth(entity_id, "location")
