"""The rules that modules bring: manners, which every world has until it replaces one or switches it off."""

from collections.abc import Mapping
from functools import cache
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from aether.errors import AetherValidationError, RuleError

if TYPE_CHECKING:
    from aether.rules.rule import Rule

Manner = tuple["Rule", dict[str, Any]]


class RuleRegistry:
    def __init__(self) -> None:
        self.sources: list[Path | Manner] = []

    def register(self, rule: Mapping[str, Any]) -> None:
        """Give every world a mind rule, in place of any other of its name. It is written as in a scenario."""
        self.sources.append(_manner(rule))

    def register_file(self, path: str | PathLike[str]) -> None:
        """The same, for a YAML list of rules. It is read when a world first needs it."""
        self.sources.append(Path(path))

    def manners(self) -> dict[str, Manner]:
        found = (each for source in self.sources for each in (_read(source) if isinstance(source, Path) else [source]))
        return {rule.name: (rule, written) for rule, written in found}


def _manner(given: object) -> Manner:
    from aether.rules.reading import read_rule

    rule, written = read_rule(given, is_trigger=False)
    if not rule.name:
        raise AetherValidationError("A module's rule needs a `name`, by which a world can replace it.")
    return rule, written


@cache
def _read(path: Path) -> list[Manner]:
    import yaml

    try:
        listed = yaml.load(path.read_text(encoding="utf-8"), getattr(yaml, "CSafeLoader", yaml.SafeLoader))
        if not isinstance(listed, list):
            raise AetherValidationError("Expected a list of rules.")
        return [*map(_manner, listed)]
    except (OSError, ValueError, yaml.YAMLError) as error:
        raise RuleError(f"Cannot read the rules in {path}. {error}") from error
