"""A companion's durable write, small and large, beside rewriting one JSON file."""

import json
import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from harness import Options, Row, isolated, ms

from aether.companion import Companion

SMALL = 200
BATCH = 50


def writes(options: Options) -> Iterator[Row]:
    # Enough writes that the large companion pays for a checkpoint too.
    large, count = (1000, 100) if options.quick else (20_000, 5000)
    ours, rewrites = isolated(_measure, (SMALL, large), count)
    label = f"{large:,} episodes against {SMALL}"
    yield Row(f"Companion's durable write, {label}", f"{ms(ours[1])}, {ms(ours[0])}", ours[1] / ours[0], at_most=1.3)
    figures = f"{ms(rewrites[1])}, {ms(rewrites[0])}: {rewrites[1] / rewrites[0]:.0f} times"
    yield Row(f"Rewriting one JSON file, {label}", figures)


def _episode(number: int) -> dict:
    content = {"text": f"On walk {number} we took the path by the river and counted {number % 17} herons."}
    return {"timestamp": time.time(), "event_type": "note", "content": content}


def _state(size: int) -> dict:
    return {
        "version": "1.3.1",
        "pilot_signature": "Ada",
        "session_start": time.time(),
        "last_update": time.time(),
        "sensory_samples": [],
        "episodic_log": [_episode(number) for number in range(size)],
        "sample_count": 0,
        "buffer_overflow_count": 0,
    }


def _rewrite(path: Path, state: dict) -> float:
    start, draft = time.perf_counter(), path.with_suffix(".tmp")
    with draft.open("w") as file:
        json.dump(state, file, indent=2)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
    return time.perf_counter() - start


def _measure(sizes: tuple[int, ...], count: int) -> tuple[list[float], list[float]]:
    """Mean seconds a write. Each companion is full, so it stays at its size, and they take turns at the disk."""
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        companions, rewrites = [], []
        for size in sizes:
            path, state = Path(folder, f"{size}.json"), _state(size)
            rewrites.append(sum(_rewrite(path, state) for _ in range(5)) / 5)
            companion = stack.enter_context(Companion(path.with_suffix(".db"), "Ada", capacity=size))
            companion.load_from_file(path)
            companions.append(companion)
        spent = [0.0] * len(sizes)
        for first in range(0, count, BATCH):
            for which, companion in enumerate(companions):
                start = time.perf_counter()
                for number in range(first, first + BATCH):
                    companion.add_episode("note", _episode(number)["content"])
                spent[which] += time.perf_counter() - start
        return [seconds / count for seconds in spent], rewrites
