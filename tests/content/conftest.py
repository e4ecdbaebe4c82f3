from collections.abc import Callable
from pathlib import Path

import pytest

from aether import Aether
from aether.content import ScenarioLoadError, load_scenario
from aether.modules import standard_modules


@pytest.fixture
def aether() -> Aether:
    return Aether().use(*standard_modules())


@pytest.fixture
def write(tmp_path: Path) -> Callable[..., Path]:
    def written(content: str | bytes, name: str = "world.yaml") -> Path:
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return written


@pytest.fixture
def refused(aether: Aether) -> Callable[..., list[str]]:
    """The problems of a scenario, having checked that it left no world behind."""

    def problems(source: object) -> list[str]:
        with pytest.raises(ScenarioLoadError) as caught:
            load_scenario(aether, source)
        assert aether.list_worlds() == []
        return caught.value.problems

    return problems
