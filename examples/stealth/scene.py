"""The bodies and the treasure: all that the game itself has to save. Times are in seconds."""

from dataclasses import dataclass, field

from pygame import Vector2

from . import level

THIEF = "wren"
SIGHT, HALF_CONE = 7.0, 38.0
ELBOW_ROOM = 1.0
"""Within this, a guard notices someone even behind him."""
EARSHOT = 4.0
TURN_SPEED = 300.0
RADIUS = 0.3


@dataclass
class Thief:
    at: Vector2
    carrying: str | None = None
    prising: float = 0.0
    """How long she has been working a treasure loose."""
    seen_by: set[str] = field(default_factory=set)
    """Who has seen her at it. If she lets go, they have seen nothing amiss."""

    def move(self, step: Vector2) -> None:
        # An axis at a time, so that she slides along a wall.
        for part in (Vector2(step.x, 0), Vector2(0, step.y)):
            if level.has_room_for(self.at + part, RADIUS):
                self.at = self.at + part


@dataclass
class Guard:
    id: str
    at: Vector2
    facing: float = 90.0
    tracking: float = 0.0
    """How much longer he can tell where the thief is. It outlasts his sight of her, so he sees which way she went."""
    saw_her_in: str | None = None
    """The room last reported to his mind, while he is tracking her."""
    intention_id: str | None = None
    progress: float = 0.0
    """How long he has spent on that intention's speech or search."""

    def sees(self, point: Vector2) -> bool:
        in_cone = abs(self._angle_to(point)) <= HALF_CONE
        return level.in_line_of_sight(self.at, point, SIGHT if in_cone else ELBOW_ROOM)

    def hears(self, point: Vector2) -> bool:
        return level.in_line_of_sight(self.at, point, EARSHOT)

    def face(self, point: Vector2, seconds: float) -> None:
        most = TURN_SPEED * seconds
        self.facing += max(-most, min(most, self._angle_to(point)))

    def approach(self, goal: Vector2, speed: float, seconds: float, *, within: float) -> bool:
        """Take a frame's step towards it, and say whether he is there."""
        if level.in_line_of_sight(self.at, goal, within):
            return True
        waypoint = level.waypoint(self.at, goal)
        self.face(waypoint, seconds)
        self.at = self.at.move_towards(waypoint, speed * seconds)
        return False

    def _angle_to(self, point: Vector2) -> float:
        return (Vector2(1, 0).angle_to(point - self.at) - self.facing + 180) % 360 - 180


@dataclass
class Scene:
    thief: Thief
    guards: dict[str, Guard]
    treasures: dict[str, Vector2]
    since_tick: float = 0.0
    outcome: str | None = None
    """`escaped`, `caught` or `dawn`, once the game is over."""


def opening_scene() -> Scene:
    posts = {"osric": "gallery", "bram": "chapel", "cole": "hall", "dunn": "gatehouse"}
    return Scene(
        thief=Thief(level.GATE - Vector2(0, 1.5)),
        guards={name: Guard(name, level.ROOMS[room].copy()) for name, room in posts.items()},
        treasures={"crown": Vector2(28.5, 3.5), "atlas": Vector2(5.5, 1.5), "chalice": Vector2(1.5, 11)},
    )
