"""The wall clock, made safe for a world whose time must never fall."""

from collections.abc import Callable

from aether.companion.payloads import is_number
from aether.companion.views import LAST_TIMESTAMP
from aether.errors import AetherValidationError
from aether.limits import quoted


class SteadyClock:
    """`latest` waits for a clock that has jumped back. The time that passes meanwhile piles up in `unspent`."""

    def __init__(self, source: Callable[[], float], latest: float) -> None:
        self._source = source
        self.latest = self.reading = latest
        self.unspent = 0.0

    def read(self) -> None:
        reading = self._source()
        if not is_number(reading) or not 0 <= reading <= LAST_TIMESTAMP:
            raise AetherValidationError(f"The clock must give Unix seconds, not {quoted(reading)}. Nothing was stored.")
        if self.reading < reading < self.latest:
            self.unspent += reading - self.reading
        self.reading, self.latest = reading, max(self.latest, reading)
