"""What only a real process shows: terminals, signals, pipes and locales."""

import json
import os
import signal
import subprocess
from contextlib import closing

from terminals import COMMAND, enter, status, terminal

from aether import Aether


def test_a_terminal_has_colour_completion_history_and_both_ways_out(cli, scenario):
    with closing(terminal("play", scenario)) as child:
        child.expect(r"\x1b\[[0-9;]+mThe Cottage")
        enter(child, "take lam\t")
        child.expect("p")
        child.send("\r")
        child.expect("You .*the lamp")
        enter(child, "drop lamp\x03")
        enter(child, "undo\r")
        child.expect("Undone: take lamp")
        enter(child, "redo\r")
        enter(child, "\x04")
        assert status(child) == 0
    with closing(terminal("play", scenario)) as child:
        child.expect("Resuming after 1 turn")
        enter(child, "")
        child.expect(">")
        child.send("\x1b[A")
        child.expect("take lamp")
        child.send("\x03")
        enter(child, "\x03")
        assert status(child) == 0


def test_a_save_changed_by_another_program_is_reloaded(cli, scenario):
    with closing(terminal("play", scenario, "--save", "s.db")) as child:
        enter(child, "")
        cli("play", "--save", "s.db", typed="go to study")
        child.send("take lamp\r")
        child.expect("Another program")
        child.expect("Papers everywhere")
        enter(child, "take key\r")
        child.expect("You .*the brass key")


def test_erasing_on_a_terminal_asks_first(gossip):
    before = gossip.read_bytes()
    with closing(terminal("mind", gossip, "zoe", "erase", "mem_1")) as child:
        child.expect("cannot be undone")
        child.sendline("")
        assert status(child) == 1
    assert gossip.read_bytes() == before


def test_ctrl_c_stops_a_run_at_a_whole_tick(cli, scenario, tmp_path):
    with closing(terminal("run", scenario, "--ticks", 10**9, "--save", "r.db", "--json")) as child:
        child.expect(r"day \d+, \d\d:\d[1-9]")
        child.kill(signal.SIGINT)
        child.expect(r"Stopped after (\d+) of")
        done = int(child.match[1])
        assert status(child) == 130
    with Aether.sqlite(tmp_path / "r.db") as aether:
        assert aether.load_world(aether.list_worlds()[0].id).clock.ticks == done
    resumed = cli("run", scenario, "--ticks", 5, "--save", "r.db", "--json").data
    assert resumed == cli("run", scenario, "--ticks", done + 5, "--json").data


def test_a_closed_pipe_is_no_error(gossip):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as output:
        ran = subprocess.run([*COMMAND, "log", gossip], stdout=output, stderr=subprocess.PIPE, check=False)
    assert (ran.returncode, ran.stderr) == (0, b"")


def test_an_ascii_locale_gets_plain_lookalikes_and_exact_json(gossip):
    ascii_only = {**os.environ, "LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0", "PYTHONIOENCODING": ""}

    def output(*arguments: object) -> str:
        return subprocess.run([*COMMAND, *arguments], env=ascii_only, capture_output=True, check=True).stdout.decode(
            "ascii"
        )

    told = output("why", gossip, "Zoë".encode(), "key")
    assert "Zoe believes" in told and '"I heard from Arthur' in told
    assert json.loads(output("mind", gossip, "zoe", "--json"))["name"] == "Zoë"
