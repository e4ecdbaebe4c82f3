"""One file of a scenario, as plain data."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from aether.content import worlds
from aether.content.files import Tally, UnreadableError, read_text
from aether.content.json_syntax import parse_json
from aether.content.problems import Problems
from aether.content.yaml_syntax import parse_yaml

PARSERS = {".json": parse_json, ".yaml": parse_yaml, ".yml": parse_yaml}


def parsed(path: Path, problems: Problems, tally: Tally) -> dict[str, Any]:
    tally.weigh(path)
    text = path.read_text(encoding="utf-8") if path.parent == worlds.FOLDER else read_text(path)
    if not text.strip():
        raise UnreadableError("The file is empty.")
    if text.lstrip().startswith("```"):
        raise UnreadableError("The file starts with a Markdown code fence. Remove the lines of backticks.")
    parser = PARSERS.get(path.suffix.lower())
    if parser is None:
        raise UnreadableError("A scenario file's name ends in .json, .yaml or .yml.")
    data = parser(text, problems, tally)
    if not isinstance(data, dict):
        raise UnreadableError("A scenario is a mapping with keys such as `name`, `locations` and `characters`.")
    return data


def names_beside(path: Path) -> list[str]:
    """What the name of a file that is missing may be a slip for."""
    with suppress(OSError, ValueError):
        return sorted(each.name for each in path.parent.iterdir() if each.suffix.lower() in PARSERS)
    return []
