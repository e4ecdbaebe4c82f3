"""Whether a path is fit to open as a save, found out without changing it, and SQLite's failures in our words."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from aether.errors import DamagedSaveError, NotFoundError, RepositoryError
from aether.repositories import refusals, schema

APPLICATION_ID = int.from_bytes(b"Aeth")

# A larger save would be slow to open if every page were walked; its damage is found when the record is read.
_MOST_BYTES_WALKED = 16 * 2**20


class _NotOurs(DamagedSaveError):
    """A verdict that no other writer's unfinished work can explain."""


def connect(path: Path, options: str, timeout: float) -> sqlite3.Connection:
    uri = f"{path.as_uri()}?{options}"
    return sqlite3.connect(uri, uri=True, timeout=timeout, isolation_level=None, check_same_thread=False)


def vet(path: Path, *, create: bool, timeout: float) -> None:
    """Refuse a path that must not be opened for writing."""
    if not path.exists():
        if not create:
            raise NotFoundError(f"There is no save at {path}.")
        if not path.parent.is_dir():
            raise RepositoryError(f"Cannot create the save {path}: the folder {path.parent} does not exist.")
    elif not path.is_file():
        raise RepositoryError(f"Cannot use {path} as a save: it is {'a folder' if path.is_dir() else 'not a file'}.")
    else:
        _vet_contents(path, timeout)
        if not os.access(path, os.W_OK):
            raise RepositoryError(f"The save {path} is read-only. Make it writable, or open a copy.")
    if not os.access(path.parent, os.W_OK):
        raise RepositoryError(f"Cannot use {path} as a save: the folder {path.parent} is read-only.")


def stored_format(connection: sqlite3.Connection, path: Path) -> int:
    """The last migration that the file has had. Someone else's database, or a newer save, is refused."""
    application, version, tables = connection.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if not (application or version or tables or path.stat().st_size):
        return 0
    if application != APPLICATION_ID:
        raise _NotOurs(f"{path} is not an Aether save: it is some other kind of file or database. It was not changed.")
    if version > len(schema.MIGRATIONS):
        raise _NotOurs(*refusals.newer_format(str(path), version, len(schema.MIGRATIONS)).args)
    if version < 1:
        raise refusals.damaged(str(path), "it has lost its format number")
    return int(version)


def explain(error: Exception, path: Path) -> RepositoryError:
    code = primary_code(error)
    if code == sqlite3.SQLITE_NOTADB:
        return DamagedSaveError(f"{path} is not an Aether save, or its start is damaged. It was not changed.")
    if (
        code == sqlite3.SQLITE_CORRUPT
        or isinstance(error, UnicodeDecodeError)  # SQLite's complaint quoted damaged bytes
        or str(error).startswith(("no such table", "no such column", "unsupported file format"))
    ):
        return refusals.damaged(str(path), f"it is corrupt or cut short ({error})")
    reasons = {
        sqlite3.SQLITE_BUSY: "another program has kept it locked for too long",
        sqlite3.SQLITE_FULL: "the disk is full",
        sqlite3.SQLITE_READONLY: "it is read-only",
        sqlite3.SQLITE_IOERR: "the disk failed, or has no room for it",
    }
    return RepositoryError(f"Cannot use the save {path}: {reasons.get(code, error)}. Nothing was written.")


def primary_code(error: Exception) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def _vet_contents(path: Path, timeout: float) -> None:
    # Only SQLite may open the file: closing a descriptor of our own would drop this process's locks on it.
    before = _stamp(path)
    try:
        _inspect(path, "immutable=1", timeout)  # takes no lock, and makes no -wal or -shm
    except _NotOurs:
        if _stamp(path) == before:
            raise
    except DamagedSaveError:
        if _stamp(path) == before and not _has_beside(path, "-wal") and not _has_beside(path, "-journal"):
            raise
    # A writer is at work or has crashed, so the file alone is not the whole save.
    if _has_beside(path, "-wal"):
        _inspect(path, "mode=ro", timeout)


def _inspect(path: Path, options: str, timeout: float) -> None:
    size = path.stat().st_size
    if not size:
        return
    try:
        with closing(connect(path, options, timeout)) as connection:
            stored_format(connection, path)
            if size % connection.execute("PRAGMA page_size").fetchone()[0]:
                raise refusals.damaged(str(path), "it is cut short")
            if size <= _MOST_BYTES_WALKED:
                (verdict,) = connection.execute("PRAGMA quick_check(1)").fetchone()
                if verdict != "ok":
                    raise refusals.damaged(str(path), f"it is corrupt ({verdict.splitlines()[-1]})")
    except (sqlite3.Error, UnicodeDecodeError) as error:
        raise explain(error, path) from error


def _stamp(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_size, status.st_mtime_ns


def _has_beside(path: Path, suffix: str) -> bool:
    return path.with_name(path.name + suffix).exists()
