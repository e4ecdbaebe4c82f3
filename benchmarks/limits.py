"""What ten times the input costs, and what it costs to refuse input that is past a limit. See docs/limits.md."""

import json
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import oversized
import yaml
from harness import Options, Row, isolated, ms

from aether.companion import Companion
from aether.content import generate_town
from aether.content.cards import read_lorebook

TRIES = 3
ABOUT_TEN_TIMES = 15


def _json(path: Path, document: object) -> Path:
    path.with_suffix(".json").write_text(json.dumps(document))
    return path.with_suffix(".json")


def _town_as_json(path: Path, size: int) -> Path:
    return _json(path, generate_town(size))


def _town_as_yaml(path: Path, size: int) -> Path:
    unshared = json.loads(json.dumps(generate_town(size)))
    path.with_suffix(".yaml").write_text(yaml.dump(unshared, Dumper=yaml.CSafeDumper, sort_keys=False))
    return path.with_suffix(".yaml")


def _heap(path: Path, size: int) -> Path:
    items = [{"name": f"coin {number}", "location": "hall"} for number in range(size)]
    return _json(path, {"name": "Hoard", "locations": [{"name": "hall"}], "items": items})


def _edges(path: Path, size: int) -> Path:
    people = size // 50
    rows = (f"p{who},p{(who + step) % people}\n" for who in range(people) for step in range(1, 51))
    path.with_suffix(".csv").write_text("".join(rows))
    characters = [{"name": f"p{who}"} for who in range(people)]
    return _json(path, {"name": "Net", "characters": characters, "ties": path.with_suffix(".csv").name})


def _lorebook(path: Path, size: int) -> Path:
    return _json(path, {"entries": [{"keys": [f"word{n}"], "content": f"Entry {n}."} for n in range(size)]})


def _export(path: Path, size: int) -> Path:
    episodes = [{"timestamp": 10**9 + n, "event_type": "note", "content": {"text": f"Walk {n}."}} for n in range(size)]
    header = {"version": "1.3.1", "pilot_signature": "Ada", "session_start": 0, "last_update": 0}
    counts = {"sensory_samples": [], "sample_count": 0, "buffer_overflow_count": 0}
    return _json(path, header | counts | {"episodic_log": episodes})


def _import(path: Path) -> None:
    Companion(None, "Ada").load_from_file(path)


INPUTS = (
    ("A town as JSON, people", 10_000, _town_as_json, oversized.load),
    ("A town as YAML, people", 3000, _town_as_yaml, oversized.load),
    ("Items in one room", 30_000, _heap, oversized.load),
    ("An edge list, rows", 100_000, _edges, oversized.load),
    ("A lorebook, entries", 50_000, _lorebook, read_lorebook),
    ("A companion's export, episodes", 20_000, _export, _import),
)


def limits(options: Options) -> Iterator[Row]:
    yield from _growth(options)
    yield from _refusals()


def _growth(options: Options) -> Iterator[Row]:
    for what, large, write, read in INPUTS:
        large //= 10 if options.quick else 1
        with tempfile.TemporaryDirectory() as folder:
            files = [write(Path(folder, f"of-{size}"), size) for size in (large // 10, large)]
            runs = [[isolated(_cost, read, file) for file in files] for _ in range(1 if options.quick else TRIES)]
        (few_seconds, few_bytes), (seconds, grown) = (min(tries) for tries in zip(*runs, strict=True))
        measure = f"{what}: {large:,} / {large // 10:,}"
        yield Row(
            f"{measure}, time", f"{ms(seconds)} / {ms(few_seconds)}", seconds / few_seconds, at_most=ABOUT_TEN_TIMES
        )
        figures = f"{_megabytes(grown)} / {_megabytes(few_bytes)}"
        yield Row(f"{measure}, RAM", figures, grown / max(few_bytes, 2**20), at_most=ABOUT_TEN_TIMES)


def _refusals() -> Iterator[Row]:
    for name, case in oversized.CASES.items():
        with tempfile.TemporaryDirectory() as folder:
            refusal = oversized.refusal(name, Path(folder))
        if case.told not in refusal.message:
            raise SystemExit(f"{name} was not refused for its size: {refusal.message}")
        figures = f"{ms(refusal.cpu_seconds)}, {_megabytes(refusal.peak_bytes)}"
        yield Row(f"{name}: refusal / 1 s", figures, round(refusal.cpu_seconds, 3), at_most=1)


def _cost(read: Callable[[Path], object], file: Path) -> tuple[float, int]:
    """CPU seconds, and the growth of the peak resident size."""
    oversized.load("manor")  # pays for what is imported and built on first use
    start, before = time.process_time(), oversized.peak_bytes()
    read(file)
    return time.process_time() - start, oversized.peak_bytes() - before


def _megabytes(count: int) -> str:
    return f"{count / 1e6:,.0f} MB"
