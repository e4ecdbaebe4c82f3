"""A process that is killed at a random moment loses nothing that it acknowledged, and leaves nothing half there."""

import random
import resource
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress
from functools import cache

import pytest
from fault_tools import seeded

from aether import Aether
from aether.companion import Companion
from aether.content import generate_town, load_scenario
from aether.modules import standard_modules

AETHER = [sys.executable, "-u", "-m", "aether"]
ROUND = ["north", "take key", "ask Edith about the Halcyon", "south", "wait 3", "north", "drop key", "south"]
LINES = ROUND * 40
KEEPING_NOTES = """
import sys
from aether.companion import Companion
with Companion(sys.argv[1], pilot_signature="Ada") as companion:
    for number in range(10**6):
        companion.add_episode("note", {"text": f"note {number}"})
        companion.heartbeat({"text": "hello"}, priority=0)
        print("kept", flush=True)
"""


def killed(command, dice, save, typed=""):
    """What it had printed. A third of the kills come as it first makes its save."""
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        try:
            process.stdin.write(typed)
            process.stdin.flush()
            while not save.exists() and process.poll() is None:
                time.sleep(0.001)
            time.sleep(dice.uniform(0, dice.choice([0.1, 1, 1.5])))
            assert process.poll() is None
        finally:
            process.kill()
        return process.stdout.read()


def stored(aether):
    """The save's one world, or None if the kill came before there was one."""
    worlds = aether.list_worlds()
    assert len(worlds) <= 1
    return aether.load_world(worlds[0].id) if worlds else None


def check_file(save):
    with closing(sqlite3.connect(save)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def town_after(ticks):
    aether = Aether().use(*standard_modules())
    world = load_scenario(aether, generate_town(25, 0))
    aether.tick(world, ticks)
    return world.digest()


@cache
def manor_after(lines):
    aether = Aether().use(*standard_modules())
    world = load_scenario(aether, "manor")
    session = world.create_session()
    for line in LINES[:lines]:
        aether.interact(world, session, line)
    return world.digest()


def check_play(save, printed):
    """A line is echoed before it is played, so all but the last that was echoed had been acknowledged."""
    echoed = printed.count("\n> ")
    with Aether.sqlite(save) as aether:
        world = stored(aether)
        assert (world.digest() if world else manor_after(0)) in (manor_after(max(echoed - 1, 0)), manor_after(echoed))
    check_file(save)
    resumed = subprocess.run([*AETHER, "play", "--save", save], input="wait\n", capture_output=True, text=True)
    assert "You wait" in resumed.stdout, resumed.stderr


def run_town(save, ticks=10**6):
    return [*AETHER, "run", "town", "--size", "25", "--ticks", str(ticks), "--json", "--save", save]


@seeded(2, long=70)
def test_killing_play(seed, tmp_path):
    save = tmp_path / "save.db"
    check_play(save, killed([*AETHER, "play", "--save", save], random.Random(seed), save, "\n".join(LINES) + "\n"))


@seeded(2, long=65)
def test_killing_a_run(seed, tmp_path):
    killed(run_town(save := tmp_path / "save.db"), random.Random(seed), save)
    with Aether.sqlite(save).use(*standard_modules()) as aether:
        if world := stored(aether):
            aether.use(*world.metadata.modules).tick(world, 30)
            assert world.digest() == town_after(world.clock.ticks)
    check_file(save)


@seeded(2, long=65)
def test_killing_a_companion(seed, tmp_path):
    save = tmp_path / "save.db"
    kept = killed([sys.executable, "-c", KEEPING_NOTES, save], random.Random(seed), save).count("kept")
    with Companion(save, pilot_signature="Ada") as companion:
        notes = [
            each.content["text"] for each in companion.daily_recall(days=1, limit=10**5) if each.event_type == "note"
        ]
        assert sorted(notes) in (sorted(f"note {number}" for number in range(count)) for count in (kept, kept + 1))
        companion.add_episode("note", {"text": "one more"})
    check_file(save)


@seeded(1, long=10)
def test_a_disk_that_fills_during_play(seed, tmp_path):
    save, room = tmp_path / "save.db", random.Random(seed).randrange(250_000, 650_000)
    ran = subprocess.run(
        [*AETHER, "play", "--save", save],
        input="\n".join(LINES),
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
    )
    assert ran.returncode == 1 and "Traceback" not in ran.stderr and str(save) in ran.stderr
    assert ran.stderr.count("Keep the two together") == 1
    check_play(save, ran.stdout)


@seeded(1, long=10)
def test_two_runs_on_one_save_tell_one_story(seed, tmp_path):
    save, ticks = tmp_path / "save.db", random.Random(seed).randrange(600, 1200)
    subprocess.run(run_town(save, 0), check=True, capture_output=True)
    both = [
        subprocess.Popen(run_town(save, ticks), stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) for _ in range(2)
    ]
    complaints = [each.communicate(timeout=120)[1].decode() for each in both]
    assert all(not each or "another writer" in each for each in complaints) and "" in complaints
    with Aether.sqlite(save) as aether:
        world = stored(aether)
        assert world.clock.ticks >= ticks and world.digest() == town_after(world.clock.ticks)


@seeded(1, long=10)
def test_a_run_goes_on_through_a_restart_of_postgresql(seed, postgres, database_url, psql):
    psycopg, commits = pytest.importorskip("psycopg"), random.Random(seed).randrange(5, 200)
    with subprocess.Popen(run_town(database_url, 2000), stdout=subprocess.PIPE, text=True) as process:
        while process.poll() is None:
            with suppress(psycopg.ProgrammingError):
                if psql("SELECT count(*) FROM aether.commits")[0][0] > commits:
                    break
            time.sleep(0.01)
        assert process.poll() is None
        postgres.crash()
        postgres.start()
        assert town_after(2000) in process.communicate(timeout=120)[0]
    with Aether.postgres(database_url) as aether:
        assert stored(aether).digest() == town_after(2000)
