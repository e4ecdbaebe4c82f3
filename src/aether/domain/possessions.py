"""Money, prices, and whose a thing is. A price is marked on what is in view. The others do not show."""

from typing import Generic, TypeVar

from aether.domain.handles import Handle
from aether.domain.tables import WorldTables

V = TypeVar("V")


class Possession(Generic[V]):
    """A handle's row in one of these tables. With no row, it reads as `absent`."""

    def __init__(self, table: str, absent: V) -> None:
        self._table, self._absent = table, absent

    def __get__(self, handle: Handle, owner: type) -> V:
        value: V = getattr(handle._tables, self._table).rows.get(handle._id, self._absent)
        return value

    def __set__(self, handle: Handle, value: V) -> None:
        tables = handle._tables
        handle._row(tables.entities)
        table = getattr(tables, self._table)
        checked = None if value is None else table.component.validate(value)
        if table is tables.titles and checked is not None:
            tables.require(checked, "character")
        if table is tables.jobs and checked is not None:
            tables.require(checked.at, "location")
        tables.journal.guard.run(table.set, handle._id, None if checked == self._absent else checked)


def seller_of(tables: WorldTables, item: str) -> str | None:
    """Whose a thing is to sell: its owner's, or if it has none, whoever carries it."""
    carriers = (each for each in tables.holders(item) if each in tables.characters.rows)
    return tables.titles.rows.get(item) or next(carriers, None)
