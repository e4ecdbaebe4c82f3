"""What the page costs: showing a turn late in a long game, and players who do nothing."""

import json
import shutil
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import httpx
import psutil
from harness import Options, Row, ms
from playwright.sync_api import sync_playwright
from server_house import new_session, new_world, ok, play, serving_process

from aether.content import check_scenario

EARLY = 20
LINES = (
    "go to kitchen",
    "ask Edith about Arthur",
    "search",
    "go to hall",
    "examine clock",
    "say Good evening.",
    "wait",
)
FOLLOWED = 100
"""The page is open for so many turns before it is timed, so that it holds as much of the story as it ever does."""

# From Enter until the frame after the one in which the turn, with all that stands beside it, is drawn.
SHOW = """async (line) => {
  const input = document.querySelector(".composer input");
  const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  input.value = line;
  input.dispatchEvent(new Event("input"));
  await frame();
  const start = performance.now();
  input.form.requestSubmit();
  do await frame(); while (document.querySelector("article.pending"));
  return (performance.now() - start) / 1000;
}"""


@contextmanager
def _server() -> Iterator[tuple[httpx.Client, psutil.Process]]:
    with (
        TemporaryDirectory() as folder,
        serving_process("--save", Path(folder, "worlds.db")) as (_, ready),
        httpx.Client(base_url=ready["url"], timeout=60, trust_env=False, limits=httpx.Limits()) as client,
    ):
        yield client, psutil.Process(ready["pid"])


def _cpu(process: psutil.Process) -> float:
    return sum(process.cpu_times()[:2])


def showing(options: Options) -> Iterator[Row]:
    if not (chromium := next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)):
        yield Row("Showing a turn", "not measured: Chromium is not installed")
        return
    late, timed = (60, len(LINES)) if options.quick else (2000, 4 * len(LINES))
    endless = json.loads(json.dumps(check_scenario("manor"))) | {"endings": [], "walkthroughs": []}
    with _server() as (client, server), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--no-proxy-server"])
        games = []
        for turns in (late, EARLY):
            world, lines = new_world(client, endless), cycle(LINES)
            session, _ = new_session(client, world)
            while ok(client.get(session))["turn_count"] < turns - FOLLOWED:
                play(client, session, next(lines))
            page = browser.new_context().new_page()
            page.goto(f"{client.base_url}/#world={world.split('/')[-1]}&seat={session.split('/')[-1]}")
            page.wait_for_selector(".room")
            while ok(client.get(session))["turn_count"] < turns:
                page.evaluate(SHOW, next(lines))
            games.append(page)
        waits, spent = ([], []), [0.0, 0.0]
        for line in islice(cycle(LINES), timed):
            for side, page in enumerate(games):
                before = _cpu(server)
                waits[side].append(page.evaluate(SHOW, line))
                spent[side] += (_cpu(server) - before) / timed
    sizes = f"turn {late:,} / turn {EARLY}"
    for measure, (one, other) in (
        (f"From Enter to a turn on the page: {sizes}", map(median, waits)),
        (f"The server's CPU for that: {sizes}", spent),
    ):
        yield Row(measure, f"{ms(one)} / {ms(other)}", one / other, at_most=1.5)


def idling(options: Options) -> Iterator[Row]:
    players, seconds = (5, 3) if options.quick else (50, 60)

    def wait_for_news(world: str, token: dict[str, str]) -> None:
        """As an open page does, until the server goes."""
        after = {}
        with suppress(httpx.TransportError, RuntimeError):
            while True:
                after = {"after": ok(client.get(f"{world}/pulse", params=after, headers=token))["revision"]}

    with ThreadPoolExecutor(players) as pool, _server() as (client, server):
        worlds = [new_world(client) for _ in range(players)]
        waiting = [pool.submit(wait_for_news, world, new_session(client, world)[1]) for world in worlds]
        time.sleep(1)
        before = _cpu(server)
        time.sleep(seconds)
        spent = _cpu(server) - before
        if any(each.done() for each in waiting):
            raise RuntimeError("A player stopped waiting.")
    measure = f"The server's CPU for {players} idle players, each in a world of their own / one core"
    yield Row(measure, f"{ms(spent)} in {seconds} s", spent / seconds, at_most=0.05)
