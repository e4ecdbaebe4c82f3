import os
import subprocess
import sys

from fault_tools import LONG
from server_house import cottage, new_session, new_world, play

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"


def test_generated_requests_find_no_server_error_and_no_undocumented_reply(serve, tmp_path):
    client = serve({"manor": cottage()})
    world = new_world(client, id="fuzzed")
    session, _ = new_session(client, world)
    play(client, session, "tell Mara the hat is in the garden")
    real = {"world_id": "fuzzed", "session_id": session.split("/")[-1], "character_id": "mara", "memory_id": "mem_1"}
    (tmp_path / "real").mkdir()
    (tmp_path / "real" / "schemathesis.toml").write_text(
        "[parameters]\n"
        + "".join(f'"path.{name}" = "{value}"\n' for name, value in real.items())
        + '"query.seconds" = 0\n'  # or a pulse would wait
    )
    run = [sys.executable, "-m", "schemathesis.cli", "run", str(client.base_url.join("/openapi.json"))]
    options = ["--checks", CHECKS, "--seed", "1", "--generation-database", "none", "--suppress-health-check", "all"]
    sparing = ["--exclude-operation-id-regex", "delete_world|close_session|remove_character"]
    # Once with ids that exist, so that requests get past the look-up, and once with any.
    for folder, more in (
        (
            "real",
            [*sparing, "--phases", "coverage,fuzzing", "-n", "200" if LONG else "10"],
        ),
        (".", ["--phases", "fuzzing", "-n", "50" if LONG else "4"]),
    ):
        environment = os.environ | {"NO_PROXY": "127.0.0.1"}
        ran = subprocess.run(
            [*run, *options, *more], cwd=tmp_path / folder, env=environment, capture_output=True, text=True
        )
        assert ran.returncode == 0, ran.stdout[-20_000:] + ran.stderr
