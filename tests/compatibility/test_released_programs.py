"""Programs written for release 0.1.0 still do what they did.

`released/` holds that release's examples, and the code of each page of its manual, as they were. Never edit them.
Prose and digests may change between releases, so nothing here depends on a whole sentence or on a hash.
"""

import json
import re
import runpy
import shutil
import subprocess
import sys
from io import BytesIO, StringIO, TextIOWrapper
from pathlib import Path
from types import SimpleNamespace

import pytest
from pydantic import BaseModel

from aether import Aether
from aether.cli import main
from aether.content import load_scenario
from aether.content.cards import read_card
from aether.experiments import sweep
from aether.modules import standard_modules

RELEASED = Path(__file__).with_name("released")
EXAMPLES, MANUAL = RELEASED / "examples", RELEASED / "manual"

# The pages assert some sentences of the engine's own. Each is read as any text that has these words.
SENTENCES = {
    "I found no sign of the key in the study.": "key study",
    "I found no sign of the key in the Attic.": "key Attic",
    "I saw Arthur pick up the key.": "Arthur key",
    "You have no key that fits the hatch.": "key hatch",
    "Odile gave the iron key to me.": "Odile key",
    "I heard Wren ring the handbell.": "Wren handbell",
    "open the door": "open door",
    "unlock the door": "unlock door",
    "take the key": "key",
    "go to the cellar": "cellar",
    "go to the hall": "hall",
    "go to the study": "study",
}


class Mentioning:
    def __init__(self, words):
        self.words = set(words.casefold().split())

    def __eq__(self, text):
        return self.words <= set(re.findall(r"\w+", text.casefold()))


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run_page(name, *, replacing=(), **given):
    """Run a page's code, with its own assertions, and return its variables."""
    code = (MANUAL / f"{name}.py.txt").read_text("utf-8")
    assert all(old in code for old, _ in replacing)
    for old, new in replacing:
        code = code.replace(old, new)
    for sentence, words in SENTENCES.items():
        # Not where it is typed as a command.
        code = re.sub(f'(?<!"message": )"{re.escape(sentence)}"', f"Mentioning({words!r})", code)
    program = Path(f"{name}_page.py")
    program.write_text(code, "utf-8")
    return SimpleNamespace(**runpy.run_path(str(program), {"Mentioning": Mentioning, **given}))


def run_example(name):
    return SimpleNamespace(**runpy.run_path(str(EXAMPLES / f"{name}.py"), run_name="__main__"))


def only_world(aether):
    (stored,) = aether.list_worlds()
    return aether.load_world(stored.id)


def test_the_readme():
    page = run_page("readme")
    assert page.mara.belief_history(page.key.id, "location")[0].value == page.study.id
    assert [goal.description for goal in page.mara.goals.completed] == ["Get the key"]


@pytest.mark.parametrize("name", ["sdk", "minds", "modules", "cards", "companion", "coming-from-aether-sim", "server"])
def test_a_page_that_checks_itself(name):
    assert "assert " in (MANUAL / f"{name}.py.txt").read_text("utf-8")
    run_page(name)


def test_agency():
    page = run_page("agency", replacing=[('"I was in the hall" in', '"hall" in')])
    assert page.ada.belief("arthur", "location", at=330).value == "cellar"
    assert page.bell.properties == {"rung": True}


def test_recall():
    page = run_page("recall")
    ada = page.aether.create_world("Manor").create_character("Ada")
    older, _, newer = (ada.remember(text) for text in ("A monkey.", "A door.", "A turnkey."))
    assert [each.id for each in ada.recall("key")] == [newer.id, older.id]


def test_playing():
    class PolishParams(BaseModel):
        item_id: str

    polished = []

    def polish(world, action):
        polished.append((action.data.parameters, action.target_id))
        return []

    aether = Aether().use(*standard_modules())
    module = SimpleNamespace(name="polishing")
    page = run_page("playing", registry=aether.engine.modules, self=module, PolishParams=PolishParams, polish=polish)
    assert {"question_asked", "question_answered"} <= set(page.result.report.event_types)
    assert page.session.turn_count == 2

    world = load_scenario(aether, EXAMPLES / "scenarios" / "blackwood_manor.json")
    aether.interact(world, world.create_session(), "buff key for Arthur")
    assert polished == [({"item_id": "old_key"}, "arthur")]


def test_models():
    """The page makes a client and then puts it aside, so nothing is called."""
    world = load_scenario(Aether().use(*standard_modules()), EXAMPLES / "scenarios" / "gated_study.json")
    page = run_page("models", world=world, session=world.create_session())
    assert (page.local.model_name, page.local.max_tokens) == ("smol", 200)
    assert page.result.report.model.calls == 0 and world.characters["detective"].has_item("key")


def test_saves():
    page = run_page("saves")
    assert page.aether.store is page.store and Path("manor.db").exists()
    assert any(name.startswith("test_") for name in dir(page.TestMyStore))


def test_postgresql(database_url):
    page = run_page("postgresql", replacing=[("postgresql://me@localhost/game", database_url)])
    with Aether.postgres(database_url) as aether:
        assert (only_world(aether).id, only_world(aether).metadata.seed) == (page.world.id, 7)


