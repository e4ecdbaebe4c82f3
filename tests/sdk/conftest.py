import pytest
from sdk_house import House

from aether import Aether


@pytest.fixture
def house():
    return House(Aether())


@pytest.fixture(params=["memory", "sqlite"])
def stored(request, tmp_path):
    """The house, once on each store."""
    path = tmp_path / "house.db" if request.param == "sqlite" else None
    house = House(Aether() if path is None else Aether.sqlite(path), path)
    yield house
    house.aether.close()
