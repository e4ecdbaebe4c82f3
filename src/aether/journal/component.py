"""A component names a kind of record, and says how old versions of it become the present one."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from math import isnan
from typing import Any, Generic, NamedTuple, TypeVar

from pydantic import BaseModel, TypeAdapter, ValidationError

from aether.errors import AetherValidationError, DamagedSaveError
from aether.journal import upgrading
from aether.journal.values import plain

V = TypeVar("V")

_NOT_A_STRING = "Input should be a valid string"


@dataclass(frozen=True, eq=False)
class Component(Generic[V]):
    """A table's stable name, record type and version.

    Records are immutable: a named tuple, a frozen Pydantic model or a plain value. `upgrade(data, version)` turns
    the JSON of one version into that of the next. A new last field with a default needs no new version.
    """

    name: str
    record: type[V] | Any
    version: int = 1
    upgrade: Callable[[Any, int], Any] | None = None
    digested: bool = True
    per_entity: bool = True
    """Whether rows are keyed by an entity's id, and so go when the entity is removed."""

    @cached_property
    def _adapter(self) -> TypeAdapter[V]:
        return TypeAdapter(self.record)

    @cached_property
    def _can_lose_fields(self) -> bool:
        """Named tuples refuse what they do not know, so the engine's own records load without a second look."""
        return upgrading.has_named_fields(self._adapter.core_schema)

    def validate(self, value: object) -> V:
        try:
            return self._adapter.validate_python(value)
        except ValidationError as error:
            fields = getattr(self.record, "_fields", ())
            raise AetherValidationError(f"Not a valid {self.name} record: {explain(error, fields)}") from None

    def _storable(self, value: object) -> V:
        """A valid record, as every store will give it back. One that JSON would change is refused."""
        record = self.validate(value)
        try:
            kept = self.validate(plain(record))
        except (TypeError, ValueError, AetherValidationError) as error:
            raise AetherValidationError(f"This {self.name} record cannot be stored as JSON: {error}") from None
        if _loosely(kept) != _loosely(record):
            raise AetherValidationError(
                f"This {self.name} record would not come back from a save as it went in. Keys that are not strings, "
                "sets and dates need their types declared, as in dict[int, str]."
            )
        return kept

    def adopt(self, value: Any, source: "Component[Any]") -> Any:
        """Turn a value that was written as `source` into this component's record."""
        if value is None:
            return None
        version = source.version
        if isinstance(value, Foreign):
            version, value = value
        elif source.record is not Stored:
            value = plain(value)
        if self.record is Foreign:
            return Foreign(version, value)
        if version > self.version:
            raise DamagedSaveError(
                f"The save holds version {version} of the component {self.name!r}, but only version {self.version} "
                "is installed. Upgrade the package that defines it. The save was not changed."
            )
        steps = []
        for old_version in range(version, self.version):
            steps.append(self._upgraded(value, old_version))
            value = steps[-1].result
        try:
            record = self.validate(value)
        except AetherValidationError as error:
            raise DamagedSaveError(f"The save holds a damaged record. {error}") from None
        if self._can_lose_fields:
            self._check_nothing_is_lost(upgrading.compare(value, record, self.validate), steps, version)
        return record

    def _upgraded(self, value: Any, version: int) -> upgrading.UpgradeStep:
        if self.upgrade is None:
            raise DamagedSaveError(
                f"The save holds version {version} of the component {self.name!r}, and version {self.version} "
                "has no `upgrade` function to read it with. The save was not changed."
            )
        try:
            return upgrading.run_upgrade(self.upgrade, value, version)
        except Exception as error:
            raise DamagedSaveError(
                f"The `upgrade` of the component {self.name!r} failed on version {version}: {error!r}. "
                "The save was not changed."
            ) from error

    def _check_nothing_is_lost(
        self, mismatch: upgrading.Mismatch, steps: list[upgrading.UpgradeStep], version: int
    ) -> None:
        """Pydantic drops a field that it does not know, and the next checkpoint would make that last."""
        if mismatch.ignored and not steps:
            raise DamagedSaveError(
                f"The save's {self.name!r} records have the field {upgrading.dotted(mismatch.ignored[0])!r}, which the "
                "installed ones lack. Upgrade the package that defines them or, to drop the field, raise the version. "
                "The save was not changed."
            )
        if missed := upgrading.missed_rename(mismatch, steps):
            old, new = map(upgrading.dotted, missed)
            raise DamagedSaveError(
                f"The `upgrade` of the component {self.name!r} from version {version} to {self.version} leaves the "
                f"field {old!r}, which the record lacks, and gives no {new!r}, which would take its default. If the "
                f"field was renamed, have `upgrade` set the new one. To drop {old!r}, have `upgrade` remove it. "
                "The save was not changed."
            )


def storable(component: Component[V], value: object) -> V:
    """Check a record that is to be written straight to a table."""
    return component._storable(value)


def _loosely(value: object) -> object:
    """For comparing, with a tuple as good as a list, and NaN as good as itself."""
    if isinstance(value, list | tuple):
        return [_loosely(each) for each in value]
    if isinstance(value, dict | BaseModel):
        return {key: _loosely(each) for key, each in dict(value).items()}
    return "NaN" if isinstance(value, float) and isnan(value) else value


class Stored:
    """The record type of a component as a store hands it back: JSON that nothing has checked yet."""


class Foreign(NamedTuple):
    """A record of a component that no installed module declares, kept untouched."""

    version: int
    data: Any


def explain(error: ValidationError, fields: tuple[str, ...] = ()) -> str:
    """Pydantic's complaints on one line. `fields` names the positions of a named tuple."""
    problems: dict[str, str] = {}
    # Of a union's complaints, that the value is not a string says least.
    for problem in error.errors(include_url=False, include_input=False):
        head = problem["loc"][0] if problem["loc"] else ""
        where = fields[head] if isinstance(head, int) and head < len(fields) else str(head)
        if problems.get(where, _NOT_A_STRING) == _NOT_A_STRING:
            lacks_a_part = problem["type"] == "missing" and len(problem["loc"]) > 1
            missing = f"`{problem['loc'][-1]}` is required" if lacks_a_part else ""
            problems[where] = missing or problem["msg"].removeprefix("Value error, ")
    return "; ".join(f"{where}: {message}" if where else message for where, message in problems.items())
