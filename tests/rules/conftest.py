import pytest
from rules_house import Inn


@pytest.fixture
def inn():
    return Inn()
