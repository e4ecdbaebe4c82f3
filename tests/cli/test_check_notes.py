"""How `aether check` tells its notes, and that what comes with Aether gets none."""

import json
import re
from pathlib import Path

import pytest

from aether.content import bundled_scenarios

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
NOT_WHOLE = ("cards.md", "tutorial.md", "checking.md", "populations.md")
"""Two name files, and two go wrong on purpose."""


def scenarios_in(page):
    blocks = re.findall(r"^```yaml\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)
    return [each for each in blocks if re.search("^name:", each, re.M) and not re.search("^include:", each, re.M)]


@pytest.mark.parametrize("scenario", [*bundled_scenarios(), *sorted(ROOT.glob("examples/scenarios/*"))], ids=str)
def test_the_bundled_worlds_and_the_examples_are_clean(cli, scenario):
    ran = cli("check", "--strict", scenario)
    assert (ran.status, ran.out.count("\n")) == (0, 1), ran.out


@pytest.mark.parametrize(
    "page", [each for each in PAGES if each.name not in NOT_WHOLE and scenarios_in(each)], ids=lambda page: page.name
)
def test_so_are_those_in_the_manual(cli, page):
    for text in scenarios_in(page):
        Path("page.yaml").write_text(text, encoding="utf-8")
        assert (ran := cli("check", "--strict", "page.yaml")).status == 0, ran.out + ran.err


def test_the_manual_shows_what_is_printed(cli):
    page = ROOT / "docs" / "checking.md"
    Path("vault.yaml").write_text(scenarios_in(page)[0], encoding="utf-8")
    shown = re.search(r"^\$ aether check vault.yaml\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)[1]
    assert cli("check", "vault.yaml").out.split() == shown.split()


@pytest.fixture
def faulty(write, cottage):
    cottage["items"].append({"name": "seal\x1b[2J [red]"})
    return write(cottage)


def test_a_note_fails_only_a_strict_check(cli, faulty):
    lenient, strict = cli("check", faulty), cli("check", faulty, "--strict")
    assert (lenient.status, strict.status, lenient.out) == (0, 1, strict.out)
    assert "it loads, with 1 note." in strict.out
    assert "Nobody can get the seal\\x1b[2J [red]" in strict.out


def test_with_json_the_notes_of_a_strict_check_go_to_standard_error(cli, faulty):
    plain, strict = cli("check", faulty, "--json"), cli("check", faulty, "--json", "--strict")
    assert (plain.status, plain.err, strict.status) == (0, "", 1)
    assert json.loads(strict.out) == plain.data
    assert strict.err.startswith("Note: line 1: items[2]: ")


def test_notes_and_cautions_name_the_file_and_line(cli, write, cottage):
    Path("more.yaml").write_text("items:\n  - {name: seal}\n  - {name: box, location: study, is_container: true}")
    main = write(cottage | {"include": ["more.yaml"], "modules": ["navigation"]})
    assert [each.split(": ")[1:3] for each in cli("check", main).out.splitlines()[1:]] == [
        ["more.yaml, line 3", "items[1]"],
        ["more.yaml, line 2", "items[0]"],
    ]


def test_a_json_file_that_only_includes_is_not_taken_for_a_card(cli, write, cottage):
    write({"locations": cottage["locations"]}, "rooms.json")
    ran = cli("check", write({"name": "Inn", "include": "rooms.json", "data": 1}))
    assert "Unknown key 'data'" in ran.err


def test_nothing_is_said_of_what_a_strangers_module_might_do(cli, faulty):
    Path("magic.py").write_text(
        "from aether import AetherModule\nclass Magic(AetherModule):\n"
        "    name = 'navigation'\n    def register(self, registry): pass\n"
    )
    ran = cli("check", faulty, "--strict", "--module", "magic.py")
    assert ran.status == 0
    assert ran.out.endswith("was not looked for, since the code of 'navigation' may do anything.\n")


def test_only_so_many_notes_are_told(cli, write, cottage):
    cottage["items"] = [{"name": f"gem {n}"} for n in range(230)]
    lines = cli("check", write(cottage)).out.splitlines()
    assert (len(lines), lines[-1]) == (202, "And 30 more.")
    assert "230 notes" in lines[0]
