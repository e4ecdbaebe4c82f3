"""Reading old records without losing a field in silence.

Pydantic drops a field that it does not know and fills one that is missing with its default. Together, those two
turn a renamed field into a plausible wrong value.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any, NamedTuple

from aether.journal.values import plain

Path = tuple[Any, ...]
"""The keys and positions that lead to a field."""


class UpgradeStep(NamedTuple):
    """What one call of `upgrade` gave, and the names of the fields that it read and that it added."""

    result: Any
    read: set[Any]
    added: set[Any]


class Mismatch(NamedTuple):
    """How the record that was built differs from the JSON that it was built from."""

    ignored: list[Path]
    defaulted: list[Path]
    kept_names: set[Any]


class _Watched(dict[Any, Any]):
    """A JSON object that notes which of its fields are read."""

    def __init__(self, fields: Any = (), read: set[Any] | None = None) -> None:
        super().__init__(fields)
        self._read = set() if read is None else read

    def __getitem__(self, name: Any) -> Any:
        self._read.add(name)
        return super().__getitem__(name)

    def get(self, name: Any, default: Any = None) -> Any:
        self._read.add(name)
        return super().get(name, default)


def run_upgrade(upgrade: Callable[[Any, int], Any], data: Any, version: int) -> UpgradeStep:
    """The upgrader gets a copy, so it may change what it is given."""
    read: set[Any] = set()
    result = _copied(upgrade(_copied(data, partial(_Watched, read=read)), version), dict)
    names_before = _names(data)
    return UpgradeStep(result, read & names_before, _names(result) - names_before)


def compare(data: Any, record: object, validate: Callable[[Any], object]) -> Mismatch:
    stored = plain(record)
    ignored: list[Path] = []
    defaulted: list[Path] = []
    for path, given, built in _objects(data, record, stored, ()):
        unknown = [(*path, name) for name in given if name not in built]
        ignored += [field for field in unknown if not _is_used(data, field, validate)]
        defaulted += [(*path, name) for name in built if name not in given]
    return Mismatch(ignored, defaulted, _names(stored) if ignored else set())


def missed_rename(mismatch: Mismatch, steps: list[UpgradeStep]) -> tuple[Path, Path] | None:
    """An old field that nothing took up, and a field left at its default that may be its new name or place.

    Either alone is fine: a field was dropped, or a field was added.
    """
    converted: set[Any] = set()
    for step in steps:
        # As in {**data, "pence": data["pounds"] * 100}, which leaves the old field behind but has not missed it.
        old_names = step.read - mismatch.kept_names
        if len(old_names) <= len(step.added):
            converted |= old_names
    for old in mismatch.ignored:
        for new in mismatch.defaulted:
            side_by_side, same_name = old[:-1] == new[:-1], old[-1] == new[-1]
            if old[-1] not in converted and (side_by_side or same_name):
                return old, new
    return None


def dotted(path: Path) -> str:
    return ".".join(map(str, path))


def has_named_fields(schema: object) -> bool:
    """Whether a Pydantic core schema holds, at any depth, a type that ignores unknown fields."""
    if isinstance(schema, Mapping):
        return schema.get("type") in ("model", "dataclass", "typed-dict") or any(map(has_named_fields, schema.values()))
    return isinstance(schema, list | tuple) and any(map(has_named_fields, schema))


def _objects(given: Any, record: Any, built: Any, path: Path) -> Iterator[tuple[Path, dict[Any, Any], dict[Any, Any]]]:
    """Each JSON object that was given, with what became of it. `built` is the JSON of `record`."""
    if (
        isinstance(given, dict) and hasattr(record, "_fields") and isinstance(built, list)
    ):  # a named tuple, given by name
        built = dict(zip(record._fields, built, strict=True))
    if isinstance(given, dict) and isinstance(built, dict):
        yield path, given, built
        for name, part in given.items():
            kept = record.get(name) if isinstance(record, dict) else getattr(record, str(name), None)
            yield from _objects(part, kept, built.get(name), (*path, name))
    elif isinstance(given, list | tuple) and isinstance(built, list):
        records = record if isinstance(record, list | tuple) else [None] * len(built)
        for place, (part, kept, kept_json) in enumerate(zip(given, records, built, strict=False)):
            yield from _objects(part, kept, kept_json, (*path, place))


def _is_used(data: Any, field: Path, validate: Callable[[Any], object]) -> bool:
    """An alias or a validator may take a field under another name. If so, spoiling the field spoils the record."""
    try:
        plain(validate(_with_field(data, field, object())))
    except Exception:
        return True
    return False


def _with_field(data: Any, path: Path, value: object) -> Any:
    if not path:
        return value
    copy: Any = dict(data) if isinstance(data, dict) else list(data)
    copy[path[0]] = _with_field(data[path[0]], path[1:], value)
    return copy


def _copied(data: Any, mapping: Callable[[Any], object]) -> Any:
    if isinstance(data, dict):
        return mapping({name: _copied(each, mapping) for name, each in data.items()})
    return type(data)(_copied(each, mapping) for each in data) if type(data) in (list, tuple) else data


def _names(data: Any) -> set[Any]:
    if isinstance(data, dict):
        return set(data).union(*map(_names, data.values()))
    return set().union(*map(_names, data)) if isinstance(data, list | tuple) else set()
