"""A scenario that changes under a save, and `play --watch`."""

import json
import os
import shutil
import subprocess
from contextlib import closing

import pytest
from terminals import COMMAND, enter, status, terminal

from aether import Aether
from aether.cli import serve, watching
from aether.content import worlds
from aether.content.updating.fingerprints import LAST_READ, OPENING
from aether.domain.tables import tables_of
from aether.repositories import SQLiteStore
from aether.server import Host

ROPE = {"name": "rope", "location": "kitchen"}


@pytest.fixture
def with_rope(cottage):
    return cottage | {"items": [*cottage["items"], ROPE]}


@pytest.fixture
def play(cli, scenario):
    def played(*lines, options=()):
        ran = cli("play", scenario, "--save", "s.db", *options, typed="\n".join(lines))
        assert (ran.status, ran.err) == (0, "")
        return ran.out

    return played


def saved(read):
    with Aether.sqlite("s.db") as aether:
        found = read(world := aether.load_world(aether.list_worlds()[-1].id))
        aether.save(world)
        return found


def test_the_game_goes_on_with_the_change_and_says_so_once(play, write, with_rope):
    play("take lamp")
    with_rope["items"][1]["location"] = "study"
    write(with_rope)
    out = play("take rope")
    assert (
        "Resuming after 1 turn" in out
        and "Added the item rope." in out
        and "Did not change the place of the lamp" in out
    )
    assert "changed" not in play()
    assert saved(lambda world: world.characters["you"].inventory.item_ids) == ["lamp", "rope"]


def test_undo_redo_and_update(play, write, with_rope):
    play("take lamp")
    write(with_rope)
    _, undone, redone, _, updated, again = play("undo", "redo", "undo", "update", "update").split("\n> ")
    assert "Undone: the change to the scenario" in undone and "rope" not in undone
    assert "rope" in redone and "Added the item rope." in updated and "is new to this game" in again
    play("undo")
    assert "Added the item rope." in play()


def test_an_edit_that_changes_nothing_spends_no_undo_and_keeps_redo(play, scenario):
    play("take lamp", "undo")
    scenario.write_text(scenario.read_text() + "\n")
    assert "Redone: take lamp" in play("redo")


def test_a_game_with_no_turn_yet_opens_with_the_new_intro(play, write, cottage):
    play()
    write(cottage | {"intro": "Sun at last."})
    assert "Sun at last." in play() and "Sun at last." in play()


def test_a_change_to_any_file_that_was_read_is_noticed(play, write, cottage, tmp_path):
    (tmp_path / "ties.csv").write_text("mara,zoe,0.2\n")
    write({"name": "Ilse", "description": "A cook.", "first_mes": "Hello."}, "ilse.json")
    write({"items": [{"name": "pan", "location": "garden"}]}, "parts/pan.json")
    write(
        cottage
        | {"ties": "ties.csv", "include": ["parts"], "characters": [*cottage["characters"], {"card": "ilse.json"}]}
    )
    play("wait")
    (tmp_path / "ties.csv").write_text("mara,zoe,0.9\n")
    assert "`trust` in the tie from Mara Penn to Zoë" in play()
    saved(lambda world: world.characters["zoe"].update_relationship("mara", 0.05))
    (tmp_path / "ties.csv").write_text("arthur,zoe,0.1\nmara,zoe,0.3\n")
    assert "ties.csv, line 2: Did not change `trust` in the tie from Zoë to Mara Penn" in play()
    write({"name": "Ilse", "description": "A baker.", "first_mes": "Hello."}, "ilse.json")
    assert "`background` of Ilse" in play()
    write({"items": [ROPE]}, "parts/rope.json")
    assert "Added the item rope." in play()


def test_an_unchanged_scenario_is_not_read(play, write, with_rope, monkeypatch):
    play("wait")
    write(with_rope)
    play()
    monkeypatch.setattr("aether.content.updating.revision.Revision", None)
    assert "Resuming" in play()


def test_a_file_with_problems_is_told_and_the_game_goes_on(play, write, with_rope):
    play("take lamp")
    write(with_rope | {"intor": "Hello."})
    out = play("drop lamp")
    assert (
        "Did you mean 'intro'?" in out
        and "goes on as it was" in out
        and saved(lambda world: world.items["lamp"].holder_id) == "kitchen"
    )
    write(with_rope)
    assert "Added the item rope." in play()


def test_a_file_that_is_not_named_is_not_applied(cli, play, write, with_rope):
    play("wait")
    write(with_rope)
    assert "has changed" in cli("play", "--save", "s.db").out
    assert not saved(lambda world: "rope" in world.items)
    assert "Name the scenario" in cli("play", "--watch").err


def test_the_voice_of_the_command_is_no_change_to_the_file(play, write, with_rope):
    play("wait", options=["--voice", "faithful"])
    write(with_rope)
    assert "setting" not in play()


def test_an_edited_card_reaches_a_cast(cli, write):
    card = {"name": "Ilse", "description": "A cook.", "first_mes": "Hello."}
    cli("play", "--cast", write(card, "ilse.json"), "--save", "s.db", typed="wait")
    assert (
        "The cast has changed"
        in cli("play", "--cast", write(card | {"description": "A baker."}, "ilse.json"), "--save", "s.db").out
    )
    assert saved(lambda world: world.characters["ilse"].identity.background) == "A baker."
    assert "changed" not in cli("play", "--cast", "ilse.json", "--save", "s.db").out


