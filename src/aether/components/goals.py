"""Goals, at the path where aether-sim keeps them."""

from aether.mind.aims import GoalManager
from aether.mind.views import Goal

__all__ = ["Goal", "GoalManager"]
