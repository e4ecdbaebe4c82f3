"""The `aether` command. It holds no rules: it reads arguments, calls the engine and prints."""

from aether.cli.app import main

__all__ = ["main"]
