import re
from pathlib import Path


def test_the_guides_first_program_prints_what_the_guide_shows(capsys):
    page = (Path(__file__).parents[2] / "docs" / "hosted.md").read_text(encoding="utf-8")
    program, shown = re.search(r"```python\n(.*?)```\s*```text\n(.*?)```", page, re.S).groups()
    exec(program, {})
    assert capsys.readouterr().out == shown
