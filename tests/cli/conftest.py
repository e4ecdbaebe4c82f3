import io
import json
import sys
from pathlib import Path
from typing import Any, NamedTuple

import pytest

from aether import Aether, Fact
from aether.cli import main
from aether.content import load_scenario
from aether.modules import standard_modules


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def data(self) -> Any:
        assert self.status == 0, self.err
        return json.loads(self.out)


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch) -> Path:
    """No test may touch the real user's saves."""
    for name in ("HOME", "XDG_DATA_HOME"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    return tmp_path / "home"


@pytest.fixture
def cli(capsys, monkeypatch):
    def run(*arguments: object, typed: str | bytes = "") -> Ran:
        raw = typed.encode() if isinstance(typed, str) else typed
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(raw), encoding="utf-8"))
        status = main([str(each) for each in arguments])
        return Ran(status, *capsys.readouterr())

    return run


@pytest.fixture
def cottage() -> dict[str, Any]:
    return {
        "name": "The Cottage",
        "intro": "Rain has kept you indoors.",
        "locations": [
            {"id": "kitchen", "name": "Kitchen", "description": "Warm and low.", "connections": ["study", "garden"]},
            {"id": "study", "name": "Study", "description": "Papers everywhere."},
            {"id": "garden", "name": "Garden"},
        ],
        "characters": [
            {"id": "you", "name": "Robin", "role": "Player", "location": "kitchen"},
            {"id": "arthur", "name": "Arthur Penn", "location": "study"},
            {"id": "mara", "name": "Mara Penn", "location": "kitchen"},
            {"id": "zoe", "name": "Zoë", "location": "garden"},
        ],
        "items": [
            {"id": "key", "name": "brass key", "location": "study"},
            {"id": "lamp", "name": "lamp", "location": "kitchen"},
        ],
    }


@pytest.fixture
def write(tmp_path):
    def written(scenario: dict[str, Any], name: str = "cottage.json") -> Path:
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(json.dumps(scenario))
        return path

    return written


@pytest.fixture
def scenario(write, cottage) -> Path:
    return write(cottage)


@pytest.fixture
def gossip(tmp_path, cottage) -> Path:
    """At 08:10 Arthur tells Mara where the key is, and at 08:20 she tells Zoë. At 08:30 he lies to Robin."""
    path = tmp_path / "gossip.db"
    in_the_study = Fact("key", "location", "study")
    with Aether.sqlite(path).use(*standard_modules()) as aether:
        world = load_scenario(aether, cottage)
        world.characters["zoe"].add_goal("Find the key", priority=70)
        world.characters["zoe"].update_relationship("mara", trust_delta=0.6)

        def act(actor: str, verb: str, **parameters: object) -> None:
            result = aether.act(world, actor, verb, **parameters)
            assert result.accepted, result.reason

        act("arthur", "move", destination_location_id="kitchen")
        world.clock.advance(10)
        act("arthur", "whisper", target_character_id="mara", claim=in_the_study)
        act("mara", "move", destination_location_id="garden")
        world.clock.advance(10)
        act("mara", "say_to", target_character_id="zoe", claim=in_the_study)
        world.clock.advance(10)
        act("arthur", "say_to", target_character_id="you", claim=Fact("key", "location", "garden"), truthfulness="lie")
        world.clock.advance(10)
        act("you", "move", destination_location_id="study")
        world.characters["zoe"].remember("Her name is Mara.")
        aether.save(world)
    return path
