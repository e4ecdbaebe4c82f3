"""What hosted minds cost a game: an observation beside a step, and their share of a frame."""

import http.client
import json
import random
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from statistics import mean, median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter, process_time

from harness import Options, Row, isolated, ms
from server_house import serving_process
from workload import GROUP, Workload

from aether import Action, Aether, Fact, Observation, WorldAction
from aether.content import load_scenario

FRAME, FRAMES_A_SECOND = 1 / 60, 60
PEOPLE = [f"p{number}" for number in range(200)]
THINGS = [f"crate_{number}" for number in range(50)]
PLACES = [f"yard_{number}" for number in range(20)]
WITNESSES, OBSERVE_EVERY, MEET_EVERY = 10, 3, 12
THINKS_UNTIL = 0.002
"""Seconds into its share of a frame at which a game asks for no further slice."""
LAP = 100

CASTLE = {
    "name": "The castle",
    "hosted": True,
    "topics": [*THINGS, *PLACES],
    "host_verbs": {"walk_to": {"achieves": [["?actor", "location", "?place"]]}},
    "characters": [
        {
            "id": who,
            "name": f"Person {number}",
            "factions": [f"house {number % 10}"],
            "goals": [{"description": "Walk the round", "priority": 20, "rooms": PLACES[number % 17 :][:4]}],
        }
        for number, who in enumerate(PEOPLE)
    ],
}


def observing(options: Options) -> Iterator[Row]:
    rounds = [isolated(_by_turns, 2 if options.quick else 20) for _ in range(1 if options.quick else 5)]
    for measure, step, bound in (("a step that as many see", 1, 1), ("a step of the step workload", 2, 1)):
        figures = " / ".join(ms(median(each[side] for each in rounds)) for side in (0, step))
        ratio = median(each[0] / each[step] for each in rounds)
        yield Row(f"CPU for an observation with ten witnesses / {measure}", figures, ratio, at_most=bound)


def _by_turns(laps: int) -> list[float]:
    """The mean CPU time of an observation, of a step with the same audience and fact, and of the usual step."""
    usual, aether = Workload(), Aether().use("inventory")
    hosted, hall = Aether(), aether.create_world("Hall")
    keep, people = hosted.create_world("Keep", hosted=True), PEOPLE[: GROUP + 1]
    room = hall.create_location("Hall").id
    hall.create_item("coin", id="coin", location_id=room)
    for who in people:
        keep.create_character(who, id=who)
        hall.create_character(who, id=who, location_id=room)
    aether.use(*hosted.engine.modules.installed)

    def observe(number: int) -> None:
        actor, facts = people[0], [Fact("coin", "location", "floor" if number % 2 else people[0])]
        hosted.observe(
            keep, Observation(text="{actor} [move] the coin.", actor=actor, facts=facts, witnesses=people[1:])
        )

    def step(number: int) -> None:
        data = WorldAction(type="drop_item" if number % 2 else "pick_up_item", parameters={"item_id": "coin"})
        if not aether.step(hall, Action(actor_id=people[0], data=data)).accepted:
            raise RuntimeError("A step was refused.")

    sides, spent = (observe, step, lambda _: usual.step()), [0.0, 0.0, 0.0]
    for lap in range(laps + 1):
        for side, work in enumerate(sides):
            start = process_time()
            for number in range(LAP):
                work(number)
            spent[side] += (process_time() - start) * bool(lap)  # the first lap imports what is needed
    return [each / laps / LAP for each in spent]


def frames(options: Options) -> Iterator[Row]:
    seconds = 3 if options.quick else 120
    for name, run, thefts, bound in (
        ("in memory", _in_memory, 0.01, 0.25),
        ("on SQLite", _on_sqlite, 0.01, 0.25),
        ("over HTTP, on SQLite", _over_http, 0.01, None),
        ("in memory, with two thefts a second", _in_memory, 0.1, None),
    ):
        times, done = isolated(run, seconds, thefts)
        p99 = quantiles(times, n=100)[-1]
        work = ", ".join(f"{count / seconds:.0f} {what}" for what, count in sorted(done.items()))
        figures = f"mean {ms(mean(times))}, p99 {ms(p99)}, worst {ms(max(times))}; a second has {work}"
        yield Row(f"200 hosted characters, {name}: p99 / a frame at 60 Hz", figures, p99 / FRAME, at_most=bound)


class _InProcess:
    def __init__(self, aether: Aether, minds: int = 1) -> None:
        self._aether, self._world, self._minds = aether, load_scenario(aether, CASTLE), minds

    def observe(self, observation: dict) -> None:
        self._aether.observe(self._world, Observation(**observation))

    def set_near(self, near: dict) -> None:
        self._world.set_near(near)

    def think(self, is_a_new_minute: bool) -> tuple[list[str], list[str], int]:
        aether, world = self._aether, self._world
        report = aether.tick(world, minds=0) if is_a_new_minute else aether.think(world, self._minds)
        return [each.id for each in report.intentions], [each.id for each in report.withdrawn], report.still_to_think

    def resolve(self, intention_id: str) -> None:
        self._aether.resolve(self._world, intention_id)


