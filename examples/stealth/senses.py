"""Turning geometry into perception: who sees the thief, and who is near whom."""

from . import level
from .minds import Minds
from .scene import THIEF, Guard, Scene

TRACKS_FOR = 0.8


def perceive(scene: Scene, minds: Minds, seconds: float) -> None:
    for guard in scene.guards.values():
        _watch(guard, scene, minds, seconds)
    minds.set_near({guard.id: _company(guard, scene) for guard in scene.guards.values()})


def onlookers(scene: Scene) -> set[str]:
    return {guard.id for guard in scene.guards.values() if guard.sees(scene.thief.at)}


def _watch(guard: Guard, scene: Scene, minds: Minds, seconds: float) -> None:
    """A mind is told when she comes into view or changes rooms, and not in every frame."""
    guard.tracking = TRACKS_FOR if guard.sees(scene.thief.at) else max(0.0, guard.tracking - seconds)
    room = level.room_at(scene.thief.at) if guard.tracking else None
    if room and room != guard.saw_her_in:
        minds.see_thief(guard.id, room)
    guard.saw_her_in = room


def _company(guard: Guard, scene: Scene) -> list[str]:
    others = [other.id for other in scene.guards.values() if other is not guard and guard.hears(other.at)]
    return [*others, THIEF] if guard.tracking else others
