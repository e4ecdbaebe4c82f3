"""Checksummed rows in any SQL database: each is sealed on the way in and verified on the way out."""

import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from typing import Any, NamedTuple, Protocol

from aether.errors import DamagedSaveError, RepositoryError
from aether.repositories import refusals

Row = Sequence[Any]

ATTEMPTS = 3


class ConnectionLostError(RepositoryError):
    """The transaction certainly did not land, so it may be run again, up to `ATTEMPTS` times in all."""


class Database(Protocol):
    """What differs from one SQL database to the next. Statements use `?`, and failures are `RepositoryError`s."""

    name: str

    def transaction(
        self, *, writing: bool, shred: Sequence[str] = (), locks: Sequence[str] = ()
    ) -> AbstractContextManager[None]:
        """One snapshot; if `writing`, the only writer that holds any of `locks`.

        What left the tables in `shred` is wiped from the disk, as far as the database allows.
        """

    def query(self, statement: str, values: Row) -> list[Any]: ...

    def execute(self, statement: str, rows: Sequence[Row]) -> int:
        """Run a statement once for each row of values, and return how many rows it changed."""

    def close(self) -> None: ...


class Layout(NamedTuple):
    """A table's columns, less the checksum. The first is the world's id."""

    table: str
    key: tuple[str, ...]
    rest: tuple[str, ...]

    @property
    def columns(self) -> str:
        return ", ".join((*self.key, *self.rest, "checksum"))


_LAST = "\U0010ffff"  # is itself escaped, so that it sorts after every stored character
_ESCAPE = "\uffff"
_UNSTORABLE = re.compile(f"[\0\ud800-\udfff{_ESCAPE}{_LAST}]")
_ESCAPED = re.compile(f"{_ESCAPE}([0-9a-f]{{6}})")
_MOST_VALUES = 500  # in one statement; old builds of SQLite stop at 999


class Rows:
    def __init__(self, database: Database) -> None:
        self._database = database

    def insert(self, layout: Layout, rows: Iterable[Row]) -> None:
        sealed = [(*row, _checksum(row)) for row in map(_escaped, rows)]
        if sealed:
            marks = ", ".join("?" * len(sealed[0]))
            self._database.execute(f"INSERT INTO {layout.table} ({layout.columns}) VALUES ({marks})", sealed)

    def update(self, layout: Layout, rows: Iterable[Row]) -> int:
        """Overwrite the rows that have these keys, and return how many there were."""
        split = len(layout.key)
        sealed = [(*row[split:], _checksum(row), *row[:split]) for row in map(_escaped, rows)]
        if not sealed:
            return 0
        assignments = ", ".join(f"{column} = ?" for column in (*layout.rest, "checksum"))
        where = " AND ".join(f"{column} = ?" for column in layout.key)
        return self._database.execute(f"UPDATE {layout.table} SET {assignments} WHERE {where}", sealed)

    def delete(self, layout: Layout, world_id: str) -> None:
        self._database.execute(f"DELETE FROM {layout.table} WHERE {layout.key[0]} = ?", [_escaped((world_id,))])

    def count(self, layout: Layout, world_id: str) -> int:
        statement = f"SELECT count(*) FROM {layout.table} WHERE {layout.key[0]} = ?"
        return int(self._database.query(statement, _escaped((world_id,)))[0][0])

    def select(self, layout: Layout, where: str, *values: object) -> list[Row]:
        return self._verified(layout, where, _escaped(values))

    def select_prefixed(self, layout: Layout, world_id: str, column: str, prefix: str) -> list[Row]:
        world_id, prefix = _escaped((world_id, prefix))
        where = f"world_id = ? AND {column} >= ? AND {column} < ?"
        return self._verified(layout, where, (world_id, prefix, prefix + _LAST))

    def select_among(self, layout: Layout, world_id: str, column: str, values: Sequence[object]) -> Iterator[Row]:
        for start in range(0, len(values), _MOST_VALUES):
            some = values[start : start + _MOST_VALUES]
            yield from self.select(
                layout, f"world_id = ? AND {column} IN ({', '.join('?' * len(some))})", world_id, *some
            )

    def damaged(self, layout: Layout, row: Row, problem: str = "is missing") -> DamagedSaveError:
        which = ", ".join(f"{column}={cell!r}" for column, cell in zip(layout.key, row, strict=False))
        return refusals.damaged(self._database.name, f"in the table {layout.table!r}, the record ({which}) {problem}")

    def _verified(self, layout: Layout, where: str, values: Row) -> list[Row]:
        statement = f"SELECT {layout.columns} FROM {layout.table} WHERE {where}"
        found: list[Row] = []
        for *row, checksum in self._database.query(statement, values):
            if _checksum(row) != checksum:
                raise self.damaged(layout, row, "does not match its checksum")
            found.append([_unescape(cell) if type(cell) is str and _ESCAPE in cell else cell for cell in row])
        return found


def _checksum(row: Row) -> int:
    return zlib.crc32("\0".join([_ESCAPE if cell is None else str(cell) for cell in row]).encode())


def _escaped(row: Row) -> Row:
    """SQL text cannot hold NUL or a lone surrogate. Everything else is stored as it is, and so stays searchable."""
    return [
        _UNSTORABLE.sub(lambda found: f"{_ESCAPE}{ord(found[0]):06x}", cell)
        if isinstance(cell, str) and (not cell.isascii() or "\0" in cell)
        else cell
        for cell in row
    ]


def _unescape(cell: str) -> str:
    return _ESCAPED.sub(lambda found: chr(int(found[1], 16)), cell)
