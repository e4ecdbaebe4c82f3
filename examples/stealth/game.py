"""One frame of the game, and saving it. It needs no window."""

from copy import deepcopy

from pygame import Vector2

from . import acting, level, senses
from .minds import Minds
from .scene import Scene, opening_scene

FRAME = 1 / 60
SECONDS_A_TICK = 0.5
DAWN = 6 * 60
SPEED, LADEN_SPEED = 4.6, 4.1
REACH, SECONDS_TO_TAKE = 1.1, 3.0


class Game:
    def __init__(self) -> None:
        self.scene, self.minds = opening_scene(), Minds()
        self._saved: Scene
        self.quick_save()

    def step(self, heading: Vector2, *, taking: bool = False) -> None:
        scene = self.scene
        if scene.outcome:
            return
        self._play_thief(heading, taking)
        senses.perceive(scene, self.minds, FRAME)
        self._let_minds_run()
        for guard in scene.guards.values():
            acting.act(guard, scene, self.minds, FRAME)

        if scene.thief.at.distance_to(level.GATE) < REACH:
            scene.thief.carrying = None
        if not (scene.treasures or scene.thief.carrying):
            scene.outcome = "escaped"
        elif self.minds.minute >= DAWN:
            scene.outcome = "dawn"

    def quick_save(self) -> None:
        self._saved = deepcopy(self.scene)
        self.minds.save()

    def quick_load(self) -> None:
        self.scene = deepcopy(self._saved)
        self.minds.load()

    def treasure_in_reach(self) -> str | None:
        thief, treasures = self.scene.thief, self.scene.treasures
        if thief.carrying:
            return None
        return next((name for name, at in treasures.items() if thief.at.distance_to(at) < REACH), None)

    def _play_thief(self, heading: Vector2, taking: bool) -> None:
        thief, treasure = self.scene.thief, self.treasure_in_reach()
        if taking and treasure:
            thief.prising += FRAME
            thief.seen_by |= senses.onlookers(self.scene)
            if thief.prising >= SECONDS_TO_TAKE:
                self._take(treasure)
            return
        thief.prising, thief.seen_by = 0.0, set()
        if heading:
            thief.move(heading.normalize() * (LADEN_SPEED if thief.carrying else SPEED) * FRAME)

    def _take(self, treasure: str) -> None:
        del self.scene.treasures[treasure]
        self.scene.thief.carrying = treasure
        self.minds.see_theft(sorted(self.scene.thief.seen_by), treasure)

    def _let_minds_run(self) -> None:
        self.scene.since_tick += FRAME
        if self.scene.since_tick >= SECONDS_A_TICK:
            self.scene.since_tick -= SECONDS_A_TICK
            self.minds.tick()
        else:
            self.minds.think()
