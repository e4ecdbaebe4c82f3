"""`aether why --rule`: when a rule fired, or the first thing that kept it from firing."""

from collections.abc import Iterator
from typing import Any

from aether import Character, World
from aether.cli import screen
from aether.cli.screen import Branch, counted, styled
from aether.engine.registries import ModuleRegistry
from aether.insight.conditions import bindings_told, term
from aether.insight.rules import inquiry
from aether.insight.rules.verdicts import Finding, Verdict
from aether.language.en.grammar import listed
from aether.language.en.times import moment
from aether.language.templates import sentence


def explain(
    world: World, modules: ModuleRegistry, typed: str, who: Character | None, minute: int | None, *, as_json: bool
) -> None:
    report = inquiry.report(world, modules, inquiry.rule_meant(world, typed), who, minute)
    if as_json:
        screen.data(report)
        return
    alike: dict[str, list[Verdict]] = {}
    for verdict in report.verdicts:
        alike.setdefault(verdict.model_dump_json(exclude={"character_id"}), []).append(verdict)
    for number, verdicts in enumerate(alike.values()):
        if number:
            screen.say()
        screen.tree(Branch(styled((_title(world, verdicts), "bold")), [*_details(verdicts[0])]))
    if report.left_out:
        screen.say()
        screen.note(f"It is also the rule of {counted(report.left_out, 'more character')}. Name one to ask about them.")


def _title(world: World, alike: list[Verdict]) -> str:
    verdict = alike[0]
    whose = f" for {listed(world.label(each.character_id) for each in alike)}" if verdict.character_id else ""
    fired = f"has fired {counted(verdict.times, 'time')}{whose}" if verdict.times else f"has not fired{whose}"
    return f"The {'trigger' if verdict.is_trigger else 'rule'} “{verdict.rule}” {fired}"


def _details(verdict: Verdict) -> Iterator[Branch]:
    found = verdict.finding
    if verdict.replaces_a_manner:
        yield Branch("This is the world's own rule. It replaces the manner of that name.")
    if verdict.minutes:
        yield _labelled(
            "Latest" if verdict.times > len(verdict.minutes) else "On", "; ".join(map(moment, verdict.minutes))
        )
    if verdict.waiting:
        yield Branch("A line or a deed that it called for is still waiting for its chance.")
    if verdict.on and found.reason in ("no_moment", "not_perceived"):
        yield _labelled("It waits for", _flowing(verdict.on))
    if found.occasion and found.minute is not None:
        title = "The nearest" if found.reason in ("no_moment", "not_perceived") else "Its latest moment"
        yield _labelled(f"{title} ({moment(found.minute)})", found.occasion)._replace(below=[_finding(found)])
    else:
        yield _finding(found)


def _finding(found: Finding) -> Branch:
    line, unmet = styled((found.text, "green" if found.reason == "fired" else "yellow")), found.unmet
    if unmet is None:
        return Branch(line)
    below = [_labelled("With", bindings_told(unmet))] if unmet.bindings else []
    if unmet.found != unmet.wanted:
        below.append(_labelled("In fact" if unmet.forbidden else "Instead", sentence(unmet.found)))
    return Branch(line, below)


def _flowing(data: Any) -> str:
    """As it would stand on one line of YAML."""
    if isinstance(data, dict):
        return "{" + ", ".join(f"{key}: {_flowing(each)}" for key, each in data.items()) + "}"
    return f"[{', '.join(map(_flowing, data))}]" if isinstance(data, list) else term(data)


def _labelled(title: str, text: str) -> Branch:
    return Branch(styled((f"{title}: ", "cyan"), text))
