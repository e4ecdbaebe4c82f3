"""Relationships, at the path where aether-sim keeps them."""

from aether.mind.views import Relationship, RelationshipDelta

__all__ = ["Relationship", "RelationshipDelta"]
