import pytest

pytest.importorskip("fastapi", reason="The server extra is not installed.")

from server_house import Servers


@pytest.fixture
def serve(tmp_path):
    """Start a real server on a free loopback port, and return an `httpx.Client` for it. See `Servers.__call__`."""
    with Servers(tmp_path / "worlds.db") as servers:
        yield servers


@pytest.fixture
def client(serve):
    """The author, on a server with the bundled scenarios and no token."""
    return serve()
