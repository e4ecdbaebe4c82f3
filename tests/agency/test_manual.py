import re
from pathlib import Path

import pytest

from aether import Settings

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("page", ["README.md", "docs/agency.md", "docs/extending-minds.md"])
def test_the_page_s_code_runs(page):
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)
    assert any("assert " in block for block in blocks)
    exec(compile("\n".join(blocks), page, "exec", dont_inherit=True), {"__name__": "manual"})


def test_the_settings_page_lists_each_setting_as_it_is():
    rows = [line for line in (ROOT / "docs/settings.md").read_text("utf-8").splitlines() if line.startswith("| `")]
    fields = Settings.model_json_schema()["properties"].items()
    assert rows == [f"| `{name}` | {field['default']} | {field['description']} |" for name, field in fields]


def test_every_link_between_pages_leads_somewhere():
    pages = [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")]
    links = [(page, link) for page in pages for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))]
    assert links
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []
