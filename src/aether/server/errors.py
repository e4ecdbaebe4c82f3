"""The one shape that every failure is reported in."""

import logging
from collections.abc import Mapping, Sequence
from typing import Literal

from pydantic import Field

from aether import errors
from aether.server.shapes import Shape

Code = Literal[
    "malformed",
    "unauthorized",
    "forbidden",
    "shared_world",
    "not_found",
    "method_not_allowed",
    "duplicate",
    "other_branch",
    "undone",
    "closed",
    "outdated",
    "too_large",
    "invalid",
    "key_reused",
    "too_many_requests",
    "internal",
    "unavailable",
]
STATUSES: Mapping[Code, int] = {
    "malformed": 400,
    "unauthorized": 401,
    "forbidden": 403,
    "shared_world": 403,
    "not_found": 404,
    "method_not_allowed": 405,
    "duplicate": 409,
    "other_branch": 409,
    "undone": 409,
    "closed": 409,
    "outdated": 409,
    "too_large": 413,
    "invalid": 422,
    "key_reused": 422,
    "too_many_requests": 429,
    "internal": 500,
    "unavailable": 503,
}

_log = logging.getLogger("aether.server")


class Problem(Shape):
    code: Code
    """For programs."""
    message: str
    """For people."""
    details: list[str] = Field(default_factory=list)
    """One line for each fault in a body or a scenario."""


class Failure(Shape):
    error: Problem


class Refused(errors.AetherError):
    """A request that the server itself turns down."""

    def __init__(self, code: Code, message: str, details: Sequence[str] = (), *, retry_after: float = 1) -> None:
        super().__init__(message)
        self.code, self.details, self.retry_after = code, details, retry_after


def problem_of(error: Exception, *, for_author: bool) -> Problem:
    """What a caller is told. A fault of the store or of a module may quote anything, so a player is not told it."""
    code: Code
    if isinstance(error, Refused):
        code = error.code
    elif isinstance(error, errors.NotFoundError):
        code = "not_found"
    elif isinstance(error, errors.DuplicateError):
        code = "duplicate"
    elif isinstance(error, errors.AetherValidationError | errors.UnknownActionError):
        code = "invalid"
    else:
        passing = isinstance(error, errors.RepositoryError) and not isinstance(error, errors.DamagedSaveError)
        _log.error("A request failed: %s", error, exc_info=None if passing else error)
        code = "unavailable" if passing else "internal"
        if not (for_author and isinstance(error, errors.AetherError)):
            advice = " Try again, with the same Idempotency-Key." * passing
            return Problem(code=code, message=f"The server could not do that. Its log says why.{advice}")
    details = error.details if isinstance(error, Refused) else getattr(error, "problems", ())
    return Problem(code=code, message=_sendable(str(error)), details=list(map(_sendable, details)))


def _sendable(text: str) -> str:
    return text.encode(errors="replace").decode()
