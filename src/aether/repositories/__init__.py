"""Stores for commits."""

from aether.errors import DamagedSaveError, DuplicateError, NotFoundError, RepositoryError, StaleWorldError
from aether.journal.commits import Store
from aether.repositories.memory import InMemoryStore

__all__ = [
    "DamagedSaveError",
    "DuplicateError",
    "InMemoryStore",
    "NotFoundError",
    "RepositoryError",
    "StaleWorldError",
    "Store",
]
