"""The SQL store in a PostgreSQL database. The driver is imported only when one is opened."""

import os
import threading
from contextlib import AbstractContextManager
from weakref import WeakValueDictionary

from aether.errors import RepositoryError
from aether.journal.commits import Batch
from aether.repositories import postgres_schema
from aether.repositories.records import WorldRow
from aether.repositories.sql import SQLStore


class PostgresStore(SQLStore):
    """The schema `aether` of a database, which threads, processes and machines may share.

    `dsn` is a URL or a libpq connection string, by default `DATABASE_URL`. `timeout` is how many seconds to wait
    for the server, a free connection or another writer. `name` says where the store is, without the password.
    """

    def __init__(
        self,
        dsn: str | None = None,
        apply_migrations: bool = True,
        *,
        checkpoint_interval: int | None = 500,
        timeout: float = 10.0,
        max_connections: int = 10,
    ) -> None:
        dsn = os.environ.get("DATABASE_URL", "") if dsn is None else dsn
        if not isinstance(dsn, str) or not dsn.strip():
            raise RepositoryError(
                "No database was named. Pass a URL such as postgresql://user@host/database, or pass none and set "
                "DATABASE_URL."
            )
        if not 0 < timeout <= 3600 or max_connections < 1:
            raise RepositoryError("`timeout` is above 0 and at most 3600 seconds, and `max_connections` at least 1.")
        try:
            from aether.repositories.postgres_pool import Postgres
        except ImportError as error:
            raise RepositoryError(
                f'PostgreSQL needs psycopg and its pool ({error}). In the checkout, run: pip install ".[postgres]"'
            ) from error
        super().__init__(Postgres(dsn.strip(), apply_migrations, timeout, max_connections), checkpoint_interval)
        self._world_locks: WeakValueDictionary[str | None, threading.RLock] = WeakValueDictionary()

    def _guard(self, world_id: str | None) -> AbstractContextManager[object]:
        """Each thread has a connection of its own, so one world need not wait for another."""
        with self._lock:
            return self._world_locks.setdefault(world_id, threading.RLock())

    def _store(self, world: WorldRow, batch: Batch) -> WorldRow:
        stored = super()._store(world, batch)
        self._rows.insert(postgres_schema.FACETS, postgres_schema.facet_rows(world.id, batch.commits))
        return stored
