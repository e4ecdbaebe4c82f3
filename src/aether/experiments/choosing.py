"""Whom an intervention falls on: someone named, or those whom a rule picks as the run then stands."""

from collections.abc import Collection, Mapping
from random import Random
from typing import Any

from aether import AetherValidationError, World
from aether.content.problems import did_you_mean
from aether.content.scenario.csv_rows import key_of
from aether.core.facts import FALLEN
from aether.experiments.census import people_in, ties_in
from aether.language.folding import caseless
from aether.limits import quoted

ORIGIN = "origin"
RANDOM = "random"
RULES = ("best_connected", "least_connected", "most_trusted", RANDOM, ORIGIN)


def picked(
    world: World, rule: str, *, among: Mapping[str, Any], count: int, but: Collection[str | None], dice: Random
) -> list[str]:
    """The dice settle a draw. Players and the fallen are passed over, since they would do nothing."""
    if rule not in RULES:
        hint = did_you_mean(rule, [*RULES, *world.characters]) or f" The rules are {', '.join(RULES)}."
        raise AetherValidationError(f"There is no character or rule {quoted(rule)}.{hint}")
    rows = people_in(world)
    _check_columns(among, {key_of(name) for row in rows for name in row})
    dice.shuffle(rows)
    fit = [row["person"] for row in rows if row["person"] not in but and _fits(row, among)]
    fit = [
        who for who in fit if not world.characters[who].is_player and world.characters[who].state.status not in FALLEN
    ]
    if len(fit) < count:
        raise AetherValidationError(f"The rule {rule!r} must pick {count:,}, and only {len(fit):,} people fit.")
    scores = _scores(world, rule, {row["person"]: row["degree"] for row in rows})
    return sorted(fit, key=lambda who: -scores[who])[:count]


def _scores(world: World, rule: str, degrees: Mapping[str, int]) -> Mapping[str, float]:
    if rule == "best_connected":
        return degrees
    if rule == "least_connected":
        return {who: -degree for who, degree in degrees.items()}
    scores = dict.fromkeys(degrees, 0.0)
    for tie in ties_in(world) if rule == "most_trusted" else ():
        scores[tie.target] += tie.trust
    return scores


def _check_columns(among: Mapping[str, Any], columns: set[str]) -> None:
    for name in among:
        if key_of(name) not in columns:
            raise AetherValidationError(f"People have no column {quoted(name)}.{did_you_mean(name, sorted(columns))}")


def _fits(row: Mapping[str, Any], among: Mapping[str, Any]) -> bool:
    """In any letter case. A list, such as `factions`, fits if it holds the value."""
    cells = {key_of(name): caseless(str(cell)) for name, cell in row.items()}
    wanted = ((cells.get(key_of(name), ""), caseless(str(value))) for name, value in among.items())
    return all(value == cell or value in cell.split("; ") for cell, value in wanted)