class _Remote:
    """One connection, and each call waits for its reply. Its slices are larger, since each is a request."""

    def __init__(self, connection: http.client.HTTPConnection) -> None:
        self._connection, self._world = connection, ""
        self._world = "/" + self._post("", {"document": CASTLE})["id"]

    def _post(self, path: str, body: dict) -> dict:
        self._connection.request(
            "POST", f"/worlds{self._world}{path}", json.dumps(body), {"Content-Type": "application/json"}
        )
        response = self._connection.getresponse()
        text = response.read()
        if response.status >= 300:
            raise RuntimeError(f"{path}: {response.status} {text[:300]}")
        return json.loads(text or "{}")

    def observe(self, observation: dict) -> None:
        self._post("/observations", {"observations": [observation]})

    def set_near(self, near: dict) -> None:
        self._post("/near", {"near": near})

    def think(self, is_a_new_minute: bool) -> tuple[list[str], list[str], int]:
        report = self._post("/ticks", {"minds": 0}) if is_a_new_minute else self._post("/think", {"minds": 8})
        formed, withdrawn = ([each["id"] for each in report[name]] for name in ("intentions", "withdrawn"))
        return formed, withdrawn, report["still_to_think"]

    def resolve(self, intention_id: str) -> None:
        self._post(f"/intentions/{intention_id}/resolve", {})


def _in_memory(seconds: int, thefts: float) -> tuple[list[float], Counter]:
    return _play(_InProcess(Aether(seed=7)), seconds, thefts)


def _on_sqlite(seconds: int, thefts: float) -> tuple[list[float], Counter]:
    with TemporaryDirectory() as folder, Aether.sqlite(Path(folder, "castle.db"), seed=7) as aether:
        return _play(_InProcess(aether, minds=4), seconds, thefts)  # each slice is a write to disk


def _over_http(seconds: int, thefts: float) -> tuple[list[float], Counter]:
    with (
        TemporaryDirectory() as folder,
        serving_process("--save", str(Path(folder, "castle.db")), "--limit", "author_rate=1000000") as (_, ready),
        closing(http.client.HTTPConnection("127.0.0.1", ready["port"], timeout=120)) as connection,
    ):
        return _play(_Remote(connection), seconds, thefts)


def _play(minds: _InProcess | _Remote, seconds: int, thefts: float) -> tuple[list[float], Counter]:
    """The wall-clock time that each frame spends in Aether. Frames follow each other with no pause."""
    dice, times, done = random.Random(7), [], Counter()
    ends: dict[str, int] = {}
    waiting = 0
    for frame in range(seconds * FRAMES_A_SECOND):
        calls = [(minds.resolve, each, "intentions resolved") for each, end in ends.items() if end == frame]
        if frame % OBSERVE_EVERY == 0:
            calls.append((minds.observe, _an_observation(dice, thefts), "observations"))
        if frame % MEET_EVERY == 1:
            calls.append((minds.set_near, {dice.choice(PEOPLE): dice.sample(PEOPLE, 2)}, "meetings"))
        start, formed, withdrawn = perf_counter(), [], []
        for call, argument, _ in calls:
            call(argument)
        is_a_new_minute = frame % FRAMES_A_SECOND == 0
        while is_a_new_minute or (waiting and perf_counter() - start < THINKS_UNTIL):
            new, given_up, waiting = minds.think(is_a_new_minute)
            formed += new
            withdrawn += given_up
            done["thoughts"] += waiting * is_a_new_minute
            is_a_new_minute = False
        times.append(perf_counter() - start)
        done.update(what for _, _, what in calls)
        ends = {each: end for each, end in ends.items() if end > frame and each not in withdrawn}
        ends |= {each: frame + dice.randint(FRAMES_A_SECOND, 10 * FRAMES_A_SECOND) for each in formed}
    return times, done


def _an_observation(dice: random.Random, thefts: float) -> dict:
    """A thing is moved, or else stolen, which sets off every witness's manners and is talked of."""
    actor, *witnesses = dice.sample(PEOPLE, WITNESSES + 1)
    thing, is_a_theft = dice.choice(THINGS), dice.random() < thefts
    fact = Fact(actor, "stole", thing) if is_a_theft else Fact(thing, "location", dice.choice(PLACES))
    text = "{actor} [make/makes/made] off with {target}." if is_a_theft else "{actor} [move] {target}."
    return {"text": text, "actor": actor, "target": thing, "facts": [fact._asdict()], "witnesses": witnesses}
