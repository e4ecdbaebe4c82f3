"""The exception tree.

AetherError
├── AetherValidationError      bad input, or a broken rule
│   ├── ScenarioLoadError      a scenario file with problems
│   └── ObservationError       a batch with a bad observation
├── TickError                  a system or a strategy raised
│   └── RuleError              a rule failed, or rules set each other off without end
├── UnknownActionError
├── UnknownEventError
├── ModuleNotFoundError        a module that was never installed
└── RepositoryError            the store failed
    ├── NotFoundError
    ├── DuplicateError
    ├── StaleWorldError        another writer got there first
    └── DamagedSaveError       corrupt, foreign, or from a newer release
"""

from collections.abc import Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pathlib import Path


class AetherError(Exception):
    """The base of every error that Aether raises on purpose. Raised by a handler, it rejects the action."""


class AetherValidationError(AetherError, ValueError):
    """The input is malformed, or breaks a rule of the world."""


class ScenarioLoadError(AetherValidationError):
    """A scenario cannot be loaded. `problems` holds one line for each thing wrong with it."""

    def __init__(self, message: str, problems: Iterable[str] = (), files: Iterable["Path"] = ()) -> None:
        super().__init__(message)
        self.problems = list(problems)
        self.files = list(files)
        """Those that had been read, or were missed, when reading stopped."""


class ObservationError(AetherValidationError):
    """One observation is bad, so none of its batch was taken in. `index` counts from 0."""

    def __init__(self, index: int, cause: str) -> None:
        super().__init__(index, cause)
        self.index, self.cause = index, cause

    def __str__(self) -> str:
        return f"Observation {self.index} was refused: {self.cause} Nothing was observed."


class TickError(AetherError):
    """A system or a strategy raised, and its tick was rolled back. The cause is chained."""


class RuleError(TickError):
    """A rule could not be carried out, or rules kept setting each other off. That step was rolled back."""


class UnknownActionError(AetherError):
    """No installed module registers this action type."""


class UnknownEventError(AetherError):
    """No installed module registers this event type."""


class ModuleNotFoundError(AetherError):
    """No module of this name is installed."""


class RepositoryError(AetherError):
    """The store could not do what was asked."""


class NotFoundError(RepositoryError):
    """Nothing has this id."""


class DuplicateError(RepositoryError):
    """Something already has this id."""


class StaleWorldError(RepositoryError):
    """Another writer changed the stored world since it was loaded. Nothing was written."""


class DamagedSaveError(RepositoryError):
    """The save is corrupt, is not Aether's, or comes from a newer release. It was left untouched."""
