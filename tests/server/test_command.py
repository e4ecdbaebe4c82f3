import json
import subprocess
import sys
from pathlib import Path

import httpx
import pytest
from server_house import cottage, new_session, new_world, ok, play, serving_process

from aether.cli import main

CLOCKWORK = Path(__file__).parents[2] / "examples" / "custom_module_demo.py"


def test_a_sidecar_says_where_it_is_and_serves_its_own_scenario_and_module(tmp_path):
    bird = {"name": "tin bird", "location": "kitchen", "tags": ["clockwork"]}
    (tmp_path / "toys.json").write_text(json.dumps(cottage() | {"items": [bird]}))
    arguments = tmp_path / "toys.json", "--module", CLOCKWORK, "--save", tmp_path / "w.db", "--limit", "ticks=7"
    with (
        serving_process(*arguments) as (process, ready),
        httpx.Client(base_url=ready["url"], trust_env=False) as client,
    ):
        assert ready == {
            "ready": True,
            "url": f"http://127.0.0.1:{ready['port']}",
            "port": ready["port"],
            "pid": process.pid,
        }
        assert ok(client.get("/server"))["limits"]["ticks"] == 7
        session, _ = new_session(client, new_world(client, "toys"))
        assert play(client, session, "wind up the bird")["text"] == "You wind the tin bird."


def test_a_sidecar_ends_with_its_parent(tmp_path):
    game = "import subprocess, sys; subprocess.Popen(sys.argv[1:]); sys.stdin.read()"
    serve = [sys.executable, "-m", "aether", "serve", "--port", "0", "--exit-with-parent", "--save", tmp_path / "w.db"]
    with subprocess.Popen(
        [sys.executable, "-c", game, *serve], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as parent:
        ready = json.loads(parent.stdout.readline())
        assert httpx.get(f"{ready['url']}/server", trust_env=False).is_success
        assert parent.communicate(timeout=60)[0] == b""  # the pipe ends only when the server has gone too


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["--host", "0.0.0.0", "--limit", "stop=1"], "needs a token"),  # the limit ends it even if this guard fails
        (["--token", "short"], "at least 16"),
        (["--limit", "tick=5"], "There are: body_bytes, "),
        (["--allow-origin", "*"], "An origin is one site"),
        (["--module", "missing.py"], "Cannot load the file"),
        (["missing.yaml"], "missing.yaml"),
    ],
)
def test_it_does_not_start_on_bad_arguments(arguments, complaint, tmp_path, capsys, monkeypatch):
    monkeypatch.delenv("AETHER_TOKEN", raising=False)
    assert main(["serve", "--port", "0", "--save", str(tmp_path / "w.db"), *arguments]) == 1
    assert complaint in capsys.readouterr().err
