"""Sessions, at the path where aether-sim keeps them."""

from aether.domain.session import Branch, InteractionHistory, RuntimeContext, Session, Timeline, Turn

__all__ = ["Branch", "InteractionHistory", "RuntimeContext", "Session", "Timeline", "Turn"]
