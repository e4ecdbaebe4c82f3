"""A companion as one JSON file. The format is AMITY's eight keys, with more beside them."""

import json
import os
import tempfile
import warnings
from collections import Counter, defaultdict
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, ValidationInfo

from aether.companion import payloads
from aether.companion.body import OVERFLOWED, OWNER, Body, fingerprint
from aether.companion.views import Timestamp
from aether.errors import AetherValidationError, NotFoundError, RepositoryError
from aether.journal.tables import pair
from aether.mind.checks import Words
from aether.mind.episodes import EVICTED
from aether.mind.memory import memory_id
from aether.mind.records import Affect, Energy
from aether.mind.settings import Share

VERSION = "aether-1"
HIGHEST_ID_KEPT = 10**7  # reading a shelf may count up to its highest number


def _listed(value: object, info: ValidationInfo) -> object:
    if value is None:
        warnings.warn(f"{info.field_name} is null, and was read as an empty list.", stacklevel=2)
    return [] if value is None else value


def _content(value: object) -> object:
    if value is None:
        warnings.warn("An episode's content is null, and was read as an empty object.", stacklevel=2)
    return payloads.json_object({} if value is None else value, "content")


Count = Annotated[int, Field(ge=0, lt=2**63)]


class _Part(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)


class _Episode(_Part):
    id: str = ""
    timestamp: Timestamp
    event_type: Words
    content: Annotated[dict[str, Any], BeforeValidator(_content)]
    importance: Share = 0.5
    emotional_weight: Share = 0.0
    pinned: bool = False
    origin: Annotated[str, Field(pattern=r"^[0-9a-f]{0,64}$")] = ""
    """For one that has been corrected, the fingerprint of what it first was."""
    corrections: Count = 0


class _Sample(_Part):
    """Ours keep what was measured under `values`. AMITY's keep it beside the timestamp."""

    model_config = ConfigDict(extra="allow")
    timestamp: Timestamp

    def measured(self) -> dict[str, Any]:
        rest = self.model_extra or {}
        ours = list(rest) == ["values"] and isinstance(rest["values"], dict)
        return payloads.json_object(rest["values"] if ours else rest, "A sensor reading")


class _Condition(_Part):
    energy: Share
    refusing: bool
    feelings: tuple[Share, Share, Share, Share]


class Export(_Part):
    version: str
    pilot_signature: str
    session_start: Timestamp
    last_update: Timestamp
    sensory_samples: Annotated[list[_Sample], BeforeValidator(_listed)]
    episodic_log: Annotated[list[_Episode], BeforeValidator(_listed)]
    sample_count: Count
    buffer_overflow_count: Count
    episodes_evicted: Count = 0
    world_id: str = ""
    condition: _Condition | None = None


def exported(body: Body, pilot: str) -> dict[str, Any]:
    metrics, episodes = body.metrics(), [_entry(body, number) for number in sorted(body.shelf.rows)]
    return {
        "version": VERSION,
        "pilot_signature": pilot,
        "session_start": min((each["timestamp"] for each in episodes), default=body.now),
        "last_update": body.now,
        "sensory_samples": [each.model_dump() for each in body.readings()],
        "episodic_log": episodes,
        "sample_count": metrics.readings + metrics.readings_overflowed,
        "buffer_overflow_count": metrics.readings_overflowed,
        "episodes_evicted": metrics.episodes_evicted,
        "world_id": body.tables.journal.world_id,
        "condition": {
            "energy": metrics.energy,
            "refusing": metrics.refusing,
            "feelings": [getattr(metrics.feelings, name) for name in Affect._fields[:4]],
        },
    }


def _entry(body: Body, number: int) -> dict[str, Any]:
    episode = body.shelf.rows[number]
    entry = body.view(number, episode).model_dump(include=set(_Episode.model_fields))
    origin, corrections = body.descent(number, episode)
    return entry | {"origin": origin, "corrections": corrections} if corrections else entry


def merge(body: Body, export: Export) -> int:
    """Take in what the companion lacks, and return how many episodes that was."""
    tables = body.tables
    for series, count in ((OVERFLOWED, export.buffer_overflow_count), (EVICTED, export.episodes_evicted)):
        tables.numbers.set(pair(OWNER, series), max(body.counted(series), count))
    if export.condition and OWNER not in tables.energies.rows:
        then = min(round(export.last_update * 1000), tables.now)
        tables.energies.set(OWNER, Energy(export.condition.energy, then, export.condition.refusing))
        tables.affects.set(OWNER, Affect(*export.condition.feelings, then))
    _merge_readings(body, export)
    return _merge_episodes(body, export)


