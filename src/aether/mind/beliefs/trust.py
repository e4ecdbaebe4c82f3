"""How much a listener makes of what it is told."""

from typing import NamedTuple, Protocol

from aether.core.facts import Fact
from aether.core.settings import Settings


class Hearing(NamedTuple):
    """All that a listener has to go on. Whether the teller is lying is not part of it."""

    listener_id: str
    teller_id: str
    claim: Fact
    trust: float
    suspicion: float
    retellings: int
    """0 when the teller speaks for itself."""
    settings: Settings
    confession: bool = False
    """Whether the teller is owning up to a secret."""
    personal: bool = False
    """Whether the claim is about the listener, who is best placed to know."""


class TrustPolicy(Protocol):
    def credence(self, hearing: Hearing) -> float:
        """The listener's confidence in the claim, from 0 to 1."""


class WeighByTrust:
    """A stranger is believed, a friend more firmly, and a rumour less with each retelling.

    About oneself, only the word of someone trusted counts.
    """

    def credence(self, hearing: Hearing) -> float:
        settings = hearing.settings
        if hearing.personal and settings.sure_of_self and hearing.trust < settings.trusted_from:
            return 0.0
        regard = settings.trust_weight * _bounded(hearing.trust) - settings.suspicion_weight * _bounded(
            hearing.suspicion
        )
        ceiling = max(settings.utmost_credence, settings.stranger_credence)
        word = min(max(settings.stranger_credence + regard, 0.0), ceiling)
        word = max(word, settings.confession_credence * hearing.confession)
        return word * settings.rumour_retention**hearing.retellings


def _bounded(feeling: float) -> float:
    return min(max(feeling, -1.0), 1.0)
