"""A rule as it is written, with what has come of it."""

import io

from aether import Character, World
from aether.engine.registries import ModuleRegistry
from aether.insight.rules import inquiry, wording
from aether.mind.views import View


class RuleInWords(View):
    name: str
    source: str
    """The rule as YAML."""
    verdicts: list[str]
    """One for each group of characters with whom it stands alike: a heading, and then its details, a line each."""


def in_words(world: World, modules: ModuleRegistry, typed: str, who: Character | None) -> RuleInWords:
    from ruamel.yaml import YAML

    name = inquiry.rule_meant(world, typed)
    report = inquiry.report(world, modules, name, who)
    verdicts = ["\n".join(each.lines()) for each in wording.told(world, report)]
    yaml, source = YAML(typ="safe", pure=True), io.StringIO()
    yaml.sort_base_mapping_type_on_output = False  # type: ignore[assignment]
    yaml.width = 100
    yaml.dump({"name": name} | inquiry.written_for(world, modules, name, who), source)
    more = [wording.left_out(report)] if report.left_out else []
    return RuleInWords(name=name, source=source.getvalue(), verdicts=[*verdicts, *more])
