"""Turns and branches, at the path where aether-sim keeps them."""

from aether.domain.session import Branch, Timeline, Turn

__all__ = ["Branch", "Timeline", "Turn"]
