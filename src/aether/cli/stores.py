"""The store that a command names: a save file, or a database URL."""

import logging
import re
from pathlib import Path

from aether import AetherValidationError
from aether.repositories import PostgresStore, SQLiteStore

_URL = re.compile(r"[A-Za-z][A-Za-z0-9+.:-]+://")
_SETTINGS = re.compile(r"(host|hostaddr|port|dbname|user|password|service|sslmode)=")


def is_url(typed: str | Path | None) -> bool:
    """libpq's `key=value` form counts, so that it is refused and does not become a file named for a password."""
    return isinstance(typed, str) and any(form.match(typed.strip()) for form in (_URL, _SETTINGS))


def refuse_as_scenario(typed: str) -> None:
    if is_url(typed):
        raise AetherValidationError("A scenario is a bundled name or a file. A database URL goes after --save.")


def opened(typed: str | Path, *, create: bool = True, writing: bool = True) -> PostgresStore | SQLiteStore:
    """A store that is not for `writing` is never migrated, and may be a read-only file."""
    if not is_url(typed):
        return SQLiteStore(typed, create=create, read_only=not writing)
    if create or not writing:
        return database(str(typed), create=writing)
    database(str(typed), create=False).close()  # refuses one that holds no save, which migrating would set up
    return database(str(typed))


def database(url: str, *, create: bool = True) -> PostgresStore:
    if not url.strip().startswith(("postgresql://", "postgres://")):
        raise AetherValidationError("A save is a file's path, or a URL that starts with postgresql://.")
    # The driver logs each connection that it replaces, which is no news to a player.
    logging.getLogger("psycopg").setLevel(logging.CRITICAL)
    return PostgresStore(url, apply_migrations=create)


def without_urls(message: str, arguments: list[str]) -> str:
    """A complaint about arguments quotes them, and a URL may hold a password."""
    for argument in sorted(arguments, key=len, reverse=True):
        if found := _URL.search(argument):
            secret = argument[found.end() :]
            for form in filter(None, (secret, repr(secret)[1:-1])):
                message = message.replace(f"://{form}", "://...")
    return message