def test_run_goes_on_with_the_change(cli, scenario, write, with_rope):
    cli("run", scenario, "--ticks", 2, "--save", "s.db")
    write(with_rope)
    ran = cli("run", scenario, "--ticks", 2, "--save", "s.db", "--json")
    assert ran.data["ticks"] == 4 and "Added the item rope." in ran.err


def test_mcp_goes_on_with_the_change(play, scenario, write, with_rope):
    play("wait")
    write(with_rope)
    ran = subprocess.run(
        [*COMMAND, "mcp", scenario, "--save", "s.db"], input="", capture_output=True, text=True, check=True
    )
    assert "Added the item rope." in ran.stderr and not ran.stdout


def test_serve_updates_the_worlds_of_its_own_scenarios_as_it_starts(scenario, write, cottage, with_rope, capsys):
    other, offered = write(cottage, "other/cottage.json"), {"cottage": str(scenario)}
    with SQLiteStore("s.db") as store:
        Host(store, offered).create("cottage", world_id="ours")
        Host(store, {"cottage": other}).create("cottage", world_id="theirs")
        write(with_rope)
        for _ in range(2):
            serve._update_worlds(host := Host(store, offered), offered)
        assert [host.read(each, lambda _, world: "rope" in world.items) for each in ("ours", "theirs")] == [True, False]
    assert capsys.readouterr().err.count("ours: ") == 1


def as_an_old_save():
    saved(lambda world: tables_of(world).journal.write_notes({OPENING: None, LAST_READ: None}))
    return saved(lambda world: (world.digest(), tables_of(world).journal.revision))


def test_an_old_save_of_the_same_file_is_not_written_to_and_gains_a_baseline_in_play(play, write, cottage):
    play("take lamp")
    before = as_an_old_save()
    assert "change" not in play()
    assert saved(lambda world: (world.digest(), tables_of(world).journal.revision)) == before
    play("wait")
    cottage["locations"][0]["description"] = "Cold."
    write(cottage)
    assert "Cold." in play()


@pytest.fixture
def edition(tmp_path, monkeypatch, cottage):
    """Publishes the cottage as a bundled world."""
    monkeypatch.setattr(worlds, "FOLDER", tmp_path / "bundled")
    worlds.FOLDER.mkdir()
    return lambda changes: (worlds.FOLDER / "manor.yaml").write_text(json.dumps(cottage | changes))


def test_a_new_edition_of_a_bundled_world_is_one_line_with_no_spoiler(cli, edition, cottage):
    edition({})
    cli("play", "--save", "s.db", typed="take lamp")
    edition({"items": [{"name": "bloody knife", "location": "study"}]})
    out = cli("play", "manor", "--save", "s.db", typed="undo\nupdate\nredo").out
    assert "now has the new edition" in out and "knife" not in out and "Did not" not in out
    assert saved(lambda world: "bloody_knife" in world.items)

    digest = saved(lambda world: world.digest())
    edition({"prologue": [{"sets": [["arthur", "status", "dead"]]}]})
    assert "to try it, add --new" in cli("play", "--save", "s.db").out
    assert "edition" not in cli("play", "--save", "s.db").out
    as_an_old_save()
    edition({"intro": "Another."})
    assert "edition" not in cli("play", "manor", "--save", "s.db").out
    assert saved(lambda world: world.digest()) == digest


def test_a_watch_waits_out_a_save_in_two_writes_and_one_by_rename(scenario, tmp_path):
    whole, steps = scenario.read_text(), []
    watch = watching.Watch([scenario], pause=lambda _: steps and steps.pop(0)())
    assert not watch.was_saved()
    for begin, finish in (
        (lambda: scenario.write_text(whole[:20]), lambda: scenario.write_text(whole)),
        (lambda: scenario.rename(tmp_path / "backup"), lambda: shutil.copy(tmp_path / "backup", scenario)),
    ):
        begin()
        steps += [*[lambda: None] * (watching.LOOKS_OF_QUIET + 3), finish]
        assert watch.was_saved() and not steps
        assert not watch.was_saved()


def save_by_rename(path, scenario):
    path.with_suffix(".new").write_text(json.dumps(scenario))
    os.replace(path.with_suffix(".new"), path)  # noqa: PTH105


def test_watching_on_a_pipe_applies_with_no_line_sent(scenario, with_rope):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen([*COMMAND, "play", scenario, "--watch"], text=True, **pipes) as game:

        def shows(words):
            return any(words in line for line in game.stdout)

        assert shows("Watching")
        save_by_rename(scenario, with_rope | {"ties": "ties.csv"})
        assert shows("goes on as it was")
        (scenario.parent / "ties.csv").write_text("mara,zoe\n")
        assert shows("Added the item rope.")
        print("take rope\nquit", file=game.stdin, flush=True)
        rest = game.stdout.read()
        assert game.wait() == 0
    assert "the rope" in rest and rest.splitlines()[-1].startswith("Saved in")


def test_watching_at_a_prompt_keeps_what_was_half_typed(scenario, with_rope):
    with closing(terminal("play", scenario, "--watch")) as child:
        enter(child, "take ro")
        child.expect("take ro")
        save_by_rename(scenario, with_rope)
        child.expect("Added the item rope")
        child.expect("take ro")
        child.send("pe\r")
        child.expect("You [a-z ]+ the rope")
        enter(child, "\x04")
        assert status(child) == 0
