"""The hot state: every table and feed of one world, and the changes not yet stored."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from aether.errors import AetherValidationError
from aether.journal.commits import Change
from aether.journal.component import Component, Foreign, Stored
from aether.journal.feeds import Feed
from aether.journal.tables import Table
from aether.journal.values import canonical

V = TypeVar("V")


class State:
    def __init__(self) -> None:
        self.changes: list[Change] = []
        self.tables: dict[str, Table[Any] | Feed[Any]] = {}

    def table(self, component: Component[V]) -> Table[V]:
        """The component's table, made on first use. Rows that were loaded before then are upgraded now."""
        table = self.tables.get(component.name)
        if isinstance(table, Table) and table.component is component:
            return table
        if table is not None and (isinstance(table, Feed) or table.component.record is not Foreign):
            raise AetherValidationError(f"Two different components are both called {component.name!r}.")
        adopted = Table(component, self.changes)
        if table is not None:
            adopted.rows = {key: component.adopt(row, table.component) for key, row in table.rows.items()}
        self.tables[component.name] = adopted
        return adopted

    def feed(self, component: Component[V], cold_key: Callable[[str, int, V], str]) -> Feed[V]:
        """The component's feed. Records that were loaded before it was declared are upgraded now."""
        loaded = self.tables.get(component.name)
        if isinstance(loaded, Feed) and loaded.component is component:
            return loaded
        if loaded is not None and (isinstance(loaded, Table) or loaded.component.record is not Foreign):
            raise AetherValidationError(f"Two different components are both called {component.name!r}.")
        feed = Feed(component, self.changes, cold_key)
        if loaded is not None:
            for source, seats, _, record in loaded.snapshot():
                feed.apply(seats, None, component.adopt(record, source))
        self.tables[component.name] = feed
        return feed

    def adopt(self, changes: Iterable[Change]) -> list[Change]:
        """Stored changes, as records of the components that are installed now."""
        adopted = []
        for change in changes:
            source, key, before, after = change
            table = self.tables.get(source.name)
            if table is None:
                unknown: Component[Any] = Component(source.name, Foreign, digested=source.digested)
                kind = Table if isinstance(key, str) else Feed
                table = self.tables[source.name] = kind(unknown, self.changes)
            own = table.component
            if own is not source:
                change = own, key, own.adopt(before, source), own.adopt(after, source)
            adopted.append(change)
        return adopted

    def adopt_only(self, changes: Iterable[Change], *components: Component[Any]) -> list[Change]:
        """Those of some components. The rest are not read, which is most of the cost."""
        names = {each.name for each in components}
        return self.adopt(each for each in changes if each[0].name in names)

    def apply(self, changes: Sequence[Change]) -> None:
        for component, key, before, after in changes:
            self.tables[component.name].apply(key, before, after)

    def revert(self, changes: Sequence[Change]) -> None:
        for component, key, before, after in reversed(changes):
            self.tables[component.name].revert(key, before, after)

    def drop_derived(self) -> None:
        """Let go of every watcher and index. With none, applying or reverting a change twice does no harm."""
        for table in self.tables.values():
            table.drop_derived()

    def drop_owner(self, owner: str) -> None:
        """Delete everything keyed by an entity. Components that are not installed are left untouched."""
        for table in self.tables.values():
            if table.component.per_entity and table.component.record is not Foreign:
                table.drop_owner(owner)

    def size(self) -> int:
        return sum(table.size() for table in self.tables.values())

    def snapshot(self) -> list[Change]:
        changes = []
        for table in self.tables.values():
            for component, key, _, record in table.snapshot():
                if isinstance(record, Foreign):
                    component = Component(component.name, Stored, record.version, digested=component.digested)
                    record = record.data
                changes.append((component, key, None, record))
        return changes

    def digest(self) -> str:
        digest = hashlib.sha256()
        shared: dict[int, bytes] = {}  # a record that many minds hold is written out once
        for name, table in sorted(self.tables.items()):
            if not table.component.digested:
                continue
            for key, record in table.contents():
                if id(record) not in shared:
                    shared[id(record)] = canonical(record.data if isinstance(record, Foreign) else record).encode()
                digest.update(f"\0{name}\0{key}\0".encode() + shared[id(record)])
        return digest.hexdigest()
