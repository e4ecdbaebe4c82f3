"""The examples run, and so does the code in the SDK's pages."""

import re
import runpy
from io import StringIO
from pathlib import Path

import pytest

from aether import Aether
from aether.modules import standard_modules

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize(
    "page", ["sdk.md", "modules.md", "coming-from-aether-sim.md", "server.md", "experiments.md", "identity.md"]
)
def test_a_page_runs_from_top_to_bottom(page, tmp_path, monkeypatch):
    blocks = re.findall(r"^```python\n(.*?)^```", (ROOT / "docs" / page).read_text(encoding="utf-8"), re.M | re.S)
    assert blocks
    monkeypatch.chdir(tmp_path)
    Path("page.py").write_text("\n".join(blocks), encoding="utf-8")
    runpy.run_path("page.py")


def test_every_built_in_action_is_documented():
    page = "".join((ROOT / "docs" / each).read_text(encoding="utf-8") for each in ("sdk.md", "everyday.md"))
    assert [verb for verb in Aether().use(*standard_modules()).list_actions() if f"`{verb}`" not in page] == []


@pytest.mark.parametrize(
    ("example", "expected"),
    [
        ("one_room_demo", "Oona remembers: I saw Inspector Rook pick up the logbook."),
        ("custom_module_demo", "The tin bird is wound tight.\nTurns on the spring after an undo: 1"),
        ("ooc_session_demo", "ok: Wren leaves with the key and the ledger"),
        ("manor_interact_demo", "You pick up"),
    ],
)
def test_an_example_runs(example, expected, capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.stdin", StringIO("\ntake key\n"))
    runpy.run_path(str(ROOT / "examples" / f"{example}.py"), run_name="__main__")
    assert expected in capsys.readouterr().out
