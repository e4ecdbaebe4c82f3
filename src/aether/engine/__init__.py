"""Registries, the step, and transactions."""
