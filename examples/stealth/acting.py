"""Playing out a guard's intention over frames: speech, and the three verbs of keep.yaml. Nothing is decided here."""

from aether import Intention

from . import level
from .minds import Minds
from .scene import THIEF, Guard, Scene

WALK, RUN = 2.2, 3.6
LOOK_ABOUT, SEARCH_ABOUT = 100.0, 200.0
"""Degrees a second."""
LETTERS_A_SECOND = 30
PAUSE_AFTER_SPEECH = 0.7


def act(guard: Guard, scene: Scene, minds: Minds, seconds: float) -> None:
    intention = minds.intentions.get(guard.id)
    if intention and intention.id != guard.intention_id:
        guard.intention_id, guard.progress = intention.id, 0.0

    if intention and intention.words:
        _speak(guard, intention, scene, minds, seconds)
    elif speaker := _speaking_to(guard, scene, minds):
        guard.face(speaker.at, seconds)
    elif intention:
        VERBS[intention.action.type](guard, intention, scene, minds, seconds)
    elif not guard.tracking:
        guard.facing += LOOK_ABOUT * seconds


def _speaking_to(guard: Guard, scene: Scene, minds: Minds) -> Guard | None:
    speakers = (each.actor_id for each in minds.intentions.values() if each.words and each.to == guard.id)
    return scene.guards.get(next(speakers, ""))


def _speak(guard: Guard, intention: Intention, scene: Scene, minds: Minds, seconds: float) -> None:
    """Nobody has heard it until it is resolved, so one who is cut short has told nothing."""
    listener = scene.thief if intention.to == THIEF else scene.guards.get(intention.to or "")
    if listener and guard.approach(listener.at, WALK, seconds, within=1.8):
        guard.face(listener.at, seconds)
    guard.progress += seconds
    if guard.progress >= len(intention.words or "") / LETTERS_A_SECOND + PAUSE_AFTER_SPEECH:
        minds.succeed(intention)


def _walk_to(guard: Guard, intention: Intention, scene: Scene, minds: Minds, seconds: float) -> None:
    if guard.approach(level.ROOMS[_place(intention)], WALK, seconds, within=1.0):
        minds.succeed(intention)


def _hunt(guard: Guard, intention: Intention, scene: Scene, minds: Minds, seconds: float) -> None:
    """He runs to where he believes her to be. If he sees her on the way, his mind withdraws this for `seize`."""
    room = _place(intention)
    if guard.approach(level.ROOMS[room], RUN, seconds, within=1.0) and not guard.tracking:
        guard.facing += SEARCH_ABOUT * seconds
        guard.progress += seconds
        if guard.progress * SEARCH_ABOUT >= 360:
            minds.find_nobody(intention, room)


def _seize(guard: Guard, intention: Intention, scene: Scene, minds: Minds, seconds: float) -> None:
    if guard.tracking and guard.approach(scene.thief.at, RUN, seconds, within=0.7):
        minds.succeed(intention)
        scene.outcome = "caught"


def _place(intention: Intention) -> str:
    return str(intention.action.data.parameters["place"])


VERBS = {"walk_to": _walk_to, "hunt": _hunt, "seize": _seize}
