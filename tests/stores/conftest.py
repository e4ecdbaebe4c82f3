import sqlite3
from contextlib import closing

import pytest

from aether.journal.commits import Batch, Cause, Checkpoint, Commit, EventRow
from aether.journal.component import Component
from aether.journal.values import Text
from aether.repositories import SQLiteStore


@pytest.fixture
def save(tmp_path):
    """A closed save with a record in every table."""
    path, text = tmp_path / "save.db", Text("the butler did it", (1, 0))
    changes = [(Component("diary", Text), owner, None, text) for owner in ("mara", "edith")]
    event = EventRow("e1", "spoke", "talk", 1, "mara", ("edith",), ("edith",), 60, 1.5, '{"loud":true}', (("s", text),))
    commit = Commit(1, 0, 1, "main", Cause("step"), 1.5, changes, [event], [text], ["key"])
    with SQLiteStore(path) as store:
        store.create("manor", "Manor", Batch([commit], {"note": "hello"}, Checkpoint(1, changes)))
    return path


@pytest.fixture
def sql():
    """Run a statement on a file as another program would."""

    def run(path, statement):
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            return connection.execute(statement).fetchall()

    return run
