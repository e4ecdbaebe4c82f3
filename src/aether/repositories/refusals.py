"""The errors that every store raises, worded once."""

from aether.errors import DamagedSaveError, DuplicateError, NotFoundError, RepositoryError, StaleWorldError
from aether.journal.values import TextKey


def no_such_world(world_id: str) -> NotFoundError:
    return NotFoundError(f"The store holds no world {world_id!r}.")


def no_such_commit(world_id: str, number: int) -> NotFoundError:
    return NotFoundError(f"World {world_id!r} has no commit {number}.")


def no_such_text(world_id: str, key: TextKey) -> NotFoundError:
    return NotFoundError(f"World {world_id!r} has no text {key} to erase. Nothing was written.")


def world_exists(world_id: str) -> DuplicateError:
    return DuplicateError(f"The store already holds a world {world_id!r}. Nothing was written.")


def event_exists(event_id: str) -> DuplicateError:
    return DuplicateError(f"An event with the id {event_id!r} already exists. Nothing was written.")


def stale(world_id: str, expected: int, stored: int) -> StaleWorldError:
    return StaleWorldError(
        f"Cannot save world {world_id!r}: it was loaded at revision {expected}, and another writer has since taken "
        f"it to revision {stored}. Nothing was written. Load the world again and repeat the action."
    )


def closed(save: str) -> RepositoryError:
    return RepositoryError(f"The save {save} has been closed. Open it again to use it.")


def read_only(save: str) -> RepositoryError:
    return RepositoryError(f"The save {save} was opened only to be read. Nothing was written.")


def newer_format(save: str, found: int, known: int) -> DamagedSaveError:
    return DamagedSaveError(
        f"The save {save} is in format {found}, and this release of Aether reads up to format {known}. "
        "Upgrade aether-minds to open it. It was not changed."
    )


def damaged(save: str, problem: str) -> DamagedSaveError:
    return DamagedSaveError(f"The save {save} is damaged: {problem}. It was not changed; restore it from a backup.")


def store_failed(error: BaseException) -> bool:
    """An unknown or repeated id is the caller's mistake, though it is a `RepositoryError` too."""
    return isinstance(error, RepositoryError) and not isinstance(error, NotFoundError | DuplicateError)
