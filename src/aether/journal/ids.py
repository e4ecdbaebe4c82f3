"""Unique ids for what stands outside the digest: worlds, actions, events, turns and branches."""

import os
import random

# Our own generator, so that a host's `random.seed` cannot make ids repeat.
_random = random.Random()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_random.seed)


def new_id(prefix: str) -> str:
    return f"{prefix}_{_random.getrandbits(64):016x}"
