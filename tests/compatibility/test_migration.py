"""Format 1 becoming format 2, on files and a database that the first release wrote. Never regenerate those."""

import json
import lzma
import resource
import shutil
import subprocess
import sys
import zipfile
from functools import partial

import pytest
from fault_tools import LONG
from interrupting import interrupt, lines_in
from kept_saves import FOLDER, branch_contents

from aether import Aether, DamagedSaveError, RepositoryError
from aether.cli import main
from aether.journal.commits import Batch
from aether.journal.values import encode
from aether.modules import standard_modules
from aether.repositories import PostgresStore, SQLiteStore

# It dies as by kill -9 at the Nth statement, having written to the disk all that it could.
DIES = """
import os, signal, sys
from aether.journal.commits import Batch
from aether.repositories import SQLiteStore

store, left = SQLiteStore(sys.argv[1]), int(sys.argv[2])
(world,) = store.list_worlds()

def count(statement):
    global left
    if (left := left - 1) == 0:
        os.kill(os.getpid(), signal.SIGKILL)

store._database._connection.execute("PRAGMA cache_size = 1")
store._database._connection.set_trace_callback(count)
store.write(world.id, world.revision, Batch(notes={"migrated": True}))
"""


@pytest.fixture
def kept(tmp_path):
    """Unpacks files of a town: `town.db`, the log that it crashed with, and an earlier `backup.db`."""

    def unpack(*names):
        with zipfile.ZipFile(FOLDER / "format-1-town.zip") as archive:
            archive.extractall(tmp_path, names)
        return tmp_path / names[0]

    return unpack


@pytest.fixture
def digests():
    with zipfile.ZipFile(FOLDER / "format-1-town.zip") as archive:
        return json.loads(archive.read("digests.json"))


@pytest.fixture
def old_database(database_url, psql):
    """The world of `format-1-world.db`."""
    psql(lzma.decompress((FOLDER / "format-1-postgres.sql.xz").read_bytes()).decode())
    return database_url


def format_of(path):
    with SQLiteStore(path, read_only=True) as store:
        return store._database.format


def only_world(aether):
    (info,) = aether.list_worlds()
    return aether.load_world(info.id)


def digest_in(path):
    with Aether.sqlite(path) as aether:
        return only_world(aether).digest()


def everything(store):
    """Every commit, event and key, as the store gives them."""
    (world,) = store.list_worlds()
    found = []
    for number in range(1, world.last_commit + 1):
        commit = store.commit(world.id, number)
        changes = [(source.name, source.version, key, encode(records)) for source, key, *records in commit.changes]
        assert all(store.find(world.id, key).count(number) == 1 for key in commit.keys)
        assert all(store.find_event(world.id, event.id) == number for event in commit.events)
        found.append(repr(commit._replace(changes=changes)))
    return found


def check_every_branch(aether):
    world = only_world(aether)
    (session,) = world.sessions.values()
    for branch, contents in json.loads((FOLDER / "format-1-world.json").read_text("utf-8")).items():
        aether.checkout(world, session, branch)
        assert branch_contents(world) == {name: each for name, each in contents.items() if name != "pence"}
    aether.checkout(world, session, "otherwise")
    aether.redo(world, session)
    assert world.characters["ada"].has_item("hat")


READERS = [["log"], ["why", "mara", "dagger"], ["mind", "mara"], ["mind", "mara", "pending"], ["copy", "{copy}"]]


@pytest.mark.parametrize("command", READERS, ids=" ".join)
def test_a_command_that_only_reads_leaves_the_file_as_it_was(tmp_path, command):
    (folder := tmp_path / "old").mkdir()
    path = shutil.copy(FOLDER / "format-1-world.db", folder)
    assert main([command[0], path, *(each.format(copy=tmp_path / "copy.db") for each in command[1:])]) == 0
    assert [file.read_bytes() for file in folder.iterdir()] == [(FOLDER / "format-1-world.db").read_bytes()]


@pytest.mark.parametrize("command", READERS, ids=" ".join)
def test_a_command_that_only_reads_leaves_the_database_as_it_was(tmp_path, old_database, psql, command):
    assert main([command[0], old_database, *(each.format(copy=tmp_path / "copy.db") for each in command[1:])]) == 0
    assert psql("SELECT version FROM aether.format") == [(1,)]


def test_the_first_write_migrates_and_a_reader_that_was_open_follows(kept, digests):
    path = kept("town.db")
    with Aether.sqlite(path).use(*standard_modules()) as aether, SQLiteStore(path) as reader:
        world, history = only_world(aether), everything(reader)
        assert (world.digest(), format_of(path)) == (digests["town.db"], 1)
        aether.tick(world, 20)
        assert format_of(path) == 2
        assert everything(reader)[: len(history)] == history
        assert only_world(Aether(reader)).digest() == world.digest()


