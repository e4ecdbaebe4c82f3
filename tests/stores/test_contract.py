import pytest

pytest.register_assert_rewrite("aether.repositories.contract")

from aether.repositories import InMemoryStore, PostgresStore, SQLiteStore, contract  # noqa: E402


class TestMemory(contract.StoreContract):
    @pytest.fixture
    def store(self):
        return InMemoryStore()


class TestSQLite(contract.StoreContract):
    @pytest.fixture
    def store(self, tmp_path):
        with SQLiteStore(tmp_path / "save.db") as store:
            yield store


class TestPostgres(contract.StoreContract):
    @pytest.fixture
    def store(self, database_url):
        with PostgresStore(database_url) as store:
            yield store
