"""Worlds over HTTP. `aether.server.app.create_app` needs the `server` extra; a `Host` does not."""

from aether.server.hosting import Host
from aether.server.limits import Limits

__all__ = ["Host", "Limits"]
