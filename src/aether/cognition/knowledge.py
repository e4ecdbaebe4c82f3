"""Beliefs, at the path where aether-sim keeps them."""

from aether.mind.knowledge import Knowledge
from aether.mind.views import Belief

__all__ = ["Belief", "Knowledge"]
