"""A rule as it is written, with what has come of it."""

import io
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedSeq
from ruamel.yaml.scalarstring import DoubleQuotedScalarString

from aether import Character, World
from aether.engine.registries import ModuleRegistry
from aether.insight.rules import inquiry, wording
from aether.mind.views import View

WIDTH = 100


class RuleInWords(View):
    name: str
    source: str
    """The rule as YAML."""
    verdicts: list[str]
    """One for each group of characters with whom it stands alike: a heading, and then its details, a line each."""


def in_words(world: World, modules: ModuleRegistry, typed: str, who: Character | None) -> RuleInWords:
    name = inquiry.rule_meant(world, typed)
    report = inquiry.report(world, modules, name, who)
    verdicts = ["\n".join(each.lines()) for each in wording.told(world, report)]
    yaml, source = YAML(), io.StringIO()
    yaml.default_flow_style, yaml.width = None, WIDTH
    yaml.dump(_with_variables_quoted({"name": name} | inquiry.written_for(world, modules, name, who)), source)
    more = [wording.left_out(report)] if report.left_out else []
    return RuleInWords(name=name, source=source.getvalue(), verdicts=[*verdicts, *more])


def _with_variables_quoted(data: Any) -> Any:
    """As a scenario must write them."""
    if isinstance(data, dict):
        return {key: _with_variables_quoted(each) for key, each in data.items()}
    if isinstance(data, list | tuple):
        listed = CommentedSeq(map(_with_variables_quoted, data))
        if not any(isinstance(each, dict | list) for each in listed) and len(str(data)) < WIDTH:
            listed.fa.set_flow_style()
        return listed
    return DoubleQuotedScalarString(data) if isinstance(data, str) and "?" in data else data
