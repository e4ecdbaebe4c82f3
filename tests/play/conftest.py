import pytest
from play_house import Game


@pytest.fixture
def game() -> Game:
    return Game()