def _merge_readings(body: Body, export: Export) -> None:
    present = body.readings()
    held = Counter((each.timestamp, payloads.dumped(each.values)) for each in present)
    # Once the ring has turned, anything from before its oldest reading would push out a newer one.
    turned = present[0].timestamp if present and body.counted(OVERFLOWED) else 0
    for sample in export.sensory_samples:
        values = sample.measured()
        key = sample.timestamp, payloads.dumped(values)
        held[key] -= 1
        if held[key] < 0 and sample.timestamp >= turned:
            body.sense(values, sample.timestamp)


def _merge_episodes(body: Body, export: Export) -> int:
    held: Counter[str] = Counter()
    versions: dict[str, list[tuple[int, int]]] = defaultdict(list)  # by origin: corrections and number
    for number, episode in sorted(body.shelf.rows.items()):
        seen, (origin, corrections) = body.view(number, episode), body.descent(number, episode)
        held[fingerprint(seen.timestamp, seen.event_type, seen.content)] += 1
        versions[origin].append((corrections, number))
    # What it has corrected, forgotten or erased since it wrote the file stays so.
    known = body.shelf.issued if export.world_id == body.tables.journal.world_id else 0
    added = 0
    for each in export.episodic_log:
        digits = each.id.removeprefix("mem_")
        number = int(digits) if digits.isdecimal() and len(digits) < 18 else 0
        key = fingerprint(each.timestamp, each.event_type, each.content)
        held[key] -= 1
        if held[key] >= 0 or 0 < number <= known:
            continue
        origin = each.origin or key
        if ours := next((version for version in versions[origin] if version[0] != each.corrections), None):
            versions[origin].remove(ours)
            if each.corrections > ours[0]:
                body.correct(memory_id(ours[1]), each.content, each.corrections)
            continue
        body.remember(
            each.event_type,
            each.content,
            each.importance,
            each.emotional_weight,
            each.timestamp,
            pinned=each.pinned,
            number=number if body.shelf.issued + 1 < number <= HIGHEST_ID_KEPT else None,
            descent=(origin, each.corrections) if each.corrections else None,
        )
        added += 1
    return added


def read(path: Path, pilot: str) -> Export:
    def refuse(problem: str) -> AetherValidationError:
        return AetherValidationError(f"Cannot load {path}: {problem}. Nothing was stored.")

    try:
        data = json.loads(path.read_bytes())
    except FileNotFoundError:
        raise NotFoundError(f"There is no file at {path}.") from None
    except OSError as error:
        raise RepositoryError(f"Cannot read {path}: {error.strerror}.") from error
    except (ValueError, RecursionError) as error:
        raise refuse(f"it is not JSON, or is cut off ({error})") from None
    if not isinstance(data, dict):
        raise refuse("it does not hold a JSON object")
    version = data.get("version")
    if isinstance(version, str) and version.startswith("aether-") and version != VERSION:
        raise refuse(f"it is in format {version!r:.40}, from a newer release. Upgrade aether-minds")
    try:
        export = Export.model_validate(data)
    except ValidationError as error:
        first = error.errors()[0]
        problem = first["msg"].removeprefix("Value error, ").removesuffix(". Nothing was stored.")
        raise refuse(f"{'.'.join(map(str, first['loc']))}: {problem}") from None
    if export.pilot_signature.strip() != pilot:
        raise refuse(f"it belongs to the pilot {export.pilot_signature!r:.80}, not to {pilot!r}")
    return export


def write(path: Path, data: dict[str, Any]) -> None:
    """Leave the whole new file, or the old one and nothing else."""
    try:
        descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name[:100]}.", suffix=".tmp")
        try:
            with os.fdopen(descriptor, "wb") as file:
                file.write(payloads.dumped(data).encode())
                file.flush()
                os.fsync(file.fileno())
            Path(name).replace(path)
        finally:
            Path(name).unlink(missing_ok=True)
        if os.name == "posix":  # the rename is durable only once its folder is
            folder = os.open(path.parent, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)
    except OSError as error:
        raise RepositoryError(f"Cannot save to {path}: {error.strerror or error}.") from error
