"""What one request, and one caller, may ask of the server."""

import threading
import time
from collections.abc import Callable, Iterable
from typing import Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from aether.errors import AetherValidationError
from aether.journal.component import explain

UPLOADS = "/uploads"
"""The route that `upload_bytes` is for."""
_BURST_SECONDS = 5


class Limits(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False, extra="forbid", use_attribute_docstrings=True)

    body_bytes: int = Field(default=2**20, ge=1)
    """The largest body of a request."""
    upload_bytes: int = Field(default=2**24, ge=1)
    """The same for files that are sent to make a world, since a card may be a picture."""
    ticks: int = Field(default=1440, ge=1)
    """The most world minutes that one request may let pass."""
    player_rate: float = Field(default=10, gt=0)
    """Requests a second for each player's token, on each worker. Five seconds' worth may come at once."""
    author_rate: float = Field(default=1000, gt=0)
    """The same for the author."""
    requests_a_world: int = Field(default=32, ge=1)
    """How many requests may be at work on one world at once, on each worker."""
    worlds_in_memory: int = Field(default=64, ge=1)
    """How many worlds a worker keeps loaded. Others are read from the store again when they are wanted."""

    @classmethod
    def parsed(cls, settings: Iterable[str]) -> Self:
        """From entries such as `ticks=60`."""
        try:
            return cls.model_validate(dict(each.partition("=")[::2] for each in settings))
        except ValidationError as error:
            known = ", ".join(cls.model_fields)
            raise AetherValidationError(f"Cannot set that limit: {explain(error)}. There are: {known}.") from None


class Rates:
    """A leaky bucket for each caller, kept as the time at which it will be empty."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._empty_at: dict[str, float] = {}
        self._lock = threading.Lock()

    def wait(self, caller: str, rate: float) -> float:
        """0 if the caller may go on now, which counts as a request; or else the seconds that it must wait."""
        with self._lock:
            now = self._clock()
            empty_at = max(self._empty_at.get(caller, now), now) + 1 / rate
            if (over := empty_at - now - max(_BURST_SECONDS, 1 / rate)) > 1e-9:
                return over
            if caller not in self._empty_at:
                self._empty_at = {each: at for each, at in self._empty_at.items() if at > now}
            self._empty_at[caller] = empty_at
            return 0
