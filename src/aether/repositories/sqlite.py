"""The SQL store in one SQLite file."""

import os
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from aether.errors import RepositoryError
from aether.repositories import refusals, schema, sqlite_file
from aether.repositories.rows import Row
from aether.repositories.sql import SQLStore


class SQLiteStore(SQLStore):
    """A save file, which threads and processes may share.

    `create=False` refuses a missing file. `busy_timeout` is how many seconds to wait for another writer.
    """

    def __init__(
        self,
        path: str | os.PathLike[str],
        *,
        create: bool = True,
        checkpoint_interval: int | None = 500,
        busy_timeout: float = 10.0,
    ) -> None:
        try:
            self.path = Path(path).resolve()
            sqlite_file.vet(self.path, create=create, timeout=busy_timeout)
        except (OSError, ValueError, RuntimeError) as error:
            raise RepositoryError(f"Cannot use {os.fspath(path)!r} as a save: {error}.") from error
        super().__init__(_SQLite(self.path, create, busy_timeout), checkpoint_interval)


class _SQLite:
    """One connection. The store lets one thread at a time use it."""

    def __init__(self, path: Path, create: bool, timeout: float) -> None:
        self.name = str(path)
        self._path = path
        self._closed = False
        with self._explained():
            self._connection = sqlite_file.connect(path, "mode=rwc" if create else "mode=rw", timeout)
            try:
                # Damaged bytes must get as far as the checksum, which can name the record.
                self._connection.text_factory = lambda data: data.decode(errors="replace")
                self._connection.execute("PRAGMA synchronous = FULL")
                self._connection.execute("PRAGMA secure_delete = ON")
                # Before the log is switched on, so that the file itself says whose it is from its first write.
                self._migrate()
                self._use_log(timeout)
            except BaseException:
                self.close()
                raise

    @contextmanager
    def transaction(self, *, writing: bool, shred: Sequence[str] = (), locks: Sequence[str] = ()) -> Iterator[None]:
        """A writer locks the whole file, which covers any `locks`."""
        if self._closed:
            raise refusals.closed(self.name)
        connection = self._connection
        with self._explained():
            if shred and not self._empty_log():
                raise RepositoryError(
                    f"Cannot erase from {self.name} while another program is reading it. Nothing was written."
                )
            try:
                connection.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
                yield
                for table in shred:
                    self._rewrite(table)
                connection.execute("COMMIT")
            except BaseException:
                connection.rollback()
                raise
        if shred:
            self._finish_shredding()

    def query(self, statement: str, values: Row) -> list[Any]:
        return self._connection.execute(statement, values).fetchall()

    def execute(self, statement: str, rows: Sequence[Row]) -> int:
        return self._connection.executemany(statement, rows).rowcount

    def close(self) -> None:
        self._closed = True
        with self._explained():
            self._connection.close()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OverflowError, OSError, UnicodeDecodeError) as error:
            raise sqlite_file.explain(error, self._path) from error

    def _migrate(self) -> None:
        connection, latest = self._connection, len(schema.MIGRATIONS)
        with self.transaction(writing=False):
            if sqlite_file.stored_format(connection, self._path) == latest:
                return
        with self.transaction(writing=True):
            # Read again, now that we hold the lock: another process may have got here first.
            for migration in schema.MIGRATIONS[sqlite_file.stored_format(connection, self._path) :]:
                for statement in migration:
                    connection.execute(statement)
            connection.execute(f"PRAGMA application_id = {sqlite_file.APPLICATION_ID}")
            connection.execute(f"PRAGMA user_version = {latest}")

    def _use_log(self, timeout: float) -> None:
        # This is the one statement for which SQLite may not wait out the busy timeout itself.
        deadline = time.monotonic() + timeout
        while True:
            try:
                self._connection.execute("PRAGMA journal_mode = WAL").fetchall()
                return
            except sqlite3.OperationalError as error:
                if sqlite_file.primary_code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.01)

    def _rewrite(self, table: str) -> None:
        """Rows that moved between pages leave copies that `secure_delete` misses. It does wipe a freed page."""
        for statement in (
            f"CREATE TEMP TABLE kept AS SELECT * FROM {table}",
            f"DELETE FROM {table}",
            f"INSERT INTO {table} SELECT * FROM kept",
            "DROP TABLE kept",
        ):
            self._connection.execute(statement)

    def _empty_log(self) -> bool:
        blocked, _, _ = self._connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        return not blocked

    def _finish_shredding(self) -> None:
        try:
            if self._empty_log():
                return
            reason = "another program began to read it"
        except sqlite3.Error as error:
            reason = str(error)
        raise RepositoryError(
            f"The text is erased from the world, but its bytes may still be in {self.name}: {reason}. "
            "Load the world and erase it again."
        )
