"""The errors, at the path where aether-sim keeps them."""

from aether.errors import (
    AetherError,
    AetherValidationError,
    ModuleNotFoundError,
    UnknownActionError,
    UnknownEventError,
)

__all__ = ["AetherError", "AetherValidationError", "ModuleNotFoundError", "UnknownActionError", "UnknownEventError"]
