"""Registries, the step, and transactions."""

from aether.engine.registries import ModuleRegistry
from aether.engine.runtime import RuntimeEngine

__all__ = ["ModuleRegistry", "RuntimeEngine"]
