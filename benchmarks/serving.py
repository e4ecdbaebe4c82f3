"""Turns over HTTP, beside the same turns in process."""

import http.client
import json
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory
from time import perf_counter

import postgres_server
from harness import Options, Row, ms
from server_house import serving_process
from workload import timed

from aether import Aether
from aether.content import load_scenario
from aether.modules import standard_modules

WORLDS, PLAYERS_EACH = 10, 5
LINES = ("north", "say Good morning.", "south", "emote yawns")
INN = {
    "name": "The inn",
    "locations": [{"name": "hall", "exits": {"north": "yard"}}, {"name": "yard"}],
    "characters": [{"name": f"guest{number}", "location": "hall"} for number in range(PLAYERS_EACH)],
}
Player = Callable[[str], None]


def serving(options: Options) -> Iterator[Row]:
    turns = 4 if options.quick else 40
    with TemporaryDirectory() as folder:
        with Aether.sqlite(Path(folder, "here.db")) as aether:
            yield _row("SQLite, in process", turns, _in_process(aether), 1)
        yield from _served("SQLite, one worker", turns, str(Path(folder, "served.db")), 1)
    if (binaries := postgres_server.programs()) is None:
        yield Row("Turns on PostgreSQL", "not measured: it is not installed")
        return
    server = postgres_server.Server(binaries)
    try:
        server.create()
        server.start(durable=True)
        with Aether.postgres(server.url(), apply_migrations=True) as aether:
            yield _row("PostgreSQL, in process", turns, _in_process(aether), 1)
        yield from _served("PostgreSQL, two workers", turns, server.url(), 2)
    finally:
        server.remove()


def _served(name: str, turns: int, save: str, workers: int) -> Iterator[Row]:
    with ExitStack() as stack:
        start = partial(serving_process, "--save", save, "--limit", "author_rate=1000000")
        ports = [stack.enter_context(start())[1]["port"] for _ in range(workers)]
        for at_once in (1, WORLDS * PLAYERS_EACH):
            yield _row(f"{name}, {at_once} at once", turns, _over_http(ports), at_once)


def _in_process(aether: Aether) -> list[Player]:
    def play(world, session, who, line):
        if not aether.interact(world, session, line, who).took_turn:
            raise RuntimeError(f"{line!r} took no turn.")

    worlds = [load_scenario(aether.use(*standard_modules()), INN) for _ in range(WORLDS)]
    return [partial(play, world, world.create_session(), who) for world in worlds for who in world.characters]


def _over_http(ports: Sequence[int]) -> list[Player]:
    """The players of each world are spread over the workers, so that each worker has to keep catching up."""

    def post(port, path, body):
        with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=120)) as connection:
            connection.request("POST", path, json.dumps(body), {"Content-Type": "application/json"})
            reply = json.load(connection.getresponse())
        if "error" in reply or reply.get("took_turn") is False:
            raise RuntimeError(f"{path}: {reply}")
        return reply

    def seat(port, world, who):
        path = f"/worlds/{world}/sessions/{post(port, f'/worlds/{world}/sessions', {'character_id': who})['id']}/turns"
        return lambda line: post(port, path, {"text": line})

    worlds = [post(ports[0], "/worlds", {"document": INN})["id"] for _ in range(WORLDS)]
    return [seat(ports[n % len(ports)], world, f"guest{n}") for world in worlds for n in range(PLAYERS_EACH)]


def _row(name: str, turns: int, players: Sequence[Player], at_once: int) -> Row:
    def play(share: Sequence[Player]) -> list[float]:
        return [timed(partial(player, LINES[turn % len(LINES)])) for turn in range(turns) for player in share]

    start = perf_counter()
    with ThreadPoolExecutor(at_once) as pool:
        took = [each for share in pool.map(play, [players[n::at_once] for n in range(at_once)]) for each in share]
    rate, cuts = len(took) / (perf_counter() - start), quantiles(took, n=100)
    return Row(f"Turns: {name}", f"{rate:,.0f} a second; p50 {ms(cuts[49])}, p99 {ms(cuts[98])}")
