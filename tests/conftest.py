import os

import postgres_server
import pytest


@pytest.fixture(scope="session")
def postgres():
    """Under pytest-xdist each worker has its own, so a test may crash it."""
    for module in ("psycopg", "psycopg_pool"):
        pytest.importorskip(module, reason="The postgres extra is not installed.")
    if (binaries := postgres_server.programs()) is None:
        pytest.skip("PostgreSQL is not installed: initdb is neither on the PATH nor in /usr/lib/postgresql.")
    server = postgres_server.Server(binaries)
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("PG") or name == "DATABASE_URL"]:
            patch.delenv(name)  # no test may reach the user's own database
        try:
            server.create()
            server.start()
            yield server
        finally:
            server.remove()


@pytest.fixture
def psql(postgres):
    """Run a statement as another program would."""
    import psycopg

    def run(statement, *values):
        with psycopg.connect(postgres.url(), autocommit=True) as connection:
            cursor = connection.execute(statement, values or None)
            return cursor.fetchall() if cursor.description else None

    return run


@pytest.fixture
def database_url(postgres, psql):
    """A database in which Aether has nothing yet."""
    psql("DROP SCHEMA IF EXISTS aether CASCADE")
    return postgres.url()