def test_experiments():
    page = run_page("experiments")
    assert len(page.results.rows) == 2 * 3 * 3 and all(row["memories"] for row in page.results.rows[1::3])
    assert Path("runs.tellings.csv").exists()


def test_clients(capsys):
    command = [sys.executable, "-m", "aether", "serve", "--port", "0", "--exit-with-parent", "--save", "game.db"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            url = json.loads(server.stdout.readline())["url"]
            run_page("clients", replacing=[("http://127.0.0.1:8765", url)]).client.close()
        finally:
            server.terminate()
    assert "Kitchen" in capsys.readouterr().out


def test_the_mill_scenario():
    world = load_scenario(Aether(), MANUAL / "mill.yaml")
    assert world.clock.minute_of_day == 9 * 60 and world.characters["una"].has_item("purse")
    assert world.characters["tam"].belief("purse", "location").value == "una"
    assert world.characters["visitor"].belief("purse", "location") is None


def test_the_scenario_with_a_card():
    Path("cards").mkdir()
    read_card({"name": "Ilse", "description": "Keeps the inn."}).save("cards/ilse.png")
    Path("coast.json").write_text(json.dumps({"entries": [{"keys": ["tide"], "content": "It turns at six."}]}))
    ilse = load_scenario(Aether(), shutil.copy(MANUAL / "inn.yaml", ".")).characters["ilse"]
    assert "Keeps the inn." in ilse.identity.background and ilse.recall_pack("the tide").lore == ["It turns at six."]


def test_the_file_of_interventions():
    house = {
        "name": "House",
        "locations": [{"name": "Hall"}, {"name": "Cellar"}],
        "characters": [{"name": "Mara", "location": "Hall"}],
        "items": [{"name": "key", "location": "Hall"}, {"name": "letter", "location": "Hall"}],
    }
    measures = {
        "chance": lambda world: world.settings.gossip_chance,
        "key": lambda world: world.truth("key", "location"),
        "things": lambda world: len(world.items),
        "speeches": lambda world: len(world.events.by_type("dialogue_spoken")),
    }
    given = MANUAL / "interventions.yaml"
    last = sweep(house, ticks=120, seeds=1, interventions=given, measures=measures, workers=0).rows[-1]
    assert [last[name] for name in measures] == [0, "cellar", 1, 1]


def test_one_room_demo(capsys):
    demo = run_example("one_room_demo")
    assert demo.result.events[0].type == "item_picked_up" and demo.belief.value == demo.inspector.id
    assert demo.inspector.has_item(demo.logbook.id) and demo.world.state.version == 1
    assert Mentioning("Rook logbook") == demo.keeper.memory.episodic[-1].perspective
    assert "None" not in capsys.readouterr().out


def test_custom_module_demo():
    demo = run_example("custom_module_demo")
    assert not demo.result.accepted and demo.result.reason == Mentioning("bird tight")
    assert demo.world.component(demo.WINDINGS)[demo.bird.id] == 1
    assert [each.perspective for each in demo.tomas.memory.episodic] == [Mentioning("Ines bird")]


def test_ooc_session_demo(capsys):
    run_example("ooc_session_demo")
    assert capsys.readouterr().out.count("ok: ") == 11


def test_manor_interact_demo(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", StringIO("take key\nask the butler about the key\nquit\ndrop key\n"))
    demo = run_example("manor_interact_demo")
    assert demo.player.has_item("old_key") and demo.session.turn_count == 2
    assert "\nArthur: " in capsys.readouterr().out


def test_the_gated_study_can_be_solved():
    aether = Aether().use(*standard_modules())
    world = load_scenario(aether, EXAMPLES / "scenarios" / "gated_study.json")
    session, detective = world.create_session(), world.characters["detective"]
    aether.interact(world, session, "go to the study")
    assert detective.state.location_id == "hall"
    aether.interact(world, session, "take key. unlock door. go to the study. open chest. take letter")
    assert detective.has_item("letter")


@pytest.mark.parametrize(("pints", "won"), [(2, True), (0, False)])
def test_the_salt_lantern_is_won_with_ale(pints, won, monkeypatch):
    moves = ["west", "south", "east", *["buy Tom a pint"] * pints, "ask Tom where the key is"]
    moves += ["west", "north", "west", "accuse Silas"]
    monkeypatch.setattr("sys.stdin", TextIOWrapper(BytesIO("\n".join(moves).encode())))
    scenario, module = EXAMPLES / "scenarios" / "salt_lantern.yaml", EXAMPLES / "ale.py"
    assert main(["play", str(scenario), "--module", str(module), "--save", "inn.db"]) == 0
    with Aether.sqlite("inn.db") as aether:
        world = only_world(aether)
        assert (len(world.events.by_type("treated")), world.ending.won) == (pints, won)


def test_the_totals_of_a_run(capsys):
    assert main(["run", str(MANUAL / "mill.yaml"), "--ticks", "5", "--json"]) == 0
    totals = json.loads(capsys.readouterr().out)
    assert totals.keys() >= {"digest", "ticks", "actions", "memories", "beliefs"} and totals["ticks"] == 5
