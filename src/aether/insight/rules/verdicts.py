"""What came of a rule for one character, or of a trigger, and the tests that all rules share."""

from collections.abc import Sequence
from typing import Any, Literal

from aether import World
from aether.agency.rules.firing import rests_until
from aether.agency.rules.matching import Match, Matcher
from aether.domain.tables import tables_of
from aether.engine.registries import ModuleRegistry
from aether.insight.conditions import Unmet, first_unmet
from aether.language.en.times import moment
from aether.language.templates import sentence
from aether.mind.views import View
from aether.rules.rule import Rule

Reason = Literal[
    "fired",
    "switched_off",
    "not_in_who",
    "no_moment",
    "not_perceived",
    "when",
    "unless",
    "once",
    "cooldown",
    "outranked",
    "senseless",
    "not_set_off",
]


class Finding(View):
    """The first thing that failed, or `fired`."""

    reason: Reason
    text: str
    occasion: str | None = None
    """The latest moment that it waited for; with `no_moment`, the latest that was like it."""
    minute: int | None = None
    """Of that occasion."""
    unmet: Unmet | None = None


class Verdict(View):
    rule: str
    is_trigger: bool
    character_id: str | None
    replaces_a_manner: bool
    """Whether this is the world's own rule, which this character goes by in place of a module's of that name."""
    on: dict[str, Any] | None
    """The moment that it waits for, as it is written."""
    times: int
    """How often it has fired."""
    minutes: list[int]
    """When it last did, the latest first."""
    finding: Finding
    waiting: bool
    """Whether a line or a deed that it called for is still to come."""


def finding(reason: Reason, clause: str, unmet: Unmet | None = None) -> Finding:
    return Finding(reason=reason, text=sentence(clause), unmet=unmet)


def held_back(world: World, modules: ModuleRegistry, rule: Rule, owner: str, starts: Sequence[Match]) -> Finding | None:
    """By a condition, `once` or `cooldown`. `starts` are the ways in which its moment fits."""
    tables = tables_of(world)
    matcher, waits = Matcher(tables, modules, world), []
    for match in (each for start in starts for each in matcher.all(rule.conditions, start)):
        if (until := rests_until(tables, rule, owner, match)) is None:
            return None
        waits.append(until)
    if waits and rule.once:
        each = f" for each {' and '.join(rule.per)}" if rule.per else ""
        return finding("once", f"it fires only `once`{each}, and has done so")
    if waits:
        return finding("cooldown", f"its `cooldown` was running, until {moment(min(waits))}")
    unmet = first_unmet(world, modules, rule.conditions, starts[0].bindings)
    assert unmet is not None
    if unmet.forbidden:
        return finding("unless", f"this holds, and must not: {unmet.wanted}", unmet)
    return finding("when", f"this does not hold: {unmet.wanted}", unmet)
