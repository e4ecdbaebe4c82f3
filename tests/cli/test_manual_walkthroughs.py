import re
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize("page", ["epilogue.md", "rules.md", "manners/property.md"])
def test_the_walkthrough_on_a_page_passes(cli, page):
    blocks = re.findall(r"^```yaml\n(.*?)^```", (DOCS / page).read_text("utf-8"), re.M | re.S)
    (scenario,) = (each for each in blocks if "walkthroughs:" in each)
    Path("page.yaml").write_text(scenario, encoding="utf-8")
    assert re.search(r"\d walkthroughs? passed", cli("test", "page.yaml").out)
