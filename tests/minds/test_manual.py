import re
import runpy
from pathlib import Path

import pytest

from aether import Aether

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "minds.md").read_text(encoding="utf-8")


def test_the_examples_in_the_manual_run() -> None:
    examples = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
    assert len(examples) == 7
    exec("\n".join(examples), {})


def test_memories_last_as_long_as_the_manual_says() -> None:
    rows = re.findall(r"\((0\.\d+)\) \| ([\d.]+) days", PAGE)
    assert len(rows) == 4
    for importance, days in rows:
        aether = Aether()
        world = aether.create_world("Decay")
        mind = world.create_character("Mara")
        mind.remember("Something.", importance=float(importance))
        for share, left in ((0.98, 1), (0.04, 0)):
            world.clock.advance(round(float(days) * 1440 * share))
            aether.save(world)
            assert len(mind.memory) == left


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Where is the fig really?", "jar"),
        ("Where does Una really think the fig is?", "tin"),
        ("Where does Ivo think Una thinks Ivo thinks the fig is?", "tin"),
    ],
)
def test_the_false_belief_evaluation_replays_a_story(question: str, answer: str) -> None:
    replay = runpy.run_path(str(ROOT / "evaluations" / "hitom.py"))["Replay"]
    story = ["Una and Ivo entered the shed.", "The fig is in the tin.", "Una exited the shed."]
    assert replay([*story, "Ivo moved the fig to the jar."]).answer(question) == answer
