"""Servers for tests, and the few requests that most of them start with."""

import json
import ssl
import subprocess
import sys
import threading
from contextlib import ExitStack, contextmanager
from functools import cache
from unittest.mock import patch

import httpx

from aether.content.scenario.reader import read_scenario
from aether.repositories import InMemoryStore, SQLiteStore
from aether.server import Host, Limits, running
from aether.server.app import create_app

TOKEN = "the-authors-own-token"
UNHURRIED = Limits(player_rate=10_000, author_rate=10_000)

# Hundreds of servers are started, so what is the same for all of them is built once.
_read_once = cache(read_scenario)
_TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


@cache
def _router():
    """Routes find their host through the request's own app."""
    return create_app(Host(InMemoryStore(), {})).router


class Servers(ExitStack):
    def __init__(self, path):
        super().__init__()
        self.path = path

    def __call__(self, scenarios=None, *, store=None, token=None, origins=(), limits=UNHURRIED, port=0, **options):
        """A worker on a thread. Those of one test share one SQLite file, each with a connection of its own.

        `options` are the `Host`'s. The client sends `token`, and has the host as `.host`.
        """
        with patch("aether.server.hosting.read_scenario", _read_once if scenarios is None else read_scenario):
            host = Host(store or self.enter_context(SQLiteStore(self.path)), scenarios, limits=limits, **options)
        listener, done = running.listen("127.0.0.1", port), threading.Event()
        url, app = running.url_of(listener), create_app(host, token=token, origins=origins)
        app.router = _router()
        thread = threading.Thread(target=running.run, args=(app, listener, done.wait))
        thread.start()
        self.callback(thread.join)
        self.callback(done.set)
        headers = bearer(token) if token else {}
        client = httpx.Client(base_url=url, headers=headers, timeout=60, trust_env=False, verify=_TLS)
        client.host = host
        return self.enter_context(client)


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def ok(response):
    assert response.is_success, response.text
    return response.json()


def refusal(response):
    return response.status_code, response.json()["error"]["code"]


def new_world(client, scenario="manor", **body):
    """The path of a new world, made from a scenario's name or from a whole one."""
    body["scenario" if isinstance(scenario, str) else "document"] = scenario
    return f"/worlds/{ok(client.post('/worlds', json=body))['id']}"


def new_session(client, world, character_id=None):
    """The path of a new session, and the headers that its player sends."""
    session = ok(client.post(f"{world}/sessions", json={"character_id": character_id}))
    return f"{world}/sessions/{session['id']}", bearer(session["token"])


@contextmanager
def serving_process(*arguments, **options):
    """`aether serve` on a free port, and what it said when ready. It ends with the block, or with this process."""
    command = [sys.executable, "-m", "aether", "serve", "--port", "0", "--exit-with-parent", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as process:
        try:
            yield process, json.loads(process.stdout.readline())
        finally:
            process.kill()


def cottage(key_in="study", word="quince"):
    """Robin and Mara are in the kitchen. What differs is in the study, where neither has been."""
    return {
        "name": "The Cottage",
        "intro": "Rain has kept you indoors.",
        "locations": [
            {"id": "kitchen", "name": "Kitchen", "exits": {"north": "study", "south": "garden"}},
            {"id": "study", "name": "Study", "exits": {"down": "vault"}},
            {"id": "vault", "name": "Vault"},
            {"id": "garden", "name": "Garden"},
        ],
        "characters": [
            {"id": "robin", "name": "Robin", "role": "Player", "location": "kitchen"},
            {"id": "mara", "name": "Mara", "location": "kitchen"},
            {"id": "arthur", "name": "Arthur", "location": "study", "beliefs": [f"The vault word is {word}"]},
        ],
        "items": [
            {"id": "key", "name": "brass key", "location": key_in},
            {"id": "lamp", "name": "lamp", "location": "kitchen"},
            {"id": "hat", "name": "hat", "location": "kitchen"},
        ],
    }


def play(client, session, text, headers=None):
    return ok(client.post(f"{session}/turns", json={"text": text}, headers=headers))


def events_in(response):
    """A stream's events, as names and data."""
    assert response.is_success, response.text
    frames = (dict(line.split(": ", 1) for line in each.split("\n")) for each in response.text.strip().split("\n\n"))
    return [(frame.get("event"), json.loads(frame["data"])) for frame in frames]
