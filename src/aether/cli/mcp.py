"""`aether mcp`."""


def mcp() -> None:
    raise NotImplementedError
