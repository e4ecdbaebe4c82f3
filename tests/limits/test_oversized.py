"""Input past a limit is refused by name, in a process that could not afford to take it in."""

import oversized
import pytest


@pytest.mark.parametrize("name", oversized.CASES)
def test_it_is_refused_under_a_cap_on_memory(name, tmp_path):
    assert oversized.CASES[name].told in oversized.refusal(name, tmp_path).message
    for file in tmp_path.iterdir():  # pytest would keep them
        file.unlink()
