"""A bad file or path gets a clear error, and is left as it was."""

import random
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from aether.journal.commits import Batch
from aether.repositories import DamagedSaveError, NotFoundError, RepositoryError, SQLiteStore

# Root may write to anything, so the child gives that up once its imports are done.
AS_A_USER = """
import os, sys
from aether.repositories import RepositoryError, SQLiteStore

if os.getuid() == 0:
    os.setuid(65534)
try:
    SQLiteStore(sys.argv[1])
except RepositoryError as error:
    print(error)
"""

RECORDS = {
    "worlds": ("name = 'Villa'", "id='manor'"),
    "commits": ("packed = substr(packed, 2)", "number=1"),
    "events": ("world_time = 61", "commit_number=1, position=0"),
    "key_hashes": ("checksum = checksum + 1", "commit_number=1"),
    "texts": ("value = CAST(x'ff' AS TEXT)", "commit_number=1, position=0"),
    "notes": ("value = '1'", "world_id='manor'"),
    "checkpoints": ("commit_number = 2", "world_id='manor'"),
}


def folder(path):
    return {file.name: file.read_bytes() for file in path.parent.iterdir()}


def read_all(path):
    with SQLiteStore(path) as store:
        commit, checkpoint = store.commit("manor", 1), store.checkpoint("manor")
        changes = [(source.name, *rest) for source, *rest in (*commit.changes, *checkpoint.changes)]
        return repr((store.info("manor"), commit._replace(changes=changes), store.notes("manor", "")))


def refusal(path):
    before = folder(path)
    with pytest.raises(DamagedSaveError) as caught:
        read_all(path)
    assert str(path) in str(caught.value)
    assert folder(path) == before
    return str(caught.value)


@pytest.mark.parametrize("table", RECORDS)
def test_an_altered_record_is_named(save, sql, table):
    change, which = RECORDS[table]
    sql(save, f"UPDATE {'event_rows' if table == 'events' else table} SET {change}")
    message = refusal(save)
    assert repr(table) in message and which in message and "checksum" in message


@pytest.mark.parametrize("table", RECORDS)
def test_a_missing_record_is_named(save, sql, table):
    sql(save, f"DELETE FROM {table}")
    message = refusal(save)
    assert repr(table) in message and RECORDS[table][1] in message and "missing" in message


def test_a_missing_table_is_named(save, sql):
    sql(save, "DROP TABLE texts")
    assert "texts" in refusal(save)


@pytest.mark.parametrize("content", [b"\n", b"Dear diary" * 500, bytes(8192)], ids=["one byte", "text", "zeros"])
def test_a_file_that_is_no_database_is_refused(save, content):
    save.write_bytes(content)
    assert "not an Aether save" in refusal(save)


@pytest.mark.parametrize("mode", ["delete", "wal"])
def test_someone_elses_database_is_refused(tmp_path, sql, mode):
    path = tmp_path / "theirs.db"
    sql(path, f"PRAGMA journal_mode = {mode}")
    sql(path, "CREATE TABLE worlds (id)")
    assert "not an Aether save" in refusal(path)


def test_someone_elses_log_is_not_played_back(tmp_path):
    (tmp_path / "copy").mkdir()
    with closing(sqlite3.connect(tmp_path / "theirs.db")) as theirs:
        theirs.executescript("PRAGMA journal_mode = wal; CREATE TABLE recipes (name)")
        for name in ("theirs.db", "theirs.db-wal"):
            shutil.copy(tmp_path / name, tmp_path / "copy")
    assert "not an Aether save" in refusal(tmp_path / "copy" / "theirs.db")


def test_a_newer_format_is_refused(save, sql):
    sql(save, "PRAGMA user_version = 99")
    assert "format 99" in refusal(save)


def test_a_newer_format_that_is_still_in_the_log_is_refused(save):
    with closing(sqlite3.connect(save)) as newer:
        newer.execute("PRAGMA user_version = 99")
        with pytest.raises(DamagedSaveError, match="format 99"):
            SQLiteStore(save)


@pytest.mark.parametrize("keep", [16, 100, 4096, 10_000, -4096, -1])
def test_a_truncated_save_is_refused(save, keep):
    save.write_bytes(save.read_bytes()[:keep])
    assert "not changed" in refusal(save)


def test_a_corrupt_page_is_refused_on_opening(save):
    save.write_bytes(save.read_bytes()[:-4096] + b"\xff" * 4096)
    with pytest.raises(DamagedSaveError, match="corrupt"):
        SQLiteStore(save)


def test_a_flipped_byte_is_harmless_or_our_own_error(save):
    whole, clean = save.read_bytes(), read_all(save)
    refused = 0
    for offset in random.Random(1).sample([at for at, byte in enumerate(whole) if byte], 150):
        save.write_bytes(whole[:offset] + bytes([whole[offset] ^ 0xFF]) + whole[offset + 1 :])
        try:
            assert read_all(save) == clean, offset
        except RepositoryError:
            refused += 1
    assert refused


def test_an_empty_file_is_a_new_save(tmp_path):
    (tmp_path / "save.db").touch()
    with SQLiteStore(tmp_path / "save.db") as store:
        assert store.create("manor", "Manor", Batch()) == 1


def test_a_missing_file_is_not_made_unless_wanted(tmp_path):
    with pytest.raises(NotFoundError, match=r"no save at .*save\.db"):
        SQLiteStore(tmp_path / "save.db", create=False)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(("name", "why"), [("no/save.db", "does not exist"), (".", "a folder"), ("a\0b", "null")])
def test_an_unusable_path_is_explained(tmp_path, name, why):
    with pytest.raises(RepositoryError, match=why):
        SQLiteStore(tmp_path / name)


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions")
@pytest.mark.parametrize(("file_mode", "folder_mode"), [(0o444, 0o777), (0o666, 0o555)], ids=["file", "folder"])
def test_a_read_only_save_is_explained(save, file_mode, folder_mode):
    with tempfile.TemporaryDirectory() as reachable:
        path = Path(shutil.copy(save, reachable))
        path.chmod(file_mode)
        path.parent.chmod(folder_mode)
        assert "read-only" in subprocess.check_output([sys.executable, "-c", AS_A_USER, path], text=True)
        assert folder(path) == folder(save)


def test_a_full_disk_fails_the_write_and_no_more(save):
    with SQLiteStore(save) as store:
        store._database.query("PRAGMA max_page_count = 1", ())  # SQLite stops at the pages that it has
        with pytest.raises(RepositoryError, match="disk is full"):
            store.write("manor", 1, Batch(notes={"note": "changed", "long": "x" * 100_000}))
        assert store.notes("manor", "") == {"note": "hello"}
        assert store.write("manor", 1, Batch()) == 2


def test_a_closed_store_says_so(save):
    with SQLiteStore(save) as store:
        store.close()
    with pytest.raises(RepositoryError, match="has been closed"):
        store.list_worlds()
