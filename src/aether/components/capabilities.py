"""Capabilities, at the path where aether-sim keeps them."""

from aether.domain.facets import CapabilitySet

__all__ = ["CapabilitySet"]
