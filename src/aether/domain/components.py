"""A module's own table, as the module sees it."""

from collections.abc import Iterator, MutableMapping
from copy import deepcopy
from typing import TypeVar

from aether.errors import AetherValidationError
from aether.journal.tables import Table

V = TypeVar("V")


class ComponentTable(MutableMapping[str, V]):
    """Records by key, in sorted order. They are copied in and out, so only assignment can change the world."""

    def __init__(self, table: Table[V]) -> None:
        self._table = table

    def __getitem__(self, key: str) -> V:
        return deepcopy(self._table.rows[key])

    def __setitem__(self, key: str, record: V) -> None:
        component = self._table.component
        if not isinstance(key, str):
            raise AetherValidationError(f"The keys of {component.name} are strings, such as ids, not {key!r}.")
        self._table.set(key, component._storable(deepcopy(record)))

    def __delitem__(self, key: str) -> None:
        if key not in self._table.rows:
            raise KeyError(key)
        self._table.set(key, None)

    def __contains__(self, key: object) -> bool:
        return key in self._table.rows

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(self._table.rows))

    def __len__(self) -> int:
        return len(self._table.rows)
