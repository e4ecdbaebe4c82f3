"""The bridge to Aether. Perceptions go in, intentions come out, and no other file calls the engine."""

from pathlib import Path

from aether import Aether, Fact, Intention, Observation
from aether.cognition import Belief
from aether.content import load_scenario

from .scene import THIEF

SCENARIO = Path(__file__).with_name("keep.yaml")
SLOT = "quick"


class Minds:
    def __init__(self) -> None:
        self.aether = Aether(seed=1)
        self.world = load_scenario(self.aether, SCENARIO)
        self.intentions: dict[str, Intention] = {}
        """What each guard means to do, if anything."""

    # What the guards perceive. They are `unseen`, since one cannot tell what another has noticed.

    def see_thief(self, guard: str, room: str) -> None:
        sighting = Observation(
            text="{actor} [be] in {place}.",
            actor=THIEF,
            parts={"place": room},
            facts=[Fact(THIEF, "location", room)],
            unseen=[guard],
        )
        self.aether.observe(self.world, sighting)

    def see_theft(self, guards: list[str], treasure: str) -> None:
        theft = Observation(
            text="{actor} [pocket] {item}.",
            actor=THIEF,
            parts={"item": treasure},
            facts=[Fact(treasure, "taken_by", THIEF)],
            unseen=guards,
            importance=0.9,
        )
        self.aether.observe(self.world, theft)

    def set_near(self, near: dict[str, list[str]]) -> None:
        if any(sorted(others) != self.world.near(guard) for guard, others in near.items()):
            self.world.set_near(near)

    # What they mean to do, and how it went.

    def tick(self) -> None:
        """A minute passes, and each guard in turn may think about it in the frames that follow."""
        self.aether.tick(self.world, minds=0)
        self._read_intentions()

    def think(self) -> None:
        self.aether.think(self.world, minds=1)
        self._read_intentions()

    def succeed(self, intention: Intention) -> None:
        self.aether.resolve(self.world, intention.id, succeeded=True)
        self._read_intentions()

    def find_nobody(self, intention: Intention, room: str) -> None:
        not_there = Fact(THIEF, "location", room, denied=True)
        self.aether.resolve(self.world, intention.id, succeeded=False, reason="Nobody was there.", learned=[not_there])
        self._read_intentions()

    def _read_intentions(self) -> None:
        # One that was withdrawn is no longer listed, so its guard stops playing it out.
        self.intentions = {each.actor_id: each for each in self.aether.intentions(self.world)}

    # What they know. It is only shown to the player: nothing in the game turns on it.

    def thefts_known_to(self, guard: str) -> list[Belief]:
        return self.world.characters[guard].knowledge.values(THIEF, "stole")

    def whereabouts_known_to(self, guard: str) -> Belief | None:
        return self.world.characters[guard].belief(THIEF, "location")

    @property
    def minute(self) -> int:
        return self.world.clock.minute

    # Saving.

    def save(self) -> None:
        self.aether.save_slot(self.world, SLOT)

    def load(self) -> None:
        self.aether.load_slot(self.world, SLOT)
        self._read_intentions()
