"""PostgreSQL as a `Database`: pooled transactions, migration, and finding out what a lost connection did."""

import hashlib
import math
import os
import threading
import weakref
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import psycopg
from psycopg_pool import ConnectionPool, PoolTimeout

from aether.errors import DamagedSaveError, NotFoundError, RepositoryError
from aether.repositories import postgres_address, refusals
from aether.repositories.postgres_schema import MIGRATIONS
from aether.repositories.rows import ATTEMPTS, ConnectionLostError, Row

Connection = psycopg.Connection[Any]

_READ = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
# A writer must see what was committed while it waited for its lock, so it cannot take a snapshot first.
_WRITE = (
    "BEGIN ISOLATION LEVEL READ COMMITTED;"
    "SELECT set_config('synchronous_commit', 'on', true) WHERE current_setting('synchronous_commit') = 'off'"
)
_DROP_OLD_RECEIPTS = """DELETE FROM receipts WHERE token = ANY(ARRAY(
    SELECT token FROM receipts WHERE written_at < now() - interval '1 day'
    ORDER BY written_at LIMIT 4 FOR UPDATE SKIP LOCKED
))"""


class Postgres:
    def __init__(self, dsn: str, apply_migrations: bool, timeout: float, max_connections: int) -> None:
        given = postgres_address.parse(dsn)
        self.name = postgres_address.name(given)
        self._timeout = timeout
        self._thread = threading.local()
        # Set for each transaction, so that a role's defaults change nothing. Checksums need every digit of a float.
        self._settings = (
            "SET LOCAL search_path = aether; SET LOCAL extra_float_digits = 3;"
            f"SET LOCAL lock_timeout = {math.ceil(timeout * 1000)}"
        )
        seconds = math.ceil(timeout)
        # Without these, a network that goes silent would hold a call for hours.
        patience = {"keepalives_idle": seconds, "keepalives_interval": seconds, "tcp_user_timeout": seconds * 3000}
        options = {"connect_timeout": seconds, **patience, **given, "client_encoding": "UTF8", "autocommit": True}
        # Not through the pool, which would retry a wrong password until the timeout and never say why.
        try:
            with psycopg.connect(**options) as connection:
                self._migrate(connection, apply_migrations)
        except (psycopg.Error, UnicodeError) as error:
            raise self._explain(error) from None
        self._pool: ConnectionPool[Connection] = ConnectionPool(
            kwargs=options, min_size=1, max_size=max_connections, timeout=timeout, reconnect_timeout=timeout, open=True
        )
        self._close = weakref.finalize(self, self._pool.close)

    @contextmanager
    def transaction(self, *, writing: bool, shred: Sequence[str] = (), locks: Sequence[str] = ()) -> Iterator[None]:
        """`shred` is beyond a client's power: old rows stay in the server's files and log until it reuses them."""
        token = f"aether-{os.urandom(16).hex()}"
        opening = [_WRITE if writing else _READ, self._settings]
        if writing:
            opening += f"SET LOCAL application_name = '{token}'", *map(_lock, locks)
            opening += f"INSERT INTO receipts VALUES ('{token}')", _DROP_OLD_RECEIPTS
        committing = False
        try:
            with self._begun(opening) as connection:
                self._thread.connection = connection
                yield
                committing = True
        except ConnectionLostError:
            if not writing:
                raise
            try:
                landed = self._landed(token, locks)
            except RepositoryError:
                if not committing:
                    raise
                raise RepositoryError(
                    f"The connection to {self.name} was lost during a commit, and the server cannot be asked whether "
                    "it landed. It is there whole or not at all. Load the world again to see which."
                ) from None
            if not landed:
                raise

    def query(self, statement: str, values: Row) -> list[Any]:
        connection: Connection = self._thread.connection
        return connection.execute(statement.replace("?", "%s"), values).fetchall()

    def execute(self, statement: str, rows: Sequence[Row]) -> int:
        connection: Connection = self._thread.connection
        with connection.cursor() as cursor:
            if len(rows) == 1:  # spares the round trips of a pipeline
                cursor.execute(statement.replace("?", "%s"), rows[0])
            else:
                cursor.executemany(statement.replace("?", "%s"), rows)
            return cursor.rowcount

    def close(self) -> None:
        self._close()

    @contextmanager
    def _begun(self, opening: Sequence[str]) -> Iterator[Connection]:
        """A pooled connection in a transaction, which commits unless the block raises."""
        if self._pool.closed:
            raise refusals.closed(self.name)
        try:
            connection = self._pool.getconn()
        except psycopg.Error as error:
            raise self._explain(error) from None
        try:
            try:
                connection.execute(";".join(opening), prepare=False)
                yield connection
                connection.commit()
            except BaseException:
                with suppress(psycopg.Error):
                    connection.rollback()
                raise
            finally:
                lost = connection.closed
                self._pool.putconn(connection)
        except psycopg.Error as error:
            if not lost:
                raise self._explain(error) from None
            self._pool.drain()  # whatever ended this connection has probably ended the idle ones
            raise ConnectionLostError(f"The connection to {self.name} keeps failing. Nothing was written.") from None

    def _landed(self, token: str, locks: Sequence[str]) -> bool:
        """Whether a write that lost its connection was committed. Once this returns, that cannot change."""
        # The server may not have noticed the loss, and would then keep the write's locks.
        end_it = f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = '{token}'"
        for _ in range(ATTEMPTS):
            with suppress(ConnectionLostError), self._begun([_WRITE, self._settings, end_it, *map(_lock, locks)]) as db:
                return db.execute("SELECT FROM receipts WHERE token = %s", (token,)).rowcount > 0
        raise ConnectionLostError(f"The connection to {self.name} keeps failing. Nothing was written.")

    def _migrate(self, connection: Connection, allowed: bool) -> None:
        if (encoding := connection.info.parameter_status("server_encoding")) != "UTF8":
            raise RepositoryError(f"The database {self.name} has the encoding {encoding}, and Aether needs UTF8.")
        connection.execute(f"{_READ};{self._settings}")
        found = self._stored_format(connection)
        connection.commit()
        if found == len(MIGRATIONS):
            return
        if not allowed:
            kind, state = (RepositoryError, "is in an older format") if found else (NotFoundError, "holds no save")
            raise kind(f"The database {self.name} {state}. Opening it with apply_migrations=True sets it up.")
        # Read again under the lock: another process may have got here first.
        connection.execute(f"{_WRITE};{self._settings};{_lock('format')}")
        pending = MIGRATIONS[self._stored_format(connection) :]
        # Even with IF NOT EXISTS, this would need a privilege that the owner of a ready-made schema may lack.
        if not connection.execute("SELECT FROM pg_namespace WHERE nspname = 'aether'").rowcount:
            connection.execute("CREATE SCHEMA aether")
        for migration in pending:
            for statement in migration:
                connection.execute(statement)
        connection.execute("UPDATE format SET version = %s", (len(MIGRATIONS),))
        connection.commit()

    def _stored_format(self, connection: Connection) -> int:
        """The last migration that the schema has had. Someone else's schema, or a newer one, is refused."""
        listing = "SELECT relname FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace WHERE nspname = 'aether'"
        tables = {table for (table,) in connection.execute(listing)}
        if not tables:
            return 0
        if "format" not in tables:
            raise DamagedSaveError(f"The schema 'aether' in {self.name} is not an Aether save. It was not changed.")
        (version,) = connection.execute("SELECT version FROM aether.format").fetchone() or (0,)
        if version > len(MIGRATIONS):
            raise refusals.newer_format(self.name, version, len(MIGRATIONS))
        if version < 1:
            raise refusals.damaged(self.name, "it has lost its format number")
        return int(version)

    def _explain(self, error: Exception) -> RepositoryError:
        reason = str(error).strip().partition("\n")[0].rstrip(".")
        if isinstance(error, psycopg.errors.UndefinedTable | psycopg.errors.UndefinedColumn):
            return refusals.damaged(self.name, reason)
        if isinstance(error, PoolTimeout):
            reason = f"no connection within {self._timeout:g} s, so the server is out of reach or all are busy"
        elif isinstance(error, psycopg.errors.LockNotAvailable):
            reason = "another program has kept it locked for too long"
        return RepositoryError(f"Cannot use the database {self.name}: {reason}. Nothing was written.")


def _lock(name: str) -> str:
    digest = hashlib.sha256(f"aether/{name}".encode(errors="surrogatepass")).digest()
    return f"SELECT pg_advisory_xact_lock({int.from_bytes(digest[:8], signed=True)})"
