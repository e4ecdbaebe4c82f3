"""Seeds, and a store that fails on cue. See docs/testing.md."""

import os

import pytest

from aether import RepositoryError

LONG = bool(os.environ.get("AETHER_LONG"))
WRITES = ("create", "write", "delete")


def seeded(usual: int, long: int):
    """Run a test for so many seeds, or for those in AETHER_SEED: `17`, or `100-199`."""
    first, _, last = os.environ.get("AETHER_SEED", "").partition("-")
    seeds = range(int(first), int(last or first) + 1) if first else range(long if LONG else usual)
    return pytest.mark.parametrize("seed", seeds, ids="seed{}".format)


class Injected(RepositoryError):
    """A subclass, as a store of someone's own may raise."""


class FailingStore:
    """A real store, whose Nth call fails once it is armed."""

    def __init__(self, store):
        self.store, self.checkpoint_interval = store, store.checkpoint_interval
        self.disarm()

    def arm(self, nth: int, *, writes_only: bool = False, after: bool = False, for_good: bool = False) -> None:
        """With `after`, the call is made and its answer is lost. With `for_good`, every later call fails too."""
        self._left, self._writes_only, self._after, self._for_good = nth, writes_only, after, for_good
        self.failed = None

    def disarm(self) -> None:
        self.arm(0)

    def __getattr__(self, name):
        method = getattr(self.store, name)
        if not callable(method) or name == "close":
            return method

        def call(*arguments, **keywords):
            if self.failed and self._for_good:
                raise Injected("The store is gone.")
            if name in WRITES or not self._writes_only:
                self._left -= 1
                if self._left == 0:
                    if self._after:
                        method(*arguments, **keywords)
                    self.failed = name
                    raise Injected(f"The store failed in `{name}`.")
            return method(*arguments, **keywords)

        return call
