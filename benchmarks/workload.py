"""Characters speak and move in turn. The same code drives this engine and aether-sim, whichever is `aether` here.

Run as a script, it prints its timings as JSON:

    python workload.py steps COUNT SWITCH_EVERY
    python workload.py rewinding EVENTS REPEATS
"""

import json
import sys
from collections.abc import Callable
from statistics import median
from time import perf_counter

from aether import Action, Aether, WorldAction, modules

GROUP = 10
RECALL_EVERY = 10
MODULES = ("Inventory", "Navigation", "Dialogue", "Detective", "Social", "Access", "Container", "Time")
TOPICS = ("harvest", "river", "market", "letter", "weather", "bridge", "festival")


def with_modules(aether: Aether) -> Aether:
    for name in MODULES:
        aether.use(getattr(modules, f"{name}Module")())
    return aether


class Workload:
    """Groups of ten characters, each group in two joined rooms of its own, by default on the memory store."""

    recalls = True

    def __init__(self, characters: int = GROUP, switch_every: int = 1, aether: Aether | None = None) -> None:
        self.switch_every = switch_every
        self.aether = with_modules(aether or Aether.memory())
        self.world = world = self.aether.create_world("Benchmark")
        self.people = []
        self.next_door = {}
        for group in range(characters // GROUP):
            hall, yard = world.create_location(f"Hall {group}").id, world.create_location(f"Yard {group}").id
            world.connect_locations(hall, yard)
            self.next_door |= {hall: yard, yard: hall}
            self.people += [world.create_character(f"Person {group}-{n}", location_id=hall) for n in range(GROUP)]
        self.session = world.create_session()
        self.aether.save(world)
        self.steps = 0

    def step(self, session: object = None) -> None:
        """One action, which is one event. Every tenth step also asks the next character in turn to recall."""
        number, people = self.steps, self.people
        actor, topic = people[number % len(people)], TOPICS[number % len(TOPICS)]
        if number // self.switch_every % 2:
            there = self.next_door[actor.state.location_id]
            data = WorldAction(type="move", parameters={"destination_location_id": there})
        else:
            data = WorldAction(type="speak", parameters={"topic": f"news of the {topic}, number {number}"})
        result = self.aether.step(self.world, Action(actor_id=actor.id, data=data), session)
        if not result.accepted:
            raise RuntimeError(f"Step {number} was refused: {result.reason}")
        self.steps += 1
        if self.recalls and self.steps % RECALL_EVERY == 0:
            people[number // RECALL_EVERY % len(people)].recall(topic)

    def run(self, steps: int) -> list[float]:
        """The seconds that each step took."""
        return [timed(self.step) for _ in range(steps)]

    def turn(self) -> None:
        """A step that can be undone. aether-sim leaves it to the host to record one."""
        session = self.session
        self.step(session)
        if hasattr(session, "remember_turn"):
            session.remember_turn(self.world, session.timeline.next_turn(session.current_branch_id))

    def undo(self) -> float:
        """Take a turn, and return the seconds that it takes to undo."""
        self.turn()
        self.steps -= 1
        return timed(lambda: self.aether.undo(self.world, self.session))

    def fork(self) -> float:
        return timed(lambda: self.aether.fork(self.world, self.session))


def timed(work: Callable[[], object]) -> float:
    start = perf_counter()
    work()
    return perf_counter() - start


def rewinding(histories: list[int], repeats: int) -> list[dict[str, float]]:
    """Median seconds to undo and to fork after so many events, taking the worlds by turns."""
    loads = [Workload() for _ in histories]
    for load, events in zip(loads, histories, strict=True):
        load.run(events - 1)
        load.turn()
    undos = [[load.undo() for load in loads] for _ in range(repeats)]
    forks = [[load.fork() for load in loads] for _ in range(repeats)]
    return [
        {"undo": median(row[n] for row in undos), "fork": median(row[n] for row in forks)} for n in range(len(loads))
    ]


if __name__ == "__main__":
    what, count, option = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
    print(json.dumps(Workload(GROUP, option).run(count) if what == "steps" else rewinding([count], option)[0]))
