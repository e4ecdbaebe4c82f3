import os
from collections.abc import Iterator
from unittest.mock import patch

import pytest


@pytest.fixture(autouse=True)
def no_real_provider() -> Iterator[None]:
    kept = {
        name: each for name, each in os.environ.items() if not name.startswith(("OPENAI_", "LANGSMITH", "LANGCHAIN"))
    }
    with patch.dict(os.environ, kept | {"NO_PROXY": "127.0.0.1", "no_proxy": "127.0.0.1"}, clear=True):
        yield
