"""`aether sweep`."""


def sweep() -> None:
    raise NotImplementedError
