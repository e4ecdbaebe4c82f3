"""Two processes on one PostgreSQL, and one of them killed."""

import itertools
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import httpx
from server_house import cottage, new_session, new_world, ok, serving_process

WORLDS, PLAYERS_EACH, TURNS_EACH = 10, 5, 6


def test_every_acknowledged_turn_is_there_exactly_once(database_url, psql):
    guests = [{"name": f"guest{number}", "location": "kitchen"} for number in range(PLAYERS_EACH)]
    with (
        serving_process("--save", database_url) as (doomed, first),
        serving_process("--save", database_url) as (_, second),
        httpx.Client(base_url=second["url"], trust_env=False, timeout=120) as client,
    ):
        worlds = [new_world(client, cottage() | {"characters": guests}) for _ in range(WORLDS)]
        seats = [new_session(client, world, guest["name"]) for world in worlds for guest in guests]
        sent, broken, together = itertools.count(), [], threading.Barrier(len(seats))
        halfway, unanswered = threading.Event(), set()

        def watch_the_doomed(place, stage, _):
            """Every player may be queueing at the other worker, so the kill waits until this one is busy."""
            if stage == "http11.send_request_headers.complete" and halfway.is_set() and unanswered:
                doomed.kill()
            elif stage == "http11.send_request_body.complete":
                unanswered.add(place)
            elif stage == "http11.receive_response_headers.complete":
                unanswered.discard(place)

        def play_all(place):
            (session, player), acknowledged = seats[place], []
            urls = itertools.cycle([first["url"], second["url"]][:: 1 if place % 2 else -1])
            together.wait()
            for turn in range(TURNS_EACH):
                if next(sent) == len(seats) * TURNS_EACH // 2:
                    halfway.set()
                line, headers = f"emote counts {turn}", player | {"Idempotency-Key": str(turn)}
                for url in itertools.islice(urls, 100):
                    watched = {"trace": partial(watch_the_doomed, place)} if url == first["url"] else {}
                    try:
                        response = client.post(
                            f"{url}{session}/turns", json={"text": line}, headers=headers, extensions=watched
                        )
                    except httpx.TransportError as error:
                        broken.append(type(error))
                        continue
                    if response.status_code not in (429, 503):
                        break
                    time.sleep(0.2)
                acknowledged.append((ok(response)["id"], line))
            return acknowledged

        with ThreadPoolExecutor(len(seats)) as pool:
            everyones = list(pool.map(play_all, range(len(seats))))
        assert set(broken) - {httpx.ConnectError}, "no request was under way when the worker died"
        for (session, _), acknowledged in zip(seats, everyones, strict=True):
            stored = ok(client.get(f"{session}/turns"))["items"]
            assert [(each["id"], each["message"]) for each in reversed(stored)] == acknowledged
    assert psql("SELECT count(*) FROM aether.events WHERE type = 'emoted'") == [(len(seats) * TURNS_EACH,)]
