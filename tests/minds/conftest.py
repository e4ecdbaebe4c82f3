from collections.abc import Iterator
from pathlib import Path

import pytest
from minds_house import House


@pytest.fixture(params=["live", "reloaded"])
def house(request: pytest.FixtureRequest, tmp_path: Path) -> Iterator[House]:
    house = House(tmp_path / "house.db" if request.param == "reloaded" else None)
    with house.aether:
        yield house
