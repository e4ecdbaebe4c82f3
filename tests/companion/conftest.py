from contextlib import ExitStack

import pytest

from aether.companion import Companion


class Clock:
    now = 1_800_000_000.0

    def __call__(self):
        return self.now


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def opened(tmp_path, clock):
    with ExitStack() as stack:

        def open_one(pilot="Ada", file="companion.db", **options):
            return stack.enter_context(Companion(tmp_path / file, pilot_signature=pilot, clock=clock, **options))

        yield open_one


@pytest.fixture
def companion(opened):
    return opened()


@pytest.fixture
def amity_state(clock):
    def state(**changes):
        return {
            "version": "1.3.1",
            "pilot_signature": "Ada",
            "session_start": clock.now - 200_000,
            "last_update": clock.now - 5,
            "sensory_samples": [{"timestamp": clock.now - 9, "temperature": 20.5, "place": "porch"}],
            "episodic_log": [
                {"timestamp": clock.now - 200_000, "event_type": "walk", "content": {"text": "We saw a heron."}},
                {"timestamp": clock.now - 5, "event_type": "meal", "content": {"dish": "soup"}},
            ],
            "sample_count": 8,
            "buffer_overflow_count": 7,
        } | changes

    return state
