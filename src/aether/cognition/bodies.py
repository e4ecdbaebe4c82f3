"""Coming upon someone who lies dead or unconscious. It is a shock only to those who did not expect it."""

from collections.abc import Sequence
from typing import NamedTuple

from aether.cognition.episodes import realise
from aether.core.facts import FALLEN, STATUS, Fact
from aether.domain.recognition import perceived_as
from aether.domain.tables import WorldTables
from aether.domain.world import World
from aether.mind.beliefs.believer import Believer
from aether.mind.beliefs.trail import Trail
from aether.mind.records import MemoryType


class Find(NamedTuple):
    finder: str
    person: str
    status: str


def finds(tables: WorldTables, lookers: Sequence[str], people: Sequence[str]) -> list[Find]:
    """Ask before the look is taken in, while it is still news."""
    lying = ((who, tables.statuses.rows[who]) for who in people if who in tables.unaware)
    fallen = [(who, status) for who, status in lying if status.casefold() in FALLEN]
    return [Find(finder, *each) for each in fallen for finder in lookers if _is_news(tables, finder, *each)]


def take_in(world: World, find: Find) -> None:
    slots = {"person": world.perceived_as(find.finder, find.person), "place": world.location_of(find.person)}
    key = f"noticed.{find.status.casefold()}"
    realise(world, find.finder, key, slots, importance=0.85, emotional_weight=0.6, type=MemoryType.OBSERVED)


def _is_news(tables: WorldTables, finder: str, person: str, status: str) -> bool:
    """A player is told by the room's description. Whoever starts the story beside a body has had the shock already."""
    if tables.is_player(finder) or not tables.sightings.shelves[finder].issued:
        return False
    trail, fact = Trail(tables, finder), Fact(perceived_as(tables, finder, person), STATUS, status)
    saw_it_happen = any(each.first_hand and each.learned == tables.now for each in trail.tellings(fact))
    return not (saw_it_happen or Believer(trail).believes(fact))
