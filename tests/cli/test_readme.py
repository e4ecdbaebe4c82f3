import re
from pathlib import Path

TO_THE_KITCHEN = ["north", "northeast", "north", "up"]


def test_the_transcript_on_the_first_screen_is_what_really_happens(cli):
    readme = (Path(__file__).parents[2] / "README.md").read_text(encoding="utf-8")
    shown = re.search(r"```text\n(> .*?)```", readme, re.S)[1].splitlines()
    typed = [*TO_THE_KITCHEN, *(line.removeprefix("> ") for line in shown if line.startswith("> "))]
    played = iter(cli("play", "heist", typed="\n".join(typed)).out.splitlines())
    assert [line for line in shown if line not in played] == []
