"""The worlds that come with Aether."""

from pathlib import Path

FOLDER = Path(__file__).parent


def bundled_files() -> dict[str, Path]:
    """The order is public: a server that is asked for a world, and not told which, makes the first."""
    return {name: FOLDER / f"{name}.yaml" for name in ("manor", "town", "heist")}
