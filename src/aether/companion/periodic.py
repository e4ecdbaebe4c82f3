"""The one thread that a companion may start."""

import logging
import threading
from collections.abc import Callable

from aether.errors import AetherError


class PeriodicSave:
    def __init__(self, save: Callable[[], None], seconds: float) -> None:
        self.save = save
        self._seconds = min(seconds, threading.TIMEOUT_MAX)
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self._run, name="aether-periodic-save", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stopped.set()
        self._thread.join()

    def _run(self) -> None:
        while not self._stopped.wait(self._seconds):
            try:
                self.save()
            except AetherError as error:
                logging.getLogger("aether.companion").warning("A periodic save failed: %s", error)
