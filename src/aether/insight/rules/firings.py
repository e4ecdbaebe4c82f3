"""When a rule fired."""

from collections.abc import Iterator, Sequence

from aether import Character, World
from aether.domain.tables import tables_of
from aether.insight.rules.motives import rule_named_in
from aether.journal.tables import pair
from aether.mind.beliefs import hindsight
from aether.rules.records import Firing
from aether.rules.rule import Rule

MINUTES_SHOWN = 5


def answers_by_rule(world: World, who: Character) -> Iterator[tuple[str, int]]:
    """Each request that a rule answered, with its minute. Such a rule leaves a decision, and no count of firings."""
    names = {name for name, rule in world.rules.items() if "requested" in rule.get("on", ())}
    for decision in who.decisions(None) if names else ():
        if (name := rule_named_in(world, decision.why)) and name in names:
            yield name, decision.minute


def firings(world: World, rule: Rule, owners: Sequence[str]) -> dict[str, tuple[int, list[int]]]:
    """For each owner, how often a rule has fired, and the latest minutes at which it did. One rewind finds them all."""
    tables = tables_of(world)
    if rule.moment and rule.moment.kind == "requested":
        answers = {owner: answers_by_rule(world, world.characters[owner]) for owner in owners}
        minutes = {owner: [minute for name, minute in answers[owner] if name == rule.name] for owner in owners}
        return {owner: (len(each), each[::-1][:MINUTES_SHOWN]) for owner, each in minutes.items()}

    def times(owner: str) -> int:
        return tables.firings.rows.get(pair(owner, rule.name), Firing()).times

    found = {owner: (times(owner), list[int]()) for owner in owners}

    def unfinished() -> list[str]:
        return [owner for owner, (total, minutes) in found.items() if len(minutes) < min(total, MINUTES_SHOWN)]

    def just_before_one() -> list[str]:
        return [owner for owner in unfinished() if times(owner) < found[owner][0] - len(found[owner][1])]

    def way_back() -> hindsight.Stops:
        while unfinished():
            yield lambda: bool(just_before_one())
            for owner in just_before_one():
                found[owner][1].append(world.clock.minute)

    hindsight.visit(tables, way_back())
    return found
