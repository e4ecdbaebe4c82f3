"""What a mind keeps of something that it learned, once it has forgotten the occasion."""

from typing import NamedTuple

from aether.journal.component import Component


class Gist(NamedTuple):
    """Times are world milliseconds."""

    since: int
    """When it starts to fade."""
    half_life: int

    def strength(self, now: int) -> float:
        return 1.0 if now <= self.since else float(0.5 ** ((now - self.since) / self.half_life))


GISTS: Component[Gist] = Component("aether.gists", Gist)
"""By owner, and the `seq` of the evidence."""
IMPORTANCES: Component[float] = Component("aether.importances", float, per_entity=False)
"""By attribute: how much a fact of that kind matters to whoever learns it."""
