"""`aether why --rule`: when a rule fired, or the first thing that kept it from firing."""

from aether import Character, World
from aether.cli import screen
from aether.cli.screen import Branch, styled
from aether.engine.registries import ModuleRegistry
from aether.insight.rules import inquiry, wording
from aether.insight.rules.wording import Remark

_STYLES = {"": "", "title": "bold", "fired": "green", "failed": "yellow"}


def explain(
    world: World, modules: ModuleRegistry, typed: str, who: Character | None, minute: int | None, *, as_json: bool
) -> None:
    report = inquiry.report(world, modules, inquiry.rule_meant(world, typed), who, minute)
    if as_json:
        screen.data(report)
        return
    for number, remark in enumerate(wording.told(world, report)):
        if number:
            screen.say()
        screen.tree(_drawn(remark))
    if report.left_out:
        screen.say()
        screen.note(wording.left_out(report))


def _drawn(remark: Remark) -> Branch:
    label = f"{remark.label}: " if remark.label else ""
    return Branch(styled((label, "cyan"), (remark.text, _STYLES[remark.tone])), [*map(_drawn, remark.below)])