def test_a_database_migrates_whole_and_its_views_still_answer(old_database, psql):
    views = [f"SELECT * FROM aether.{name} ORDER BY 1, 2, 3" for name in ("characters", "sessions", "events")]
    shown = [psql(query) for query in views]
    with Aether.postgres(old_database) as aether:
        assert all(shown) and [psql(query) for query in views] == shown
        history = everything(aether.store)
        aether.compact()
        assert everything(aether.store) == history and [psql(query) for query in views] == shown
        check_every_branch(aether)
    assert psql("SELECT count(*) FROM aether.commits WHERE packed IS NULL") == [(0,)]


def test_a_database_that_may_not_be_migrated_can_be_read_until_another_program_migrates_it(old_database):
    with Aether.postgres(old_database, apply_migrations=False) as aether:
        with pytest.raises(RepositoryError, match="apply_migrations=True"):
            aether.create_world("Inn")
        assert only_world(aether).characters["mara"].memory.forgotten()
        PostgresStore(old_database).close()
        check_every_branch(aether)


def test_a_database_whose_migration_fails_stays_in_format_1(old_database, psql):
    psql("CREATE TABLE aether.key_hashes ()")
    with pytest.raises(RepositoryError, match="Nothing was written"):
        PostgresStore(old_database)
    psql("DROP TABLE aether.key_hashes")
    with Aether.postgres(old_database) as aether:
        check_every_branch(aether)


def test_curating_an_old_database_migrates_it(old_database, psql):
    assert main(["mind", old_database, "mara", "hold"]) == 0
    assert psql("SELECT version FROM aether.format") == [(2,)]


@pytest.mark.parametrize("statement", range(1, 32) if LONG else (3, 11, 14, 15, 21, 26))
def test_a_migration_that_is_killed_leaves_one_format_or_the_other(kept, digests, statement):
    path = kept("town.db")
    ended = subprocess.run([sys.executable, "-c", DIES, path, str(statement)], check=False).returncode
    assert ended == -9 or LONG
    with SQLiteStore(path) as store:
        (world,) = store.list_worlds()
        assert format_of(path) == (2 if store.note(world.id, "migrated") else 1)
        store.write(world.id, world.revision, Batch())
    assert digest_in(path) == digests["town.db"]


def test_a_migration_that_is_interrupted_leaves_one_format_or_the_other(tmp_path):
    def opened(name):
        store = SQLiteStore(shutil.copy(FOLDER / "format-1-world.db", tmp_path / name))
        return store, store.list_worlds()[0]

    store, world = opened("whole.db")
    with store:
        total, history = lines_in(partial(store.write, world.id, world.revision, Batch())), everything(store)
    for nth in range(1, total, 1 if LONG else 23):
        store, world = opened(f"{nth}.db")
        with store:
            where = interrupt(partial(store.write, world.id, world.revision, Batch()), nth)
            store.write(world.id, store.info(world.id).revision, Batch())
            assert everything(store) == history, where


@pytest.mark.parametrize("command", [["run", "town", "--ticks", "5", "--save"], ["compact"]], ids=lambda each: each[0])
def test_a_migration_that_fills_the_disk_loses_nothing(kept, digests, command):
    path = kept("town.db")
    ran = subprocess.run(
        [sys.executable, "-m", "aether", *command, path],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000)),
    )
    assert ran.returncode == 1 and "no room" in ran.stderr and "Traceback" not in ran.stderr
    assert (format_of(path), digest_in(path)) == (1, digests["town.db"])


def test_compacting_packs_old_commits_and_changes_nothing_else(kept, digests):
    path = kept("town.db")
    size = path.stat().st_size
    with SQLiteStore(path) as store:
        history = everything(store)
    assert main(["compact", str(path)]) == 0
    with SQLiteStore(path) as store:
        assert everything(store) == history
    assert digest_in(path) == digests["town.db"] and path.stat().st_size < size / 2


def test_the_log_of_an_old_crash_is_played_back(kept, digests):
    assert digest_in(kept("town.db", "town.db-wal")) == digests["town.db with its log"]


@pytest.mark.parametrize("migrated", [False, True])
def test_the_log_of_an_old_crash_is_not_played_into_a_backup(kept, digests, migrated):
    backup, log = kept("backup.db"), kept("town.db-wal")
    if migrated:
        assert main(["compact", str(backup)]) == 0
    path = backup.rename(backup.with_name("town.db"))
    with pytest.raises(DamagedSaveError, match=r"town\.db-wal"):
        SQLiteStore(path)
    log.unlink()
    assert digest_in(path) == digests["backup.db"]
