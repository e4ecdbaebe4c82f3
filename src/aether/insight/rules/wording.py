"""A rule's verdicts in words, for the command line and the server alike."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple

from aether import World
from aether.insight.conditions import bindings_told, term
from aether.insight.rules.inquiry import Report
from aether.insight.rules.verdicts import Finding, Verdict
from aether.language.en.grammar import listed
from aether.language.en.times import moment
from aether.language.templates import sentence


class Remark(NamedTuple):
    """A line, and those that explain it."""

    text: str
    label: str = ""
    tone: Literal["", "title", "fired", "failed"] = ""
    below: Sequence["Remark"] = ()

    def lines(self) -> Iterator[str]:
        yield f"{self.label}: {self.text}" if self.label else self.text
        for each in self.below:
            yield from each.lines()


def told(world: World, report: Report) -> list[Remark]:
    """One for each group of characters with whom the rule stands alike."""
    alike: dict[str, list[Verdict]] = {}
    for verdict in report.verdicts:
        alike.setdefault(verdict.model_dump_json(exclude={"character_id"}), []).append(verdict)
    return [Remark(_title(world, each), tone="title", below=[*_details(each[0])]) for each in alike.values()]


def left_out(report: Report) -> str:
    more = f"{report.left_out:,} more character{'s' * (report.left_out != 1)}"
    return f"It is also the rule of {more}. Name one to ask about them."


def _title(world: World, alike: list[Verdict]) -> str:
    verdict = alike[0]
    whose = f" for {listed(world.label(each.character_id) for each in alike)}" if verdict.character_id else ""
    times = f"{verdict.times:,} time{'s' * (verdict.times != 1)}"
    fired = f"has fired {times}{whose}" if verdict.times else f"has not fired{whose}"
    return f"The {'trigger' if verdict.is_trigger else 'rule'} “{verdict.rule}” {fired}"


def _details(verdict: Verdict) -> Iterator[Remark]:
    found = verdict.finding
    if verdict.replaces_a_manner:
        yield Remark("This is the world's own rule. It replaces the manner of that name.")
    if verdict.minutes:
        yield Remark(
            "; ".join(map(moment, verdict.minutes)), "Latest" if verdict.times > len(verdict.minutes) else "On"
        )
    if verdict.waiting:
        yield Remark("A line or a deed that it called for is still waiting for its chance.")
    if verdict.on and found.reason in ("no_moment", "not_perceived"):
        yield Remark(_flowing(verdict.on), "It waits for")
    if found.occasion and found.minute is not None:
        title = "The nearest" if found.reason in ("no_moment", "not_perceived") else "Its latest moment"
        yield Remark(found.occasion, f"{title} ({moment(found.minute)})", below=[_finding(found)])
    else:
        yield _finding(found)


def _finding(found: Finding) -> Remark:
    unmet = found.unmet
    below = [Remark(bindings_told(unmet), "With")] if unmet and unmet.bindings else []
    if unmet and unmet.found != unmet.wanted:
        below.append(Remark(sentence(unmet.found), "In fact" if unmet.forbidden else "Instead"))
    return Remark(found.text, tone="fired" if found.reason == "fired" else "failed", below=below)


def _flowing(data: Any) -> str:
    """As it would stand on one line of YAML."""
    if isinstance(data, dict):
        return "{" + ", ".join(f"{key}: {_flowing(each)}" for key, each in data.items()) + "}"
    return f"[{', '.join(map(_flowing, data))}]" if isinstance(data, list) else term(data)
