"""`aether serve`."""


def serve() -> None:
    raise NotImplementedError
