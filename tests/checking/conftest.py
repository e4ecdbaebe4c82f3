from itertools import count
from textwrap import dedent

import pytest

from aether import Aether
from aether.cli.sources import built
from aether.content.checking.review import review
from aether.content.scenario.reader import read_scenario


@pytest.fixture
def reviewed(tmp_path):
    """The review of a scenario, given as the text below its `name`, as a path or as a mapping."""
    numbers = count()

    def run(source, *modules):
        if isinstance(source, str):
            text, source = dedent(source).strip("\n"), tmp_path / f"world{next(numbers)}.yaml"
            source.write_text(f"name: World\n{text}", encoding="utf-8")
        aether, read = Aether(), read_scenario(source)
        return review(*read, built(aether, read, modules), aether.engine.modules)

    return run


@pytest.fixture
def notes(reviewed):
    return lambda *arguments: reviewed(*arguments).notes
