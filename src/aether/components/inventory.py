"""Inventories, at the path where aether-sim keeps them."""

from aether.domain.facets import Inventory

__all__ = ["Inventory"]
